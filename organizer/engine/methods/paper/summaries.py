"""The paper's three ways to label and compare clusters."""

import heapq
import math
from collections.abc import Sequence

import numpy as np

from organizer.engine.methods.paper.similarity import ConceptSpace, Label, LabelTable
from organizer.engine.methods.paper.usi import summarize
from organizer.engine.numeric.agglomerate import Pair
from organizer.engine.numeric.arrays import Floats
from organizer.engine.options import PaperOptions
from organizer.support.progress import Progress

DECIMALS = 9  # equal similarities must tie, whatever order they were summed in


class Light:
    """LSC: a cluster's label summarizes its two children's, and clusters are compared by label."""

    most_items = 10_000

    def __init__(self, space: ConceptSpace, labels: Sequence[Label], options: PaperOptions) -> None:
        self.space, self.labels, self._options = space, list(labels), options
        self._members = {item: [item] for item in range(len(labels))}
        self._table = LabelTable(space, labels)
        self._merged = np.zeros(2 * len(labels), bool)
        self._queue: list[tuple[float, int, int]] = []
        self._queued = 0

    def closest_pairs(self, progress: Progress) -> list[Pair]:
        """Each cluster's best older neighbour waits in a heap, in place of the paper's scan of all pairs.

        A neighbour that was merged away still bounds the distance from below, so it is looked up again
        only when it comes to the top.
        """
        for cluster in progress.track(range(self._queued, len(self.labels))):
            self._enqueue(cluster)
        self._queued = len(self.labels)
        while True:
            _, cluster, other = heapq.heappop(self._queue)
            if not self._merged[cluster]:
                if not self._merged[other]:
                    return [(other, cluster)]
                progress.check()
                self._enqueue(cluster)

    def merge(self, pairs: list[Pair]) -> None:
        for first, second in pairs:
            label = self._label(first, second)
            self._members[len(self.labels)] = self._members.pop(first) + self._members.pop(second)
            self._merged[first] = self._merged[second] = True
            self.labels.append(label)

    def _enqueue(self, cluster: int) -> None:
        if self._merged[:cluster].all():
            return
        similarities = self._similarities(cluster).round(DECIMALS)
        similarities[self._merged[:cluster]] = -1
        # Of equals the last, so that identical items do not all wait on the same neighbour.
        other = cluster - 1 - int(similarities[::-1].argmax())
        heapq.heappush(self._queue, (-float(similarities[other]), cluster, other))

    def _similarities(self, cluster: int) -> Floats:
        if cluster == len(self._table):  # just merged
            self._table.append(self.labels[cluster])
        return self._table.compare(self.labels[cluster], cluster)

    def _label(self, first: int, second: int) -> Label:
        weights = [math.log1p(len(self._members[child])) for child in (first, second)]
        return summarize(self.space, [self.labels[first], self.labels[second]], weights, self._options)


class Heavy(Light):
    """HSC: a cluster's label summarizes those of all its items."""

    most_items = 1_000

    def _label(self, first: int, second: int) -> Label:
        labels = [self.labels[item] for item in self._members[first] + self._members[second]]
        return summarize(self.space, labels, [1.0] * len(labels), self._options)


class Baseline(Light):
    """Average linkage (equation 1), with every concept of its items as a cluster's label."""

    most_items = 3_000

    def __init__(self, space: ConceptSpace, labels: Sequence[Label], options: PaperOptions) -> None:
        super().__init__(space, labels, options)
        self._linkage = np.zeros((2 * len(labels), 2 * len(labels)))
        self._compared = 1

    def _similarities(self, cluster: int) -> Floats:
        if cluster >= self._compared:  # an item, met for the first time
            self._store(cluster, super()._similarities(cluster))
        return self._linkage[cluster, :cluster]

    def _label(self, first: int, second: int) -> Label:
        new, sizes = len(self.labels), [len(self._members[first]), len(self._members[second])]
        self._store(new, np.dot(sizes, self._linkage[[first, second], :new]) / sum(sizes))
        return sorted({*self.labels[first], *self.labels[second]})

    def _store(self, cluster: int, similarities: Floats) -> None:
        self._linkage[cluster, :cluster] = self._linkage[:cluster, cluster] = similarities
        self._compared = cluster + 1


SUMMARIES = {"lsc-wordnet": Light, "hsc": Heavy, "baseline": Baseline}
