"""The project file: a whole collection with the user's decisions, as lines of JSON.

The first line names the format and its version, and the last closes the file, so a cut file is noticed.
Each line between holds a few thousand entries: decoding one never holds up the window.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, TypeVar

import msgspec
from msgspec.structs import replace

from organizer.collection import edits, own_tree, traces
from organizer.collection.model import (
    MAX_DEPTH,
    UNSORTED,
    Collection,
    Folder,
    Node,
    OwnFolder,
    Placement,
    Reading,
)
from organizer.support.errors import OrganizerError
from organizer.support.progress import Progress

ENDING = ".organizer"
FORMAT = "organizer-project"
VERSION = 2
ENTRIES_PER_LINE = 2000
MAX_BYTES = 2_000_000_000

T = TypeVar("T")


class _Header(msgspec.Struct):
    format: str
    version: int


class _Line(msgspec.Struct, omit_defaults=True):
    nodes: list[tuple[int, Node]] = []  # each after its parent, whose id comes first; folders come empty
    placements: list[tuple[int, Placement]] = []
    readings: list[tuple[int, Reading]] = []
    end: Collection | None = None  # everything else, around an empty root


def is_project(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return path.suffix.lower() == ENDING or f'"format":"{FORMAT}"'.encode() in file.read(100)
    except OSError:
        return False  # whatever reads it next will say why it cannot


def write(collection: Collection, file: BinaryIO, progress: Progress) -> None:
    collection = traces.without_traces(collection)  # a program may have changed the tree by itself
    nodes = [
        (folder.id, replace(child, children=()) if isinstance(child, Folder) else child)
        for _, folder in collection.root.walk()
        for child in folder.children
    ]
    lines = [
        _Header(FORMAT, VERSION),
        *(_Line(nodes=part) for part in _parts(nodes)),
        *(_Line(placements=part) for part in _parts(list(collection.placements.items()))),
        *(_Line(readings=part) for part in _parts(list(collection.readings.items()))),
        _Line(
            end=replace(collection, root=replace(collection.root, children=()), placements={}, readings={})
        ),
    ]
    for line in progress.track(lines):
        file.write(msgspec.json.encode(line) + b"\n")


def read(path: Path, progress: Progress) -> Collection:
    try:
        size = path.stat().st_size
        if size > MAX_BYTES:
            raise OrganizerError(f"{path.name} is past the limit of {MAX_BYTES // 10**9} GB.")
        with path.open("rb") as file:
            header = msgspec.json.decode(file.readline(1000), type=_Header)
            if header.format == FORMAT and header.version > VERSION:
                raise OrganizerError(
                    f"{path.name} was saved by a newer version of Organizer. Update to open it."
                )
            if header.format != FORMAT or header.version < 1:
                raise ValueError("another format")
            decoder, lines = msgspec.json.Decoder(_Line), []
            for line in filter(bytes.strip, file):
                progress.report(min(file.tell() / size, 1))
                lines.append(decoder.decode(line))
        collection = _assemble(lines)
        return _from_version_1(collection) if header.version == 1 else collection
    except OSError as error:
        raise OrganizerError(f"Cannot read {path}: {error.strerror or error}.") from error
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise OrganizerError(f"{path.name} is damaged, or is not an Organizer project.") from error


def _from_version_1(collection: Collection) -> Collection:
    """It knew Unsorted by its name, quoted items without saying which, and forgot the user's tree."""
    root = collection.root
    for folder in root.subfolders():
        if folder.name == UNSORTED and any(item.id in collection.placements for item in folder.own_items()):
            root = edits.update(root, replace(folder, unsorted=True))
    collection = traces.without_traces(traces.with_quoted_ids(replace(collection, root=root)))
    return own_tree.with_guessed_history(collection)


def _assemble(lines: Sequence[_Line]) -> Collection:
    if not lines or (collection := lines[-1].end) is None:
        raise ValueError("no end")
    if collection.own:
        _check_own(collection.own, set(), 0)
    children: dict[int, list[Node]] = defaultdict(list)
    depths, seen = {collection.root.id: 0}, {collection.root.id}
    for parent, node in (entry for line in lines for entry in line.nodes):
        if node.id in seen or depths.get(parent, 2 * MAX_DEPTH) >= 2 * MAX_DEPTH:  # edits can nest imports
            raise ValueError("not a tree")
        seen.add(node.id)
        children[parent].append(node)
        if isinstance(node, Folder):
            depths[node.id] = depths[parent] + 1

    def filled(folder: Folder) -> Folder:
        return replace(
            folder, children=tuple(filled(c) if isinstance(c, Folder) else c for c in children[folder.id])
        )

    return replace(
        collection,
        root=filled(collection.root),
        placements=dict(entry for line in lines for entry in line.placements),
        readings=dict(entry for line in lines for entry in line.readings),
    )


def _check_own(own: OwnFolder, seen: set[int], depth: int) -> None:
    for child in own.children:
        key = (
            child if isinstance(child, int) else child.folder.id if isinstance(child, OwnFolder) else child.id
        )
        if key in seen or key == own.folder.id or depth >= 2 * MAX_DEPTH:
            raise ValueError("not a tree")
        seen.add(key)
        if isinstance(child, OwnFolder):
            _check_own(child, seen, depth + 1)


def _parts(entries: list[T]) -> Iterator[list[T]]:
    return (entries[start : start + ENTRIES_PER_LINE] for start in range(0, len(entries), ENTRIES_PER_LINE))
