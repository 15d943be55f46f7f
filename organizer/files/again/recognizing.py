"""Knowing files again after the user has moved or renamed them."""

import contextlib
import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Set
from pathlib import Path
from typing import NamedTuple

from organizer.files.disk.model import Mark
from organizer.files.survey import made
from organizer.files.survey.entries import Entry, list_folder, total_size
from organizer.support.progress import Progress

# The surest sign first, so that of several files of one size and time, each is taken for itself.
_SIGNS: tuple[Callable[[Mark], Hashable], ...] = (
    lambda mark: (os.path.basename(mark.path), mark.size, mark.modified_ns),  # noqa: PTH119
    lambda mark: (os.path.dirname(mark.path), mark.size, mark.modified_ns),  # noqa: PTH120
    lambda mark: (mark.size, mark.modified_ns),
)


def mark_of_entry(entry: Entry) -> Mark:
    return Mark(str(entry.path), entry.size, entry.modified_ns)


def recognize(present: Iterable[Mark], former: Set[Mark]) -> dict[Mark, Mark]:
    """What each present file was. A former one answers for a single file, and the first have the choice."""
    present = list(present)
    found = {mark: mark for mark in present if mark in former}
    missing = set(former - found.keys())
    for sign in _SIGNS:
        waiting = defaultdict(list)
        for mark in sorted(missing):
            waiting[sign(mark)].append(mark)
        for mark in present if missing else ():
            if mark not in found and (twins := waiting.get(sign(mark))):
                found[mark] = twins.pop()
                missing.remove(found[mark])
    return found


class Verdict(NamedTuple):
    holds_known: bool
    drawers: list[Path]  # the folder and those in it, if it is one


class Hiding:
    """The known files that a scan did not find. They may lie in a folder that it took for one item."""

    def __init__(self, missing: Iterable[Mark], progress: Progress) -> None:
        self._progress = progress
        self._sizes: dict[int, set[int]] = defaultdict(set)
        for mark in missing:
            self._sizes[mark.modified_ns].add(mark.size)

    def judge(self, folder: Path) -> Verdict:
        """A drawer is half full of known things. A program that was given one such file stays whole."""
        entries: list[Entry] = []
        with contextlib.suppress(OSError):
            entries = list_folder(folder, self._progress).entries if self._sizes else []
        others = [entry for entry in entries if not self._is_known(entry)]
        inner = [self.judge(entry.path) for entry in others if entry.is_folder]
        n_known = len(entries) - len(others) + sum(bool(verdict.drawers) for verdict in inner)
        if n_known and (2 * n_known >= len(entries) or made.may_be_renamed(folder)):
            return Verdict(True, [folder, *(drawer for verdict in inner for drawer in verdict.drawers)])
        return Verdict(bool(n_known) or any(verdict.holds_known for verdict in inner), [])

    def _is_known(self, entry: Entry) -> bool:
        sizes = self._sizes.get(entry.modified_ns)
        return bool(
            sizes and (total_size(entry.path, self._progress) if entry.is_folder else entry.size) in sizes
        )
