"""The topics as `scripts/compile_topics.py` compiled them from `resources/topics/`."""

import functools
from dataclasses import dataclass
from importlib import resources
from itertools import pairwise
from typing import Any

import numpy as np

from organizer.engine.numeric.arrays import Floats, Ints, Lines, Ragged
from organizer.engine.numeric.sparse import Table, table_of
from organizer.engine.text.words import STOP_WORDS_OF

ROOT = -1


@dataclass(frozen=True, eq=False)
class Topics:
    """Parents come before their children. Level 0 is a family, such as Arts, and level 1 an area."""

    names: list[str]  # in English
    parents: Ints
    levels: Ints
    lineages: list[tuple[int, ...]]  # from the family down to the topic itself
    within: Table  # (topics, topics): 1 where the row is the column or lies below it
    weights: Floats  # (WIDTH, topics): a linear classifier of sentence vectors
    synsets: dict[str, int]
    sites: dict[str, tuple[int, ...]]
    platforms: dict[str, int]  # sites whose pages can be about anything, with the topic that they lean to

    def __len__(self) -> int:
        return len(self.names)

    def at_level(self, chosen: Ints, level: Ints | int) -> Ints:
        """The topic above each that lies at this level. ROOT for one that is broader, or is ROOT."""
        return self._ladder[chosen, level]

    @functools.cached_property
    def _ladder(self) -> Ints:
        depth = int(self.levels.max()) + 1
        return np.array([[*line, *[ROOT] * (depth - len(line))] for line in (*self.lineages, ())])


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The cues by which one language speaks of the topics."""

    generic: frozenset[str]  # words that titles use whatever their subject
    skipped: frozenset[str]  # grammar, which may stand between the words of a cue
    bases: dict[str, str]  # of the inflected forms of the cues' words
    numbers: dict[str, int]  # of the cues, by their words' bases
    openings: frozenset[str]  # the first words of longer cues
    spellings: Lines  # by cue
    points_to: Table  # (cues, topics)


@functools.cache
def topics() -> Topics:
    parents = _array("parents").astype(int)
    lineages: list[tuple[int, ...]] = []
    for topic, parent in enumerate(parents.tolist()):
        lineages.append((*(() if parent == ROOT else lineages[parent]), topic))
    above, of_sites = Ragged.of(lineages), _ragged("site_topics")
    values, shared = tuple(of_sites.values.tolist()), functools.cache(lambda own: own)
    site_topics = (shared(values[start:end]) for start, end in pairwise(of_sites.starts.tolist()))
    return Topics(
        names=_lines("en_names")[:-1],
        parents=parents,
        levels=np.diff(above.starts) - 1,
        lineages=lineages,
        within=table_of(above.starts, above.values, len(parents)),
        weights=_array("weights").astype(np.float32),
        synsets=dict(zip(_lines("synsets"), _array("synset_topics").tolist(), strict=True)),
        sites=dict(zip(_lines("sites"), site_topics, strict=True)),
        platforms=dict(zip(_lines("platforms"), _array("leanings").tolist(), strict=True)),
    )


@functools.cache
def names_in(language: str) -> list[str]:
    """The topics' names, and last that of Unsorted."""
    return _lines(f"{language}_names")


def family_names(language: str) -> set[str]:
    return {names_in(language)[family] for family in np.flatnonzero(topics().levels == 0)}


@functools.cache
def lexicon(language: str) -> Lexicon:
    keys, targets = _lines(f"{language}_cues"), _ragged(f"{language}_cue_topics")
    return Lexicon(
        generic=frozenset(_lines(f"{language}_generic")),
        skipped=grammar_of(language),
        bases=dict(zip(_lines(f"{language}_forms"), _lines(f"{language}_bases"), strict=True)),
        numbers=dict(zip(keys, range(len(keys)), strict=True)),
        openings=frozenset(_lines(f"{language}_openings")),
        spellings=Lines(_array(f"{language}_spellings")),
        points_to=table_of(targets.starts, targets.values, len(topics()), _array(f"{language}_cue_weights")),
    )


@functools.cache
def folder_names() -> dict[str, list[tuple[int, bool]]]:
    """The topics that a folder of each usual name takes, and whether it does so as a rule."""
    taken, is_usual = _ragged("folder_topics"), _ragged("folder_usual")
    return {
        name: list(zip(taken[row], map(bool, is_usual[row]), strict=True))
        for row, names in enumerate(_lines("folder_names"))
        for name in names.split(",")
    }


def grammar_of(language: str) -> frozenset[str]:
    return STOP_WORDS_OF[language].union("adelouyàв") if language in STOP_WORDS_OF else frozenset()


def _array(name: str) -> Any:
    with (
        resources.files("organizer.resources").joinpath("topics.npz").open("rb") as file,
        np.load(file) as arrays,
    ):
        return arrays[name]


def _lines(name: str) -> list[str]:
    text = _array(name).tobytes().decode()
    return text.split("\n") if text else []


def _ragged(name: str) -> Ragged:
    return Ragged(
        np.r_[0, np.cumsum(_array(f"{name}_lengths"))].astype(np.int32), _array(name).astype(np.int32)
    )
