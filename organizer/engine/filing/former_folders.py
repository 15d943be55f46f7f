"""What the user's former folders say, allowing that some items were misfiled and some folders are heaps."""

from typing import NamedTuple

import numpy as np

from organizer.collection.model import FolderPath
from organizer.engine.evidence.blend import Evidence
from organizer.engine.evidence.signals import coherence
from organizer.engine.filing.odds import folder_odds
from organizer.engine.numeric.arrays import Floats, Ints
from organizer.engine.numeric.sparse import Table, as_table
from organizer.support.progress import Progress

SURPRISE = 0.02  # the chance that an item belongs where it is although nothing in it says so
MISFILED = 0.1


class Priors(NamedTuple):
    paths: list[FolderPath]
    homes: Ints  # where each item was, or -1
    beliefs: Table  # (items, paths): how far each item, loose ones included, belongs in each
    coherence: Floats  # by path, from 0 for a heap to 1


def former_folder_priors(evidence: Evidence, progress: Progress) -> Priors | None:
    paths = sorted({item.former_folder for item in evidence.items} - {()})
    if not paths:
        return None
    number = {path: index for index, path in enumerate(paths)}
    homes = np.array([number.get(item.former_folder, -1) for item in evidence.items])
    folders, chances, *_ = folder_odds(evidence, homes, paths, progress)

    support = (chances * (folders == homes[:, None])).sum(axis=1) + SURPRISE
    stays = np.where(homes >= 0, support / (support + MISFILED * chances[:, 0]), 0)
    values, columns = np.c_[chances * (1 - stays)[:, None], stays], np.c_[folders, np.maximum(homes, 0)]
    beliefs = as_table(columns, values, len(paths))
    return Priors(paths, homes, beliefs, coherence(evidence.vectors, homes, len(paths)))
