"""Run a method on a collection, and turn its groups into folders."""

from msgspec.structs import replace

from organizer.collection.model import Collection, Folder, Item
from organizer.collection.progress import Progress
from organizer.engine.groups import Group
from organizer.engine.options import Options
from organizer.engine.paper.method import PaperClustering


class Proposal:
    """A collection that has been clustered."""

    def __init__(self, collection: Collection, options: Options, progress: Progress) -> None:
        self._collection = collection
        self._items = sorted(collection.root.items(), key=_content)
        self._clustering = PaperClustering(self._items, options, progress)

    def cut(self) -> Collection:
        return Collection(
            replace(self._collection.root, children=self._folder(self._clustering.cut()).children)
        )

    def _folder(self, group: Group) -> Folder:
        folders = sorted(map(self._folder, group.children), key=lambda folder: folder.name.casefold())
        items = [self._items[member] for member in sorted(group.members)]
        return Folder(
            group.name, (*folders, *items), alternatives=group.alternatives, concepts=group.concepts
        )


def _content(item: Item) -> tuple[object, ...]:
    """An order that depends on the items alone, so that ties break the same way for any input order."""
    return item.title.casefold(), item.title, item.url, sorted(item.tags), item.description, item.added or 0
