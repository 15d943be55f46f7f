"""Reading folders of files, with the user's choices of what is one item and what is left alone."""

from collections.abc import Sequence, Set
from pathlib import Path

from msgspec.structs import replace

from organizer.collection import edits
from organizer.collection.model import Collection, Folder, Scan
from organizer.files import rescanning, scan
from organizer.files.report import Report
from organizer.support.progress import QUIET, Progress

Choices = tuple[tuple[str, ...], Sequence[Path | str], Sequence[Path | str]]  # exclude, open up, keep whole


def scan_with_choices(
    folders: list[Path],
    lists: list[tuple[Path, Folder]],
    choices: Choices,
    progress: Progress,
    report: Report,
) -> tuple[list[Folder], list[Folder]]:
    """The trees of the folders, and those of the lists under the same choices."""
    exclude, open_up, keep_whole = choices
    plain = [Scan(path.resolve().as_uri(), exclude) for path in (*folders, *(path for path, _ in lists))]
    scans = rescanning.with_choices(plain, open_up, keep_whole)
    listed = [
        replace(rescanning.without_excluded(root, exclude, path.resolve()), scans=(asked,))
        for (path, root), asked in zip(lists, scans[len(folders) :], strict=True)
    ]
    return scan.scan(scans[: len(folders)], progress, report) if folders else [], listed


def excluded(collection: Collection) -> list[str]:
    """The patterns that its folders were read with."""
    return list(dict.fromkeys(pattern for asked in collection.root.scans for pattern in asked.exclude))


def rescan(
    collection: Collection,
    progress: Progress = QUIET,
    *,
    exclude: Sequence[str] | None = None,
    open_up: Sequence[Path | str] = (),
    keep_whole: Sequence[Path | str] = (),
) -> Collection:
    """Read a collection's folders again with other choices. `exclude` replaces the earlier patterns."""
    scans = rescanning.with_choices(collection.root.scans, open_up, keep_whole)
    if exclude is not None:
        scans = tuple(replace(asked, exclude=tuple(dict.fromkeys(exclude))) for asked in scans)
    return rescanning.rescan(collection, scans, progress)


def folder_on_disk(collection: Collection, ids: Set[int]) -> Path:
    """The one that holds these files, and the files in these folders."""
    return rescanning.common_folder(Folder(children=tuple(edits.find(collection.root, ids))).items())
