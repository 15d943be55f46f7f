"""The collection that the window shows, and its history."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from organizer.collection import decisions, edits
from organizer.collection.model import Collection, Folder, Item


class Outline:
    """The folders of one tree, by id: what views would otherwise walk the tree for."""

    def __init__(self, root: Folder) -> None:
        self.root = root
        self.folders: dict[int, Folder] = {}
        self.subfolders: dict[int, list[Folder]] = {}
        self.items: dict[int, list[Item]] = {}  # a folder's own
        self.parents: dict[int, int] = {}
        self.rows: dict[int, int] = {root.id: 0}  # place among the parent's subfolders
        self.counts: dict[int, int] = {}  # items at any depth
        self.folder_counts: dict[int, int] = {}  # folders at any depth
        self._add(root)

    def _add(self, folder: Folder) -> int:
        self.folders[folder.id] = folder
        self.subfolders[folder.id] = folder.subfolders()
        self.folder_counts[folder.id] = 0
        self.items[folder.id] = folder.own_items()
        total = len(self.items[folder.id])
        for row, child in enumerate(self.subfolders[folder.id]):
            self.parents[child.id] = folder.id
            self.rows[child.id] = row
            total += self._add(child)
            self.folder_counts[folder.id] += 1 + self.folder_counts[child.id]
        self.counts[folder.id] = total
        return total

    def lineage(self, folder_id: int) -> list[int]:
        """The folder's id, its parent's, and so on up to the root's."""
        ids = [folder_id]
        while ids[-1] in self.parents:
            ids.append(self.parents[ids[-1]])
        return ids

    def name(self, folder_id: int) -> str:
        if folder_id == self.root.id:
            return "All bookmarks"
        return self.folders[folder_id].name or "Untitled folder"


class Document(QObject):
    """Every change, be it a rename, an import or Organize, is one call of `apply` and one step of undo."""

    changed = Signal()
    moved = Signal(object, object)  # the ids of the items that the user moved, and of their new folder

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.collection = Collection()
        self.outline = Outline(self.collection.root)
        # For reading. Follow `changed` rather than its signals, which also fire while it is destroyed.
        self.history = QUndoStack(self)
        self.editable = True  # false while a job runs, since its result would replace the edits

    @property
    def root(self) -> Folder:
        return self.collection.root

    @property
    def item_count(self) -> int:
        return self.outline.counts[self.root.id]

    @property
    def modified(self) -> bool:
        """Whether it differs from what was last opened or exported."""
        return bool(self.root.children) and not self.history.isClean()

    def apply(self, text: str, collection: Collection) -> None:
        """`text` follows "Undo" in the menu."""
        self.history.push(_Snapshot(text, self, collection))
        self._publish()

    def undo(self) -> None:
        self.history.undo()
        self._publish()

    def redo(self) -> None:
        self.history.redo()
        self._publish()

    def change(self, text: str, collection: Collection) -> bool:
        """Apply an edit of the user's, if it is one and no job is running."""
        if not self.editable or collection == self.collection:
            return False
        self.apply(text, collection)
        return True

    def move(self, ids: set[int], folder_id: int, before: int | None = None) -> None:
        items = ids - self.outline.folders.keys() - {item.id for item in self.outline.items[folder_id]}
        if self.change("Move", decisions.move(self.collection, ids, folder_id, before)) and items:
            self.moved.emit(items, folder_id)

    def rename(self, node_id: int, name: str) -> None:
        name = name.strip()
        for node in edits.find(self.root, {node_id}):
            if name or isinstance(node, Item):  # untitled bookmarks are common on toolbars
                self.change("Rename", decisions.rename(self.collection, node_id, name))

    def _publish(self) -> None:
        self.outline = Outline(self.root)
        self.changed.emit()


class _Snapshot(QUndoCommand):
    def __init__(self, text: str, document: Document, after: Collection) -> None:
        super().__init__(text)
        self._document = document
        self._before = document.collection
        self._after = after

    def redo(self) -> None:
        self._document.collection = self._after

    def undo(self) -> None:
        self._document.collection = self._before
