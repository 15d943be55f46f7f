"""The paper's methods from end to end: annotate, agglomerate, flatten, name by label."""

from organizer.collection.model import Reading
from organizer.engine.concepts.annotation import annotate, open_ontology
from organizer.engine.groups import NOWHERE, Group, Grouping, Verdict, capitalized
from organizer.engine.methods.job import Job
from organizer.engine.methods.paper.flatten import branch_lengths, flatten
from organizer.engine.methods.paper.similarity import ConceptSpace
from organizer.engine.methods.paper.summaries import SUMMARIES
from organizer.engine.numeric.agglomerate import agglomerate
from organizer.engine.options import Shape
from organizer.engine.text.item_text import Text
from organizer.engine.text.phrases import Phrases, key_of
from organizer.support.errors import OrganizerError

DEEPEST = 20  # a chain of merges can be as deep as the collection is large
NAME_CONCEPTS = 2


class PaperClustering:
    def __init__(self, job: Job) -> None:
        items, options, constraints, _, progress = job
        kind = SUMMARIES[options.method]
        if len(items) > kind.most_items:
            raise OrganizerError(
                f"The method {options.method} takes at most {kind.most_items:,} items, and there are "
                f"{len(items):,}. Use the default method."
            )
        self._options = options.paper
        self._annotation = annotate(
            items,
            open_ontology(options.ontology, progress.part(0, 0.05)),
            progress.part(0.05, 0.1, "Finding concepts"),
            constraints,
        )
        labels = [self._annotation.label(item) for item in range(len(items))]
        self._placed = [item for item, label in enumerate(labels) if label]
        self._wordless = [item for item, label in enumerate(labels) if not label]
        if not self._placed:
            return
        self._phrases = Phrases([Text.of(item) for item in items], progress.silent())
        self._space = ConceptSpace(self._annotation.ontology, self._annotation.concepts.tolist())
        numbered = [[self._space.number[concept] for concept in labels[item]] for item in self._placed]
        summaries = kind(self._space, numbered, options.paper)
        self._merges = agglomerate(summaries, len(numbered), progress.part(0.1, 0.9, "Grouping"))
        self._labels = summaries.labels
        self._lengths = branch_lengths(
            self._space, self._labels, self._merges, progress.part(0.9, 1, "Grouping")
        )

    def cut(self, shape: Shape) -> Grouping:
        """More detail flattens less; less detail dissolves small folders."""
        root = Group(list(self._wordless))
        if len(self._placed) < 2:
            root.members += self._placed
            return Grouping(root, [NOWHERE] * len(root.members))
        more = max(shape.detail, 0)
        low, high = self._options.low * (1 - more), self._options.high + (1 - self._options.high) * more
        children = flatten(self._labels, self._merges, self._lengths, low, high)
        clusters: dict[Group, int] = {}
        waiting = [(child, root, 0) for child in children[len(self._labels) - 1]]
        for cluster, parent, depth in waiting:
            if cluster not in children:
                parent.members.append(self._placed[cluster])
                continue
            group = self._group(cluster, parent) if depth < min(shape.depth or DEEPEST, DEEPEST) else parent
            clusters.setdefault(group, cluster)
            waiting += [(child, group, depth + 1) for child in children[cluster]]
        root.tidy(round(2 * 5 ** max(-shape.detail, 0)))
        return Grouping(root, self._verdicts(root, clusters))

    def readings(self) -> list[Reading]:
        return [Reading((), self._annotation.senses(item)) for item in range(len(self._annotation.uses))]

    def _verdicts(self, root: Group, clusters: dict[Group, int]) -> list[Verdict]:
        leaf = {item: number for number, item in enumerate(self._placed)}
        verdicts = [NOWHERE] * (len(self._placed) + len(self._wordless))
        for group in root.walk()[1:]:
            for item in group.members:
                label = self._labels[leaf[item]]
                likeness = self._space.best_match_average(label, self._labels[clusters[group]])
                concepts = ", ".join(self._annotation.title(self._space.concepts[c]) for c in label[:3])
                verdicts[item] = Verdict(
                    max(round(likeness, 2), 0.01), f"Its concepts ({concepts}) are closest to this folder's"
                )
        return verdicts

    def _group(self, cluster: int, parent: Group) -> Group:
        """A cluster's folder. Siblings of one name share it, as they would once in Chrome."""
        label = sorted(self._labels[cluster], key=lambda concept: -self._space.information[concept])
        titles = [self._annotation.title(self._space.concepts[c]) for c in label[: self._options.max_label]]
        names = list(dict.fromkeys(map(self._spelled, titles)))
        name = " & ".join(names[:NAME_CONCEPTS])
        group = next((sibling for sibling in parent.children if sibling.name == name), None)
        if group is None:
            group = Group(
                name=name, alternatives=tuple(n for n in names if n != name), concepts=tuple(titles)
            )
            parent.children.append(group)
        return group

    def _spelled(self, title: str) -> str:
        key = key_of(title)
        return self._phrases.spelling(key) if key in self._phrases else capitalized(title)


cluster = PaperClustering
