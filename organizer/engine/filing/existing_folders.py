"""File loose items into the folders that the user already has."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from organizer.collection.model import Folder, FolderPath, Role
from organizer.engine.evidence.blend import Evidence
from organizer.engine.filing.odds import Odds, Topical, folder_odds
from organizer.support.progress import Progress

SURE_ENOUGH = 0.23
SURE_OF_PARENT = 0.5
SUGGESTIONS = 3
NO_FIT = "It fits none of your folders"


class Target(NamedTuple):
    path: FolderPath
    lineage: tuple[int, ...]  # the ids of the folders on that path
    folder: Folder


class Choice(NamedTuple):
    folder: int | None  # its place among the targets
    confidence: float
    reason: str
    others: tuple[int, ...] = ()  # ids of the next best folders


def targets(folder: Folder, path: FolderPath = (), lineage: tuple[int, ...] = ()) -> Iterator[Target]:
    """The user's own folders, without the browser's."""
    for child in folder.subfolders():
        if child.role is None:
            target = Target((*path, child.name), (*lineage, child.id), child)
            yield target
            yield from targets(child, target.path, target.lineage)
        elif child.role is not Role.READING_LIST:
            yield from targets(child, path, lineage)


def choose_folders(
    folders: Sequence[Target], evidence: Evidence, topical: Topical, progress: Progress
) -> tuple[dict[int, Choice], Odds]:
    """For the loose items, by row. The evidence also covers items of `folders`."""
    home_of = {item.id: number for number, target in enumerate(folders) for item in target.folder.own_items()}
    homes = np.array([home_of.get(item.id, -1) for item in evidence.items])
    odds = folder_odds(evidence, homes, [target.path for target in folders], progress, topical)
    numbers = {target.folder.id: number for number, target in enumerate(folders)}
    choices = {}
    for row in np.flatnonzero(homes < 0).tolist():
        likely = [folders[number] for number in odds.folders[row]]
        folder_id, confidence, reason = _choose(likely, odds.chances[row].tolist())
        number = None if folder_id is None else numbers.get(folder_id)
        others = tuple(target.folder.id for target in likely if target.folder.id != folder_id)
        choices[row] = Choice(number, round(confidence, 2), reason, others[:SUGGESTIONS])
    return choices, odds


def _choose(likely: Sequence[Target], chances: Sequence[float]) -> tuple[int | None, float, str]:
    """A doubtful item goes to a parent of its likeliest folder, or nowhere."""
    best = likely[0]
    if chances[0] >= max(SURE_ENOUGH, 1 - sum(chances)):
        reason = "It is like what you keep in" if best.folder.own_items() else "It fits the name"
        return best.folder.id, chances[0], f"{reason} “{best.folder.name}”"
    for depth in reversed(range(len(best.path) - 1)):
        parent = best.lineage[depth]
        chance = sum(
            chance for target, chance in zip(likely, chances, strict=True) if parent in target.lineage
        )
        if chance >= SURE_OF_PARENT:
            return parent, chance / 2, f"It fits “{best.path[depth]}”, but none of its subfolders clearly"
    return None, 0.0, NO_FIT
