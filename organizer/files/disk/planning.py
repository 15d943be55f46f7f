"""Decide where everything goes. This only reads the disk."""

import functools
import itertools
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from organizer.collection.errors import OrganizerError
from organizer.collection.model import Folder, Item, Part
from organizer.collection.paths import path_of
from organizer.collection.progress import QUIET, Progress
from organizer.files import bundles
from organizer.files.disk import names, shortcuts, system
from organizer.files.disk.model import Action, Plan, Problem, Step
from organizer.files.disk.transfer import CHANGED, GONE, Refused


def plan(
    root: Folder, destination: Path | str, action: Action | str = Action.COPY, progress: Progress = QUIET
) -> Plan:
    if action not in list(Action):
        raise OrganizerError(f"There is no action {action}; choose from {', '.join(Action)}.")
    try:
        return _Planner(root, Path(os.path.realpath(destination)), Action(action)).plan(progress)
    except OSError as error:
        raise OrganizerError(f"Cannot use {error.filename or destination}: {error.strerror}.") from error


class _Layout:
    """The names under the destination: those on disk, and those given out."""

    def __init__(self, whole: set[Path]) -> None:
        self._whole = whole  # folders that are items, so nothing may be put into them
        self._taken: dict[Path, dict[str, str]] = {}
        self._folders: set[Path] = set()
        self._numbers: dict[tuple[Path, str], int] = {}

    def _names(self, folder: Path) -> dict[str, str]:
        if folder not in self._taken:
            found = sorted(folder.iterdir()) if system.exists(folder) else []
            self._taken[folder] = {names.key(path.name): path.name for path in found}
        return self._taken[folder]

    def _enter(self, parent: Path, name: str) -> Path | None:
        """The folder of this name, in the spelling that it already has. None if it is anything else.

        A library, repository or package is something else: new files would upset it.
        """
        known = self._names(parent).get(names.key(name))
        path = parent / (known or name)
        if known is None or path in self._folders:
            return path
        usable = path not in self._whole and system.exists(path) and system.is_folder(path.lstat())
        return path if usable and not bundles.whole(path) else None

    def _reserve(self, path: Path) -> None:
        self._names(path.parent)[names.key(path.name)] = path.name

    def folder(self, parent: Path, name: str) -> Path:
        path = next(filter(None, (self._enter(parent, n) for n in names.numbered(names.portable(name)))))
        self._reserve(path)
        self._folders.add(path)
        return path

    def _free(self, folder: Path, relative: Path) -> Path | None:
        for name in relative.parts[:-1]:
            if (inner := self._enter(folder, name)) is None:
                return None
            folder = inner
        return None if names.key(relative.name) in self._names(folder) else folder / relative.name

    def place(self, folder: Path, wanted: Sequence[Path]) -> tuple[list[Path], bool]:
        """Free paths for a group, and whether it had to be renamed."""
        if len({names.key(str(path)) for path in wanted}) < len(wanted):
            raise Refused("It has companions whose names differ only in case or Unicode form.")
        group = folder, names.key("\0".join(map(str, wanted)))
        for number in itertools.count(self._numbers.get(group, 1)):
            tried = wanted if number == 1 else names.with_number(wanted, number)
            if len({names.key(str(path)) for path in tried}) < len(tried):
                raise Refused("Its name is taken, and too long to be changed.")
            targets = [path for relative in tried if (path := self._free(folder, relative))]
            if len(targets) == len(wanted):
                break
        self._numbers[group] = number + 1
        for path in targets:
            self._reserve(path)
            while (path := path.parent) != folder:
                self._reserve(path)
                self._folders.add(path)
        return targets, number > 1


