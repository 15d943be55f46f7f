"""Cut the dendrogram into folders that fit a menu."""

import functools
import heapq
from collections.abc import Sequence, Set
from typing import NamedTuple

import numpy as np

from organizer.engine.groups import MENU, Group
from organizer.engine.numeric.agglomerate import Pair
from organizer.engine.numeric.arrays import Floats, Ints
from organizer.engine.numeric.sparse import Table, membership
from organizer.engine.options import Shape

SUBMENU = 7  # this many subfolders or more are gathered into a middle level
DEFAULT_DEPTH = 3  # and one more where a folder would outgrow a menu
LEAF_FACTOR = 2.2  # n items get LEAF_FACTOR * n ** LEAF_POWER folders, of at most LEAF_SIZE on average
LEAF_POWER = 0.6
LEAF_SIZE = 20
SPLIT_POWER = 0.4  # a large cluster is divided before a small one that is a little looser
DETAIL_RANGE = 3.0  # the slider's ends give this many times fewer, or more, folders
ALIKE = 0.12  # two parts that are closer than this are one topic
RESOLUTION = 1.1
DOCUMENT_RESOLUTION = 0.55  # long texts give so clean a graph that modularity would divide one topic
TOLERANCE = 0.025
PRIOR_WEIGHT = 2.0


class Context(NamedTuple):
    """What tells how many topics a cluster has."""

    graph: Table  # links similar items
    former_tops: Table | None  # how far each item belongs under each of the user's former top-level folders
    documents: float  # the share of items that have text


class Dendrogram:
    def __init__(
        self, merges: Sequence[Pair], heights: Sequence[float], gaps: Sequence[float], context: Context
    ) -> None:
        n = len(merges) + 1
        self._n, self._heights, self._merges, self._root = n, heights, merges, 2 * n - 2
        self._sizes, self._gaps, self._context = [1] * n, gaps, context
        for first, second in merges:
            self._sizes.append(self._sizes[first] + self._sizes[second])
        self._starts = [0] * (2 * n - 1)  # each cluster is one stretch of `_order`
        for cluster, (first, second) in reversed(list(enumerate(merges, n))):
            self._starts[first] = self._starts[cluster]
            self._starts[second] = self._starts[cluster] + self._sizes[first]
        self._order = np.argsort(self._starts[:n])
        self._n_topics = functools.cache(self._count_topics)

    def cut(self, shape: Shape) -> Group:
        scale = DETAIL_RANGE**shape.detail
        n_leaves = round(scale * max(LEAF_FACTOR * self._n**LEAF_POWER, self._n / LEAF_SIZE))
        tops = self._splits(self._root, max(2, min(MENU, round(self._n_topics(self._root) * scale**0.5))))
        opened = set(self._splits(self._root, n_leaves, size_power=SPLIT_POWER))
        return Group(children=[self._group(part, opened, 1, shape) for part in self._parts(self._root, tops)])

    def _group(self, cluster: int, opened: Set[int], level: int, shape: Shape) -> Group:
        deepest = shape.depth or DEFAULT_DEPTH + 1
        splits = self._splits(cluster, self._n, among=opened) if level < deepest else []
        if not splits:
            return Group(self._members(cluster).tolist())
        if level + 1 < deepest and len(splits) + 1 >= (SUBMENU if level + 1 < DEFAULT_DEPTH else MENU):
            splits = splits[: min(round((len(splits) + 1) ** 0.5), max(self._n_topics(cluster), 2)) - 1]
        return Group(
            children=[self._group(part, opened, level + 1, shape) for part in self._parts(cluster, splits)]
        )

    def _count_topics(self, cluster: int) -> int:
        """The fewest parts that do nearly as well as the best number.

        Parts do well if the graph's links stay within them (modularity) and, at the top, if they
        agree with the user's former top level.
        """
        graph, former_tops, documents = self._context
        splits = self._splits(cluster, MENU)
        finest = self._parts(cluster, splits)
        labels = np.full(self._n, -1)
        for number, part in enumerate(finest):
            labels[self._members(part)] = number
        groups = membership(labels, len(finest))
        links = (groups @ graph @ groups.T).toarray()
        priors = (
            (groups @ former_tops).toarray() if former_tops is not None and cluster == self._root else None
        )
        resolution = RESOLUTION - documents * (RESOLUTION - DOCUMENT_RESOLUTION)
        scores = [-np.inf]
        for count in range(1, len(splits) + 1):
            starts = sorted(self._starts[part] for part in self._parts(cluster, splits[:count]))
            joined = np.eye(count + 1)[
                np.searchsorted(starts, [self._starts[p] for p in finest], "right") - 1
            ].T
            flow = joined @ links @ joined.T / max(links.sum(), 1e-9)
            scores.append(np.trace(flow) - resolution * flow.sum(axis=0) @ flow.sum(axis=1))
            if priors is not None:
                scores[-1] += PRIOR_WEIGHT * priors.sum() / self._n * _agreement(joined @ priors)
        return 1 + int(
            np.argmax(np.array(scores) >= max(scores) - TOLERANCE * (1 if cluster == self._root else 0.5))
        )

    def _splits(
        self, cluster: int, n_parts: int, *, among: Set[int] | None = None, size_power: float = 0
    ) -> list[int]:
        """The clusters to open, loosest first, to divide this one into so many parts."""
        splits: list[int] = []
        waiting = [(0.0, cluster)]
        while waiting and len(splits) < n_parts - 1:
            _, cluster = heapq.heappop(waiting)
            if self._gaps[cluster] > ALIKE and (among is None or cluster in among):
                splits.append(cluster)
                for child in self._merges[cluster - self._n]:
                    heapq.heappush(waiting, (-self._heights[child] * self._sizes[child] ** size_power, child))
        return splits

    def _parts(self, cluster: int, splits: Sequence[int]) -> list[int]:
        reached = {cluster}.union(*(self._merges[split - self._n] for split in splits))
        return sorted(reached.difference(splits))

    def _members(self, cluster: int) -> Ints:
        return self._order[self._starts[cluster] : self._starts[cluster] + self._sizes[cluster]]


def _agreement(shared: Floats) -> float:
    """Normalized mutual information of a table's rows and columns."""

    def entropy(counts: Floats) -> float:
        shares = counts[counts > 0] / counts.sum()
        return -shares @ np.log(shares)

    apart = entropy(shared.sum(axis=0)) + entropy(shared.sum(axis=1))
    return 2 * (apart - entropy(shared)) / max(apart, 1e-9)
