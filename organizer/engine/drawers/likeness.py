"""Papers from one sender are worded alike."""

import re
from collections.abc import Sequence

import numpy as np

from organizer.collection.model import Item
from organizer.engine.numeric.sparse import incidence, unit_rows

OPENING = 600  # characters
MOST_COMPARED = 1000

_WORD = re.compile(r"[^\W\d_]{3,}")


def closest(items: Sequence[Item], others: Sequence[Item]) -> list[tuple[Item, float]]:
    """For each item, the most similar of the others and their likeness, from 0 to 1."""
    others = others[:: len(others) // MOST_COMPARED + 1]
    table, _ = incidence(sorted(set(_WORD.findall(i.text[:OPENING].lower()))) for i in (*items, *others))
    if not items or not table.nnz:
        return [(others[0], 0.0)] * len(items)
    table.data *= np.log1p(table.shape[0] / np.bincount(table.indices))[table.indices] ** 0.5
    table = unit_rows(table)
    likeness = (table[: len(items)] @ table[len(items) :].T).toarray()
    return [
        (others[best], float(row[best])) for row, best in zip(likeness, likeness.argmax(axis=1), strict=True)
    ]