class _Planner:
    def __init__(self, root: Folder, destination: Path, action: Action) -> None:
        self._root, self._destination, self._action = root, destination, action
        self._resolve = functools.cache(lambda folder: Path(os.path.realpath(folder)))
        self._lineage = functools.cache(lambda folder: frozenset((folder, *folder.parents)))
        items = root.items()
        self._parts = {item.id: self._locate(item) for item in items}
        self._sources = {path for parts in self._parts.values() for path in parts}
        self._libraries: dict[Path, str] = {}  # managed files, and the folders that hold them
        self._citations: dict[Path, set[str]] = {}
        for item in items:
            for path in self._parts[item.id]:
                if item.file and item.file.library:
                    self._libraries |= dict.fromkeys((path, *path.parents), item.file.library)
                if item.file and item.file.cited_in:
                    self._citations.setdefault(path, set()).add(item.file.cited_in)
        self._layout = _Layout(self._sources)
        self._handled: set[tuple[Path, Path | None]] = set()
        self._vacated: set[Path] = set()
        self._broken: list[Problem] = []
        self._existing = next(p for p in (destination, *destination.parents) if system.exists(p))
        if not self._existing.is_dir():
            raise OrganizerError(f"{self._existing} is not a folder.")
        self._device = self._existing.stat().st_dev
        self._needed = 0

    def _locate(self, item: Item) -> dict[Path, Part]:
        paths = ((path_of(part.url), part) for part in (item.file.parts if item.file else ()))
        return {self._resolve(path.parent) / path.name: part for path, part in paths if path}

    def plan(self, progress: Progress) -> Plan:
        groups, skipped = [], []
        for item, folder in progress.track(self._homes(self._root, self._destination)):
            parts = self._parts[item.id]
            try:
                groups.append(self._file(item, parts, folder) if parts else self._bookmark(item, folder))
            except (Refused, OSError) as error:
                reason = f"{error.strerror}." if isinstance(error, OSError) else str(error)
                skipped.append(Problem(str(next(iter(parts), item.url)), reason))
        vacated = sorted(map(str, self._vacated - self._lineage(self._destination)))
        free = shutil.disk_usage(self._existing).free
        destination = str(self._destination)
        return Plan(self._action, destination, groups, skipped, self._broken, vacated, self._needed, free)

    def _homes(self, folder: Folder, path: Path) -> list[tuple[Item, Path]]:
        """Each item with its folder on disk. Folders are named first, so that they get their own names."""
        homes = [(item, path) for item in folder.own_items()]
        for child in folder.subfolders():
            homes += self._homes(child, self._layout.folder(path, child.name))
        return homes

    def _bookmark(self, item: Item, folder: Path) -> list[Step]:
        ending, text = shortcuts.for_bookmark(item.title, item.url)
        [target], renamed = self._layout.place(
            folder, [Path(names.portable(item.title or item.url) + ending)]
        )
        self._needed += len(text.encode())
        return [Step(item.url, str(target), shortcut=text, renamed=renamed)]

    def _file(self, item: Item, parts: dict[Path, Part], folder: Path) -> list[Step]:
        moving = self._action is Action.MOVE
        main = next(iter(parts))
        scope = None if moving else folder  # a file can be copied to many folders, but moved to one
        if (main, scope) in self._handled:
            raise Refused("It is listed twice, and goes to one place only.")
        parts = {path: part for path, part in parts.items() if (path, scope) not in self._handled}
        for path, part in parts.items():
            self._check(path, part, folder)
        self._handled.update((path, scope) for path in parts)
        if main.parent == folder:
            raise Refused("It is already in its folder.")
        wanted = [
            Path(path.name)
            if path.parent == main.parent or not path.is_relative_to(main.parent)
            else path.relative_to(main.parent)
            for path in parts
        ]
        targets, renamed = self._layout.place(folder, wanted)
        for path, part in parts.items():
            if self._action is Action.COPY or (moving and path.lstat().st_dev != self._device):
                self._needed += part.size
        if moving:
            self._note_move(item, list(parts))
        return [
            Step(str(path), str(target), part.size, part.modified_ns, renamed=renamed)
            for (path, part), target in zip(parts.items(), targets, strict=True)
        ]

    def _check(self, path: Path, part: Part, folder: Path) -> None:
        if self._action is Action.MOVE:
            if path in self._libraries:
                raise Refused(f"It belongs to {self._libraries[path]}, which a move would upset.")
            if not self._sources.isdisjoint(self._lineage(path.parent)):
                raise Refused("It stays inside a folder that is kept whole.")
        if path in self._lineage(folder):
            raise Refused("The destination is inside it.")
        if not system.exists(path):
            raise Refused(GONE)
        if system.measure(path) != (part.size, part.modified_ns):
            raise Refused(CHANGED)

    def _note_move(self, item: Item, paths: list[Path]) -> None:
        folder = paths[0].parent
        for path in paths:
            for url in sorted(self._citations.get(path, ())):
                self._broken.append(Problem(str(path), f"{path_of(url) or url} refers to it by this path."))
            if path.parent != folder and path.is_relative_to(folder):
                self._vacated |= self._lineage(path.parent) - self._lineage(folder)
        for name in reversed(item.former_folder):  # these end below the folder that was scanned
            if name != folder.name:
                break
            self._vacated.add(folder)
            folder = folder.parent
