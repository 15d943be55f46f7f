"""From frequent concept sets to a tree of disjoint clusters (equations 7 to 9), in the steps of FIHC."""

from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from organizer.engine.methods.chc.mining import Label, holders, subsets
from organizer.engine.numeric.arrays import Floats, best_of_each, row_dots
from organizer.engine.numeric.sparse import Table, membership
from organizer.support.progress import Progress


@dataclass(eq=False)
class Cluster:
    """The sums run over its whole subtree, which equation 8 takes as one document."""

    label: Label
    members: list[int]
    size: int
    counts: Floats  # per concept: the documents that hold it
    weights: Floats
    children: "list[Cluster]" = field(default_factory=list)

    def gain(self, other: "Cluster") -> None:
        self.size, self.counts, self.weights = (
            self.size + other.size,
            self.counts + other.counts,
            self.weights + other.weights,
        )


@dataclass(frozen=True)
class Scoring:
    keyphraseness: Floats
    least_support: float

    def worth(self, counts: Floats, sizes: Floats) -> Floats:
        """(clusters, concepts): what a unit of each concept's weight adds to equation 7."""
        support = counts / np.maximum(sizes, 1)[:, None]
        return np.where(support >= self.least_support, support, -self.keyphraseness).astype(np.float32)

    def similarities(self, clusters: list[Cluster], others: list[Cluster]) -> Floats:
        """(clusters, others): equation 9."""
        return np.sqrt(np.maximum(self._directed(clusters, others) * self._directed(others, clusters).T, 0))

    def _directed(self, takers: list[Cluster], given: list[Cluster]) -> Floats:
        """Equation 8."""
        worth = self.worth(np.array([c.counts for c in takers]), np.array([c.size for c in takers]))
        weights = np.array([cluster.weights for cluster in given])
        return worth @ weights.T / np.maximum(weights.sum(axis=1), 1e-9) + 1


def assign(labels: list[Label], weights: Table, scoring: Scoring, progress: Progress) -> list[list[int]]:
    """Each document stays in the best of the clusters whose label it holds; of equals, the longest label."""
    holds = weights.sign()
    initial = holders(labels, holds)
    worth = scoring.worth((initial @ holds).toarray(), initial.sum(axis=1))
    members: list[list[int]] = [[] for _ in labels]
    by_document = initial.T.tocsr()
    for start in progress.track(range(0, weights.shape[0], 1024)):
        offers = by_document[start : start + 1024].tocoo()
        order = np.lexsort((-offers.col, offers.row))
        documents, clusters = offers.row[order], offers.col[order]
        scores = row_dots(weights[start : start + 1024].toarray(), worth, documents, clusters).round(5)
        for best in best_of_each(documents, scores).tolist():
            members[clusters[best]].append(start + int(documents[best]))
    return members


def build(labels: list[Label], members: list[list[int]], weights: Table, scoring: Scoring) -> list[Cluster]:
    """The top-level clusters. From the longest labels up, each goes under the subset that scores it best."""
    homes = np.full(weights.shape[0], -1)
    for number, documents in enumerate(members):
        homes[documents] = number
    groups = membership(homes, len(labels))
    sizes, counts, sums = (
        groups.sum(axis=1),
        (groups @ weights.sign()).toarray(),
        (groups @ weights).toarray(),
    )
    number_of = {label: number for number, label in enumerate(labels)}
    pairs = [
        (number_of[part], number)
        for number, label in enumerate(labels)
        for size in range(1, len(label) + 1)
        for part in combinations(label, size)
    ]
    supersets = Table((np.ones(len(pairs), np.float32), tuple(zip(*pairs, strict=True))), (len(labels),) * 2)
    worth = scoring.worth(supersets @ counts, supersets @ sizes)

    clusters = [
        Cluster(label, list(members[n]), int(sizes[n]), counts[n], sums[n]) for n, label in enumerate(labels)
    ]
    for cluster in reversed(clusters):
        if cluster.size and len(cluster.label) > 1:
            parents = [number_of[part] for part in subsets(cluster.label)]
            parent = clusters[parents[int((worth[parents] @ cluster.weights).argmax())]]
            parent.children.append(cluster)
            parent.gain(cluster)
    return [cluster for cluster in clusters if cluster.size and len(cluster.label) == 1]


def prune_children(cluster: Cluster, scoring: Scoring, threshold: float) -> None:
    """From the bottom up, a child that is like its parent hands over its documents and children."""
    children, cluster.children = cluster.children, []
    for child in children:
        prune_children(child, scoring, threshold)
    for child, similarity in zip(
        children, scoring.similarities([cluster], children)[0] if children else (), strict=True
    ):
        if similarity > threshold:
            cluster.members += child.members
        cluster.children += child.children if similarity > threshold else [child]


def merge_siblings(tops: list[Cluster], scoring: Scoring, threshold: float) -> list[Cluster]:
    """The most similar two merge, the larger keeping its label, until no two are similar."""
    similarities = scoring.similarities(tops, tops)
    np.fill_diagonal(similarities, 0)
    live = np.ones(len(tops), bool)
    while similarities.max() > threshold:
        pair = np.unravel_index(similarities.argmax(), similarities.shape)
        larger, smaller = sorted(map(int, pair), key=lambda number: -tops[number].size)
        tops[larger].members += tops[smaller].members
        tops[larger].children += tops[smaller].children
        tops[larger].gain(tops[smaller])
        live[smaller] = False
        similarities[larger] = similarities[:, larger] = scoring.similarities([tops[larger]], tops)[0] * live
        similarities[smaller] = similarities[:, smaller] = similarities[larger, larger] = 0
    return [cluster for cluster, kept in zip(tops, live, strict=True) if kept]
