"""The one clustering loop: merge the closest two, summarize the result, compare summaries."""

import heapq
from typing import Protocol

from organizer.collection.progress import Progress


class Summaries(Protocol):
    """How a method summarizes and compares clusters.

    Items are clusters 0 to n - 1, and each merge makes the next number.
    """

    def closest(self, cluster: int) -> tuple[float, int] | None:
        """The distance and number of the closest unmerged cluster with a lower number, if any."""

    def merge(self, first: int, second: int) -> None: ...


def agglomerate(summaries: Summaries, n_items: int, progress: Progress) -> list[tuple[int, int]]:
    """The merges, in order.

    Only each cluster's best neighbour is kept, which avoids the paper's scan of all pairs at each
    step. A neighbour that has been merged away still bounds the distance from below, so it is looked
    up again only when it comes to the top.
    """
    queue: list[tuple[float, int, int]] = []

    def enqueue(cluster: int) -> None:
        if found := summaries.closest(cluster):
            heapq.heappush(queue, (found[0], cluster, found[1]))

    for item in progress.part(0, 0.3).track(range(n_items)):
        enqueue(item)
    merges: list[tuple[int, int]] = []
    merged: set[int] = set()
    merging = progress.part(0.3, 1)
    while queue:
        _, cluster, other = heapq.heappop(queue)
        if cluster in merged:
            continue
        if other in merged:
            progress.check()
            enqueue(cluster)
            continue
        merging.report(len(merges) / n_items)
        summaries.merge(other, cluster)
        merged |= {other, cluster}
        merges.append((other, cluster))
        enqueue(n_items + len(merges) - 1)
    return merges
