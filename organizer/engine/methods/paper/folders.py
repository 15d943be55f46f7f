"""From labelled clusters to folders whose names are true of all that they hold."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from organizer.collection.model import MAX_DEPTH
from organizer.engine.groups import SMALLEST, Group
from organizer.engine.methods.paper.subjects import Subject, Subjects
from organizer.engine.options import Shape
from organizer.engine.text.phrases import key_of

NEARLY_ALL = 0.8
DIVIDED_FROM = 3  # times the smallest folder

Concepts = Sequence[int]


def leading_concepts(
    children: Mapping[int, list[int]], labels: Sequence[Concepts], subjects: Subjects
) -> dict[int, list[int]]:
    """For each leaf, those of its concepts that its clusters are about, the widest cluster deciding first."""
    about = _cluster_subjects(children, labels, subjects)
    leading = {}
    waiting: list[tuple[int, tuple[Subject, ...]]] = [(len(labels) - 1, ())]
    for cluster, path in waiting:
        if cluster in about and about[cluster] not in path:
            path = (*path, about[cluster])
        if cluster in children:
            waiting += [(child, path) for child in children[cluster]]
            continue
        concepts = list(labels[cluster])
        for subject in path:
            concepts = [concept for concept in concepts if subject in subjects.of(concept)] or concepts
        leading[cluster] = concepts
    return leading


def _cluster_subjects(
    children: Mapping[int, list[int]], labels: Sequence[Concepts], subjects: Subjects
) -> dict[int, Subject]:
    """What in a cluster's label is true of nearly all its items. A join of unrelated groups has nothing."""
    about = {}
    tallies: dict[int, tuple[int, Counter[Subject]]] = {}
    for cluster in sorted(children):
        parts = [
            tallies.pop(child) if child in children else (1, Counter(_true_of(labels[child], subjects)))
            for child in children[cluster]
        ]
        size, counts = max(parts, key=lambda part: part[0])  # the largest is added to, not copied
        for other_size, others in parts:
            if others is not counts:
                size += other_size
                counts.update(others)
        tallies[cluster] = size, counts
        if true := [s for s in _true_of(labels[cluster], subjects) if counts[s] >= NEARLY_ALL * size]:
            about[cluster] = max(true, key=lambda s: (counts[s], subjects.narrowness(s)))
    return about


def _true_of(concepts: Concepts, subjects: Subjects) -> set[Subject]:
    return set().union(*map(subjects.of, concepts))


def make_folders(
    leading: Sequence[Concepts], concepts: Sequence[Concepts], subjects: Subjects, shape: Shape
) -> tuple[Group, dict[Group, set[Subject]]]:
    """An item whose leading concepts give it no folder is filed by its others."""
    first = _Folders(leading, subjects, shape)
    left = set(first.root.members)
    second = _Folders([concepts[i] if i in left else own for i, own in enumerate(leading)], subjects, shape)
    return second.root, second.about


class _Folders:
    def __init__(self, concepts: Sequence[Concepts], subjects: Subjects, shape: Shape) -> None:
        self._subjects = subjects
        self._true = [_true_of(own, subjects) for own in concepts]
        size = max(SMALLEST, len(concepts) ** 0.5 / 4) * 2.5**-shape.detail
        self._smallest, self._divided_from = max(round(size), 2), DIVIDED_FROM * size
        self._depth = shape.depth or MAX_DEPTH
        self.about: dict[Group, set[Subject]] = defaultdict(set)  # several, if they have one name
        self.root = Group(list(range(len(concepts))))
        self._divide(self.root, ())

    def _divide(self, group: Group, path: tuple[str, ...]) -> None:
        holders: dict[Subject, set[int]] = defaultdict(set)
        for item in group.members:
            for subject in self._true[item]:
                if not path or not self.about[group].isdisjoint(self._subjects.above(subject)):
                    holders[subject].add(item)
        named: dict[str, Group] = {}
        left = set(group.members)
        while holders := {
            s: rest for s, items in holders.items() if len(rest := items & left) >= self._smallest
        }:
            subject = max(holders, key=lambda s: (len(holders[s]), self._subjects.narrowness(s)))
            items, name = holders.pop(subject), self._subjects.name(subject)
            if key_of(name) in path or (path and self._is_needless(subject, items, group, holders.items())):
                continue
            child = named.setdefault(key_of(name), Group(name=name))
            child.members += sorted(items)
            self.about[child].add(subject)
            left -= items
        group.members, group.children = sorted(left), list(named.values())
        for key, child in named.items():
            if len(path) + 1 < self._depth and len(child.members) >= self._divided_from:
                self._divide(child, (*path, key))

    def _is_needless(
        self, subject: Subject, items: set[int], parent: Group, others: Iterable[tuple[Subject, set[int]]]
    ) -> bool:
        """It hardly narrows its parent, or only wraps two folders, as Pets may Dogs and Cats."""
        if len(parent.members) - len(items) < self._smallest:
            return True
        below = sorted((held & items for s, held in others if subject in self._subjects.above(s)), key=len)
        if len(below) < 2:
            return False
        rest = items - below[-1]
        second = max((held & rest for held in below), key=len)
        return len(second) >= self._smallest > len(rest - second)
