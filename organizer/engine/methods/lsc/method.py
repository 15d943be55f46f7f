"""The default method from end to end."""

import numpy as np

from organizer.collection.model import Reading
from organizer.engine.evidence.blend import Evidence, add, gather
from organizer.engine.filing.former_folders import former_folder_priors
from organizer.engine.groups import SMALLEST, Group, Grouping
from organizer.engine.labels.candidates import find_candidates
from organizer.engine.labels.namer import Namer
from organizer.engine.methods.job import Job
from organizer.engine.methods.lsc import explain
from organizer.engine.methods.lsc.cut import Context, Dendrogram
from organizer.engine.methods.lsc.fit import measure_fit
from organizer.engine.methods.lsc.regrouping import name_groups
from organizer.engine.methods.lsc.summaries import Sums
from organizer.engine.numeric.agglomerate import agglomerate
from organizer.engine.numeric.arrays import unit
from organizer.engine.numeric.neighbours import as_graph, nearest, smooth
from organizer.engine.options import Shape
from organizer.engine.text.item_text import document_share
from organizer.support.progress import Progress

NEIGHBOURS = 20  # twice as many for documents
SMOOTHING_ROUNDS = 3
SIMILAR = 6
SIMILAR_ENOUGH = 0.35
POOR_FIT = 0.12
MOST_UNSORTED = 0.02
LEFTOVER_FIT = 0.2


class BlendClustering:
    """`leftovers` are items that fitted none of the user's folders: many of them will fit nowhere."""

    def __init__(self, evidence: Evidence, progress: Progress, *, leftovers: bool = False) -> None:
        # Not the whole evidence: its texts and phrases would burden memory and the collector for good.
        self._items, self._annotation, self._leftovers = evidence.items, evidence.annotation, leftovers
        self._tagged = [bool(text.tags) for text in evidence.texts]
        grouping = progress.part(0, 0.7, "Grouping")
        vectors = evidence.vectors
        priors = None if leftovers else former_folder_priors(evidence, grouping.part(0, 0.2))
        if priors:
            vectors = vectors.copy()
            add(vectors, priors.folders, "folders", progress)
            add(vectors, priors.tops, "top folders", progress)
            unit(vectors)
        self._vectors = vectors

        documents = document_share(evidence.texts)
        count = min(
            round(NEIGHBOURS * (1 + documents)), round(2 * len(vectors) ** 0.5), max(len(vectors) // 4, 2)
        )
        self._neighbours, similarities = nearest(vectors, count, grouping.part(0.2, 0.5))
        self._n_similar = (similarities[:, :SIMILAR] > SIMILAR_ENOUGH).sum(axis=1).tolist()
        # Titles are all a little alike, so near neighbours must count extra. Tags need no such help.
        contrast = 2 - sum(self._tagged) / len(vectors)
        graph = as_graph(self._neighbours, np.maximum(similarities, 1e-3) ** contrast)
        for _ in grouping.part(0.5, 0.6).track(range(SMOOTHING_ROUNDS)):
            vectors = smooth(vectors, graph, progress.silent())

        summaries = Sums(vectors, self._neighbours, progress.silent())
        merges = agglomerate(summaries, len(vectors), grouping.part(0.6, 1))
        context = Context(graph, priors.tops if priors else None, documents)
        self._dendrogram = Dendrogram(merges, summaries.heights, summaries.gaps, context)
        del summaries, vectors  # naming needs the memory
        self._namer = Namer(find_candidates(evidence, progress.part(0.7, 1, "Naming")), evidence.sentences)

    def cut(self, shape: Shape) -> Grouping:
        root = self._dendrogram.cut(shape)
        self._set_aside_misfits(root)
        root.tidy(SMALLEST)
        names = name_groups(root, self._namer)
        root.tidy(SMALLEST)
        groups = root.walk()
        explain.label(groups[1:], self._annotation)
        fit = measure_fit(groups, self._vectors, self._neighbours)
        says_name = self._namer.mentioned(np.array([names.get(group, 0) for group in groups])[fit.homes])
        return Grouping(root, explain.verdicts(self._items, groups, fit, self._neighbours, says_name))

    def readings(self) -> list[Reading]:
        ids = np.array([item.id for item in self._items])[self._neighbours[:, :SIMILAR]]
        return [
            Reading(tuple(ids[row, :count].tolist()), self._annotation.senses(row) if tagged else ())
            for row, (count, tagged) in enumerate(zip(self._n_similar, self._tagged, strict=True))
        ]

    def _set_aside_misfits(self, root: Group) -> None:
        groups = root.walk()
        fits = measure_fit(groups, self._vectors, self._neighbours[:, :1]).at_home
        least = LEFTOVER_FIT if self._leftovers else min(POOR_FIT, np.quantile(fits, MOST_UNSORTED))
        misfits = set(np.flatnonzero(fits < least).tolist())
        for group in groups:
            group.members = [member for member in group.members if member not in misfits]
        root.members += misfits


def cluster(job: Job) -> BlendClustering:
    if job.leftovers:
        return BlendClustering(job.leftovers, job.progress, leftovers=True)
    evidence = gather(job.items, job.options, job.constraints, job.progress.part(0, 0.75))
    return BlendClustering(evidence, job.progress.part(0.75, 1))
