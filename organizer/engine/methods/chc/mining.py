"""Sets of concepts that many documents share (Apriori)."""

import numpy as np

from organizer.engine.numeric.sparse import Table, incidence
from organizer.support.progress import Progress

Label = tuple[int, ...]

# Documents that repeat one text share every subset of its concepts, so both must be bounded.
LARGEST_SET = 4
MOST_SETS_OF_A_SIZE = 1000


def frequent_sets(holds: Table, least: int, progress: Progress) -> list[Label]:
    """Smallest first. `holds` is (documents, concepts), 0 or 1. The subsets of a kept set are kept."""
    level: list[Label] = [()]
    found: list[Label] = []
    for _ in progress.track(range(LARGEST_SET)):
        together = (
            (holders(level, holds) @ holds).tocoo() if found else Table(holds.sum(axis=0)[None]).tocoo()
        )
        often, known = together.data >= least, set(level)
        grown = []
        for row, concept, count in zip(
            *(a[often].tolist() for a in (together.row, together.col, together.data)), strict=True
        ):
            label = (*level[row], concept)
            if concept > max(level[row], default=-1) and known.issuperset(subsets(label)):
                grown.append((-count, label))
        level = sorted(label for _, label in sorted(grown)[:MOST_SETS_OF_A_SIZE])
        if not level:
            break
        found += level
    return found


def holders(labels: list[Label], holds: Table) -> Table:
    """(labels, documents): 1 where a document holds all of a label's concepts."""
    sets, _ = incidence([range(holds.shape[1]), *labels])
    shared = (sets[1:] @ holds.T).tocsr()
    sizes = np.repeat([len(label) for label in labels], np.diff(shared.indptr))
    shared.data = (shared.data == sizes).astype(np.float32)
    shared.eliminate_zeros()
    return shared


def subsets(label: Label) -> list[Label]:
    return [label[:at] + label[at + 1 :] for at in range(len(label))]
