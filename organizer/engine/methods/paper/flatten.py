"""From the binary tree to one that a person can browse (section 3.2.3)."""

from collections.abc import Sequence

import numpy as np

from organizer.engine.methods.paper.similarity import ConceptSpace, Label
from organizer.support.progress import QUIET, Progress

Merges = Sequence[tuple[int, int]]


def branch_lengths(
    space: ConceptSpace, labels: Sequence[Label], merges: Merges, progress: Progress = QUIET
) -> list[float]:
    """Each cluster's distance from its parent (equation 6). The root, which is last, has none."""
    lengths = [0.0] * (len(labels) - 1)
    for parent, children in enumerate(progress.track(merges), len(merges) + 1):
        for child in children:
            lengths[child] = round(1 - space.best_match_average(labels[parent], labels[child]), 9)
    return lengths


def flatten(
    labels: Sequence[Label], merges: Merges, lengths: Sequence[float], low: float, high: float
) -> dict[int, list[int]]:
    """The children of each cluster that remains, given the quantiles for short and long branches.

    Working upwards, a grandchild moves up if its branch and its parent's are both short or both
    long, or if its parent is labelled like its grandparent.
    """
    short, long = np.quantile(lengths or [0], [low, high]).tolist()
    children: dict[int, list[int]] = {}
    for cluster, pair in enumerate(merges, len(merges) + 1):
        children[cluster] = []
        for child in pair:
            staying: list[int] = []
            for grandchild in children.get(child, ()):
                both = lengths[child], lengths[grandchild]
                moves = labels[child] == labels[cluster] or max(both) <= short or min(both) >= long
                (children[cluster] if moves else staying).append(grandchild)
            if len(staying) > 1:
                children[child] = staying
            elif children.pop(child, None) is not None:  # too little is left to be a folder
                children[cluster] += staying
                continue
            children[cluster].append(child)
    return children
