"""The senses of an item's tags, for the user to see and correct."""

from typing import NamedTuple

from organizer.collection.model import Collection, Item
from organizer.engine.concepts.annotation import annotate
from organizer.engine.concepts.ontology import Ontology
from organizer.engine.text.words import topic_tags

PATH_LENGTH = 4
MOST_SENSES = 10


class Sense(NamedTuple):
    concept: str  # its name; "" is the word as a name of its own
    path: tuple[str, ...]  # python, boa, constrictor, snake


class Meaning(NamedTuple):
    word: str
    taken: Sense
    senses: tuple[Sense, ...]  # all that it can be corrected to


def meanings(item: Item, collection: Collection, ontology: Ontology, *, of_text: bool) -> list[Meaning]:
    """For its tags. Without tags, for its corrected words, or with `of_text` for all its words.

    The last Organize had more context, so its choices count.
    """
    annotation, constraints = annotate([item], ontology), collection.constraints
    reading = collection.readings.get(item.id)
    taken = dict(annotation.senses(0)) | dict(reading.senses if reading else ())
    corrected = constraints.senses | constraints.item_senses.get(item.id, {})
    taken |= corrected
    all_count = of_text or bool(topic_tags(item))

    def sense(word: str, name: str) -> Sense:
        concept = ontology.concept(name)
        if concept is None:
            return Sense("", (word,))
        titles = [ontology.titles[step] for step in ontology.lineage(concept)]
        return Sense(
            name, tuple(dict.fromkeys([word, *(t for t in titles if t.casefold() != word)]))[:PATH_LENGTH]
        )

    found = []
    for term in (term for term in annotation.terms if all_count or term.text in corrected):
        names = [ontology.names[concept] for entry in term.entries for concept in ontology.senses[entry]]
        offered = dict.fromkeys([*names[:MOST_SENSES], taken[term.text], ""])
        found.append(
            Meaning(
                term.text, sense(term.text, taken[term.text]), tuple(sense(term.text, n) for n in offered)
            )
        )
    return found
