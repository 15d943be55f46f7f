"""Which of the existing folders each item belongs in, learned from the items that they hold."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from organizer.collection.model import FolderPath, Item
from organizer.collection.traces import quote
from organizer.engine.evidence.blend import Evidence
from organizer.engine.evidence.signals import TIME_SCALES
from organizer.engine.filing.weighing import chances_of, learned
from organizer.engine.numeric.arrays import Floats, Ints, row_dots, top, unit
from organizer.engine.numeric.neighbours import nearest
from organizer.engine.numeric.sparse import Table, as_table, incidence, membership
from organizer.engine.text.item_text import Text
from organizer.engine.text.lemmas import singular
from organizer.support.progress import Progress

CHOICES = 12
RIDGE = 0.9
NEIGHBOURS = 10
# Each sign's usual weight in the log-odds of a folder.
WEIGHTS = {
    "regression": 8.0,  # on the blend
    "neighbours": 2.5,
    "nearest": 1.5,  # the likeness of the most similar one there
    "time": 0.9,  # links saved just before or after
    "name": 2.2,
    "topics": 1.3,  # that the name stands for
    "mention": 1.0,  # of the name
    "centre": 20.0,
    "size": 1.2,
}
NOWHERE = 2.1  # the log-odds of fitting no folder at all
FIRMNESS = 0.4  # of the usual weights, against what the filed items show
LEAST_TO_LEARN = 150  # filed items
EMPTY_NAME, EMPTY_TOPICS = 1.5, 5.0  # times as much, since the name is all that an empty folder has
FAMILIAR = 0.25
ALIKE = 0.2  # a cosine of sentence vectors
IN_A_ROW, MOMENT = 4, 120  # items on either side, and the seconds after which they count half
BLOCK_CELLS = 1_000_000


class Odds(NamedTuple):
    folders: Ints  # (n, CHOICES or fewer), likeliest first
    chances: Floats  # beside them; what is missing from 1 is the chance of none
    neighbours: Ints
    similarities: Floats


class Topical(NamedTuple):
    beliefs: Table  # (items, topics)
    fits: Floats  # (folders, topics): what each one's name stands for


def folder_odds(
    evidence: Evidence,
    homes: Ints,
    paths: Sequence[FolderPath],
    progress: Progress,
    topical: Topical | None = None,
) -> Odds:
    """`homes` is each item's folder, or -1. An item that has one is judged leave-one-out.

    With `topical`, the weights are learned from those items, since people file by different signs.
    """
    vectors, members = evidence.vectors, membership(homes, len(paths))
    (weights, leverages), sizes = _ridge(vectors, homes, members), members.sum(axis=1)
    n_filed = int(sizes.sum())
    in_use = {
        path[:depth]
        for path, size in zip(paths, sizes, strict=True)
        if size
        for depth in range(len(path) + 1)
    }
    name_weights = np.array([1 if path in in_use else EMPTY_NAME for path in paths], np.float32)
    fits = topical.fits.T if topical else np.zeros(len(paths))
    fits = np.where(name_weights > 1, EMPTY_TOPICS * fits**2, fits)
    names = evidence.encode([" ".join(path[-2:]) for path in paths], progress.silent())
    names *= name_weights[:, None]
    mentions = name_mentions(evidence.texts, paths).multiply(name_weights).tocsr()
    sentences, common = evidence.sentences, evidence.sentences.mean(axis=0) / 2

    # Centring takes from a folder what it shares with the whole collection: all, if it is the only one.
    centres, shares = unit(members @ sentences), sizes / max(n_filed, 1)

    neighbours, similarities = nearest(vectors, NEIGHBOURS, progress.part(0, 0.5))
    strengths = np.maximum(similarities, 0) ** 2
    near = as_table(neighbours, strengths / (strengths.sum(axis=1, keepdims=True) + 0.5), len(vectors))
    votes, times = near @ members.T, _saved_together(evidence.items) @ members.T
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
        home, leverage = homes[rows][own], leverages[rows][own]
        scores[own, home] = (scores[own, home] - leverage) / (1 - leverage)

        best_there, near_homes = np.zeros((len(scores), len(paths) + 1), np.float32), homes[neighbours[rows]]
        for place in reversed(range(near_homes.shape[1])):  # the nearest is written last
            best_there[np.arange(len(scores)), near_homes[:, place]] = similarities[rows, place]
        others = np.tile(sizes, (len(scores), 1))
        others[own, home] -= 1
        signs = {
            "regression": scores * familiar[rows, None],
            "neighbours": votes[rows].toarray() * familiar[rows, None],
            "nearest": best_there[:, :-1] * familiar[rows, None],
            "time": times[rows].toarray(),
            "name": unit(sentences[rows] + near[rows] @ sentences - common) @ names.T,
            "topics": topical.beliefs[rows] @ fits if topical else 0 * scores,
            "mention": mentions[rows].toarray(),
            "centre": np.maximum(sentences[rows] @ centres.T - ALIKE, 0) * shares**2,
            "size": np.log1p(others) / 10,
        }
        folders, _ = top(sum((WEIGHTS[kind] * sign for kind, sign in signs.items()), 0 * scores), CHOICES)
        blocks.append(
            (folders, np.stack([np.take_along_axis(signs[kind], folders, 1) for kind in WEIGHTS], 2))
        )
    folders, of_choices = map(np.concatenate, zip(*blocks, strict=True))
    counting = np.array(list(WEIGHTS.values()))
    if topical and n_filed >= LEAST_TO_LEARN:
        is_right = (folders == homes[:, None])[homes >= 0]
        counting = learned(of_choices[homes >= 0], is_right, counting, NOWHERE, FIRMNESS)
    order, chances = top(chances_of(of_choices, counting, NOWHERE), CHOICES)
    return Odds(np.take_along_axis(folders, order, 1), chances, neighbours, similarities)


def _ridge(vectors: Floats, homes: Ints, members: Table) -> tuple[Floats, Floats]:
    """(columns, folders), and each item's leverage. It inverts by items if they are fewer."""
    rows = np.flatnonzero(homes >= 0)
    filed, leverages = vectors[rows], np.zeros(len(homes), np.float32)
    is_few = len(rows) < vectors.shape[1]
    products = filed @ filed.T if is_few else filed.T @ filed
    inverse = np.linalg.inv(products + RIDGE * np.eye(len(products), dtype=np.float32))
    if is_few:
        leverages[rows] = 1 - RIDGE * inverse.diagonal()
        return filed.T @ (members[:, rows] @ inverse).T, leverages
    for start in range(0, len(rows), 2000):
        block = filed[start : start + 2000]
        leverages[rows[start : start + 2000]] = np.einsum("ij,ij->i", block @ inverse, block)
    return inverse @ (members @ vectors).T, leverages


