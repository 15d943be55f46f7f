"""The one clustering loop: merge the closest two, summarize the result, compare summaries."""

from typing import Protocol

from organizer.support.progress import Progress

Pair = tuple[int, int]


class Summaries(Protocol):
    """How a method summarizes and compares clusters.

    Items are clusters 0 to n - 1, and each merge makes the next number.
    """

    def closest_pairs(self, progress: Progress) -> list[Pair]:
        """The closest two clusters, or several pairs that are each other's closest."""

    def merge(self, pairs: list[Pair]) -> None: ...


def agglomerate(summaries: Summaries, n_items: int, progress: Progress) -> list[Pair]:
    """The merges, in order."""
    merges: list[Pair] = []
    while len(merges) < n_items - 1:
        progress.report(len(merges) / n_items)
        pairs = summaries.closest_pairs(progress.silent())
        summaries.merge(pairs)
        merges += pairs
    return merges
