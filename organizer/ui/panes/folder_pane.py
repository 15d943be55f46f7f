"""The left pane: the tree of folders."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QFocusEvent, QPainter
from PySide6.QtWidgets import QStyle, QStyleOptionViewItem, QTreeView

from organizer.collection import wording
from organizer.ui.kit import icons, theme
from organizer.ui.kit.rows import Index, row_height
from organizer.ui.panes import dragging
from organizer.ui.panes.folder_model import COUNT_ROLE, MARK_ROLE, FolderModel
from organizer.ui.panes.renaming import RenameDelegate
from organizer.ui.state.document import Document

MARGIN = 8
MARK = 14  # pixels


class _CountDelegate(RenameDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        count = f"{index.data(COUNT_ROLE):,}"
        style = option.widget.style()
        style.drawPrimitive(QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, option.widget)
        name = QStyleOptionViewItem(option)
        name.rect = option.rect.adjusted(0, 0, -option.fontMetrics.horizontalAdvance(count) - 2 * MARGIN, 0)
        if mark := index.data(MARK_ROLE):
            name.rect = name.rect.adjusted(0, 0, -MARK, 0)
            place = QRect(name.rect.right() + MARGIN // 2, name.rect.center().y() - MARK // 2 + 1, MARK, MARK)
            icons.icon(mark, "muted").paint(painter, place)
        super().paint(painter, name, index)
        painter.save()
        painter.setPen(theme.colour("muted"))
        alignment = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(option.rect.adjusted(0, 0, -MARGIN, 0), alignment, count)
        painter.restore()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(super().sizeHint(option, index).width(), row_height(option.widget))


class FolderPane(QTreeView):
    chosen = Signal()  # the selected folders, or what they hold, changed
    focused = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._met: set[int] = set()
        self._expanded: set[int] = set()  # also of folders that are gone, for when undo brings them back
        self._refreshing = False
        self.rows = FolderModel(document, self)
        self.setModel(self.rows)
        self.setItemDelegate(_CountDelegate(document, self))
        self.setAccessibleName("Folders")
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setIndentation(18)
        self.setIconSize(QSize(18, 18))
        self.setMinimumWidth(180)
        self.setSelectionMode(self.SelectionMode.ExtendedSelection)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setDragDropMode(self.DragDropMode.DragDrop)
        self.setDefaultDropAction(Qt.DropAction.MoveAction)
        self.setAutoExpandDelay(700)

        self.expanded.connect(self._note_expanded)
        self.collapsed.connect(self._note_collapsed)
        self.selectionModel().selectionChanged.connect(self._announce)
        document.changed.connect(self._refresh)
        self._refresh()

    def shown_ids(self) -> set[int]:
        """The folders whose items belong in the other pane."""
        return {index.internalId() for index in self.selectedIndexes()} or {self.rows.tree.root.id}

    def selected_ids(self) -> set[int]:
        """The folders that an edit would act on, which the root is never among."""
        return self.shown_ids() - {self.rows.tree.root.id}

    def has_selection(self) -> bool:
        return bool(self.selected_ids())

    def current_id(self) -> int:
        current, shown = self.currentIndex().internalId(), self.shown_ids()
        return current if current in shown else min(shown)

    def go_to(self, folder_id: int) -> None:
        index = self.rows.index_of(folder_id)
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.scrollTo(index)

    def rename(self) -> None:
        current, selected = self.current_id(), self.selected_ids()
        index = self.rows.index_of(current if current in selected else min(selected))
        self.scrollTo(index)
        self.edit(index)

    def _refresh(self) -> None:
        selected, scroll = self.shown_ids(), self.verticalScrollBar().value()
        lineage = self.rows.tree.lineage(self.current_id())
        self._refreshing = True
        self.rows.refresh()
        tree = self.rows.tree
        current = next((id_ for id_ in lineage if id_ in tree.folders), tree.root.id)
        hosts = {folder.id for folder in tree.root.subfolders() if folder.role} - self._met  # as the toolbar
        self._met |= hosts
        self._expanded |= hosts
        for folder_id in (self._expanded & tree.folders.keys()) | {*tree.lineage(current)[1:]}:
            self.expand(self.rows.index_of(folder_id))
        self.expand(self.rows.index_of(tree.root.id))
        selection = QItemSelection()
        for index in map(self.rows.index_of, selected & tree.folders.keys() or {current}):
            selection.select(index, index)
        flag = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(self.rows.index_of(current), flag.NoUpdate)
        self.selectionModel().select(selection, flag.ClearAndSelect)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scroll)
        self._refreshing = False
        self._announce()

    def _announce(self) -> None:
        if not self._refreshing:
            self.chosen.emit()

    def _note_expanded(self, index: QModelIndex) -> None:
        self._expanded.add(index.internalId())

    def _note_collapsed(self, index: QModelIndex) -> None:
        self._expanded.discard(index.internalId())
        if index.internalId() == self.rows.tree.root.id:  # it has no arrow to open it again with
            self.expand(index)

    def startDrag(self, supported: Qt.DropAction) -> None:
        ids = self.selected_ids()
        dragging.start(self, ids, wording.count(len(ids), "folder"))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # Folders can go between folders. Items go into the one under the pointer, even at its edge.
        self.setDragDropOverwriteMode(event.source() is not self)
        super().dragEnterEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()
