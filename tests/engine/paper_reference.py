"""A plain, slow reading of the LSC paper's equations, to hold the fast code against."""

import functools
import math
from itertools import combinations
from statistics import fmean


class Reference:
    def __init__(self, parents, options):
        """`parents` maps every concept of the ontology to its parents."""
        self.parents, self.options = parents, options
        self.ancestors = functools.cache(self._ancestors)
        self.information = functools.cache(self._information)
        self.lin = functools.cache(self._lin)

    def _ancestors(self, concept, levels=math.inf):
        above = [self.ancestors(parent, levels - 1) for parent in self.parents[concept] if levels]
        return {concept}.union(*above)

    def _information(self, concept):
        descendants = sum(concept in self.ancestors(other) for other in self.parents)
        return 1 - math.log(descendants) / math.log(len(self.parents))

    def _lin(self, a, b):
        shared = max(map(self.information, self.ancestors(a) & self.ancestors(b)), default=0)
        return shared and 2 * shared / (self.information(a) + self.information(b))

    def bma(self, x, y):
        def directed(ours, theirs):
            return fmean(max(self.lin(a, b) for b in theirs) for a in ours)

        return (directed(x, y) + directed(y, x)) / 2

    def usi(self, labels, weights):
        def objective(label):
            likeness = fmean([self.bma(label, other) for other in labels], weights)
            return round(likeness - self.options.mu * sum(map(self.information, label)), 11)

        given = set().union(*labels)
        label = sorted(set().union(*(self.ancestors(c, self.options.hypernyms) for c in given)))
        while len(label) > 1:
            best = max(([c for c in label if c != dropped] for dropped in label), key=objective)
            if objective(best) <= objective(label) and len(label) <= self.options.max_label:
                break
            label = best
        return label

    def cluster(self, items, method):
        """Algorithm 1, scanning all pairs at every step. Returns the merges and all labels."""
        labels, members, merges = list(items), {i: [i] for i in range(len(items))}, []

        def similarity(x, y):
            if method == "baseline":
                return fmean(self.bma(items[i], items[j]) for i in members[x] for j in members[y])
            return self.bma(labels[x], labels[y])

        while len(members) > 1:
            x, y = max(combinations(members, 2), key=lambda p: (round(similarity(*p), 9), -p[1], p[0]))
            inside = members[x] + members[y]
            if method == "baseline":
                label = sorted({*labels[x], *labels[y]})
            elif method == "hsc":
                label = self.usi([items[i] for i in inside], [1] * len(inside))
            else:
                label = self.usi([labels[x], labels[y]], [math.log(1 + len(members[c])) for c in (x, y)])
            del members[x], members[y]
            members[len(labels)] = inside
            labels.append(label)
            merges.append((x, y))
        return merges, labels
