"""Load, organize, save: what the window, the command line and Python programs all call.

The engine is imported on first use, because numpy would double the time that the window takes to show.
"""

import dataclasses
import os
from collections.abc import Set
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from organizer import formats
from organizer.collection import decisions, edits, ledger, project
from organizer.collection.errors import OrganizerError
from organizer.collection.model import Collection, Constraints, Folder, Item, Ledger
from organizer.collection.progress import QUIET, Progress
from organizer.engine.options import DEFAULTS, Options
from organizer.files.report import Report

if TYPE_CHECKING:
    from organizer.engine.concepts.meanings import Meaning
    from organizer.engine.proposal import Proposal


def load(*paths: Path | str, progress: Progress = QUIET, report: Report | None = None) -> Collection:
    """Read bookmark files, folders of files and at most one project into one collection, changing none.

    `report` is filled with the unreadable and identical files, which `progress.note` only sums up.
    """
    inputs = [Path(path) for path in paths]
    if projects := [path for path in inputs if project.is_project(path)]:
        if len(projects) > 1:
            raise OrganizerError(
                "Two projects cannot be merged. Export one of them, and add that to the other."
            )
        inputs.remove(projects[0])
        share = 1 / (len(inputs) + 1)
        opened = project.read(projects[0], progress.part(0, share, f"Reading {projects[0].name}"))
        return (
            add(opened, load(*inputs, progress=progress.part(share, 1), report=report)) if inputs else opened
        )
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
    roots = [(scanned if path in folders else read).pop(0) for path in inputs]
    return Collection(edits.merge(roots), ledger=Ledger(read=sum(len(root.items()) for root in roots)))


def add(collection: Collection, more: Collection) -> Collection:
    """Add a new import to a collection, which keeps its decisions.

    An organized collection takes only the items that it lacks, loose, so that Keep my folders files them.
    It lacks neither a near-duplicate of a link that it has, nor what the user deleted or merged.
    """
    root, ours, theirs, passed_over = more.root, ledger.of(collection), ledger.of(more), set()
    if collection.placements:
        known = ours.gone.union(ledger.mark(item.url) for item in collection.root.items())
        passed_over = {item.id for item in root.items() if ledger.mark(item.url) in known}
        root = Folder(children=tuple(item for item in root.items() if item.id not in passed_over))
    merged = replace(collection.root, children=edits.merge([collection.root, root]).children)
    account = Ledger(
        read=ours.read + theirs.read - len(passed_over),
        merged=ours.merged + theirs.merged,
        deleted=ours.deleted + theirs.deleted,
        gone=ours.gone | theirs.gone,
    )
    return replace(collection, root=merged, ledger=account)


def propose(collection: Collection, options: Options = DEFAULTS, progress: Progress = QUIET) -> "Proposal":
    """Cluster the items once. The result can be cut into a tree as often as needed."""
    from organizer.engine.proposal import Proposal

    return Proposal(collection, options, progress)


def organize(collection: Collection, options: Options = DEFAULTS, progress: Progress = QUIET) -> Collection:
    """The same items in a new, named folder tree."""
    return propose(collection, options, progress).cut()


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


def save(
    collection: Collection, path: Path | str, *, overwrite: bool = False, progress: Progress = QUIET
) -> None:
    """Write the collection in the format that the file's ending names."""
    path = Path(path)
    if path.suffix.lower() != project.ENDING:
        return formats.write(collection.root, path, overwrite=overwrite, progress=progress)
    with formats.output(path, overwrite=overwrite) as file:
        project.write(collection, file, progress.part(0, 1, f"Saving {path.name}"))
