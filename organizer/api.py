"""Load, organize, save: what the window, the command line and Python programs all call.

The engine is imported on first use, because numpy would double the time that the window takes to show.
"""

import dataclasses
import os
from collections.abc import Sequence, Set
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from organizer import formats
from organizer.browsers import backups, guard, profiles
from organizer.collection import decisions, duplicates, edits, ledger, project_file, wording
from organizer.collection.model import Collection, Constraints, Folder, Item, Ledger, Scan
from organizer.engine.options import DEFAULTS, Options
from organizer.files.report import Report
from organizer.support.errors import OrganizerError
from organizer.support.progress import QUIET, Progress

if TYPE_CHECKING:
    from organizer.engine.concepts.meanings import Meaning
    from organizer.engine.proposal import Proposal
    from organizer.files.disk import Action, Plan
    from organizer.files.disk import Report as Outcome


def load(
    *paths: Path | str,
    progress: Progress = QUIET,
    report: Report | None = None,
    backup: bool = True,
    exclude: Sequence[str] = (),
    open_up: Sequence[Path | str] = (),
    keep_whole: Sequence[Path | str] = (),
) -> Collection:
    """Read bookmark files, browser profiles, folders of files and at most one project, changing none.

    `report` is filled with the unreadable and identical files, which `progress.note` only sums up.
    A profile, given as its folder, is backed up unless `backup` is off. Files that match a pattern
    in `exclude` are left alone. `open_up` and `keep_whole` say which subfolders are one item.
    """
    inputs = [Path(path) for path in paths]
    projects = [path for path in inputs if project_file.is_project(path)]
    if len(projects) > 1:
        raise OrganizerError("Two projects cannot be merged. Export one of them, and add that to the other.")
    choices = _Choices(tuple(exclude), open_up, keep_whole)
    if not projects:
        return _read(inputs, choices, progress, report or Report(), backup)
    inputs.remove(projects[0])
    share = 1 / (len(inputs) + 1)
    opened = project_file.read(projects[0], progress.part(0, share, f"Reading {projects[0].name}"))
    if any(choices) and opened.root.scans:
        patterns = [*excluded(opened), *exclude]
        opened = rescan(opened, progress.silent(), exclude=patterns, open_up=open_up, keep_whole=keep_whole)
    if not inputs:
        return opened
    more = _read(inputs, choices, progress.part(share, 1), report or Report(), backup)
    joined = add(opened, more, only_new=True)
    added = len(joined.root.items()) - len(opened.root.items())
    progress.note(f"Added {added:,} of them to {projects[0].name}.")
    return joined


class _Choices(NamedTuple):
    exclude: tuple[str, ...]
    open_up: Sequence[Path | str]
    keep_whole: Sequence[Path | str]


def _read(
    inputs: list[Path], choices: _Choices, progress: Progress, report: Report, backup: bool
) -> Collection:
    directories = [path for path in inputs if os.path.isdir(path)]  # noqa: PTH112 (Path.is_dir can raise)
    found = {path: profile for path in directories if (profile := guard.as_profile(path))}
    folders = [path for path in directories if path not in found]
    bookmarks = [path for path in inputs if path not in folders]
    step = 1 / max(len(inputs), 1)
    read = []
    for index, path in enumerate(bookmarks):
        part = progress.part(index * step, (index + 1) * step, f"Reading {path.name}")
        read.append(_read_profile(found[path], part, backup) if path in found else formats.read(path, part))
    scanned = []
    if folders or any(choices):
        from organizer.files import rescanning, scan

        plain = [Scan(path.resolve().as_uri(), choices.exclude) for path in (*folders, *bookmarks)]
        scans = rescanning.with_choices(plain, choices.open_up, choices.keep_whole)
        for index, asked in enumerate(scans[len(folders) :]):
            listed = rescanning.without_excluded(read[index], asked.exclude, bookmarks[index].resolve())
            read[index] = replace(listed, scans=(asked,))
        if folders:
            scanned = scan.scan(scans[: len(folders)], progress.part(len(bookmarks) * step, 1), report)
    roots = [(scanned if path in folders else read).pop(0) for path in inputs]
    for path, root in zip(inputs, roots, strict=True):
        name = f"{found[path].browser} ({found[path].name})" if path in found else path.name or path
        progress.note(f"Read {wording.count_items(root.items())} from {name}.")
    return Collection(edits.merge(roots), ledger=Ledger(read=sum(len(root.items()) for root in roots)))


def excluded(collection: Collection) -> list[str]:
    """The patterns that its folders were read with."""
    return list(dict.fromkeys(pattern for scan in collection.root.scans for pattern in scan.exclude))


def rescan(
    collection: Collection,
    progress: Progress = QUIET,
    *,
    exclude: Sequence[str] | None = None,
    open_up: Sequence[Path | str] = (),
    keep_whole: Sequence[Path | str] = (),
) -> Collection:
    """Read a collection's folders again with other choices. `exclude` replaces the earlier patterns."""
    from organizer.files import rescanning

    scans = rescanning.with_choices(collection.root.scans, open_up, keep_whole)
    if exclude is not None:
        scans = tuple(replace(scan, exclude=tuple(dict.fromkeys(exclude))) for scan in scans)
    return rescanning.rescan(collection, scans, progress)


