"""One round of review: the doubtful folders, then the doubtful items."""

from collections.abc import Set
from typing import NamedTuple

from organizer.collection import doubts, review
from organizer.collection.doubts import Doubt
from organizer.collection.index import FolderIndex
from organizer.collection.model import Collection, Item


class Tally(NamedTuple):
    total: int
    decided: int
    skipped: int


class Standing(NamedTuple):
    waiting_folders: list[Doubt]
    waiting_items: list[Item]
    folders: Tally
    items: Tally


class ReviewQueue:
    """What is left follows from the collection, so undo and edits made elsewhere count at once."""

    def __init__(self, collection: Collection, index: FolderIndex, broad_names: Set[str]) -> None:
        self.placements = collection.placements
        self._broad_names = broad_names
        self.folder_ids = doubts.doubtful_folders(collection, index, broad_names)
        self.item_ids = review.doubtful(collection)

    def standing(self, collection: Collection, index: FolderIndex, skipped: Set[int]) -> Standing:
        open_folders = doubts.about(collection, index, self.folder_ids, self._broad_names)
        folders = [doubt for doubt in open_folders if doubt.folder.id not in skipped]
        queued = set(self.item_ids)
        present = {item.id: item for items in index.items.values() for item in items if item.id in queued}
        open_items = review.undecided(collection, (present[id_] for id_ in self.item_ids if id_ in present))
        items = [item for item in open_items if item.id not in skipped]
        return Standing(
            folders,
            items,
            _tally(len(self.folder_ids), len(open_folders), len(folders)),
            _tally(len(present), len(open_items), len(items)),
        )


def _tally(total: int, undecided: int, waiting: int) -> Tally:
    return Tally(total, total - undecided, undecided - waiting)
