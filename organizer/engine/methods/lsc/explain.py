"""Say why each item is in its group, how sure that is, and what each group is about."""

import functools
from collections.abc import Mapping, Sequence

import numpy as np

from organizer.engine.concepts.annotation import Annotation
from organizer.engine.evidence.blend import Evidence
from organizer.engine.filing.odds import likeness
from organizer.engine.groups import NOWHERE, Group, Verdict
from organizer.engine.labels.beliefs import Beliefs
from organizer.engine.labels.choice import mass_at
from organizer.engine.labels.hints import topic_of
from organizer.engine.labels.label import Label, Source
from organizer.engine.labels.parameters import ConfidenceParameters
from organizer.engine.numeric.arrays import Floats, Ints, Ragged, top
from organizer.engine.numeric.sparse import Table, table_of
from organizer.engine.topics.catalogue import ROOT, lexicon, topics
from organizer.engine.topics.mentions import ADDRESS_WEIGHT, site_table

RUNNERS_UP, ALTERNATIVES, LABEL_SIZE = 3, 4, 5
CLOSE = 0.15  # likeness of a neighbour whose folder is worth offering

Ground = tuple[tuple[int, ...], str]  # the lineage of a topic, and what in the item points to it


class Explainer:
    def __init__(
        self,
        evidence: Evidence,
        beliefs: Beliefs,
        neighbours: Ints,
        similarities: Floats,
        filed: Floats,
        p: ConfidenceParameters,
        *,
        is_steered: bool,
    ) -> None:
        """`filed` is how surely each item belongs in the former folder or the category that it was given."""
        self._is_steered, self._is_close = is_steered, similarities > CLOSE
        self._items, self._concepts = evidence.items, _shared_concepts(evidence.annotation)
        self._beliefs, self._neighbours, self._filed, self._p = beliefs, neighbours, filed, p
        self._grounds, self._grounds_of = _grounds(evidence)

    def verdicts(self, groups: Sequence[Group], labels: Mapping[Group, Label]) -> list[Verdict]:
        """`groups` are in the order of the root's walk, so 0 is no group."""
        homes = np.zeros(len(self._items), int)
        for number, group in enumerate(groups):
            homes[group.members] = number
        of_group = [Label(), *map(labels.__getitem__, groups[1:])]
        confidences = self._confidences(homes, of_group).round(2).tolist()
        near = homes[self._neighbours]
        mates = near == homes[:, None]
        closest = np.where(
            mates.any(axis=1), self._neighbours[np.arange(len(homes)), mates.argmax(axis=1)], -1
        )
        near[mates | ~self._is_close] = 0
        found = []
        rows = zip(homes.tolist(), confidences, closest.tolist(), _first_distinct(near).tolist(), strict=True)
        for item, (home, confidence, mate, rivals) in enumerate(rows):
            others = [groups[rival] for rival in rivals if rival]
            if not home:
                found.append(NOWHERE._replace(runners_up=others))
            elif (reason := self._reason(item, of_group[home])) or mate < 0:
                found.append(
                    Verdict(confidence, reason or f"Its words read like “{groups[home].name}”", others)
                )
            else:
                mate_item = self._items[mate]
                found.append(
                    Verdict(confidence, likeness(self._items[item], mate_item), others, mate_item.id)
                )
        return found

    def _confidences(self, homes: Ints, labels: Sequence[Label]) -> Floats:
        """Of the whole path: a topic is no likelier than those above it, and a subject than its topic."""
        p, topic = self._p, np.array([label.topic for label in labels])[homes]
        alone, in_context = (mass_at(mass, topic) for mass in self._beliefs[:2])
        chances = 1 / (1 + np.exp(-(p.offset + p.in_context * in_context + p.alone * np.sqrt(alone))))
        is_former = np.array([label.source is Source.FORMER for label in labels])[homes]
        chances = np.where(is_former, np.maximum(self._filed * p.former, chances * (topic != ROOT)), chances)
        if self._is_steered:
            is_category = np.array([label.source is Source.CATEGORY for label in labels])[homes]
            chances = np.where(is_category, self._filed, np.minimum(chances, self._filed))
        for label in labels:
            chances[label.followers] *= p.follower
        return np.clip(chances, 0.01, 0.99).astype(np.float64)

    def _reason(self, item: int, label: Label) -> str:
        if label.source is Source.CATEGORY:
            return f"Of your folders, “{label.name}” fits it best"
        former = self._items[item].former_folder
        if label.name in former:
            return f"You had filed it under “{label.name}”"
        if label.source is Source.SUBJECT:
            return "" if item in label.followers else f"It says “{label.name}”"
        grounds = map(self._grounds.__getitem__, self._grounds_of[item])
        sentence = next((text for lineage, text in grounds if label.topic in lineage), "")
        return sentence and f"{sentence} “{label.name}”"

    def describe(self, groups: Sequence[Group], labels: Mapping[Group, Label], names: Sequence[str]) -> None:
        """Give each group other names that could fit, and the concepts that most of its items share."""
        members = [group.all_members() for group in groups]
        holds = table_of(np.cumsum([0, *map(len, members)]), np.concatenate([[], *members]), len(self._items))
        likely, _ = top(
            (holds @ self._beliefs.in_context).toarray() * (1 + topics().levels), ALTERNATIVES + 1
        )
        for group, row in zip(groups, likely.tolist(), strict=True):
            group.alternatives = tuple(names[topic] for topic in row if names[topic] != group.name)[
                :ALTERNATIVES
            ]
            if labels[group].source is Source.CATEGORY:  # by which it is known after a rename
                group.alternatives = (group.name,)
        _add_concepts(groups, holds, *self._concepts)