def _saved_together(items: Sequence[Item]) -> Table:
    """(items, items): how closely in time each was saved to its few nearest. A row sums to less than 1."""
    times = np.array([0 if item.file else item.added or 0 for item in items], float)
    order = np.argsort(times, kind="stable")
    places = np.argsort(order)[:, None] + np.r_[-IN_A_ROW:0, 1 : IN_A_ROW + 1]
    others = order[np.clip(places, 0, len(items) - 1)]
    gaps = np.abs(times[others] - times[:, None])
    # Links with the very same time were imported, and their order here means nothing.
    closeness = (places >= 0) * (places < len(items)) * (times[others] > 0) * (gaps > 0) / (1 + gaps / MOMENT)
    return as_table(others, closeness / (closeness.sum(axis=1, keepdims=True) + 0.3), len(items))


def likeness(item: Item, other: Item) -> str:
    together = item.added and other.added and 0 < abs(item.added - other.added) < TIME_SCALES[0][0]
    return f"It {'was saved along with' if together else 'is like'} “{quote(other)}”"


def name_mentions(texts: Sequence[Text], paths: Sequence[FolderPath]) -> Table:
    """(items, folders): the share of a folder's name that an item spells out."""
    names = [Text(path[-1], [], "", "", "") for path in paths]
    table, _ = incidence(dict.fromkeys(map(singular, text.content_words())) for text in [*names, *texts])
    wanted = table[: len(names)]
    return (table[len(names) :] @ wanted.T).multiply(1 / np.maximum(wanted.sum(axis=1), 1)).tocsr()
