"""How well each item fits its group, and which other groups come close."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from organizer.engine.groups import Group
from organizer.engine.numeric.arrays import Floats, Ints, row_dots
from organizer.engine.numeric.sparse import membership

RUNNERS_UP = 3


class Fit(NamedTuple):
    """Groups are numbered by their place in the root's walk, so 0 is no group."""

    homes: Ints  # (n,)
    at_home: Floats  # (n,): the cosine with the rest of its group
    rivals: Ints  # (n, RUNNERS_UP): the groups of its neighbours, best first
    with_rivals: Floats


def measure_fit(groups: Sequence[Group], vectors: Floats, neighbours: Ints) -> Fit:
    homes = np.zeros(len(vectors), int)
    for number, group in enumerate(groups):
        homes[group.members] = number
    sums = membership(homes, len(groups)) @ vectors
    squares = np.einsum("ij,ij->i", sums, sums)
    dots = row_dots(vectors, sums, np.arange(len(homes)), homes)
    at_home = (dots - 1) / np.sqrt(np.maximum(squares[homes] - 2 * dots + 1, 1e-3)) * (homes > 0)

    offered = np.zeros((len(homes), RUNNERS_UP), int)
    near = homes[neighbours]
    near[near == homes[:, None]] = 0
    for place in range(RUNNERS_UP):
        offered[:, place] = near[np.arange(len(near)), (near > 0).argmax(axis=1)]
        near[near == offered[:, place, None]] = 0
    items, places = np.nonzero(offered)
    scores, offers = np.full(offered.shape, -1.0), offered[items, places]
    scores[items, places] = row_dots(vectors, sums, items, offers) / np.sqrt(squares[offers] + 1e-9)
    order = np.argsort(-scores, axis=1, kind="stable")
    return Fit(homes, at_home, np.take_along_axis(offered, order, 1), np.take_along_axis(scores, order, 1))
