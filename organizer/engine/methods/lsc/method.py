"""The default method from end to end: the loop finds groups, and labels decide the tree."""

from organizer.collection.model import Reading
from organizer.engine.evidence.blend import gather
from organizer.engine.evidence.readings import readings_of
from organizer.engine.filing.former_folders import former_folder_priors
from organizer.engine.groups import Grouping
from organizer.engine.labels import parameters
from organizer.engine.labels.building import label_tree
from organizer.engine.labels.meanings import attracted_by
from organizer.engine.methods.job import Job
from organizer.engine.methods.lsc.cut import cut
from organizer.engine.methods.lsc.explain import Explainer
from organizer.engine.methods.lsc.grouping import find_groups
from organizer.engine.options import Shape
from organizer.engine.topics.catalogue import names_in


class LabelClustering:
    """It keeps none of the evidence's texts and vectors, which would burden memory for good."""

    def __init__(self, job: Job) -> None:
        evidence, progress = job.leftovers, job.progress
        if evidence is None:
            evidence = gather(job.items, job.options, job.constraints, progress.part(0, 0.75))
            progress = progress.part(0.75, 1)
        grouping, naming = progress.part(0, 0.7, "Grouping"), progress.part(0.7, 1, "Naming")
        priors = (
            None
            if job.leftovers or job.steering.categories
            else former_folder_priors(evidence, grouping.part(0, 0.2))
        )
        neighbours, similarities, clusters = find_groups(evidence, grouping.part(0.2, 1))
        self._language = job.options.language or evidence.mentions.language
        self._root, beliefs, chosen, filed = label_tree(
            evidence, clusters, priors, job.earlier, job.steering, self._language, naming
        )
        self._topics = chosen.tolist()
        self._attracted = attracted_by(job.renamed, evidence, beliefs.narrowest, naming.silent())
        self._explainer = Explainer(
            evidence,
            beliefs,
            neighbours,
            similarities,
            filed,
            parameters.CONFIDENCE,
            is_steered=bool(job.steering.categories),
        )
        self._readings = readings_of(evidence, neighbours, similarities)

    def cut(self, shape: Shape) -> Grouping:
        names = names_in(self._language)
        root, labels = cut(self._root, shape, names)
        groups = root.walk()
        self._explainer.describe(groups[1:], labels, names)
        return Grouping(
            root, self._explainer.verdicts(groups, labels), self._language, self._topics, self._attracted
        )

    def readings(self) -> list[Reading]:
        return self._readings


cluster = LabelClustering
