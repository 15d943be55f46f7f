"""Keep a collection's paths right after its files were moved, or moved back."""

import functools
import os
from pathlib import Path

from msgspec.structs import replace

from organizer.collection import edits
from organizer.collection.model import Folder, Item, Part
from organizer.collection.paths import path_of
from organizer.files.disk.journal import Journal, Outcome
from organizer.files.disk.model import Action


def follow(root: Folder, run_id: int) -> Folder:
    """The tree with each file where this run has left it, however far it got. `root` itself if none moved."""
    journal = Journal(run_id)
    if journal.run.action is not Action.MOVE:
        return root
    routes: dict[Path, Path] = {}
    for index, group in enumerate(journal.groups):
        outcome = journal.outcomes.get(index)
        for source, target in ((Path(s.source), Path(s.target)) for s in group if not s.shortcut):
            if outcome is not Outcome.UNTOUCHED:
                routes[source] = target
            if outcome is not Outcome.DONE:
                routes[target] = source
    resolve = functools.cache(lambda folder: Path(os.path.realpath(folder)))

    def new_path(url: str) -> Path | None:
        if (path := path_of(url)) is None or os.path.lexists(path):
            return None
        path = resolve(path.parent) / path.name
        if (found := routes.get(path)) is None:  # it may have gone along inside a folder
            found = next((routes[up] / path.relative_to(up) for up in path.parents if up in routes), None)
        return found if found and os.path.lexists(found) else None

    def new_url(url: str) -> str:
        return path.as_uri() if (path := new_path(url)) else url

    def new_part(part: Part) -> Part:
        if (path := new_path(part.url)) is None:
            return part
        return Part(path.as_uri(), part.size, path.lstat().st_mtime_ns)  # another disk may round the time

    def new_item(item: Item) -> Item:
        if item.file is None:
            return item
        parts = tuple(map(new_part, item.file.parts))
        file = replace(item.file, parts=parts, cited_in=new_url(item.file.cited_in))
        return item if file == item.file else replace(item, url=new_url(item.url), file=file)

    def new_folder(folder: Folder) -> Folder:
        children = tuple(new_item(child) if isinstance(child, Item) else child for child in folder.children)
        return folder if children == folder.children else replace(folder, children=children)

    return edits.rewrite(root, new_folder)
