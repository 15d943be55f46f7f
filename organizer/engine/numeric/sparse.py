"""Sparse tables of which row holds what."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import TypeAlias, TypeVar

import numpy as np
from scipy.sparse import csr_array

from organizer.engine.numeric.arrays import Floats, Ints

Table: TypeAlias = csr_array
K = TypeVar("K", bound=Hashable)


def incidence(rows: Iterable[Iterable[K]]) -> tuple[Table, list[K]]:
    """How often each row holds each key, and the keys in the order of the columns."""
    numbers: dict[K, int] = defaultdict(count().__next__)
    columns: list[int] = []
    starts = [0]
    for row in rows:
        columns += map(numbers.__getitem__, row)
        starts.append(len(columns))
    return table_of(np.array(starts), np.array(columns, np.int32), len(numbers)), list(numbers)


def table_of(starts: Ints, columns: Ints, width: int, values: Floats | None = None) -> Table:
    values = np.ones(len(columns)) if values is None else values
    table = Table(
        (values.astype(np.float32), columns.astype(np.int32), starts.astype(np.int32)),
        (len(starts) - 1, width),
    )
    table.sum_duplicates()
    return table


def as_table(columns: Ints, values: Floats, width: int) -> Table:
    """From two arrays of one shape, (rows, entries in each)."""
    return table_of(np.arange(len(columns) + 1) * columns.shape[1], columns.ravel(), width, values.ravel())


def membership(labels: Ints, n_groups: int) -> Table:
    """(groups, rows): multiplying by it sums the rows of each group. A label of -1 is in none."""
    rows = np.flatnonzero(labels >= 0)
    return Table((np.ones(len(rows), np.float32), (labels[rows], rows)), (n_groups, len(labels)))


def tf_idf(counts: Table) -> Table:
    """Rows of unit length. What only one row holds is left out, since it joins nothing."""
    counts = counts.tocsr()
    holders = np.bincount(counts.indices)[counts.indices]
    counts.data = ((1 + np.log(counts.data)) * np.log1p(counts.shape[0] / holders) * (holders > 1)).astype(
        np.float32
    )
    return unit_rows(counts)


def unit_rows(table: Table) -> Table:
    squares = Table((table.data**2, table.indices, table.indptr), table.shape)
    return scale_rows(table, 1 / np.maximum(np.sqrt(squares.sum(axis=1)), 1e-9))


def scale_rows(table: Table, factors: Floats) -> Table:
    table.data *= np.repeat(factors, np.diff(table.indptr))
    return table
