"""Which of the existing folders each item belongs in, learned from the items that they hold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from organizer.collection.model import FolderPath
from organizer.collection.progress import Progress
from organizer.engine.arrays import Floats, Ints, top, unit
from organizer.engine.blend.evidence import Evidence
from organizer.engine.blend.neighbours import nearest
from organizer.engine.naming.phrases import stem
from organizer.engine.tables import Table, incidence, membership, table_of
from organizer.engine.texts import Text

CHOICES = 8
RIDGE = 0.9
NEIGHBOUR_WEIGHT = 0.4
NEIGHBOURS = 10
NAME_WEIGHT = 0.15
MENTION_WEIGHT = 0.08
EMPTY_NAME_WEIGHT = 6.0
SIZE_WEIGHT = 0.01
SHARPNESS = 10.0
NOWHERE = 0.17  # the score of fitting no folder at all
BLOCK_CELLS = 4_000_000


class Odds(NamedTuple):
    folders: Ints  # (n, CHOICES or fewer), likeliest first
    chances: Floats  # beside them; what is missing from 1 is the chance of none


def folder_odds(evidence: Evidence, homes: Ints, paths: Sequence[FolderPath], progress: Progress) -> Odds:
    """`homes` is each item's folder, or -1. An item that has one is judged as if it were loose.

    A folder scores by ridge regression on the blend, by the item's neighbours in it,
    and by its name, which is all that an empty folder has.
    """
    vectors, members = evidence.vectors, membership(homes, len(paths))
    filed = vectors[homes >= 0]
    inverse = np.linalg.inv(filed.T @ filed + RIDGE * np.eye(vectors.shape[1], dtype=np.float32))
    weights, sizes = inverse @ (members @ vectors).T, members.sum(axis=1)
    name_weights = np.where(sizes, 1, EMPTY_NAME_WEIGHT).astype(np.float32)
    names = evidence.encode([" ".join(path[-2:]) for path in paths], progress.silent())
    names *= NAME_WEIGHT * name_weights[:, None]
    common = evidence.sentences.mean(axis=0) / 2
    hints = NEIGHBOUR_WEIGHT * _neighbour_votes(vectors, members, progress.part(0, 0.5))
    hints = (hints + MENTION_WEIGHT * _mentions(evidence.texts, paths).multiply(name_weights)).tocsr()

    blocks, step = [], BLOCK_CELLS // max(len(paths), vectors.shape[1])
    for start in progress.part(0.5, 1).track(range(0, len(vectors), step)):
        rows = slice(start, start + step)
        scores = vectors[rows] @ weights
        # Take each filed item's own part out of its folder's score.
        own = np.flatnonzero(homes[rows] >= 0)
        home, block = homes[rows][own], vectors[rows][own]
        leverage = np.einsum("ij,ij->i", block @ inverse, block)
        scores[own, home] = (scores[own, home] - leverage) / (1 - leverage)

        scores += (
            unit(evidence.sentences[rows] - common) @ names.T
            + hints[rows].toarray()
            + SIZE_WEIGHT * np.log1p(sizes)
        )
        folders, best = top(scores, CHOICES)
        odds = np.exp(SHARPNESS * (np.c_[best, np.full(len(best), NOWHERE)] - best[:, :1]))
        blocks.append(Odds(folders, odds[:, :-1] / odds.sum(axis=1, keepdims=True)))
    return Odds(*map(np.concatenate, zip(*blocks, strict=True)))


def _neighbour_votes(vectors: Floats, members: Table, progress: Progress) -> Table:
    neighbours, similarities = nearest(vectors, NEIGHBOURS, progress)
    strengths = np.maximum(similarities, 0) ** 2
    strengths /= strengths.sum(axis=1, keepdims=True) + 0.5
    n, count = neighbours.shape
    return table_of(np.arange(n + 1) * count, neighbours.ravel(), n, strengths.ravel()) @ members.T


def _mentions(texts: Sequence[Text], paths: Sequence[FolderPath]) -> Table:
    """(items, folders): the share of a folder's name that an item spells out."""
    names = [Text(path[-1], [], "", "", "") for path in paths]
    table, _ = incidence(dict.fromkeys(map(stem, text.content_words())) for text in [*names, *texts])
    wanted = table[: len(names)]
    return (table[len(names) :] @ wanted.T).multiply(1 / np.maximum(wanted.sum(axis=1), 1)).tocsr()