def _grounds(evidence: Evidence) -> tuple[list[Ground], Ragged]:
    """All grounds, and each item's, the plainest first: its tags, its cues and its site."""
    lineages, annotation, sites = topics().lineages, evidence.annotation, site_table(evidence.texts)

    @functools.cache
    def of_cue(language: str, cue: int, is_in_address: bool) -> list[Ground]:
        points_to, spelled = lexicon(language).points_to, lexicon(language).spellings[cue]
        targets = points_to.indices[points_to.indptr[cue] : points_to.indptr[cue + 1]].tolist()
        speaker = "Its address" if is_in_address else "It"
        return [(lineages[topic], f"{speaker} says “{spelled}”, which points to") for topic in targets]

    @functools.cache
    def of_concept(concept: int) -> list[Ground]:
        topic = topic_of(concept, annotation) if concept < len(annotation.ontology) else ROOT
        return (
            []
            if topic == ROOT
            else [(lineages[topic], f"Its tag means “{annotation.title(concept)}”, which belongs under")]
        )

    numbers: dict[Ground, int] = {}
    found, starts, listed = [], sites.indptr.tolist(), sites.indices.tolist()
    for item, (text, cues) in enumerate(zip(evidence.texts, evidence.mentions.cues, strict=True)):
        own = [
            ground
            for concept in (annotation.label(item) if text.tags else ())
            for ground in of_concept(concept)
        ]
        for cue in sorted(cues, key=cues.__getitem__, reverse=True):
            own += of_cue(*cue, cues[cue] == ADDRESS_WEIGHT)
        own += [
            (lineages[topic], "Its site is known for") for topic in listed[starts[item] : starts[item + 1]]
        ]
        found.append([numbers.setdefault(ground, len(numbers)) for ground in own])
    return list(numbers), Ragged.of(found)


def _first_distinct(near: Ints) -> Ints:
    """(items, RUNNERS_UP): the first few of each row that are not 0. It uses `near` up."""
    offered = np.zeros((len(near), RUNNERS_UP), int)
    for place in range(RUNNERS_UP):
        offered[:, place] = near[np.arange(len(near)), (near > 0).argmax(axis=1)]
        near[near == offered[:, place, None]] = 0
    return offered


def _shared_concepts(annotation: Annotation) -> tuple[Table, list[str]]:
    """(items, concepts) for the concepts that are used twice or more, and their titles."""
    used, columns, counts = np.unique(annotation.concepts, return_inverse=True, return_counts=True)
    table = table_of(annotation.uses.starts, columns, len(used))
    return table[:, counts > 1], list(map(annotation.title, used[counts > 1].tolist()))


def _add_concepts(groups: Sequence[Group], holds: Table, uses: Table, titles: Sequence[str]) -> None:
    counts = holds @ uses
    for group, start, end in zip(groups, counts.indptr, counts.indptr[1:], strict=False):
        shared = start + np.argsort(-counts.data[start:end], kind="stable")[:LABEL_SIZE]
        concepts = counts.indices[shared[counts.data[shared] > 1]].tolist()
        group.concepts = tuple(dict.fromkeys(map(titles.__getitem__, concepts)))
