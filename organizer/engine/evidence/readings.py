"""What is kept of the evidence for each item: the items most like it, and the senses of its tags."""

import numpy as np

from organizer.collection.model import Reading
from organizer.engine.evidence.blend import Evidence
from organizer.engine.numeric.arrays import Floats, Ints

SIMILAR = 6
SIMILAR_ENOUGH = 0.35


def readings_of(evidence: Evidence, neighbours: Ints, similarities: Floats) -> list[Reading]:
    similar = np.array([item.id for item in evidence.items])[neighbours[:, :SIMILAR]].tolist()
    counts = (similarities[:, :SIMILAR] > SIMILAR_ENOUGH).sum(axis=1).tolist()
    return [
        Reading(tuple(ids[:count]), evidence.annotation.senses(row) if text.tags else ())
        for row, (ids, count, text) in enumerate(zip(similar, counts, evidence.texts, strict=True))
    ]
