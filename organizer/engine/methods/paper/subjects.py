"""What a folder can be about: the concepts that say something, and the topics that they are linked to."""

import functools
from collections import Counter
from typing import NamedTuple

from organizer.engine.concepts.annotation import Annotation
from organizer.engine.concepts.ontology import word_key, wordnet
from organizer.engine.groups import capitalized
from organizer.engine.text.phrases import Phrases, key_of
from organizer.engine.topics.catalogue import lexicon, names_in, topics

# The least information in a concept of WordNet that no topic is linked to.
TELLING_AS_WRITTEN = 0.3  # leaves out `object`, `artifact` and `activity`
TELLING_AS_ANCESTOR = 0.55  # also `device`, `placental` and `furnishing`
TELLING_AS_NAMESAKE = 0.45  # of a word's first sense, to be taken for the area of that name
NO_FOLDERS = ("foodstuff.n.02",)  # apples and cheese are Food before they are Ingredients


class Subject(NamedTuple):
    is_topic: bool
    number: int  # of the topic, or of the concept


class Subjects:
    """A concept that is linked to a topic is that topic. Only WordNet has such links."""

    def __init__(self, annotation: Annotation, phrases: Phrases, language: str) -> None:
        self._annotation, self._phrases, self._language = annotation, phrases, language
        self._ontology = annotation.ontology
        self._is_wordnet = annotation.ontology is wordnet()
        self._written = set(annotation.concepts.tolist())
        self.of = functools.cache(self._of)
        self.above = functools.cache(self._above)

    def name(self, subject: Subject) -> str:
        if subject.is_topic:
            return names_in(self._language)[subject.number]
        return self.spelling(subject.number)

    def spelling(self, concept: int) -> str:
        title = self._annotation.title(concept)
        key = key_of(self._words.get(concept, title))
        return self._phrases.spelling(key) if key in self._phrases else capitalized(title)

    def narrowness(self, subject: Subject) -> tuple[bool, int, Subject]:
        """To choose among subjects that are true of the same items. A topic's name reads best."""
        return subject.is_topic, len(self.above(subject)), subject

    @functools.cached_property
    def _words(self) -> dict[int, str]:
        """The commonest word for each concept: `trumpet`, where WordNet's title is `cornet`."""
        terms, uses = self._annotation.terms, self._annotation.uses
        pairs = Counter(zip(self._annotation.concepts.tolist(), uses.values.tolist(), strict=True))
        return {concept: terms[term].text for (concept, term), _ in reversed(pairs.most_common())}

    def _of(self, concept: int) -> frozenset[Subject]:
        """All that is true of an item with this concept."""
        if concept >= len(self._ontology):
            topic = (
                _topics_by_key().get(key_of(self._annotation.title(concept))) if self._is_wordnet else None
            )
            return frozenset([Subject(False, concept)] if topic is None else _with_areas(topic))
        found, steps = set(), [concept]
        for step in steps:
            # From a link on, the topics know better: to WordNet, a piano is also one of the Drums.
            if self._is_wordnet and step in _linked_topics():
                found |= _with_areas(_linked_topics()[step])
                continue
            if self._tells(step, as_written=step == concept):
                found.add(Subject(False, step))
            steps += [parent for parent in self._ontology.parents[step] if parent not in steps]
        return frozenset(found)

    def _above(self, subject: Subject) -> frozenset[Subject]:
        """What it is a kind or a part of."""
        if subject.is_topic:
            return frozenset(Subject(True, topic) for topic in topics().lineages[subject.number][:-1])
        return self.of(subject.number) - {subject}

    def _tells(self, concept: int, *, as_written: bool) -> bool:
        ontology = self._ontology
        information, title = ontology.information[concept], ontology.titles[concept]
        if not self._is_wordnet:
            return bool(information > 1e-9)
        if as_written:
            return information >= TELLING_AS_WRITTEN and key_of(title) not in lexicon("en").generic
        # Nobody looks for a thing under a rare word, or for an idea under a more abstract one.
        word = ontology.word(word_key(title))
        is_familiar = word is not None and ontology.uses(word) > 0 and ontology.senses[word][0] == concept
        is_thing = ontology.concept("physical_entity.n.01") in ontology.ancestors[concept]
        return information >= TELLING_AS_ANCESTOR and is_thing and (is_familiar or concept in self._written)


def _with_areas(topic: int) -> set[Subject]:
    """The topic and those above it, short of its family: Everyday Life says too little."""
    known = topics()
    skipped = set(map(known.synsets.get, NO_FOLDERS))
    return {Subject(True, step) for step in (topic, *known.lineages[topic][1:]) if step not in skipped}


@functools.cache
def _topics_by_key() -> dict[str, int]:
    return {key_of(name): topic for topic, name in enumerate(topics().names)}


@functools.cache
def _linked_topics() -> dict[int, int]:
    """By concept. A topic also stands for its namesakes: `cat` above `domestic cat`, and `education`."""
    ontology, known, by_key = wordnet(), topics(), _topics_by_key()
    linked = {c: topic for name, topic in known.synsets.items() if (c := ontology.concept(name)) is not None}
    namesakes = {
        above: namesake
        for concept, topic in linked.items()
        for above in ontology.ancestors[concept]
        if ontology.information[above] >= TELLING_AS_WRITTEN
        and (namesake := by_key.get(key_of(ontology.titles[above]), -1)) in known.lineages[topic]
    }
    for key, topic in by_key.items():
        if known.levels[topic] <= 1 and (word := ontology.word(word_key(key))) is not None:
            first = ontology.senses[word][0]
            if ontology.information[first] >= TELLING_AS_NAMESAKE:
                namesakes.setdefault(first, topic)
    return namesakes | linked
