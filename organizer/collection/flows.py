"""Count how many items went from each former folder to each present one."""

from collections import Counter
from typing import NamedTuple

from organizer.collection.model import Folder, Item

BEFORE, AFTER = 0, 1
Path = tuple[str | int, ...]  # a former folder by its names, a present one by its ids
Journeys = Counter[tuple[Path, Path]]


class Scope(NamedTuple):
    """Some of the folders on one side."""

    path: Path = ()
    without: frozenset[Path] = frozenset()  # parts of it that are left out
    loose: bool = False  # only what is directly in it


class Flows(NamedTuple):
    sides: tuple[list[tuple[Scope, int]], ...]  # for each side its parts and their counts, largest first
    bands: Counter[tuple[Scope, Scope]]


def journeys(root: Folder) -> Journeys:
    """Browser roots are no step of a path, as they are none of a former folder's."""
    found: Journeys = Counter()

    def visit(folder: Folder, path: Path) -> None:
        origins = Counter([child.former_folder for child in folder.children if isinstance(child, Item)])
        for origin, count in origins.items():
            found[origin, path] += count
        for child in folder.subfolders():
            visit(child, path if child.role else (*path, child.id))

    visit(root, ())
    return found


def flows(counted: Journeys, scopes: tuple[Scope, Scope], most: int) -> Flows:
    """The items within both scopes, in at most `most` parts a side."""
    source, target = scopes
    pairs: Journeys = Counter()
    for (before, after), count in counted.items():
        if (start := _part(source, before)) is not None and (end := _part(target, after)) is not None:
            pairs[start, end] += count

    sides, shown_as = [], []
    for side, scope in enumerate(scopes):
        totals: Counter[Path] = Counter()
        for pair, count in pairs.items():
            totals[pair[side]] += count
        largest = totals.most_common(most if len(totals) <= most else most - 1)
        own = {path: Scope(path, loose=path == scope.path) for path, _ in largest}
        rest = Scope(scope.path, scope.without.union(own))
        parts = [(own[path], count) for path, count in largest]
        if others := totals.total() - sum(count for _, count in largest):
            parts.append((rest, others))
        sides.append(parts)
        shown_as.append({path: own.get(path, rest) for path in totals})

    bands: Counter[tuple[Scope, Scope]] = Counter()
    for (start, end), count in pairs.items():
        bands[shown_as[BEFORE][start], shown_as[AFTER][end]] += count
    return Flows(tuple(sides), bands)


def _part(scope: Scope, path: Path) -> Path | None:
    """The subfolder of the scope that a path leads through, or the scope's own path where it ends there."""
    depth = len(scope.path)
    if path[:depth] != scope.path or (scope.loose and len(path) > depth):
        return None
    part = path[: depth + 1]
    return None if part in scope.without else part