def _read_profile(profile: profiles.Profile, progress: Progress, backup: bool) -> Folder:
    root = profiles.read_profile(profile, progress)
    if backup:
        progress.note(f"Kept a backup of these bookmarks in {backups.back_up(profile, root)}.")
    return root


def add(collection: Collection, more: Collection, *, only_new: bool = False) -> Collection:
    """Add a new import to a collection, which keeps its decisions.

    With `only_new`, or once organized, it takes just the items that it lacks, loose, for Keep my folders.
    It lacks neither a near-duplicate of a link that it has, nor what the user deleted or merged.
    """
    root, ours, theirs, passed_over = more.root, ledger.of(collection), ledger.of(more), set()
    if only_new or collection.placements:
        known = ours.gone.union(ledger.mark(item.url) for item in collection.root.items())
        passed_over = {item.id for item in root.items() if ledger.mark(item.url) in known}
        root = Folder(children=tuple(item for item in root.items() if item.id not in passed_over))
    scans = {scan.url: scan for scan in (*collection.root.scans, *more.root.scans)}
    children = edits.merge([collection.root, root]).children
    merged = replace(collection.root, children=children, scans=tuple(scans.values()))
    account = Ledger(
        read=ours.read + theirs.read - len(passed_over),
        merged=ours.merged + theirs.merged,
        deleted=ours.deleted + theirs.deleted,
        gone=ours.gone | theirs.gone,
    )
    return replace(collection, root=merged, ledger=account)


def find_duplicates(collection: Collection) -> list[list[Item]]:
    """Each set of two or more links to one page."""
    return duplicates.find(collection.root)


def merge_duplicates(collection: Collection) -> Collection:
    """One link to each page stays, with the oldest date and the tags and notes of all."""
    return duplicates.merge(collection)


def propose(collection: Collection, options: Options = DEFAULTS, progress: Progress = QUIET) -> "Proposal":
    """Cluster the items once. The result can be cut into a tree as often as needed."""
    from organizer.engine.proposal import Proposal

    return Proposal(collection, options, progress)


def organize(collection: Collection, options: Options = DEFAULTS, progress: Progress = QUIET) -> Collection:
    """The same items in a new, named folder tree."""
    return propose(collection, options, progress).cut()


def provisional(
    collection: Collection, options: Options = DEFAULTS, progress: Progress = QUIET
) -> Collection:
    """A rough tree in a second or two, to show while `propose` runs. It ignores the user's decisions."""
    from organizer.engine.preview import provisional

    return provisional(collection, options, progress)


def organize_part(
    collection: Collection,
    ids: Set[int],
    folder_id: int,
    options: Options = DEFAULTS,
    progress: Progress = QUIET,
) -> Collection:
    """Sort just these items into new subfolders of a folder."""
    items = tuple(item for item in collection.root.items() if item.id in ids)
    senses = Constraints(senses=collection.constraints.senses, item_senses=collection.constraints.item_senses)
    options = dataclasses.replace(options, keep_folders=False)
    part = organize(Collection(Folder(children=items), constraints=senses), options, progress)
    return decisions.adopt(collection, part, folder_id)


def meanings(collection: Collection, item: Item, options: Options = DEFAULTS) -> "list[Meaning]":
    """The sense taken for each of an item's tags, and the others that it could have."""
    from organizer.engine.concepts.annotation import open_ontology
    from organizer.engine.concepts.meanings import meanings

    return meanings(item, collection, open_ontology(options.ontology, QUIET))


def plan_folders(
    root: Folder, destination: Path | str, action: "Action | str" = "copy", progress: Progress = QUIET
) -> "Plan":
    """The steps that would write the tree as folders. Nothing is written yet."""
    from organizer.files import disk

    guard.refuse_profile(Path(destination))
    plan = disk.plan(root, destination, action, progress)
    # A new folder may be named like a profile that is there.
    for folder in {Path(step.target).parent for step in plan.steps}:
        guard.refuse_profile(folder)
    return plan


def write_folders(plan: "Plan", progress: Progress = QUIET) -> "Outcome":
    """Carry a plan out, under a journal. Files that could not be written are in the result's `problems`."""
    from organizer.files import disk

    return disk.apply(plan, progress)


def undo_folders(run: int | None = None, progress: Progress = QUIET) -> "Outcome":
    """Take back a run of `write_folders`, by default the latest."""
    from organizer.files import disk

    return disk.undo(run, progress)


def save(
    collection: Collection, path: Path | str, *, overwrite: bool = False, progress: Progress = QUIET
) -> None:
    """Write the collection in the format that the file's ending names."""
    path = Path(path)
    guard.refuse_profile(path)
    if path.suffix.lower() != project_file.ENDING:
        return formats.write(collection.root, path, overwrite=overwrite, progress=progress)
    with formats.output(path, overwrite=overwrite, private=True) as file:
        project_file.write(collection, file, progress.part(0, 1, f"Saving {path.name}"))
