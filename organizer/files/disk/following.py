"""Keep a collection's paths right after its files were moved, or moved back."""

import functools
import os
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from organizer.collection import edits, project_file
from organizer.collection.model import Folder, Item, Part
from organizer.collection.urls import path_of
from organizer.files.disk.journal import Journal, Outcome
from organizer.files.disk.model import Action, Problem
from organizer.support.errors import OrganizerError
from organizer.support.progress import QUIET, Progress
from organizer.support.storage import atomic


def follow(root: Folder, run_id: int) -> Folder:
    """The tree with each file where this run has left it, however far it got. `root` itself if none moved."""
    journal = Journal(run_id)
    return _followed(root, _router(journal)) if journal.run.action is Action.MOVE else root


def follow_in_project(journal: Journal, progress: Progress) -> list[Problem]:
    """Do the same in the saved project that the run was made from, if any. Nothing else in it changes."""
    if not journal.project:
        return []
    new_path = _router(journal)
    path = new_path(Path(journal.project).as_uri()) or Path(journal.project)  # it may have moved along
    if not os.path.lexists(path):
        progress.note(f"The project {path} is no longer there, so its paths were not updated.")
        return []
    try:
        collection = project_file.read(path, QUIET)  # not to be cancelled: the files have moved already
        if (root := _followed(collection.root, new_path)) is not collection.root:
            with atomic(path) as temporary, temporary.open("wb") as file:
                project_file.write(replace(collection, root=root), file, QUIET)
            progress.note(f"Updated the files’ paths in {path}.")
    except (OrganizerError, OSError) as error:
        reason = f"{error.strerror or error}." if isinstance(error, OSError) else error
        return [Problem(str(path), f"The paths in this project were not updated. {reason}")]
    return []


def _router(journal: Journal) -> Callable[[str], Path | None]:
    """From a URL to where its file is now, or None if it has not moved."""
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

    return new_path


def _followed(root: Folder, new_path: Callable[[str], Path | None]) -> Folder:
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
