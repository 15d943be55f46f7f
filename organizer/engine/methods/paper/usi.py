"""USI's search for a short label that stands for several labels (equations 3 and 4)."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from organizer.engine.methods.paper.similarity import ConceptSpace, Label
from organizer.engine.numeric.arrays import Floats
from organizer.engine.options import PaperOptions

TIE = 1e-12  # above rounding noise and below any real difference: of equals, the first is dropped


def summarize(
    space: ConceptSpace, labels: Sequence[Label], weights: Sequence[float], options: PaperOptions
) -> Label:
    """Start from all candidates, and drop the one that costs least for as long as that helps.

    A label's score is the mean of its concepts' `fit`, plus how well it covers the given concepts,
    less the penalty. Only the cover needs updating after a drop.
    """
    given = sorted(set().union(*labels))
    column = {concept: index for index, concept in enumerate(given)}
    candidates = space.with_ancestors(given, options.hypernyms)
    lin = space.lin(given).take(candidates, axis=1)  # (given, candidates)
    fit, importance = np.zeros(len(candidates)), [0.0] * len(given)
    total = 2 * sum(weights)
    for label, weight in zip(labels, weights, strict=True):
        rows = [column[concept] for concept in label]
        fit += lin.take(rows, axis=0).max(axis=0) * (weight / total)
        for row in rows:
            importance[row] += weight / total / len(rows)

    saving = options.mu * space.information[candidates] - TIE * np.arange(len(candidates))
    cover = _Cover(lin, importance, saving)
    fit_sum = fit.sum()
    for size in range(len(candidates), 1, -1):
        gains = saving - fit / (size - 1)
        drop = int(gains.argmax())
        if gains[drop] + fit_sum / (size * (size - 1)) <= TIE and size <= options.max_label:
            break
        fit_sum -= fit[drop]
        cover.drop(drop)
    return [concept for index, concept in enumerate(candidates) if index not in cover.dropped]


class _Cover:
    """Tracks each given concept's two best matches, and charges the gap to the best one's `saving`."""

    def __init__(self, lin: Floats, importance: list[float], saving: Floats) -> None:
        self.dropped: set[int] = set()
        self._lin, self._importance, self._saving = lin, importance, saving
        self._ranked = [iter(row) for row in np.argsort(-lin, axis=1, kind="stable")]
        self._best_two: list[list[int]] = [[] for _ in lin]
        self._matched: dict[int, list[int]] = defaultdict(list)
        for row in range(len(lin)):
            self._refill(row)

    def drop(self, candidate: int) -> None:
        self.dropped.add(candidate)
        self._saving[candidate] = -np.inf
        for row in self._matched.pop(candidate, ()):
            self._charge(row, -1)
            self._best_two[row].remove(candidate)
            self._refill(row)

    def _refill(self, row: int) -> None:
        best_two = self._best_two[row]
        for candidate in map(int, self._ranked[row]):
            if candidate not in self.dropped:
                best_two.append(candidate)
                self._matched[candidate].append(row)
                if len(best_two) == 2:
                    self._charge(row, 1)
                    return

    def _charge(self, row: int, sign: int) -> None:
        best, second = self._best_two[row]
        gap = self._lin.item(row, best) - self._lin.item(row, second)
        self._saving[best] -= sign * self._importance[row] * gap
