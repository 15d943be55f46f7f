"""Which topics a folder takes, going by its name and by what the user says that it means."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from organizer.collection.model import FolderPath
from organizer.engine.evidence.blend import Evidence
from organizer.engine.labels.parameters import MEANINGS, MeaningParameters
from organizer.engine.numeric.arrays import Floats
from organizer.engine.numeric.sparse import Table
from organizer.engine.outline import Category
from organizer.engine.text.phrases import key_of
from organizer.engine.topics.catalogue import folder_names, lexicon, names_in, topics
from organizer.engine.topics.cues import find_cues, tokens_of
from organizer.engine.topics.languages import ENGLISH
from organizer.support.progress import Progress

_JOINTS = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})|(?<=[a-z])\.(?=[A-Z])|_")
_PARTS = re.compile(r"[,;/&+|、，]| (?:and|or|et|und|y|e|и) | - ")


class Meanings(NamedTuple):
    vectors: Floats  # (folders, WIDTH)
    fits: Floats  # (folders, topics), from 0 to 1


def meanings_of(
    folders: Sequence[Category], evidence: Evidence, p: MeaningParameters, progress: Progress
) -> Meanings:
    vectors = evidence.encode([_spelled_out(folder).lower() for folder in folders], progress)
    likeness = vectors @ topics().weights
    guesses = p.guess * np.exp(
        p.sharpness * (likeness - np.maximum(likeness.max(axis=1, keepdims=True), p.alike))
    )
    named = _named(folders, evidence.mentions.language, p)
    guesses *= 1 - p.displaces * named.max(axis=1, keepdims=True)
    return Meanings(vectors, _spread(np.maximum(named, guesses), p))


def category_for(path: FolderPath, categories: Sequence[Category], language: str) -> FolderPath | None:
    """The one that takes what a folder of this path is about, by their words alone."""
    about = _named([Category((name,)) for name in path], language, MEANINGS).sum(axis=0)
    fits = _spread(_named(categories, language, MEANINGS), MEANINGS) @ about / max(about.sum(), 1)
    return categories[fits.argmax()].path if fits.max() >= MEANINGS.also / 2 else None


def _spelled_out(folder: Category) -> str:
    return ", ".join(filter(None, (_JOINTS.sub(" ", folder.path[-1]), folder.meaning)))


def _named(folders: Sequence[Category], language: str, p: MeaningParameters) -> Floats:
    """(folders, topics): those that each one's words stand for."""
    languages = list(dict.fromkeys((language, ENGLISH)))
    by_name = {key_of(name): topic for code in languages for topic, name in enumerate(names_in(code)[:-1])}
    named = np.zeros((len(folders), len(topics())), np.float32)
    for row, folder in zip(named, folders, strict=True):
        for part in _PARTS.split(_spelled_out(folder)):
            for topic, weight in _named_by(part, by_name, languages, p):
                row[topic] = max(row[topic], weight)
    return named


def attracted_by(
    names: Mapping[int, str], evidence: Evidence, beliefs: Table, progress: Progress
) -> dict[int, int]:
    """By item id, the key of the name that is plainly true of it."""
    if not names:
        return {}
    meanings = meanings_of([Category((name,)) for name in names.values()], evidence, MEANINGS, progress)
    fits, keys = beliefs @ meanings.fits.T, list(names)
    rows = np.flatnonzero(fits.max(axis=1) >= MEANINGS.plain)
    return {evidence.items[row].id: keys[fits[row].argmax()] for row in rows.tolist()}


def _named_by(
    phrase: str, by_name: dict[str, int], languages: Sequence[str], p: MeaningParameters
) -> list[tuple[int, float]]:
    """The topics of a whole phrase, or else of its cues, or else of its words."""
    tokens, key = tokens_of(phrase), key_of(phrase)
    found = [(topic, 1 if is_usual else p.also) for topic, is_usual in folder_names().get(key, ())]
    if key in by_name:
        found.append((by_name[key], 1.0))
    if found:
        return found
    for cues in map(lexicon, languages):
        table = cues.points_to[find_cues(tokens, cues)]
        found += zip(table.indices.tolist(), (p.cue * table.data).tolist(), strict=True)
    words = [pair for word in tokens if len(tokens) > 1 for pair in _named_by(word, by_name, (), p)]
    return found + [(topic, p.word * weight) for topic, weight in words]


def _spread(named: Floats, p: MeaningParameters) -> Floats:
    """A folder takes what lies below its topics, less surely at each step, and a little of their kin."""
    parents, fits = topics().parents, named.copy()
    for level in range(topics().levels.max(), 0, -1):
        own = np.flatnonzero(topics().levels == level)
        np.maximum.at(fits.T, parents[own], p.upward * fits.T[own])
    for level in range(1, topics().levels.max() + 1):
        own = np.flatnonzero(topics().levels == level)
        fits[:, own] = np.maximum(fits[:, own], p.downward * fits[:, parents[own]])
    return fits
