"""The tree that the items' topics make. A folder lies only under what it is a kind or a part of."""

from collections.abc import Sequence

import numpy as np

from organizer.engine.groups import SMALLEST
from organizer.engine.labels.label import Label
from organizer.engine.labels.parameters import TreeParameters
from organizer.engine.numeric.arrays import Ints
from organizer.engine.topics.catalogue import ROOT, topics


def topic_tree(
    items: Ints, chosen: Ints, themes: Ints | None, names: Sequence[str], room: int, p: TreeParameters
) -> Label:
    """For these items, with `room` for so many folders at the top. The root's own members fit nowhere."""
    root = Label()
    labels = {ROOT: root}
    for item, topic in zip(items.tolist(), chosen[items].tolist(), strict=True):
        if topic not in labels:
            for above in topics().lineages[topic]:
                if above not in labels:
                    labels[above] = Label(names[above], above)
                    labels[topics().parents[above]].children.append(labels[above])
        labels[topic].members.append(item)
    for label in labels.values():
        label.children.sort(key=lambda child: child.topic)
    _drop_small(root)
    _open_families(root, themes, len(items), room, p)
    root.children = [_narrowed(top) for top in root.children]
    for top in root.children:
        _flatten(top, p)
    return root


def _drop_small(label: Label) -> None:
    for child in list(label.children):
        if (size := child.size()) < SMALLEST - (label.topic != ROOT):
            label.dissolve(child)
        else:
            child.is_extra = size < SMALLEST
            _drop_small(child)


def _open_families(root: Label, themes: Ints | None, n_items: int, room: int, p: TreeParameters) -> None:
    """The largest areas rise to the top while the menu has room, as do the topics of a dominant one."""
    families = list(root.children)
    rising: list[tuple[Label, Label]] = []
    for family in families:
        bound = _of_one_theme(family, themes, p)
        for area in family.children:
            rising.append((area, family))
            dominates = area.size() >= p.dominant * n_items
            if (dominates or area.size() >= p.large_area) and len(_solid(area)) >= 3:
                below = [(topic, area) for topic in area.children]
                below += [(kind, topic) for topic in area.children if dominates for kind in topic.children]
                rising += [entry for entry in below if entry[0].size() >= p.top_share * n_items]
        rising = [(label, parent) for label, parent in rising if label not in bound]
    above = dict(rising)
    for label, parent in sorted(rising, key=lambda entry: -entry[0].size()):
        if label.is_extra or parent not in root.children:
            continue
        left = parent.size() - label.size()
        # What is left is too little for a folder: it goes to the broader one, or the subfolder stays with it.
        heir = above.get(parent) if left else root
        if heir is None and label.size() >= p.outweighs * left:
            heir = root
        if left >= SMALLEST and len(root.children) < room:
            parent.children.remove(label)
            root.children.append(label)
        elif left < SMALLEST and heir in (root, *root.children):
            parent.children.remove(label)
            root.children[root.children.index(parent)] = label
            heir.members += parent.all_members()


def _of_one_theme(family: Label, themes: Ints | None, p: TreeParameters) -> set[Label]:
    """The areas and topics that stay under their parent, as they share a large theme."""
    if themes is None:
        return set()
    bound = set()
    for parent in (family, *family.children):
        mains = {child: np.bincount(themes[child.all_members()]).argmax() for child in parent.children}
        theme = np.bincount(themes[parent.all_members()]).argmax()
        sharing = [child for child, main in mains.items() if main == theme]
        sizes = sorted(child.size() for child in sharing)
        if sum(sizes) >= p.large_theme and (parent is not family or sizes[-1] < p.whole_theme * sum(sizes)):
            bound.update(sharing)
    return bound


def _solid(label: Label) -> list[Label]:
    return [child for child in label.children if not child.is_extra]


def _narrowed(label: Label) -> Label:
    """A folder that holds nothing but one subfolder gives way to it."""
    while len(label.children) == 1 and not label.members:
        label = label.children[0]
    label.children = [_narrowed(child) for child in label.children]
    return label


def _flatten(label: Label, p: TreeParameters) -> None:
    """Two levels are usual: a middle one stays only where the folder would otherwise outgrow a menu."""
    for middle in sorted(label.children, key=lambda child: len(child.children)):
        _flatten(middle, p)
        crowded = len(_solid(label)) + len(_solid(middle)) > p.submenu and len(_solid(middle)) > 1
        if middle.children and not crowded:
            label.children += middle.children
            middle.children = []
            middle.is_extra = len(middle.members) < SMALLEST
            if len(middle.members) < 2:
                label.dissolve(middle)
