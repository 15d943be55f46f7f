"""The collection that the window shows, and its history."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from organizer.collection import decisions, edits
from organizer.collection.model import Collection, Folder, Item
from organizer.ui import messages


class Tally(NamedTuple):
    files: int
    dated: bool
    filed_before: bool


class Outline:
    """The folders of one tree, by id: what views would otherwise walk the tree for."""

    def __init__(self, root: Folder, earlier: "Outline | None" = None) -> None:
        """What was found out about the folders that did not change is taken from `earlier`."""
        self.root = root
        self.folders: dict[int, Folder] = {}
        self.subfolders: dict[int, list[Folder]] = {}
        self.items: dict[int, list[Item]] = {}  # a folder's own
        self.parents: dict[int, int] = {}
        self.rows: dict[int, int] = {root.id: 0}  # place among the parent's subfolders
        self.counts: dict[int, int] = {}  # items at any depth
        self.folder_counts: dict[int, int] = {}  # folders at any depth
        self.tallies: dict[int, Tally] = {}  # of a folder's own items
        self._add(root, earlier)
        self.noun = messages.noun(self.counts[root.id], sum(tally.files for tally in self.tallies.values()))

    def _add(self, folder: Folder, earlier: "Outline | None") -> int:
        key = folder.id
        self.folders[key] = folder
        if earlier and earlier.folders.get(key) is folder:
            self.subfolders[key], self.items[key] = earlier.subfolders[key], earlier.items[key]
            self.tallies[key] = earlier.tallies[key]
        else:
            self.items[key] = items = [child for child in folder.children if type(child) is Item]
            self.subfolders[key] = folder.subfolders() if len(items) < len(folder.children) else []
            self.tallies[key] = Tally(
                files=len([item for item in items if item.file]),
                dated=any(item.added or item.file for item in items),
                filed_before=any(item.former_folder for item in items),
            )
        self.folder_counts[key] = 0
        total = len(self.items[key])
        for row, child in enumerate(self.subfolders[folder.id]):
            self.parents[child.id] = folder.id
            self.rows[child.id] = row
            total += self._add(child, earlier)
            self.folder_counts[folder.id] += 1 + self.folder_counts[child.id]
        self.counts[folder.id] = total
        return total

    @cached_property
    def homes(self) -> dict[int, Folder]:
        """Each item's folder."""
        return {item.id: folder for key, folder in self.folders.items() for item in self.items[key]}

    def items_in(self, folders: list[Folder]) -> list[Item]:
        """At any depth, in the order of the tree."""
        found: list[Item] = []
        for folder in folders:
            if not self.subfolders[folder.id]:
                found += self.items[folder.id]
                continue
            for child in folder.children:
                if type(child) is Item:
                    found.append(child)
                elif type(child) is Folder:
                    found += self.items_in([child])
        return found

    def lineage(self, folder_id: int) -> list[int]:
        """The folder's id, its parent's, and so on up to the root's."""
        ids = [folder_id]
        while ids[-1] in self.parents:
            ids.append(self.parents[ids[-1]])
        return ids

    def name(self, folder_id: int) -> str:
        if folder_id == self.root.id:
            return f"All {self.noun}s"
        return self.folders[folder_id].name or "Untitled folder"

    def path(self, folder_id: int) -> str:
        return " › ".join(map(self.name, reversed(self.lineage(folder_id)[:-1] or [folder_id])))


@dataclass(frozen=True)
class Tuning:
    """How the tree was cut. Undo brings it back with the tree."""

    detail: float = 0.0
    run: object = None  # stands for the clustering


class Document(QObject):
    """Every change, be it a rename, an import or Organize, is one call of `apply` and one step of undo."""

    changed = Signal()
    moved = Signal(object, object)  # the ids of the items that the user moved, and of their new folder

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.collection = Collection()
        self.tuning = Tuning()
        self.outline = Outline(self.collection.root)
        self._prepared: Outline | None = None
        self._last: _Snapshot | None = None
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

    def apply(
        self, text: str, collection: Collection, tuning: Tuning | None = None, gesture: object = None
    ) -> None:
        """`text` follows "Undo" in the menu. Changes in a row with the same `gesture` are one step."""
        tuning = tuning or (self.tuning if collection.root.id == self.root.id else Tuning())
        last, history = self._last, self.history
        if gesture and last and last.gesture is gesture and not (history.isClean() or history.canRedo()):
            last.after = collection, tuning
            last.redo()
        else:
            self._last = _Snapshot(text, self, (collection, tuning), gesture)
            history.push(self._last)
        self._publish()

    def prepare(self, collection: Collection) -> Collection:
        """For a job's thread: go through a new tree's items there, so that showing it is quick."""
        self._prepared = Outline(collection.root)
        return collection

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
        earlier = self.outline
        if self._prepared and self._prepared.root is self.root:
            earlier, self._prepared = self._prepared, None
        self.outline = Outline(self.root, earlier)
        self.changed.emit()


class _Snapshot(QUndoCommand):
    def __init__(
        self, text: str, document: Document, after: tuple[Collection, Tuning], gesture: object
    ) -> None:
        super().__init__(text)
        self._document = document
        self._before = document.collection, document.tuning
        self.after = after
        self.gesture = gesture

    def redo(self) -> None:
        self._document.collection, self._document.tuning = self.after

    def undo(self) -> None:
        self._document.collection, self._document.tuning = self._before
