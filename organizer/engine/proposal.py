"""Run a method on a collection, and turn its groups into folders."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import filterfalse

import numpy as np
from msgspec.structs import replace

from organizer.collection.model import Collection, Folder, FolderPath, Item, Node, Placement, new_id
from organizer.collection.progress import Progress
from organizer.engine.blend.evidence import Evidence, gather
from organizer.engine.blend.method import SMALLEST, BlendClustering
from organizer.engine.groups import NOWHERE, UNSORTED, Clustering, Group, Grouping
from organizer.engine.keeping import file_loose, targets
from organizer.engine.loose import take_loose
from organizer.engine.options import Options, Shape
from organizer.engine.paper.method import PaperClustering
from organizer.engine.silent import by_kind_and_date, is_silent


class Proposal:
    """A collection that has been clustered. `cut` is quick, and can be called with any shape."""

    def __init__(self, collection: Collection, options: Options, progress: Progress) -> None:
        self._collection, self._options = collection, options
        self._ids: dict[FolderPath, int] = defaultdict(new_id)  # a folder keeps its id from cut to cut
        self._filed: dict[int, Placement] = {}
        self._fixed, loose = take_loose(collection, options.keep_folders)
        self._silent = _in_order(filter(is_silent, loose))
        self._items = loose = _in_order(filterfalse(is_silent, loose))
        evidence = None
        if loose and (folders := list(targets(self._fixed))):
            filed = [item for target in folders for item in target.folder.own_items()]
            evidence = gather(_in_order(filed + loose), options, progress.part(0, 0.7))
            self._fixed, self._filed, rows = file_loose(
                self._fixed, folders, evidence, progress.part(0.7, 0.8, "Filing")
            )
            evidence, progress = evidence.take(np.array(rows, int)), progress.part(0.8, 1)
            self._items = list(evidence.items)
        self._clustering = _cluster(self._items, evidence, options, progress)
        progress.report(1)

    def cut(self, shape: Shape | None = None) -> Collection:
        shape = shape or self._options.shape
        unplaced = Grouping(Group(list(range(len(self._items)))), [NOWHERE] * len(self._items))
        topical = self._clustering.cut(shape) if self._clustering else unplaced
        root = replace(self._fixed, children=tuple(c for c in self._fixed.children if not _is_spent(c)))
        placements = (self._collection.placements if self._options.keep_folders else {}) | self._filed
        unsorted: tuple[Item, ...] = ()
        for items, (top, verdicts) in (
            (self._items, topical),
            (self._silent, by_kind_and_date(self._silent, shape)),
        ):
            ids: dict[Group, int] = {}
            proposed = self._folder(top, items, (), ids)
            for folder in proposed.subfolders():
                root = _graft(root, folder)
            unsorted += tuple(proposed.own_items())
            for item, (confidence, reason, runners_up) in zip(items, verdicts, strict=True):
                if confidence or item.id not in self._filed:
                    placements[item.id] = Placement(
                        confidence, reason, tuple(map(ids.__getitem__, runners_up))
                    )

        others = [folder.name for folder in root.subfolders() if not folder.role]
        if others and len(unsorted) > (UNSORTED not in others):
            root = _graft(root, Folder(UNSORTED, unsorted, id=self._ids[(UNSORTED,)]))
        else:  # one item needs no folder, and neither do all
            root = replace(root, children=root.children + unsorted)
        return replace(self._collection, root=root, placements=placements)

    def _folder(self, group: Group, items: Sequence[Item], path: FolderPath, ids: dict[Group, int]) -> Folder:
        subgroups = sorted(group.children, key=lambda child: child.name.casefold())
        folders = [self._folder(child, items, (*path, child.name), ids) for child in subgroups]
        children: tuple[Node, ...] = (*folders, *map(items.__getitem__, sorted(group.members)))
        ids[group] = self._ids[path]
        return Folder(
            group.name, children, alternatives=group.alternatives, concepts=group.concepts, id=ids[group]
        )


def _cluster(
    items: Sequence[Item], leftovers: Evidence | None, options: Options, progress: Progress
) -> Clustering | None:
    if len(items) < SMALLEST:
        return None
    if options.method != "lsc":
        return PaperClustering(items, options, progress)
    if leftovers:
        return BlendClustering(leftovers, progress, leftovers=True)
    return BlendClustering(gather(items, options, progress.part(0, 0.75)), progress.part(0.75, 1))


def _in_order(items: Iterable[Item]) -> list[Item]:
    """An order that depends on the items alone, so that ties break the same way for any input order."""
    return sorted(
        items,
        key=lambda i: (
            i.title.casefold(),
            i.title,
            i.url,
            sorted(i.tags),
            i.description,
            i.added or 0,
            i.former_folder,
        ),
    )


def _is_spent(node: object) -> bool:
    return isinstance(node, Folder) and node.name == UNSORTED and not node.children


def _graft(parent: Folder, new: Folder) -> Folder:
    """Add a folder. If the parent has one of that name, the two become one, as they would in Chrome."""
    twin = next(
        (f for f in parent.subfolders() if f.name.casefold() == new.name.casefold() and not f.role), None
    )
    if twin is None:
        return replace(parent, children=(*parent.children, new))
    joined = replace(twin, children=(*twin.children, *new.own_items()))
    for folder in new.subfolders():
        joined = _graft(joined, folder)
    return replace(parent, children=tuple(joined if child is twin else child for child in parent.children))
