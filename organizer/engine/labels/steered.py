"""The tree under the user's own categories."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from organizer.collection.model import FolderPath
from organizer.engine.labels import parameters
from organizer.engine.labels.former import common_topic, graft
from organizer.engine.labels.label import Label, Source
from organizer.engine.labels.tree import topic_tree
from organizer.engine.numeric.arrays import Floats, Ints
from organizer.engine.outline import Category
from organizer.engine.text.phrases import key_of
from organizer.engine.topics.catalogue import topics

DOMINANT = 0.7  # of a category's items; a subfolder with more divides nothing


class Steering(NamedTuple):
    categories: Sequence[Category] = ()
    examples: Mapping[int, int] = {}  # by item id, the category that the user put it in
    is_open: bool = False  # what fits no category may get a folder of its own


def choose_categories(odds: Floats, categories: Sequence[Category], least: float) -> tuple[Ints, Floats]:
    """Each item's, or -1, and its odds. It goes down only as far as one subcategory is clear."""
    paths = [path for path, _ in categories]
    below = np.array([[other[: len(path)] == path for path in paths] for other in paths], np.float32)
    totals = odds[:, :-1] @ below
    parents = np.array([paths.index(path[:-1]) if len(path) > 1 else -1 for path in paths])
    chosen, sureness = np.full(len(odds), -1), np.zeros(len(odds))
    for level in range(max(map(len, paths))):
        open_to = totals * (parents == chosen[:, None])
        is_clear = open_to.max(axis=1) > (least * sureness if level else odds[:, -1])
        is_clear &= chosen >= 0 if level else True
        chosen = np.where(is_clear, open_to.argmax(axis=1), chosen)
        sureness = np.where(is_clear, open_to.max(axis=1), sureness)
    return chosen, sureness


def category_tree(steering: Steering, homes: Ints, chosen: Ints, likest: Ints, names: Sequence[str]) -> Label:
    """`homes` is each item's category and `chosen` its topic. Each name resembles its `likest` topic."""
    root, p = Label(members=np.flatnonzero(homes < 0).tolist()), parameters.TREE
    labels: dict[FolderPath, Label] = {(): root}
    for number, (path, _) in enumerate(steering.categories):
        members = np.flatnonzero(homes == number)
        labels[path] = label = Label(path[-1], common_topic(chosen[members].tolist()), source=Source.CATEGORY)
        labels[path[:-1]].children.append(label)
        taken = {key_of(other[-1]) for other, _ in steering.categories if other[: len(path) - 1] == path[:-1]}
        taken.update(key_of(names[area]) for area in topics().lineages[likest[number]][1:2])
        below = divided(members, chosen, names, taken.union(map(key_of, path)))
        label.members, label.children = below.members, below.children
    if steering.is_open:
        graft(
            root, topic_tree(np.array(root.members, int), chosen, None, names, p.menu - len(root.children), p)
        )
    return root


def divided(members: Ints, chosen: Ints, names: Sequence[str], taken: set[str]) -> Label:
    """By topic. A family, a `taken` name, or a folder of nearly everything gives way to its subfolders."""
    label, size = (
        topic_tree(members, chosen, None, names, parameters.TREE.submenu, parameters.TREE),
        len(members),
    )
    waiting, label.children = label.children, []
    for child in waiting:
        if not topics().levels[child.topic] or key_of(child.name) in taken or child.size() > DOMINANT * size:
            label.members += child.members
            waiting += child.children
        else:
            label.children.append(child)
    return label


def spare_small(root: Label, large: int) -> None:
    """The subfolders of a small category are only for those who ask for more."""
    for label in root.walk():
        if label.source is Source.CATEGORY and label.size() < large:
            for below in (
                below
                for child in label.children
                if child.source is not Source.CATEGORY
                for below in child.walk()
            ):
                below.is_extra = True
