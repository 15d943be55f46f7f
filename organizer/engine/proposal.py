"""Run a method on a collection, and turn its groups into folders."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from itertools import filterfalse

from msgspec.structs import replace

from organizer.collection import edits
from organizer.collection.decisions import locked_in, release
from organizer.collection.model import (
    DUPLICATES,
    Collection,
    Constraints,
    Folder,
    FolderPath,
    Item,
    Node,
    Placement,
    Reading,
    new_id,
)
from organizer.collection.traces import without_traces, without_words_of
from organizer.engine.evidence.blend import gather
from organizer.engine.filing.existing_folders import targets
from organizer.engine.groups import NOWHERE, SMALLEST, Clustering, Group, Grouping
from organizer.engine.labels.steered import Steering
from organizer.engine.methods.job import Job
from organizer.engine.options import DEFAULTS, Options, Shape
from organizer.engine.outline import Category
from organizer.engine.placement.apply_decisions import overrule
from organizer.engine.placement.by_drawer import Drawers
from organizer.engine.placement.duplicates import rejoin, split_copies
from organizer.engine.placement.former_drawers import put_back
from organizer.engine.placement.into_folders import file_loose
from organizer.engine.placement.movable import find_inboxes, take_loose
from organizer.engine.placement.paths import Put, graft, graft_beside_own, put_all
from organizer.engine.placement.taught import steering_of, with_followers
from organizer.engine.registry import METHODS
from organizer.engine.topics.catalogue import names_in
from organizer.engine.topics.languages import ENGLISH
from organizer.support.errors import OrganizerError
from organizer.support.progress import Progress


class Proposal:
    """A collection that has been clustered. `cut` is quick, and can be called with any shape."""

    def __init__(self, collection: Collection, options: Options, progress: Progress) -> None:
        inboxes = find_inboxes(collection.root, options.inbox)
        self._given, self._options = collection, options
        self._inbox_of = {item.id: inbox.id for inbox in inboxes for item in inbox.items()}
        self._collection = collection = release(collection, self._inbox_of.keys()) if inboxes else collection
        self._ids: dict[FolderPath, int] = defaultdict(new_id)  # a folder keeps its id from cut to cut
        self._filed: dict[int, Placement] = {}
        self._readings: dict[int, Reading] = {}
        self._newcomers: list[Put] = []
        self._last_resorts: dict[int, Put] = {}
        self._fixed, loose = take_loose(collection, options.keep_folders, inboxes)
        self._movable = {item.id for item in loose}
        self._inherited = {folder.id for _, folder in self._fixed.walk()}
        constraints, closed = collection.constraints, locked_in(collection) | {inbox.id for inbox in inboxes}
        folders = [
            target
            for target in targets(self._fixed)
            if closed.isdisjoint(target.lineage) and target.path[0] != DUPLICATES
        ]
        kept: dict[FolderPath, list[Item]] = defaultdict(list)
        for target in folders:
            kept[target.path] += target.folder.own_items()
        loose, self._copies = split_copies(_in_order(loose), [item for own in kept.values() for item in own])
        steering = self._steering(kept)
        shelves = kept or {path: [] for path, _ in steering.categories}
        self._drawers = drawers = Drawers(
            loose, shelves, collection.root.scans, options.language, constraints.pinned
        )
        self._options = options = dataclasses.replace(options, language=drawers.language)
        self._items = loose = [item for item in loose if item not in drawers]
        evidence, topical = None, drawers.topical_folders()
        steering = steering._replace(
            categories=[own for own in steering.categories if own.path in topical or not kept]
        )
        self._lasting = {self._ids[path] for path, _ in steering.categories}
        self._closed = () if steering.is_open else steering.categories
        if loose and topical and not steering.categories:
            filed = [item for own in drawers.examples.values() for item in own if item not in drawers]
            evidence = gather(_in_order(filed + loose), options, constraints, progress.part(0, 0.7))
            self._fixed, self._filed, self._newcomers, evidence, self._last_resorts, self._readings = (
                file_loose(
                    self._fixed,
                    [target for target in folders if target.path in topical],
                    evidence,
                    options.language or evidence.mentions.language,
                    progress.part(0.7, 0.8, "Filing"),
                )
            )
            self._readings = {
                k: r for k, r in self._readings.items() if k in self._movable or k not in collection.readings
            }
            self._items, progress = list(evidence.items), progress.part(0.8, 1)
        earlier = _earlier_paths(collection, self._items)
        renamed = {} if kept or steering.categories else _renamed(collection)
        self._clustering = _cluster(
            Job(self._items, options, constraints, evidence, progress, earlier, steering, renamed)
        )
        readings = self._clustering.readings() if self._clustering else ()
        self._readings |= dict(zip((item.id for item in self._items), readings, strict=False))
        progress.report(1)

    def _steering(self, kept: Mapping[FolderPath, Sequence[Item]]) -> Steering:
        """The categories, or the folders to keep if all of them are empty, which comes to the same."""
        if self._options.categories:
            steering, ids = steering_of(self._options.categories, self._collection)
            self._ids |= ids
            return steering
        is_bare = not any(kept.values()) and self._options.method == DEFAULTS.method
        return Steering([Category(path) for path in kept if is_bare], is_open=True)

    def cut(self, shape: Shape | None = None, present: Collection | None = None) -> Collection:
        """`present` is the collection as the user has edited it since, which the result keeps to."""
        present = self._collection if present is None or present is self._given else present
        root, placements, attracted = self._propose(shape or self._options.shape)
        ids = sorted(item.id for item in present.root.items())
        if present is not self._collection or present.constraints != Constraints():
            root = without_words_of(root, self._movable.difference(ids))
            root, renamed = overrule(root, present, self._movable, self._inherited, self._lasting)
            if renamed := {old: new for old, new in renamed.items() if old != new}:
                placements |= {
                    key: replace(
                        placement, suggestions=tuple(renamed.get(f, f) for f in placement.suggestions)
                    )
                    for key, placement in placements.items()
                    if not renamed.keys().isdisjoint(placement.suggestions)
                }
        if sorted(item.id for item in root.items()) != ids:
            raise OrganizerError("Organizing would have lost or doubled an item, so nothing was changed.")
        readings = present.readings | self._readings
        result = replace(present, root=root, placements=present.placements | placements, readings=readings)
        if not self._options.keep_folders and (attracted or present.constraints.pinned):
            result = with_followers(result, self._movable, attracted, self._lasting)
        return result if present is self._collection else without_traces(result)

    def _propose(self, shape: Shape) -> tuple[Folder, dict[int, Placement], Mapping[int, int]]:
        unplaced = Grouping(Group(list(range(len(self._items)))), [NOWHERE] * len(self._items))
        topical = self._clustering.cut(shape) if self._clustering else unplaced
        root = replace(self._fixed, children=tuple(filterfalse(_is_empty_unsorted, self._fixed.children)))
        placements, language = dict(self._filed), self._options.language or topical.language
        puts = self._drawers.put(shape, language) + self._drawers.take_from(topical, self._items, language)
        puts += self._newcomers
        if self._closed:
            puts = self._drawers.under(self._closed, puts, names_in(language)[-1])
        for member in list(topical.root.members):  # an inbox is to be emptied, even into a folder of one
            if (key := self._items[member].id) in self._inbox_of and key in self._last_resorts:
                topical.root.members.remove(member)
                puts.append(self._last_resorts[key])
        ids: dict[Group, int] = {}
        proposed = self._folder(topical.root, self._items, (), ids)
        for folder in proposed.subfolders():
            root = graft_beside_own(root, folder)
        root = put_all(root, puts, self._ids)
        verdicts = [*zip(self._items, topical.verdicts, strict=True), *((p.item, p.verdict) for p in puts)]
        for item, (confidence, reason, runners_up, quoted) in verdicts:
            if confidence or item.id not in self._filed:
                others = tuple(ids[group] for group in runners_up if group in ids)
                placements[item.id] = Placement(confidence, reason, others, quoted)
        unsorted = tuple(item for item in proposed.own_items() if item.id not in self._inbox_of)
        for item in proposed.own_items():
            if inbox := self._inbox_of.get(item.id):
                root = edits.insert(root, [item], inbox)
        tops, name = [folder.name for folder in root.subfolders() if not folder.role], names_in(language)[-1]
        if tops and len(unsorted) >= (1 if name in tops else 2):
            root = graft(root, Folder(name, unsorted, unsorted=True, id=self._ids[(name,)]))
        else:  # one item needs no folder, and neither do all
            root = replace(root, children=root.children + unsorted)
        if self._drawers.is_mixed and not self._options.keep_folders:
            root = _alphabetical(put_back(root, self._ids) if shape == Shape() and not self._closed else root)
        for leader, copies in self._copies.items():
            placement = placements.get(leader) or Placement(1.0, "It stays with its duplicate")
            placements |= {copy.id: placement for copy in copies}
        return rejoin(root, self._copies), placements, topical.attracted

    def _folder(self, group: Group, items: Sequence[Item], path: FolderPath, ids: dict[Group, int]) -> Folder:
        subgroups = sorted(group.children, key=lambda child: child.name.casefold())
        folders = [self._folder(child, items, (*path, child.name), ids) for child in subgroups]
        children: tuple[Node, ...] = (*folders, *map(items.__getitem__, sorted(group.members)))
        ids[group] = self._ids[path]
        return Folder(
            group.name, children, alternatives=group.alternatives, concepts=group.concepts, id=ids[group]
        )


def _cluster(job: Job) -> Clustering | None:
    """Only the default method knows topics, and so what a category means."""
    name = DEFAULTS.method if job.steering.categories else job.options.method
    method = import_module(f"organizer.engine.methods.{METHODS[name].module}")
    return method.cluster(job) if len(job.items) >= (1 if job.steering.categories else SMALLEST) else None


def _renamed(collection: Collection) -> dict[int, str]:
    """The folders that the user named, but for those whose names are the engine's own."""
    named = collection.constraints.named
    folders = (folder for _, folder in collection.root.walk() if folder.id in named) if named else ()
    return {folder.id: folder.name for folder in folders if folder.name not in names_in(ENGLISH)}


def _earlier_paths(collection: Collection, items: Sequence[Item]) -> list[FolderPath]:
    """Nothing unless some items are new: organizing the same ones again is a wish for a fresh look."""
    if not collection.placements or all(item.id in collection.placements for item in items):
        return []
    paths = {
        item.id: path
        for top in collection.root.subfolders()
        if not top.role and not top.unsorted
        for path, folder in top.walk((top.name,))
        for item in folder.own_items()
        if item.id in collection.placements
    }
    return [paths.get(item.id, ()) for item in items]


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


def _alphabetical(root: Folder) -> Folder:
    def key(node: Node) -> tuple[int, str]:
        if not isinstance(node, Folder):
            return 3, ""
        return (0, "") if node.role else (1 + node.unsorted, node.name.casefold())

    return edits.rewrite(
        root, lambda f: f if f.role else replace(f, children=tuple(sorted(f.children, key=key)))
    )


def _is_empty_unsorted(node: Node) -> bool:
    return isinstance(node, Folder) and node.unsorted and not node.children
