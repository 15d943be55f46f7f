"""File loose items into the folders that the user already has."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from organizer.collection import edits
from organizer.collection.model import Folder, FolderPath, Item, Placement, Role
from organizer.engine.evidence.blend import Evidence
from organizer.engine.filing.odds import folder_odds
from organizer.support.progress import Progress

SURE_ENOUGH = 0.19
SURE_OF_PARENT = 0.5
SUGGESTIONS = 3


class Target(NamedTuple):
    path: FolderPath
    lineage: tuple[int, ...]  # the ids of the folders on that path
    folder: Folder


class Filed(NamedTuple):
    root: Folder
    placements: dict[int, Placement]  # also for the items left over, for their suggestions
    leftovers: list[int]  # rows of the evidence


def targets(folder: Folder, path: FolderPath = (), lineage: tuple[int, ...] = ()) -> Iterator[Target]:
    """The user's own folders, without the browser's."""
    for child in folder.subfolders():
        if child.role is None:
            target = Target((*path, child.name), (*lineage, child.id), child)
            yield target
            yield from targets(child, target.path, target.lineage)
        elif child.role is not Role.READING_LIST:
            yield from targets(child, path, lineage)


def file_loose(root: Folder, folders: Sequence[Target], evidence: Evidence, progress: Progress) -> Filed:
    """The evidence covers the items of `folders` and the loose ones."""
    home_of = {item.id: number for number, target in enumerate(folders) for item in target.folder.own_items()}
    homes = np.array([home_of.get(item.id, -1) for item in evidence.items])
    odds = folder_odds(evidence, homes, [target.path for target in folders], progress)
    arrivals: dict[int, list[Item]] = defaultdict(list)
    placements, leftovers = {}, []
    for row in np.flatnonzero(homes < 0).tolist():
        item, likely = evidence.items[row], [folders[number] for number in odds.folders[row]]
        folder_id, confidence, reason = _choose(likely, odds.chances[row].tolist())
        others = tuple(target.folder.id for target in likely if target.folder.id != folder_id)
        placements[item.id] = Placement(round(confidence, 2), reason, others[:SUGGESTIONS])
        if folder_id is None:
            leftovers.append(row)
        else:
            arrivals[folder_id].append(item)

    def receive(folder: Folder) -> Folder:
        return (
            replace(folder, children=(*folder.children, *arrivals[folder.id]))
            if folder.id in arrivals
            else folder
        )

    return Filed(edits.rewrite(root, receive), placements, leftovers)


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
    return None, 0.0, "It fits none of your folders"
