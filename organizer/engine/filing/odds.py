"""Which of the existing folders each item belongs in, learned from the items that they hold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from organizer.collection.model import FolderPath, Item
from organizer.collection.traces import quote
from organizer.engine.evidence.blend import Evidence
from organizer.engine.evidence.signals import TIME_SCALES
from organizer.engine.numeric.arrays import Floats, Ints, row_dots, top, unit
from organizer.engine.numeric.neighbours import nearest
from organizer.engine.numeric.sparse import Table, as_table, incidence, membership
from organizer.engine.text.item_text import Text
from organizer.engine.text.lemmas import singular
from organizer.support.progress import Progress

CHOICES = 8
RIDGE = 0.9
NEIGHBOUR_WEIGHT = 0.4
NEIGHBOURS = 10
NAME_WEIGHT = 0.2
MENTION_WEIGHT = 0.08
EMPTY_NAME_WEIGHT = 5.0
SIZE_WEIGHT = 0.01
SHARPNESS = 10.0
FAMILIAR = 0.25
ALIKE = 0.2  # a cosine of sentence vectors
NOWHERE = 0.15  # the score of fitting no folder at all
BLOCK_CELLS = 4_000_000


class Odds(NamedTuple):
    folders: Ints  # (n, CHOICES or fewer), likeliest first
    chances: Floats  # beside them; what is missing from 1 is the chance of none
    neighbours: Ints
    similarities: Floats


def folder_odds(evidence: Evidence, homes: Ints, paths: Sequence[FolderPath], progress: Progress) -> Odds:
    """`homes` is each item's folder, or -1. An item that has one is judged leave-one-out.

    A folder scores by ridge regression on the blend, by the item's neighbours in it,
    and by its name, which is all that an empty folder has.
    """
    vectors, members = evidence.vectors, membership(homes, len(paths))
    filed = vectors[homes >= 0]
    inverse = np.linalg.inv(filed.T @ filed + RIDGE * np.eye(vectors.shape[1], dtype=np.float32))
    weights, sizes = inverse @ (members @ vectors).T, members.sum(axis=1)
    in_use = {
        path[:depth]
        for path, size in zip(paths, sizes, strict=True)
        if size
        for depth in range(len(path) + 1)
    }
    name_weights = np.array([1 if path in in_use else EMPTY_NAME_WEIGHT for path in paths], np.float32)
    names = evidence.encode([" ".join(path[-2:]) for path in paths], progress.silent())
    names *= NAME_WEIGHT * name_weights[:, None]
    mentions = name_mentions(evidence.texts, paths).multiply(MENTION_WEIGHT * name_weights).tocsr()
    sentences, common = evidence.sentences, evidence.sentences.mean(axis=0) / 2

    # Centring takes from a folder what it shares with the whole collection: all, if it is the only one.
    centres, shares = unit(members @ sentences), sizes / max(len(filed), 1)

    neighbours, similarities = nearest(vectors, NEIGHBOURS, progress.part(0, 0.5))
    strengths = np.maximum(similarities, 0) ** 2
    near = as_table(neighbours, strengths / (strengths.sum(axis=1, keepdims=True) + 0.5), len(vectors))
    votes = NEIGHBOUR_WEIGHT * (near @ members.T)
    # The blend is relative to the collection, so in a small one even a stranger leans to some folder.
    kinship = row_dots(sentences, sentences, np.arange(len(vectors)), neighbours[:, 0])
    familiar = (
        np.clip(kinship / (FAMILIAR + 3 / len(vectors)), 0, 1) ** 2
        if evidence.encoder
        else np.ones(len(vectors))
    )

    blocks, step = [], BLOCK_CELLS // max(len(paths), vectors.shape[1])
    for start in progress.part(0.5, 1).track(range(0, len(vectors), step)):
        rows = slice(start, start + step)
        scores = vectors[rows] @ weights
        # Take each filed item's own part out of its folder's score.
        own = np.flatnonzero(homes[rows] >= 0)
        home, block = homes[rows][own], vectors[rows][own]
        leverage = np.einsum("ij,ij->i", block @ inverse, block)
        scores[own, home] = (scores[own, home] - leverage) / (1 - leverage)

        scores += votes[rows].toarray()
        scores *= familiar[rows, None]
        scores += unit(sentences[rows] + near[rows] @ sentences - common) @ names.T
        scores += np.maximum(sentences[rows] @ centres.T - ALIKE, 0) * 2 * shares**2
        scores += mentions[rows].toarray() + SIZE_WEIGHT * np.log1p(sizes)
        folders, best = top(scores, CHOICES)
        odds = np.exp(SHARPNESS * (np.c_[best, np.full(len(best), NOWHERE)] - best[:, :1]))
        blocks.append((folders, odds[:, :-1] / odds.sum(axis=1, keepdims=True)))
    folders, chances = map(np.concatenate, zip(*blocks, strict=True))
    return Odds(folders, chances, neighbours, similarities)


def likeness(item: Item, other: Item) -> str:
    together = item.added and other.added and 0 < abs(item.added - other.added) < TIME_SCALES[0][0]
    return f"It {'was saved along with' if together else 'is like'} “{quote(other)}”"


def name_mentions(texts: Sequence[Text], paths: Sequence[FolderPath]) -> Table:
    """(items, folders): the share of a folder's name that an item spells out."""
    names = [Text(path[-1], [], "", "", "") for path in paths]
    table, _ = incidence(dict.fromkeys(map(singular, text.content_words())) for text in [*names, *texts])
    wanted = table[: len(names)]
    return (table[len(names) :] @ wanted.T).multiply(1 / np.maximum(wanted.sum(axis=1), 1)).tocsr()
