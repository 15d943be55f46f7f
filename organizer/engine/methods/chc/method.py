"""CHC from end to end. Documents without an important concept are filed by the default engine."""

from collections.abc import Sequence

import numpy as np

from organizer.collection.model import Constraints, FolderPath, Item, Reading
from organizer.engine.evidence.blend import gather
from organizer.engine.filing.odds import folder_odds, likeness
from organizer.engine.groups import NOWHERE, Group, Grouping, Verdict
from organizer.engine.methods.chc import tree
from organizer.engine.methods.chc.mining import frequent_sets
from organizer.engine.methods.chc.weights import weigh
from organizer.engine.methods.job import Job
from organizer.engine.options import Options, Shape
from organizer.engine.wikipedia.opening import open_wikipedia
from organizer.engine.wikipedia.pages import unqualified
from organizer.engine.wikipedia.source import Wikipedia
from organizer.support.errors import OrganizerError
from organizer.support.progress import Progress

MOST_ITEMS = 100_000
MOST_CONCEPTS = 1000
THRESHOLD_RANGE = 0.25  # how far the detail setting moves the paper's similarity threshold of 1


class ChcClustering:
    def __init__(
        self, items: Sequence[Item], source: Wikipedia, options: Options, progress: Progress
    ) -> None:
        if len(items) > MOST_ITEMS:
            raise OrganizerError(
                f"The method chc takes at most {MOST_ITEMS:,} items. Use the default method."
            )
        self._items, self._options, settings = items, options, options.chc
        texts = [
            "\n\n".join([item.title, *item.tags, item.description, item.text.removeprefix(item.title)])
            for item in items
        ]
        titles, weights, keyphraseness = weigh(texts, source, settings, progress.part(0, 0.8))
        least = settings.least_documents(len(items))
        frequency = np.bincount(weights.indices, minlength=len(titles))
        important = np.flatnonzero((frequency >= least) & (keyphraseness > settings.min_keyphraseness))
        important = np.sort(important[np.argsort(-frequency[important], kind="stable")[:MOST_CONCEPTS]])
        if not len(important):
            raise OrganizerError(
                "These items share no important Wikipedia concept. CHC suits documents with real text; "
                "use the default method, a larger index, or a lower minimum keyphraseness."
            )
        self._titles, self._weights = [titles[concept] for concept in important], weights[:, important]
        self._scoring = tree.Scoring(keyphraseness[important], settings.min_support)
        progress = progress.part(0.8, 1, "Grouping")
        self._labels = frequent_sets(self._weights.sign(), least, progress.part(0, 0.5))
        self._members = tree.assign(self._labels, self._weights, self._scoring, progress.part(0.5, 1))
        self.uncovered = np.flatnonzero(np.diff(self._weights.indptr) == 0).tolist()
        self._filed: dict[int, tuple[int, float]] = {}  # item: one that it goes with, and how surely

    def file_uncovered(self, constraints: Constraints, progress: Progress) -> None:
        if not self.uncovered:
            return
        progress.note(
            f"{len(self.uncovered) / len(self._items):.0%} of the items hold no important Wikipedia concept, "
            "and were filed by the default method."
        )
        groups = [
            (path, group)
            for path, group in _with_paths(self.cut(self._options.shape).root)
            if path and group.members
        ]
        if not groups:
            return
        homes = np.full(len(self._items), -1)
        for number, (_, group) in enumerate(groups):
            homes[group.members] = number
        evidence = gather(self._items, self._options, constraints, progress.part(0, 0.9))
        odds = folder_odds(evidence, homes, [path for path, _ in groups], progress.part(0.9, 1, "Filing"))
        # Each follows its closest folder-mate, so that it has a place in any other cut too.
        for number, (_, group) in enumerate(groups):
            arrivals = [item for item in self.uncovered if odds.folders[item, 0] == number]
            mates = evidence.vectors[group.members]
            for item in progress.silent().track(arrivals):
                self._filed[item] = (
                    group.members[(mates @ evidence.vectors[item]).argmax()],
                    float(odds.chances[item, 0]),
                )

    def cut(self, shape: Shape) -> Grouping:
        threshold = 1 + THRESHOLD_RANGE * shape.detail
        tops = tree.build(self._labels, self._members, self._weights, self._scoring)
        for cluster in tops:
            tree.prune_children(cluster, self._scoring, threshold)
        root = Group()
        self._add(
            root, tree.merge_siblings(tops, self._scoring, threshold), (), shape.depth or len(self._labels)
        )
        root.tidy(2)
        verdicts = [NOWHERE] * len(self._items)
        homes = {item: group for group in root.walk() for item in group.members}
        for item, group in homes.items():
            if group is not root:
                verdicts[item] = self._verdict(item, group)
        for item in self.uncovered:
            mate, chance = self._filed.get(item, (-1, 0.0))
            homes.get(mate, root).members.append(item)
            if homes.get(mate, root) is not root:
                reason = likeness(self._items[item], self._items[mate])
                verdicts[item] = Verdict(max(round(chance, 2), 0.01), reason, quoted=self._items[mate].id)
        return Grouping(root, verdicts)

    def readings(self) -> list[Reading]:
        return []

    def _add(self, parent: Group, clusters: list[tree.Cluster], above: tuple[int, ...], levels: int) -> None:
        """A folder is named by the concepts that its label adds to those above it."""
        for cluster in clusters:
            names = [unqualified(self._titles[c]) for c in cluster.label if c not in above]
            name = " & ".join(names[:2])
            group = next(
                (sibling for sibling in parent.children if sibling.name == name),
                None if name and levels else parent,
            )
            if group is None:
                common = [
                    c for c in np.argsort(-cluster.counts, kind="stable")[:5].tolist() if cluster.counts[c]
                ]
                concepts = tuple(self._titles[c] for c in dict.fromkeys([*cluster.label, *common]))
                others = tuple(title for title in (unqualified(title) for title in concepts) if title != name)
                parent.children.append(group := Group(name=name, alternatives=others, concepts=concepts))
            group.members += cluster.members
            self._add(group, cluster.children, (*above, *cluster.label), max(levels - 1, 0))

    def _verdict(self, item: int, group: Group) -> Verdict:
        row = slice(*self._weights.indptr[item : item + 2])
        weights = dict(
            zip(
                (self._titles[c] for c in self._weights.indices[row]),
                self._weights.data[row].tolist(),
                strict=True,
            )
        )
        shared = [title for title in weights if title in group.concepts]
        share = sum(map(weights.__getitem__, shared)) / sum(weights.values())
        about = sorted(shared or weights, key=weights.__getitem__, reverse=True)[:2]
        return Verdict(
            max(round(share, 2), 0.01), f"It is about {' and '.join(f'“{title}”' for title in about)}"
        )


def _with_paths(group: Group, path: FolderPath = ()) -> list[tuple[FolderPath, Group]]:
    return [
        (path, group),
        *(found for child in group.children for found in _with_paths(child, (*path, child.name))),
    ]


def cluster(job: Job) -> ChcClustering:
    with open_wikipedia(job.options) as source:
        clustering = ChcClustering(job.items, source, job.options, job.progress.part(0, 0.5))
    clustering.file_uncovered(job.constraints, job.progress.part(0.5, 1))
    return clustering
