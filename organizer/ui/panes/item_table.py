"""The table of items, with its selection, sorting and column widths."""

import itertools

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView

from organizer.collection.model import Folder, Item
from organizer.ui.kit import messages, theme
from organizer.ui.kit.rows import Index, row_height
from organizer.ui.panes import dragging
from organizer.ui.panes.item_columns import SHARES, SOURCE
from organizer.ui.panes.item_model import ItemModel
from organizer.ui.panes.renaming import ENDING_ROLE, RenameDelegate
from organizer.ui.state.document import Document


class _EndFirst(QStyledItemDelegate):
    """Paths differ at their ends."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if index.data(ENDING_ROLE) is not None:
            option.textElideMode = Qt.TextElideMode.ElideLeft


class ItemTable(QTableView):
    """Works on ranges of rows throughout: each index that Qt visits costs several calls into Python."""

    chosen = Signal()  # the selection changed
    focused = Signal()
    opened = Signal()  # by Enter or a double click
    escaped = Signal()
    typed = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.rows = ItemModel(document, self)
        self.setModel(self.rows)
        self.setItemDelegate(RenameDelegate(document, self))
        self.setItemDelegateForColumn(SOURCE, _EndFirst(self))
        self.setAccessibleName("Items")
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setIconSize(QSize(18, 18))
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
        self.shares = list(SHARES)
        self._fitting = False
        header.sectionResized.connect(self._note_width)
        self.selectionModel().selectionChanged.connect(self.chosen)
        self.doubleClicked.connect(self.opened)
        self.rows.thumbnails.arrived.connect(self.viewport().update)
        self.rows.searched.connect(self.viewport().update)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_folders(self, folders: list[Folder], *, keep_place: bool) -> None:
        if not keep_place:
            self._fill(folders)
            self.scrollToTop()
            return
        selected, current, scroll = self.selected_ids(), self._current_id(), self.verticalScrollBar().value()
        row = self.currentIndex().row()
        self._fill(folders)
        self.select(selected, current)
        if not self.currentIndex().isValid() and row >= 0:  # it left: the arrow keys go on from its place
            self._set_current(min(row, len(self.rows.items) - 1))
        self.updateGeometries()
        self.verticalScrollBar().setValue(scroll)

    def _fill(self, folders: list[Folder]) -> None:
        self.rows.show(folders)
        self.set_shares(self.shares)

    def selected_items(self) -> list[Item]:
        spans = sorted((span.top(), span.bottom()) for span in self.selectionModel().selection().toList())
        return [item for top, bottom in spans for item in self.rows.items[top : bottom + 1]]

    def selected_ids(self) -> set[int]:
        return {item.id for item in self.selected_items()}

    def current_item(self) -> Item | None:
        return next((self.rows.items[index.row()] for index in self.selectedIndexes()), None)

    def set_shares(self, shares: list[float]) -> None:
        self.shares = shares
        self._fitting = True
        scale = self.viewport().width() / max(sum(shares[:-1]) + SHARES[-1], 1)
        for column, share in enumerate(shares[:-1]):
            self.setColumnHidden(column, column in self.rows.idle)
            self.setColumnWidth(column, int(scale * (share + self._spare(column))))
        self._fitting = False

    def _spare(self, column: int) -> float:
        """The title takes the room of the hidden columns."""
        return 0 if column else sum(self.shares[idle] for idle in self.rows.idle)

    def filter(self, typed: str) -> None:
        selected, current = self.selected_ids(), self._current_id()
        self.rows.filter(typed)
        self.select(selected, current)
        self.chosen.emit()

    def has_selection(self) -> bool:
        return not self.selectionModel().selection().isEmpty()

    def select(self, ids: set[int], current_id: int | None = None) -> None:
        rows = [row for row, item in enumerate(self.rows.items) if item.id in ids] if ids else []
        selection = QItemSelection()
        for _, run in itertools.groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            span = [row for _, row in run]
            selection.select(
                self.rows.createIndex(span[0], 0), self.rows.createIndex(span[-1], len(SHARES) - 1)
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
        if old and new and not self._fitting and column < len(SHARES) - 1:  # no width: hidden or shown
            self.shares[column] = max(new / max(self.viewport().width(), 1) - self._spare(column), 0.02)

    def selectedIndexes(self) -> list[QModelIndex]:
        """Only one of them: Qt asks on each mouse move, just to learn whether a drag may start."""
        selection = self.selectionModel().selection()
        if selection.isEmpty():
            return []
        current = self.currentIndex()
        return [self.rows.index(current.row() if selection.contains(current) else selection.first().top(), 0)]

    def startDrag(self, supported: Qt.DropAction) -> None:
        ids = self.selected_ids()
        dragging.start(self, ids, messages.count_items(self.selected_items()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_shares(self.shares)
        super().resizeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows.items and not self.rows.is_searching:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour("muted"))
                hint = (
                    "Nothing in this folder matches the filter."
                    if self.rows.words
                    else "Nothing here yet. Drag items onto this folder in the list on the left."
                )
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, hint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.state() != self.State.EditingState:
            if not event.isAutoRepeat():
                self.opened.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's own would ask for the text of every row. Typing goes to the filter."""
        self.typed.emit(search)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()
