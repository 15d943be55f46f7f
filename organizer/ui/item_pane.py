"""The right pane: a heading, and the table of items under it."""

import itertools

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QSizePolicy, QTableView, QVBoxLayout

from organizer.collection import edits
from organizer.collection.model import Folder, Item
from organizer.ui import dragging, messages, theme
from organizer.ui.document import Document
from organizer.ui.item_model import COLUMNS, ItemModel
from organizer.ui.rows import RenameDelegate, row_height


class ItemTable(QTableView):
    """Works on ranges of rows throughout: each index that Qt visits costs several calls into Python."""

    chosen = Signal()  # the selection changed
    focused = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.rows = ItemModel(document, self)
        self.setModel(self.rows)
        self.setItemDelegate(RenameDelegate(document, self))
        self.setAccessibleName("Bookmarks")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setIconSize(QSize(16, 16))
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setDragDropMode(self.DragDropMode.DragOnly)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(row_height(self))

        header = self.horizontalHeader()
        header.setSelectionModel(QItemSelectionModel(self.rows, self))  # or it checks every selected row
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setStretchLastSection(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._sort)
        self.shares = [column.share for column in COLUMNS]
        self._fitting = False
        header.sectionResized.connect(self._note_width)
        self.selectionModel().selectionChanged.connect(self.chosen)

    def show_folders(self, folders: list[Folder], *, keep_place: bool) -> None:
        if not keep_place:
            self.rows.show(folders)
            self.scrollToTop()
            return
        selected, current, scroll = self.selected_ids(), self._current_id(), self.verticalScrollBar().value()
        row = self.currentIndex().row()
        self.rows.show(folders)
        self.select(selected, current)
        if not self.currentIndex().isValid() and row >= 0:  # it left: the arrow keys go on from its place
            self._set_current(min(row, len(self.rows.items) - 1))
        self.updateGeometries()
        self.verticalScrollBar().setValue(scroll)

    def selected_items(self) -> list[Item]:
        spans = sorted((span.top(), span.bottom()) for span in self.selectionModel().selection().toList())
        return [item for top, bottom in spans for item in self.rows.items[top : bottom + 1]]

    def selected_ids(self) -> set[int]:
        return {item.id for item in self.selected_items()}

    def current_item(self) -> Item | None:
        return next((self.rows.items[index.row()] for index in self.selectedIndexes()), None)

    def set_shares(self, shares: list[float]) -> None:
        self.shares = shares

    def has_selection(self) -> bool:
        return not self.selectionModel().selection().isEmpty()

    def select(self, ids: set[int], current_id: int | None = None) -> None:
        rows = [row for row, item in enumerate(self.rows.items) if item.id in ids] if ids else []
        selection = QItemSelection()
        for _, run in itertools.groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            span = [row for _, row in run]
            selection.select(
                self.rows.createIndex(span[0], 0), self.rows.createIndex(span[-1], len(COLUMNS) - 1)
            )
        if rows:
            self._set_current(next((row for row in rows if self.rows.items[row].id == current_id), rows[0]))
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def rename(self) -> None:
        index = self.selectedIndexes()[0]
        self.scrollTo(index)
        self.edit(index)

    def _current_id(self) -> int | None:
        row = self.currentIndex().row()
        return self.rows.items[row].id if row >= 0 else None

    def _set_current(self, row: int) -> None:
        self.selectionModel().setCurrentIndex(
            self.rows.index(row, 0), QItemSelectionModel.SelectionFlag.NoUpdate
        )

    def _sort(self, column: int, order: Qt.SortOrder) -> None:
        selected, current = self.selected_ids(), self._current_id()
        self.rows.sort(column, order)
        self.scrollToTop()
        self.select(selected, current)

    def _note_width(self, column: int, old: int, new: int) -> None:
        if not self._fitting and column < len(COLUMNS) - 1:
            self.shares[column] = new / max(self.viewport().width(), 1)

    def selectedIndexes(self) -> list[QModelIndex]:
        """Only one of them: Qt asks on each mouse move, just to learn whether a drag may start."""
        selection = self.selectionModel().selection()
        if selection.isEmpty():
            return []
        current = self.currentIndex()
        return [self.rows.index(current.row() if selection.contains(current) else selection.first().top(), 0)]

    def startDrag(self, supported: Qt.DropAction) -> None:
        ids = self.selected_ids()
        dragging.start(self, ids, messages.count(len(ids), "bookmark"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fitting = True
        for column, share in enumerate(self.shares[:-1]):
            self.setColumnWidth(column, int(event.size().width() * share))
        self._fitting = False
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows.items:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour("muted"))
                hint = "Nothing here yet. Drag bookmarks onto this folder in the list on the left."
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, hint)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()


class ItemPane(QFrame):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._folder_ids: set[int] = set()
        self._contents = ""
        self.table = ItemTable(document)
        self.filter = QLineEdit()
        self.setFocusProxy(self.table)
        self.heading = messages.label(style="heading")
        self.summary = messages.label(style="muted")

        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 14, 0, 0)
        layout.setSpacing(2)
        for label in (self.heading, self.summary):
            label.setIndent(9)
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            layout.addWidget(label)
        layout.addSpacing(6)
        layout.addWidget(self.table)
        self.table.chosen.connect(self._summarize)

    def show_folders(self, ids: set[int]) -> None:
        """Show everything in these folders, at any depth."""
        outline = self._document.outline
        found = [outline.root] if outline.root.id in ids else edits.find(outline.root, ids)
        folders = [node for node in found if isinstance(node, Folder)]
        self.table.show_folders(folders, keep_place=ids == self._folder_ids)
        self._folder_ids = ids
        self.heading.setText(" ".join(", ".join(outline.name(folder.id) for folder in folders).split()))
        self._contents = messages.count(len(self.table.rows.items), "bookmark")
        if inner := sum(outline.folder_counts[folder.id] for folder in folders):
            self._contents += f"  ·  {messages.count(inner, 'folder')}"
        self.table.chosen.emit()

    def _summarize(self) -> None:
        selected = len(self.table.selected_ids())
        self.summary.setText(self._contents + (f"  ·  {selected:,} selected" if selected else ""))
