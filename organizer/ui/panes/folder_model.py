"""The document's folders as a Qt tree. An index holds its folder's id and nothing else."""

from collections.abc import Set
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QMimeData, QModelIndex, QObject, Qt

from organizer.collection import model, wording
from organizer.ui.kit import icons, messages, theme
from organizer.ui.kit.rows import TOP, DataRole, Index
from organizer.ui.panes import dragging
from organizer.ui.panes.renaming import ID_ROLE
from organizer.ui.state.document import Document

COUNT_ROLE = ID_ROLE + 1
MARK_ROLE = ID_ROLE + 2  # the name of an icon, or ""

_MARKS = {"lock": "Locked: Organize moves nothing in or out", "pin": "Yours: Organize keeps it", "": ""}

_ROLES = {
    DataRole.DisplayRole,
    DataRole.EditRole,
    DataRole.DecorationRole,
    DataRole.ToolTipRole,
    DataRole.AccessibleDescriptionRole,
    DataRole.ForegroundRole,
    ID_ROLE,
    COUNT_ROLE,
    MARK_ROLE,
}
_ROOT_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDropEnabled
_FLAGS = _ROOT_FLAGS | Qt.ItemFlag.ItemIsEditable | Qt.ItemFlag.ItemIsDragEnabled


class FolderModel(QAbstractItemModel):
    """Its single top row is the root, so that the whole collection can be selected and dropped on."""

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self.tree = document.index
        self.faded: Set[int] = set()  # cut, and not yet pasted

    def refresh(self) -> None:
        self.beginResetModel()
        self.tree = self._document.index
        self.endResetModel()

    def index_of(self, folder_id: int) -> QModelIndex:
        return self.createIndex(self.tree.rows[folder_id], 0, folder_id)

    def _children(self, parent: Index) -> list[model.Folder]:
        return self.tree.subfolders[parent.internalId()] if parent.isValid() else [self.tree.root]

    def index(self, row: int, column: int, parent: Index = TOP) -> QModelIndex:
        children = self._children(parent)
        return self.createIndex(row, 0, children[row].id) if column == 0 <= row < len(children) else TOP

    def parent(self, child: Index = TOP) -> QModelIndex:  # type: ignore[override]
        parent_id = self.tree.parents.get(child.internalId())
        return TOP if parent_id is None else self.index_of(parent_id)

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self._children(parent))

    def columnCount(self, parent: Index = TOP) -> int:
        return 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        return _FLAGS if self._document.editable and index.internalId() != self.tree.root.id else _ROOT_FLAGS

    def data(self, index: Index, role: int = DataRole.DisplayRole) -> Any:
        if role not in _ROLES or not index.isValid():
            return None
        folder = self.tree.folders[index.internalId()]
        if role == DataRole.DisplayRole:
            return self.tree.name(folder.id)
        if role == DataRole.EditRole:
            return folder.name
        if role == DataRole.DecorationRole:
            if folder is self.tree.root:
                return icons.icon("folder" if self.tree.n_files else "all", "accent")
            return icons.icon("toolbar" if folder.role == model.Role.TOOLBAR else "folder", "accent")
        if role == DataRole.ToolTipRole:
            return messages.tooltip(
                self.tree.name(folder.id), folder.description, _MARKS[self._mark(folder.id)]
            )
        if role == DataRole.AccessibleDescriptionRole:
            count = wording.count(self.tree.counts[folder.id], self.tree.noun)
            return f"{count}. {_MARKS[self._mark(folder.id)]}".strip()
        if role == DataRole.ForegroundRole and folder.id in self.faded:
            return theme.colour("faint")
        if role == MARK_ROLE:
            return self._mark(folder.id)
        if role == COUNT_ROLE:
            return self.tree.counts[folder.id]
        return folder.id if role == ID_ROLE else None

    def _mark(self, folder_id: int) -> str:
        decided = self._document.collection.constraints
        if folder_id in decided.locked:
            return "lock"
        return "pin" if folder_id in decided.named or folder_id in decided.pinned else ""

    def mimeTypes(self) -> list[str]:
        return [dragging.NODES]

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def canDropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        if not (self._document.editable and parent.isValid() and data.hasFormat(dragging.NODES)):
            return False
        return dragging.unpack(data).isdisjoint(self.tree.lineage(parent.internalId()))

    def dropMimeData(
        self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index
    ) -> bool:
        if not self.canDropMimeData(data, action, row, column, parent):
            return False
        ids = dragging.unpack(data)
        later = self._children(parent)[row:] if row >= 0 else []
        before = next((folder.id for folder in later if folder.id not in ids), None)
        self._document.move(ids, parent.internalId(), before)
        return True
