"""The paper's methods from end to end: annotate, agglomerate, flatten, file by label."""

from collections import Counter
from collections.abc import Sequence

from organizer.collection.model import Reading
from organizer.engine.concepts.annotation import annotate, open_ontology
from organizer.engine.groups import NOWHERE, Grouping, Verdict
from organizer.engine.methods.job import Job
from organizer.engine.methods.paper.flatten import branch_lengths, flatten
from organizer.engine.methods.paper.folders import leading_concepts, make_folders
from organizer.engine.methods.paper.similarity import ConceptSpace
from organizer.engine.methods.paper.subjects import Subject, Subjects
from organizer.engine.methods.paper.summaries import SUMMARIES
from organizer.engine.numeric.agglomerate import agglomerate
from organizer.engine.options import Shape
from organizer.engine.text.item_text import Text
from organizer.engine.text.phrases import Phrases
from organizer.engine.topics.cues import tokens_of
from organizer.engine.topics.languages import languages_of
from organizer.support.errors import OrganizerError

SHOWN_CONCEPTS, OTHER_NAMES = 8, 3
SUREST_BY_TAGS, SUREST_BY_TEXT = 0.95, 0.75


class PaperClustering:
    def __init__(self, job: Job) -> None:
        items, options, constraints, progress = job.items, job.options, job.constraints, job.progress
        kind = SUMMARIES[options.method]
        if len(items) > kind.most_items:
            raise OrganizerError(
                f"The method {options.method} takes at most {kind.most_items:,} items, and there are "
                f"{len(items):,}. Use the default method."
            )
        self._annotation = annotation = annotate(
            items,
            open_ontology(options.ontology, progress.part(0, 0.05)),
            progress.part(0.05, 0.1, "Finding concepts"),
            constraints,
        )
        texts = [Text.of(item) for item in items]
        self._tagged = [bool(text.tags) for text in texts]
        self._language = options.language or _language_of(texts)
        self._subjects = Subjects(annotation, Phrases(texts, progress.silent()), self._language)
        self._concepts = [annotation.label(item) for item in range(len(items))]
        self._leading = list(self._concepts)
        placed = [item for item, concepts in enumerate(self._concepts) if concepts]
        if len(placed) < 2:
            return
        space = ConceptSpace(annotation.ontology, annotation.concepts.tolist())
        numbered = [[space.number[concept] for concept in self._concepts[item]] for item in placed]
        summaries = kind(space, numbered, options.paper)
        merges = agglomerate(summaries, len(numbered), progress.part(0.1, 0.9, "Grouping"))
        lengths = branch_lengths(space, summaries.labels, merges, progress.part(0.9, 1, "Grouping"))
        children = flatten(summaries.labels, merges, lengths, options.paper.low, options.paper.high)
        labels = [[space.concepts[number] for number in label] for label in summaries.labels]
        for leaf, concepts in leading_concepts(children, labels, self._subjects).items():
            self._leading[placed[leaf]] = concepts

    def cut(self, shape: Shape) -> Grouping:
        root, about = make_folders(self._leading, self._concepts, self._subjects, shape)
        verdicts = [NOWHERE] * len(self._concepts)
        for group in root.walk()[1:]:
            counts = Counter(c for item in group.all_members() for c in self._fitting(item, about[group]))
            titles = (self._annotation.title(concept) for concept, _ in counts.most_common(SHOWN_CONCEPTS))
            group.concepts = tuple(dict.fromkeys(titles))
            spellings = (self._subjects.spelling(concept) for concept, _ in counts.most_common(OTHER_NAMES))
            group.alternatives = tuple(name for name in dict.fromkeys(spellings) if name != group.name)
            for item in group.members:
                verdicts[item] = self._verdict(item, about[group])
        return Grouping(root, verdicts, self._language)

    def readings(self) -> list[Reading]:
        return [Reading((), self._annotation.senses(item)) for item in range(len(self._annotation.uses))]

    def _fitting(self, item: int, about: set[Subject]) -> list[int]:
        return [c for c in self._concepts[item] if not about.isdisjoint(self._subjects.of(c))]

    def _verdict(self, item: int, about: set[Subject]) -> Verdict:
        """The more of an item's concepts the folder is true of, the surer."""
        fitting = self._fitting(item, about)
        most = SUREST_BY_TAGS if self._tagged[item] else SUREST_BY_TEXT
        titles = ", ".join(map(self._annotation.title, fitting[:3]))
        return Verdict(
            round(most * (1 + len(fitting) / len(self._concepts[item])) / 2, 2),
            f"Its concepts ({titles}) come under this folder's",
        )


def _language_of(texts: Sequence[Text]) -> str:
    return languages_of([tokens_of(" , ".join([t.title, *t.tags, t.description])) for t in texts])[1]


cluster = PaperClustering
