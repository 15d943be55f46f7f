"""The items of a collection whose files have the same bytes, and which of them is the one to keep."""

import contextlib
import os
import re
import stat
from pathlib import Path

from organizer.collection import decisions, file_names
from organizer.collection.index import FolderIndex
from organizer.collection.model import DUPLICATES, Collection, Folder, Item
from organizer.collection.urls import path_of
from organizer.files.identical import find_identical
from organizer.files.survey.entries import Entry, entry_of
from organizer.support.progress import Progress

# What browsers and file managers add to the name of a second copy.
_COPY_MARK = re.compile(
    r"\(\d{1,3}\)|(?<![^\W_])(?:copy|copie|copia|cópia|kopie|копия)(?![^\W_])|コピー|副本"
)


def duplicates_folder(root: Folder) -> Folder | None:
    return next((f for f in root.subfolders() if f.name.casefold() == DUPLICATES.casefold()), None)


def find_copies(collection: Collection, progress: Progress) -> list[list[Item]]:
    """Each set has the item to keep, then those that can be set aside, as the disk is now."""
    aside = duplicates_folder(collection.root)
    gone = {item.id for item in aside.items()} if aside else set()
    items = [item for item in collection.root.items() if item.file and item.id not in gone]
    paths = {item.id: _paths(item) for item in progress.part(0, 0.05).track(items)}
    files = _regular({path for own in paths.values() for path in own}, progress.part(0.05, 0.1))
    sets = find_identical(files, progress.part(0.1, 1, "Comparing files"), afresh=True)
    contents = {path: number for number, same in enumerate(sets) for path in same}

    alike: dict[int, list[Item]] = {}
    for item in items:
        if paths[item.id] and paths[item.id][0] in contents:
            alike.setdefault(contents[paths[item.id][0]], []).append(item)

    index, locked = FolderIndex(collection.root), decisions.locked_in(collection)

    def is_fixed(item: Item) -> bool:
        return item.id in locked or bool(item.file and item.file.library)

    def is_spare(copy: Item, best: Item) -> bool:
        """Whoever empties Duplicates must lose nothing: no sidecar, and not a file that is listed twice."""
        kept = {contents[path] for path in paths[best.id] if path in contents}
        own = paths[copy.id]
        return set(own).isdisjoint(paths[best.id]) and all(contents.get(path) in kept for path in own)

    def rank(item: Item) -> tuple[object, ...]:
        home, stem = index.homes[item.id], file_names.split_name(item)[0].casefold()
        return (
            item.former_folder[:1] == (DUPLICATES,),
            -len(paths[item.id]),
            item.id not in locked and item.id not in collection.constraints.pinned,
            not item.former_folder,
            home is index.root or home.unsorted,
            not file_names.wanted_stem(item),
            len(_COPY_MARK.findall(stem)),
            item.file.parts[0].modified_ns if item.file else 0,
            len(stem),
            item.url,
        )

    found = []
    for best, *others in (sorted(same, key=rank) for same in alike.values()):
        if spare := [copy for copy in others if not is_fixed(copy) and is_spare(copy, best)]:
            found.append([best, *spare])
    return found


def _paths(item: Item) -> list[Path]:
    """Resolved, since two routes to one file are not two copies."""
    parts = item.file.parts if item.file else ()
    return [Path(os.path.realpath(path)) for part in parts if (path := path_of(part.url))]


def _regular(paths: set[Path], progress: Progress) -> list[Entry]:
    files = []
    for path in progress.track(sorted(paths)):
        with contextlib.suppress(OSError):
            if stat.S_ISREG((status := path.lstat()).st_mode):
                files.append(entry_of(path, status))
    return files
