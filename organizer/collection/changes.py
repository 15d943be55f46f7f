"""Which items an Organize filed or moved."""

from collections.abc import Set
from typing import NamedTuple

from organizer.collection import wording
from organizer.collection.model import Collection, Folder, FolderPath, Item


class Move(NamedTuple):
    item: Item
    old: FolderPath
    new: FolderPath


class Changes(NamedTuple):
    filed: list[Move]  # each new item, even if it fits nowhere
    moved: list[Move]  # the others that are now elsewhere
    n_unsorted: int  # of the new ones

    def summary(self) -> str:
        noun = wording.noun([move.item for move in (*self.filed, *self.moved)])
        if not self.filed:
            return f"{wording.count(len(self.moved), noun)} moved." if self.moved else "Nothing moved."
        sentences = [f"Filed {wording.count(len(self.filed), f'new {noun}')}."]
        if self.n_unsorted:
            sentences.append(f"{self.n_unsorted:,} of them fit{'s' * (self.n_unsorted == 1)} no folder.")
        if self.moved:
            sentences.append(f"{wording.count(len(self.moved), f'other {noun}')} moved.")
        return " ".join(sentences)


def waiting(collection: Collection) -> list[Item]:
    """The items in no folder that neither Organize nor the user has placed."""
    placed, pinned = collection.placements, collection.constraints.pinned
    return [item for item in collection.root.own_items() if item.id not in placed and item.id not in pinned]


def between(before: Collection, after: Collection, new: Set[int] | None = None) -> Changes:
    """Folders are compared by their names, since each Organize makes its own.

    By default, the new items are those that were waiting in an organized collection.
    """
    if new is None:
        new = {item.id for item in waiting(before)} if before.own else set()
    old = {item.id: path for path, folder in before.root.walk() for item in folder.own_items()}
    filed, moved, n_unsorted = [], [], 0
    for path, folder in after.root.walk():
        for item in folder.own_items():
            if item.id in new:
                filed.append(Move(item, old[item.id], path))
                n_unsorted += _is_nowhere(folder, path)
            elif old.get(item.id, path) != path:
                moved.append(Move(item, old[item.id], path))
    return Changes(filed, moved, n_unsorted)


def _is_nowhere(folder: Folder, path: FolderPath) -> bool:
    return folder.unsorted or not path
