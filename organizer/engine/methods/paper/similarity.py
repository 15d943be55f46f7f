"""Lin's similarity between concepts, and the best-match average between labels (equation 2)."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from organizer.engine.concepts.ontology import Ontology
from organizer.engine.numeric.arrays import Floats, Ints

Label = Sequence[int]

CACHED_ROWS = 1024


class ConceptSpace:
    """The concepts in use and their ancestors, numbered from 0 in the ontology's order.

    A number past the ontology's is a word of its own: a leaf that resembles only itself.
    """

    def __init__(self, ontology: Ontology, concepts: Iterable[int]) -> None:
        def ancestors(concept: int) -> list[int]:
            return ontology.ancestors[concept] if concept < len(ontology) else [concept]

        self.concepts = sorted({ancestor for concept in set(concepts) for ancestor in ancestors(concept)})
        self.number = {concept: index for index, concept in enumerate(self.concepts)}
        known = [concept for concept in self.concepts if concept < len(ontology)]
        n_own = len(self.concepts) - len(known)
        self.information = np.r_[ontology.information[known], np.ones(n_own)]
        self._parents = [[self.number[p] for p in ontology.parents[c]] for c in known] + [[]] * n_own
        self._ancestors = [[self.number[a] for a in ancestors(concept)] for concept in self.concepts]
        below = defaultdict(list)
        for concept, above in enumerate(self._ancestors):
            for ancestor in above:
                below[ancestor].append(concept)
        self._below: dict[int, Ints] = {ancestor: np.array(found) for ancestor, found in below.items()}
        self._row = functools.lru_cache(CACHED_ROWS)(self._lin_row)

    def lin(self, label: Label) -> Floats:
        """(len(label), concepts): each concept of the label against every concept."""
        return np.array([self._row(concept) for concept in label])

    def best_match_average(self, first: Label, second: Label) -> float:
        """A shared concept is its own best match, which spares most of the work on merged labels."""
        shared = set(first).intersection(second)
        own = np.count_nonzero(self.information[list(shared)] > 1e-9)  # a root resembles nothing

        def directed(ours: Label, theirs: Label) -> float:
            rest = [concept for concept in ours if concept not in shared]
            if len(rest) > len(theirs):  # Lin is symmetric, and rows are what costs
                return (own + self.lin(theirs).take(rest, axis=1).max(axis=0).sum()) / len(ours)
            return (own + (self.lin(rest).take(theirs, axis=1).max(axis=1).sum() if rest else 0)) / len(ours)

        return float(directed(first, second) + directed(second, first)) / 2

    def with_ancestors(self, concepts: Iterable[int], levels: int) -> list[int]:
        found = level = set(concepts)
        for _ in range(levels):
            level = {parent for concept in level for parent in self._parents[concept]} - found
            if not level:
                break
            found = found | level
        return sorted(found)

    def _lin_row(self, concept: int) -> Floats:
        information = self.information
        shared = np.zeros(len(information))
        for ancestor in sorted(self._ancestors[concept], key=information.__getitem__):
            shared[self._below[ancestor]] = information[ancestor]  # the most informative is written last
        row: Floats = 2 * shared / np.maximum(information + information[concept], 1e-12)
        return row


class LabelTable:
    """Labels laid end to end, so that one label is compared with many in a few array operations."""

    def __init__(self, space: ConceptSpace, labels: Sequence[Label]) -> None:
        self._space = space
        self._concepts = np.concatenate(labels)
        self._lengths = np.array([len(label) for label in labels])
        self._starts = np.r_[0, np.cumsum(self._lengths)]

    def __len__(self) -> int:
        return len(self._lengths)

    def append(self, label: Label) -> None:
        self._concepts = np.concatenate((self._concepts, label))
        self._lengths = np.concatenate((self._lengths, [len(label)]))
        self._starts = np.concatenate((self._starts, [len(self._concepts)]))

    def compare(self, label: Label, count: int) -> Floats:
        """The best-match average of `label` with each of the first `count` labels."""
        lin = self._space.lin(label).take(self._concepts[: self._starts[count]], axis=1)
        starts = self._starts[:count]
        theirs = np.add.reduceat(lin.max(axis=0), starts) / self._lengths[:count]
        ours = np.maximum.reduceat(lin, starts, axis=1).sum(axis=0) / len(label)
        average: Floats = (ours + theirs) / 2
        return average
