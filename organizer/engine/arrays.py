"""Array types, and the ragged table that holds a list of numbers per row."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

# For the reader: numpy's stubs lose track of element types, as in a weighted bincount.
Ints = NDArray[Any]
Floats = NDArray[Any]
Bools = NDArray[np.bool_]


@dataclass(frozen=True)
class Ragged:
    starts: Ints  # (rows + 1,)
    values: Ints

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]]) -> "Ragged":
        starts = np.zeros(len(rows) + 1, np.int32)
        np.cumsum([len(row) for row in rows], out=starts[1:])
        return cls(starts, np.fromiter(chain.from_iterable(rows), np.int32, starts[-1]))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> list[int]:
        values: list[int] = self.values[self.starts[row] : self.starts[row + 1]].tolist()
        return values

    def owners(self) -> Ints:
        """The row of each value."""
        return np.repeat(np.arange(len(self)), np.diff(self.starts))

    def expand(self, rows: Ints) -> tuple[Ints, Ints]:
        """For every value of these rows: which of them it belongs to, and its place in `values`."""
        lengths = self.starts[rows + 1] - self.starts[rows]
        which = np.repeat(np.arange(len(rows)), lengths)
        return which, np.arange(len(which)) + (self.starts[rows] - np.cumsum(lengths) + lengths)[which]


def best_of_each(groups: Ints, scores: Floats) -> Ints:
    """The position of the highest score in each run of equal `groups`; the first, where they tie."""
    if not len(groups):
        return np.zeros(0, int)
    opens = np.r_[True, groups[1:] != groups[:-1]]
    starts = np.flatnonzero(opens)
    winners = np.flatnonzero(scores == np.maximum.reduceat(scores, starts)[np.cumsum(opens) - 1])
    return winners[np.searchsorted(winners, starts)]
