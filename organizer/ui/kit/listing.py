"""The read-only table that dialogs list things in."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, Qt
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from organizer.ui.kit import messages, theme
from organizer.ui.kit.messages import shown
from organizer.ui.kit.rows import TOP, DataRole, Index, row_height

T = TypeVar("T")
LONGEST_CELL = 2000  # more than a path needs; a bookmarklet can be megabytes long


class Rows(QAbstractTableModel, Generic[T]):
    """Only the rows in sight are put into words."""

    def __init__(self, parent: QWidget, headings: Sequence[str], cells: Callable[[T], Sequence[str]]) -> None:
        super().__init__(parent)
        self._headings = headings
        self._cells = cells
        self.entries: list[T] = []

    def show(self, entries: Sequence[T]) -> None:
        self.beginResetModel()
        self.entries = list(entries)
        self.endResetModel()

    def extend(self, entries: Sequence[T]) -> None:
        if entries:
            self.beginInsertRows(TOP, len(self.entries), len(self.entries) + len(entries) - 1)
            self.entries += entries
            self.endInsertRows()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = DataRole.DisplayRole
    ) -> str | None:
        across = orientation == Qt.Orientation.Horizontal
        return self._headings[section] if across and role == DataRole.DisplayRole else None

    def data(self, index: Index, role: int = DataRole.DisplayRole) -> str | None:
        if role not in (DataRole.DisplayRole, DataRole.ToolTipRole) or not index.isValid():
            return None
        text = shown(self._cells(self.entries[index.row()])[index.column()][:LONGEST_CELL])
        return text if role == DataRole.DisplayRole else messages.tooltip(text)


class Listing(QTableView, Generic[T]):
    def __init__(self, name: str, headings: Sequence[str], cells: Callable[[T], Sequence[str]]) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.rows = Rows(self, headings, cells)
        self.setModel(self.rows)
        self.setAccessibleName(name)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(row_height(self))
        header = self.horizontalHeader()
        # Sharing the table's selection, it would ask about each selected row whenever it is painted.
        header.setSelectionModel(QItemSelectionModel(self.rows, header))
        header.setSectionsClickable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        base, text = self.palette().base().color(), theme.colour("text")
        line = theme.mix(base, text, 0.16).name()
        self.setStyleSheet(f"""
            QTableView {{ border: 1px solid {line}; outline: none; }}
            QTableView::item {{ border: none; padding: 0 6px; }}
            QTableView::item:selected {{
                background: {theme.mix(base, theme.colour("accent"), 0.28).name()}; color: {text.name()};
            }}
            QHeaderView::section {{
                background: {base.name()}; color: {theme.colour("muted").name()}; padding: 6px 9px;
                border: none; border-bottom: 1px solid {line};
            }}
        """)

    def fit_column(self, column: int, widest: str) -> None:
        self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
        self.setColumnWidth(column, self.fontMetrics().horizontalAdvance(widest) + 28)

    def chosen(self) -> list[T]:
        """By ranges: Qt's list of selected rows visits every cell."""
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        rows = {row for span in spans for row in range(span.top(), span.bottom() + 1)}
        return [self.rows.entries[row] for row in sorted(rows)]
