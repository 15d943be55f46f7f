"""Fewer or more folders from the one tree of labels. Each step of detail adds to the step before."""

import math
from collections.abc import Sequence

from organizer.engine.groups import Group
from organizer.engine.labels.label import Label, Source
from organizer.engine.options import NOTCHES, Shape
from organizer.engine.topics.catalogue import ROOT, topics

MOST_GROWTH = 2  # the slider's end adds at most this many folders for each usual one


def cut(root: Label, shape: Shape, names: Sequence[str]) -> tuple[Group, dict[Group, Label]]:
    """The groups, and the label of each."""
    ranked = _ranked(root, shape.depth)
    n_usual = sum(not label.is_extra for label in ranked)
    joins = _joins(root, names)
    if shape.detail >= 0:
        room = min(len(ranked) - n_usual, max(MOST_GROWTH * (n_usual + len(root.children)), NOTCHES))
    else:
        room = n_usual + len(joins)
    steps = max(math.ceil(abs(shape.detail) * max(room, NOTCHES) - 1e-9), 0)
    n_wanted = n_usual + int(math.copysign(steps, shape.detail))
    shown = set(ranked[: max(n_wanted, 0)])
    tops = list(root.children)
    for first, second, family in joins[: max(-n_wanted, 0)]:
        tops = [family, *(top for top in tops if top not in (first, second))]
    labels: dict[Group, Label] = {}

    def group_of(label: Label) -> Group:
        group = Group(list(label.members), name=label.name)
        for child in label.children:
            if child in shown or child.source is Source.CATEGORY:
                group.children.append(group_of(child))
            else:
                group.members += child.all_members()
        labels[group] = label
        return group

    return Group(list(root.members), [group_of(top) for top in tops]), labels


def _ranked(root: Label, most_levels: int) -> list[Label]:
    """The labels below the top, the most needed first and none before its parent."""
    entries: list[tuple[bool, int, int, int, Label]] = []
    waiting = [(child, 2) for top in root.children for child in top.children]
    for label, level in waiting:
        if not most_levels or level <= most_levels:
            if label.source is not Source.CATEGORY:
                entries.append((label.is_extra, -label.size(), level, len(entries), label))
            waiting += [(child, level + 1) for child in label.children]
    return [entry[-1] for entry in sorted(entries)]


def _joins(root: Label, names: Sequence[str]) -> list[tuple[Label, Label, Label]]:
    """Pairs of top folders, the smallest first, each with the family's folder that can stand for both."""
    families: dict[int, list[Label]] = {}
    for top in sorted(root.children, key=Label.size):
        if top.source is not Source.CATEGORY and top.topic != ROOT and top.name == names[top.topic]:
            families.setdefault(topics().lineages[top.topic][0], []).append(top)
    joins = []
    for family, tops in families.items():
        joined, *others = sorted(tops, key=lambda top: top.topic != family)
        for top in others:
            both = Label(names[family], family, [*joined.all_members(), *top.all_members()])
            joins.append((joined, top, both))
            joined = both
    return sorted(joins, key=lambda join: join[2].size())
