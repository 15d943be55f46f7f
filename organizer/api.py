"""Load, organize, save: what the window, the command line and Python programs all call.

The engine is imported on first use, because numpy would double the time that the window takes to show.
"""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from organizer import formats
from organizer.collection import edits
from organizer.collection.model import Collection
from organizer.collection.progress import QUIET, Progress
from organizer.engine.options import DEFAULTS, Options
from organizer.files.report import Report

if TYPE_CHECKING:
    from organizer.engine.proposal import Proposal


def load(*paths: Path | str, progress: Progress = QUIET, report: Report | None = None) -> Collection:
    """Read bookmark files and folders of files into one collection, changing none of them.

    `report` is filled with the unreadable and identical files, which `progress.note` only sums up.
    """
    inputs = [Path(path) for path in paths]
    folders = [path for path in inputs if os.path.isdir(path)]  # noqa: PTH112 (Path.is_dir can raise)
    bookmarks = [path for path in inputs if path not in folders]
    step = 1 / max(len(inputs), 1)
    read = [
        formats.read(path, progress.part(index * step, (index + 1) * step, f"Reading {path.name}"))
        for index, path in enumerate(bookmarks)
    ]
    scanned = []
    if folders:
        from organizer.files.scan import scan

        scanned = scan(folders, progress.part(len(bookmarks) * step, 1), report or Report())
    return Collection(edits.merge([(scanned if path in folders else read).pop(0) for path in inputs]))


def propose(collection: Collection, options: Options = DEFAULTS, progress: Progress = QUIET) -> "Proposal":
    """Cluster the items once. The result can be cut into a tree as often as needed."""
    from organizer.engine.proposal import Proposal

    return Proposal(collection, options, progress)


def organize(collection: Collection, options: Options = DEFAULTS, progress: Progress = QUIET) -> Collection:
    """The same items in a new, named folder tree."""
    return propose(collection, options, progress).cut()


def save(
    collection: Collection, path: Path | str, *, overwrite: bool = False, progress: Progress = QUIET
) -> None:
    """Write the collection in the format that the file's ending names."""
    formats.write(collection.root, Path(path), overwrite=overwrite, progress=progress)
