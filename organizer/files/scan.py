"""Folders on disk as trees of items. A scan only reads."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from organizer.collection.errors import OrganizerError
from organizer.collection.model import MAX_DEPTH, FileInfo, Folder, FolderPath, Item, Part
from organizer.collection.progress import Progress
from organizer.files import bundles, kinds
from organizer.files.content import Content, outside_tags, plain_name
from organizer.files.disk import names
from organizer.files.entries import Entry, cause_of, list_folder, readable, total_size
from organizer.files.identical import find_identical
from organizer.files.reading import read_contents
from organizer.files.report import Report

MAX_ENTRIES = 500_000


@dataclass
class _Thing:
    """An item that is not read yet."""

    parts: list[Entry]
    kind: str
    library: str


@dataclass
class _Listing:
    place: FolderPath
    things: list[_Thing] = field(default_factory=list)
    below: "list[_Listing]" = field(default_factory=list)

    def all_things(self) -> Iterator[_Thing]:
        yield from self.things
        for listing in self.below:
            yield from listing.all_things()


def scan(folders: Sequence[Path], progress: Progress, report: Report) -> list[Folder]:
    """A tree for each folder. However the folders overlap, a file is in one tree only."""
    tops = [folder.resolve() for folder in folders]
    walk = _Walk(tops, progress.part(0, 0.05, "Looking for files"), report)
    listings = [
        _Listing(()) if _is_among(top, tops[:index]) else walk.top(top) for index, top in enumerate(tops)
    ]
    things = [thing for listing in listings for thing in listing.all_things()]
    if not things:
        given = " or ".join(readable(top.name or top) for top in tops)
        raise OrganizerError(f"There are no files to organize in {given}.")

    files = [thing.parts[0] for thing in things if not thing.parts[0].is_folder]
    contents = read_contents(files, progress.part(0.05, 0.85, "Reading files"), report.unreadable)
    report.identical += find_identical(files, progress.part(0.85, 0.95, "Comparing files"))
    steps = progress.part(0.95, 1, "Reading tags").track(things)

    def build(listing: _Listing) -> Folder:
        items = [
            _item(thing, listing.place, contents.get(thing.parts[0].path), report)
            for thing, _ in zip(listing.things, steps, strict=False)
        ]
        below = [folder for folder in map(build, listing.below) if folder.children]
        return Folder(listing.place[-1] if listing.place else "", (*below, *items))

    roots = [build(listing) for listing in listings]
    progress.report(1)
    for note in report.notes():
        progress.note(note)
    return roots


class _Walk:
    def __init__(self, tops: Sequence[Path], progress: Progress, report: Report) -> None:
        self._tops = tops
        self._progress = progress
        self._unreadable = report.unreadable
        self._seen = 0

    def top(self, folder: Path) -> _Listing:
        try:
            return self._list(folder, (), readable(bundles.enclosing_owner(folder)))
        except OSError as error:
            raise OrganizerError(f"Cannot read {readable(folder)}: {cause_of(error)}.") from error

    def _list(self, folder: Path, place: FolderPath, library: str) -> _Listing:
        self._progress.report(self._seen / (self._seen + 10_000))  # the total is not known yet
        entries = [e for e in self._entries(folder) if not (e.is_folder and _is_among(e.path, self._tops))]
        self._seen += len(entries)
        if len(place) > MAX_DEPTH:
            raise _past_limit(f"{MAX_DEPTH} levels of folders")
        if self._seen > MAX_ENTRIES:
            raise _past_limit(f"{MAX_ENTRIES:,} files and folders")

        listing = _Listing(place)
        for parts in bundles.group(entries, self._tagspaces(folder), self._progress):
            first = parts[0]
            if not first.is_folder:
                listing.things.append(_Thing(self._sized(parts), kinds.of_file(first), library))
            elif whole := bundles.whole(first.path):
                owner = whole.owner if whole.managed else library
                listing.things.append(_Thing(self._sized(parts), whole.kind, owner))
            else:
                try:
                    listing.below.append(self._list(first.path, (*place, readable(first.path.name)), library))
                except OSError as error:
                    self._unreadable[first.path] = cause_of(error)
        return listing

    def _entries(self, folder: Path) -> list[Entry]:
        return list_folder(folder, self._progress, self._unreadable)

    def _tagspaces(self, folder: Path) -> list[Entry]:
        with contextlib.suppress(OSError):
            if not (folder / bundles.TAGSPACES).is_symlink():
                return self._entries(folder / bundles.TAGSPACES)
        return []

    def _sized(self, parts: list[Entry]) -> list[Entry]:
        return [
            part._replace(size=total_size(part.path, self._progress)) if part.is_folder else part
            for part in parts
        ]


def _is_among(folder: Path, others: Sequence[Path]) -> bool:
    """macOS opens `Photos` as `photos` too, and resolving a path does not correct its spelling."""
    name = names.key(str(folder))
    with contextlib.suppress(OSError):
        return any(names.key(str(other)) == name and folder.samefile(other) for other in others)
    return False


def _past_limit(limit: str) -> OrganizerError:
    return OrganizerError(f"Organizer reads up to {limit}: choose a smaller folder.")


def _item(thing: _Thing, place: FolderPath, content: Content | None, report: Report) -> Item:
    first = thing.parts[0]
    content = content or Content()
    tags = list(content.tags)
    try:
        tags += outside_tags(first.path, [part.path for part in thing.parts[1:] if not part.is_folder])
    except OrganizerError as error:
        report.unreadable.setdefault(first.path, readable(str(error)))
    parts = tuple(Part(part.path.as_uri(), part.size, part.modified_ns) for part in thing.parts)
    modified = max(first.modified_ns // 10**9, 0) or None  # Windows and browsers have no time before 1970
    return Item(
        url=parts[0].url,
        title=content.title or readable(plain_name(first.path)),
        tags=tuple({tag.casefold(): tag for tag in tags}.values()),
        text=content.text,
        added=modified if content.created is None else content.created,
        modified=modified,
        former_folder=place,
        file=FileInfo(thing.kind, parts, thing.library),
    )
