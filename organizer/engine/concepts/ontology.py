"""A hierarchy of concepts with the words that name them. WordNet is the one that ships."""

import functools
import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from importlib import resources
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from organizer.engine.numeric.arrays import Floats, Ints, Lines, Ragged
from organizer.support.errors import OrganizerError

MAX_ANCESTORS = 1000

_NOT_IN_KEYS = re.compile(r"[\s_\-'’.]+")


def word_key(phrase: str) -> str:
    """One spelling for `real estate`, `Real-Estate` and `realestate`."""
    return _NOT_IN_KEYS.sub("", phrase.casefold())


class Concept(NamedTuple):
    name: str  # unique, such as bank.n.01
    title: str  # as a person writes it
    parents: Sequence[str] = ()
    related: Sequence[str] = ()  # its field of use, its whole, its parts


class Word(NamedTuple):
    senses: Sequence[tuple[str, int]]  # concept names, commonest first, and how often each was seen
    noun_share: float = 1.0  # how much of its use is as a noun; 0 if it only leads to related nouns


@dataclass(frozen=True, eq=False)
class Ontology:
    """Concepts and words are numbered in the order of `names` and `words`, which are sorted."""

    names: Sequence[str]
    titles: Sequence[str]
    parents: Ragged
    ancestors: Ragged  # each concept's own number included
    related: Ragged
    information: Floats  # Seco's information content: 0 for a root above everything, 1 for a leaf
    words: list[str]
    senses: Ragged  # per word
    sense_counts: Ints  # beside senses.values
    noun_share: Floats  # per word

    @classmethod
    def build(cls, concepts: Sequence[Concept], words: Mapping[str, Word]) -> "Ontology":
        """`words` is keyed by word_key. Links to concepts that are not given are dropped."""
        concepts = sorted(concepts)
        number = {concept.name: index for index, concept in enumerate(concepts)}
        parents = [sorted(number[name] for name in c.parents if name in number) for c in concepts]
        ancestors = Ragged.of([_reachable(index, parents) for index in range(len(concepts))])
        descendants = np.bincount(ancestors.values, minlength=len(concepts))
        keys = sorted(words)
        return cls(
            names=list(number),
            titles=[" ".join(concept.title.split()) for concept in concepts],
            parents=Ragged.of(parents),
            ancestors=ancestors,
            related=Ragged.of([sorted(number[n] for n in set(c.related) if n in number) for c in concepts]),
            information=1 - np.log(descendants) / np.log(max(len(concepts), 2)),
            words=keys,
            senses=Ragged.of([[number[name] for name, _ in words[key].senses] for key in keys]),
            sense_counts=np.array([count for key in keys for _, count in words[key].senses], np.int32),
            noun_share=np.array([words[key].noun_share for key in keys], np.float32),
        )

    def save(self, file: Path | IO[bytes]) -> None:
        arrays: dict[str, Any] = {}
        for name, value in vars(self).items():
            if isinstance(value, Ragged):
                arrays |= {f"{name}_lengths": np.diff(value.starts), name: value.values}
            elif isinstance(value, Sequence):
                arrays[name] = np.frombuffer("\n".join(value).encode(), np.uint8)
            else:
                arrays[name] = value
        np.savez_compressed(file, **arrays)

    @classmethod
    def load(cls, file: IO[bytes]) -> "Ontology":
        with np.load(file) as arrays:

            def restore(name: str) -> Any:
                values = arrays[name]
                if f"{name}_lengths" in arrays:
                    return Ragged(np.r_[0, np.cumsum(arrays[f"{name}_lengths"])], values)
                if name == "words":  # searched so often that a list is worth its memory
                    return values.tobytes().decode().split("\n")
                return Lines(values) if values.dtype == np.uint8 else values

            return cls(*(restore(field.name) for field in fields(cls)))

    def __len__(self) -> int:
        return len(self.names)

    def concept(self, name: str) -> int | None:
        return _find(self.names, name)

    def word(self, key: str) -> int | None:
        return _find(self.words, key)

    def has_prefix(self, key: str) -> bool:
        index = bisect_left(self.words, key)
        return index < len(self.words) and self.words[index].startswith(key)

    def uses(self, word: int) -> int:
        """How often the word was seen in the text that the ontology was counted on."""
        return int(self.sense_counts[self.senses.starts[word] : self.senses.starts[word + 1]].sum())

    def lineage(self, concept: int) -> list[int]:
        """The concept, then its most telling parent, and so on up to a root."""
        path = [concept]
        while parents := [parent for parent in self.parents[path[-1]] if parent not in path]:
            path.append(max(parents, key=self.information.__getitem__))
        return path


@functools.cache
def wordnet() -> Ontology:
    with resources.files("organizer.resources").joinpath("wordnet.npz").open("rb") as file:
        return Ontology.load(file)


def _find(ordered: Sequence[str], text: str) -> int | None:
    index = bisect_left(ordered, text)
    return index if index < len(ordered) and ordered[index] == text else None


def _reachable(start: int, parents: Sequence[Sequence[int]]) -> list[int]:
    seen, waiting = {start}, [start]
    while waiting:
        new = set(parents[waiting.pop()]) - seen
        seen |= new
        waiting += new
        if len(seen) > MAX_ANCESTORS:
            raise OrganizerError(f"The ontology is past the limit of {MAX_ANCESTORS:,} ancestors a concept.")
    return sorted(seen)
