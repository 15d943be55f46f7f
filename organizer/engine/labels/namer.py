"""Which name fits each group, and is left free by its parent and siblings. It changes no group."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from organizer.engine.groups import Group
from organizer.engine.labels.candidates import Candidates
from organizer.engine.labels.topics import topics
from organizer.engine.numeric.arrays import Bools, Floats, Ints, top, unit
from organizer.engine.numeric.sparse import table_of

# All on the scale of a mean cosine between a name and a group's items.
COLLECTION_WEIGHT = 0.2  # against names that fit everything
MENTION_WEIGHT = 0.2
SAID_BONUS = 0.03  # for a name that any of the items uses
COVER_WEIGHT = 0.6  # the children's part in a parent's score
UNEVEN_COST = 0.15  # against names that fit only some children
BROADER_COST = 0.04
BROAD_BONUS = 0.03
CHILD_CLAIM = 0.7
GIVE_UP = 0.25  # a group whose name is taken settles for one that is at most this much worse
WEAK = 0.23  # below this a name would mislead
SCRIPT_WEIGHT = 0.5
SYNONYM = 0.85
DISTINCT = 0.03
COVERED = 0.5  # of the fit of a subgroup's own best name
STRAY_SHARE = 0.03
SHORTLIST = 12


class Choice(NamedTuple):
    group: Group
    candidate: int | None = None  # None if no name is good and free
    names: Sequence[str] = ()  # that candidate's, then the next best
    twin: Group | None = None  # a sibling that any other name would fit as well


class Namer:
    def __init__(self, candidates: Candidates, sentences: Floats) -> None:
        self._candidates, self._sentences = candidates, sentences
        self._totals = candidates.mentions.sum(axis=0)
        # The encoder reads other scripts letter by letter, so a word in one is close to all text in it.
        weights = np.where(
            [max(name) > "\u036f" for name in candidates.names], SCRIPT_WEIGHT, COLLECTION_WEIGHT
        )
        everything = unit(sentences.mean(axis=0)[None])[0]
        self._merits = (candidates.merits - weights * (candidates.vectors @ everything)).astype(np.float32)
        self._weak = WEAK if sentences.any() else WEAK / 2  # without the encoder, only mentions speak
        self._broad = list(topics().narrower)
        self._narrow = [topic for covered in topics().narrower.values() for topic in covered]
        self._narrow_starts = np.cumsum([0, *map(len, topics().narrower.values())])[:-1]

    def mentioned(self, candidates: Ints) -> list[bool]:
        """Whether each item mentions the candidate that is given for it."""
        return (self._candidates.mentions[np.arange(len(candidates)), candidates] > 0).tolist()

    def strays(self, root: Group) -> list[tuple[Group, Group]]:
        """The subgroups that their top-level group's name would not cover, worst first, with that group."""
        strays = []
        for parent, own in zip(root.children, self._fit(root.children), strict=True):
            fits = self._fit(parent.children)
            name, covers = self._score(parent, own, fits).argmax(), self._covers(fits)
            for child, cover, best in zip(parent.children, covers[:, name], fits.max(axis=1), strict=True):
                sizeable = len(child.all_members()) >= STRAY_SHARE * len(self._sentences)
                if sizeable and best > self._weak and cover < COVERED * best:
                    strays.append((cover / best, child, parent))
        return [(child, parent) for _, child, parent in sorted(strays, key=lambda stray: stray[0])]

    def choose(self, groups: Sequence[Group], above: list[int]) -> list[Choice]:
        """Siblings choose in turn, the one that is surest of its name first."""
        cases = zip(groups, self._fit(groups), strict=True)
        scores = np.array([self._score(group, own, self._fit(group.children)) for group, own in cases])
        shortlists, values = top(scores, SHORTLIST)
        too_broad = {
            broad for broad, covered in topics().narrower.items() if not set(above).isdisjoint(covered)
        }
        chosen: dict[int, int] = {}  # by row
        choices = []
        for row in np.argsort(-values[:, 0], kind="stable").tolist():
            group, wanted, earlier = groups[row], shortlists[row].tolist(), list(chosen)
            taken = np.flatnonzero(self._same(wanted, [*above, *chosen.values()]).any(axis=1))
            free = [c for c in np.delete(wanted, taken).tolist() if c not in too_broad]
            value = scores[row, free[0]] if free else -np.inf
            alike = np.flatnonzero(self._same(wanted[:1], shortlists[earlier, 0].tolist()))
            if len(alike) and (not free or value < scores[earlier[alike[0]], free[0]] + DISTINCT):
                choices.append(Choice(group, twin=groups[earlier[alike[0]]]))
            elif not free or (not group.children and value < max(values[row, 0] - GIVE_UP, self._weak)):
                choices.append(Choice(group))
            else:
                chosen[row] = free[0]
                choices.append(Choice(group, free[0], [self._candidates.names[c] for c in free]))
        return choices

    def _same(self, some: list[int], others: list[int]) -> Bools:
        """(some, others): one word in two forms, or synonyms such as `Films` and `Movies`."""
        keys, vectors = self._candidates.keys, self._candidates.vectors
        forms = np.array([[_same_word(keys[a], keys[b]) for b in others] for a in some], bool)
        return forms | (vectors[some] @ vectors[others].T > SYNONYM)

    def _fit(self, groups: Sequence[Group]) -> Floats:
        """(groups, candidates): how close a name is in meaning, and how well its mentions match the group."""
        if not groups:
            return np.zeros((0, len(self._merits)), np.float32)
        members = [group.all_members() for group in groups]
        sizes = np.array([len(found) for found in members], np.float32)
        holds = table_of(np.r_[0, np.cumsum(sizes)], np.concatenate(members), len(self._sentences))
        fits = (holds @ self._sentences / sizes[:, None]) @ self._candidates.vectors.T
        fits += self._merits
        inside = (holds @ self._candidates.mentions).tocoo()
        share, precision = (inside.data - 0.5) / sizes[inside.row], inside.data / self._totals[inside.col]
        fits[inside.row, inside.col] += MENTION_WEIGHT * share**0.75 * precision**0.25 + SAID_BONUS
        return fits

    def _score(self, group: Group, fit: Floats, children: Floats) -> Floats:
        """A parent's name must cover its children."""
        if not group.children:
            return fit
        covers = self._covers(children)
        shares = np.array([len(child.all_members()) for child in group.children]) ** 0.7
        shares /= shares.sum()
        cover = shares @ covers
        score = (
            (1 - COVER_WEIGHT) * fit + COVER_WEIGHT * cover - UNEVEN_COST * (shares @ np.abs(covers - cover))
        )
        score[self._broad] += BROAD_BONUS
        wanted, values = top(children, 2)  # leave a child the name that it needs
        np.subtract.at(score, wanted[:, 0], CHILD_CLAIM * shares * (values[:, 0] - values[:, 1]))
        return score

    def _covers(self, fits: Floats) -> Floats:
        """A broad topic covers what its narrow ones fit."""
        merits = self._candidates.merits
        narrow = np.maximum.reduceat(fits[:, self._narrow], self._narrow_starts, axis=1)
        narrow += merits[self._broad] - merits[self._narrow].max() - BROADER_COST
        covers = fits.copy()
        covers[:, self._broad] = np.maximum(fits[:, self._broad], narrow)
        return covers


def _same_word(key: str, other: str) -> bool:
    """Also `photo` and `photography`, or `web site` and `website`."""
    if key[:3] != other[:3]:
        return False
    if " " in key or " " in other:
        return key.replace(" ", "") == other.replace(" ", "")
    short, long = sorted((key, other), key=len)
    return short == long or (len(short) > 4 and long.startswith(short[:-1]) and len(long) <= len(short) + 4)
