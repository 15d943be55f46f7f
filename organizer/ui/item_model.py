"""The items under the chosen folders as a Qt table: one plain list, and text made only for visible cells."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QDateTime, QLocale, QObject, Qt

from organizer.collection.model import Folder, Item
from organizer.ui import icons, messages, theme
from organizer.ui.document import Document
from organizer.ui.rows import ID_ROLE, TOP, Index, Role

# urlsplit is too slow to sort 100,000 rows by, and raises on addresses that browsers keep.
_SITE = re.compile(r"[\w+.-]+://(?:[^/?#]*@)?(?:www\.)?([^/?#]+)|([\w+.-]+:)")


def _site(item: Item) -> str:
    match = _SITE.match(item.url)
    return match[1] or match[2] if match else ""


def _date(item: Item) -> str:
    if not item.added:
        return ""
    return QLocale().toString(QDateTime.fromSecsSinceEpoch(item.added).date(), "d MMM yyyy")


@dataclass(frozen=True)
class Column:
    title: str
    share: float  # of the table's width
    text: Callable[[Item, "ItemModel"], str]
    order: Callable[[Item], int] | None = None  # for a column that does not sort by its text


COLUMNS = (
    Column("Title", 0.39, lambda item, rows: item.title or item.url),
    Column("Site", 0.18, lambda item, rows: _site(item)),
    Column("Folder", 0.16, lambda item, rows: rows.folder_of(item).name),
    Column("Former folder", 0.15, lambda item, rows: " › ".join(item.former_folder)),
    Column("Added", 0.12, lambda item, rows: _date(item), lambda item: item.added or 0),
)

_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemNeverHasChildren
_MOVABLE = _FIXED | Qt.ItemFlag.ItemIsDragEnabled
_EDITABLE = _MOVABLE | Qt.ItemFlag.ItemIsEditable


class ItemModel(QAbstractTableModel):
    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self.items: list[Item] = []
        self._in_tree_order: list[Item] = []
        self._homes: dict[int, Folder] = {}
        self._sort_column = -1  # the order of the tree
        self._descending = False

    def show(self, folders: list[Folder]) -> None:
        self.beginResetModel()
        self._in_tree_order, self._homes = [], {}
        for folder in folders:
            self._collect(folder)
        self.items = self._sorted()
        self.endResetModel()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        # A reset, because a layout change makes Qt track every selected cell by itself.
        self.beginResetModel()
        self._sort_column, self._descending = column, order == Qt.SortOrder.DescendingOrder
        self.items = self._sorted()
        self.endResetModel()

    def folder_of(self, item: Item) -> Folder:
        return self._homes[item.id]

    def _collect(self, folder: Folder) -> None:
        for child in folder.children:
            if isinstance(child, Item):
                self._in_tree_order.append(child)
                self._homes[child.id] = folder
            elif isinstance(child, Folder):
                self._collect(child)

    def _sorted(self) -> list[Item]:
        if self._sort_column < 0:
            return self._in_tree_order
        column = COLUMNS[self._sort_column]
        key: Callable[[Item], Any] = column.order or (lambda item: column.text(item, self).casefold())
        return sorted(self._in_tree_order, key=key, reverse=self._descending)

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.items)

    def columnCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return COLUMNS[section].title
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        if not self._document.editable:
            return _FIXED
        return _MOVABLE if index.column() else _EDITABLE

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        item, column = self.items[index.row()], index.column()
        if role == Role.DisplayRole:
            return COLUMNS[column].text(item, self)
        if role == Role.ForegroundRole and column:
            return theme.colour("muted")
        if role == Role.DecorationRole and not column:
            return icons.favicon(item.icon)
        if role == Role.EditRole and not column:
            return item.title
        if role == Role.ToolTipRole:
            return messages.tooltip(item.title, item.url, item.description, ", ".join(item.tags))
        return item.id if role == ID_ROLE else None
