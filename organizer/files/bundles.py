"""Things that belong together: a file with its companions, and folders that are never taken apart."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from organizer.collection.progress import Progress
from organizer.files import kinds
from organizer.files.entries import Entry

LIBRARY_MARKS = {
    "zotero.sqlite": "Zotero",
    "metadata.db": "Calibre",
    ".obsidian": "Obsidian",
    "iTunes Library.itl": "iTunes",
}
LIBRARY_ENDINGS = {
    ".photoslibrary": "Photos",
    ".photolibrary": "iPhoto",
    ".aplibrary": "Aperture",
    ".musiclibrary": "Music",
    ".imovielibrary": "iMovie",
    ".fcpbundle": "Final Cut Pro",
    ".lrlibrary": "Lightroom",
    ".lrdata": "Lightroom",
}
REPOSITORY_MARKS = {".git": "Git", ".hg": "Mercurial", ".svn": "Subversion"}
PACKAGES = kinds.APPLICATIONS | {
    *(".pkg", ".mpkg", ".rtfd", ".pages", ".numbers", ".key", ".epub", ".scriv"),
    *(".band", ".logicx", ".sparsebundle", ".xcodeproj", ".xcworkspace"),
}

SIDECARS = {".xmp", ".aae", ".pp3", ".dop", ".thm", ".lrc", ".cue", ".nfo"}
CHECKS = {".json", ".sig", ".asc", ".md5", ".sha256"}  # companions only when named after the whole name
SUBTITLES = {".srt", ".vtt", ".ass", ".ssa", ".sub", ".idx"}
TAGSPACES = ".ts"

# Browsers name a saved page's folder in the user's language.
_ASSETS = re.compile(
    r"(.+)[_.-](files|assets|dateien|fichiers|archivos|arquivos|ficheiros|bestanden|file|filer|pliki)"
)
_VOLUME = re.compile(r"(.+)\.part\d+\.rar|(.+)\.\d{3}")
_LATER_VOLUME = re.compile(r"\.([rz])\d\d")


class Whole(NamedTuple):
    """A folder that is one item."""

    kind: str
    owner: str  # what taking it apart would upset
    managed: bool = False  # its program also expects it to stay where it is


def whole(folder: Path) -> Whole | None:
    ending = folder.suffix.lower()
    if program := LIBRARY_ENDINGS.get(ending) or _marked(folder, LIBRARY_MARKS):
        return Whole("Libraries", program, managed=True)
    if program := _marked(folder, REPOSITORY_MARKS):
        return Whole("Code", program)
    if all(os.path.lexists(folder / name) for name in ("HEAD", "objects", "refs")):
        return Whole("Code", "Git")
    if ending in PACKAGES:
        return Whole(kinds.of_ending(ending), folder.name)
    return None


def enclosing_owner(folder: Path) -> str:
    """The owner of the library, repository or package that this folder is or lies in, if any."""
    return next((found.owner for path in (folder, *folder.parents) if (found := whole(path))), "")


def _marked(folder: Path, marks: dict[str, str]) -> str:
    return next((program for mark, program in marks.items() if os.path.lexists(f"{folder}/{mark}")), "")


def group(entries: Sequence[Entry], tagspaces: Sequence[Entry], progress: Progress) -> list[list[Entry]]:
    """Put each entry of one folder in exactly one group, whose first entry leads it.

    `tagspaces` is what the folder's `.ts` holds; those that describe a file join its group.
    """
    by_stem: dict[str, list[Entry]] = defaultdict(list)
    volumes: dict[str, Entry] = {}
    for entry in entries:
        if not entry.is_folder:
            by_stem[entry.stem].append(entry)
            if archive := _archive_name(entry):
                volumes.setdefault(archive, entry)
    leaders = {}
    for entry in entries:
        progress.check()
        leader = volumes.get(_archive_name(entry)) or next(_leaders(entry, by_stem), entry)
        if leader is not entry:
            leaders[entry.path.name] = leader
    groups = {entry.path.name: [entry] for entry in entries if entry.path.name not in leaders}

    def join(entry: Entry, name: str) -> None:
        while name in leaders:
            name = leaders[name].path.name
        if name in groups:
            groups[name].append(entry)

    for entry in entries:
        if entry.path.name in leaders:
            join(entry, entry.path.name)
    for entry in tagspaces:
        if not entry.is_folder:
            join(entry, entry.path.stem)
    return list(groups.values())


def _archive_name(entry: Entry) -> str:
    found = not entry.is_folder and _VOLUME.fullmatch(entry.stem + entry.ending)
    return found[1] or found[2] if found else ""


def _leaders(entry: Entry, by_stem: dict[str, list[Entry]]) -> Iterator[Entry]:
    """The files that this entry could accompany, best first. No chain of them leads back to it."""

    def named(stem: str, endings: frozenset[str] | set[str]) -> list[Entry]:
        return [other for other in by_stem.get(stem, ()) if other.ending in endings]

    stem, ending = entry.stem, entry.ending
    inner, dot, last = stem.rpartition(".")
    if entry.is_folder:
        if (assets := _ASSETS.fullmatch(stem + ending)) and not whole(entry.path):
            yield from named(assets[1], kinds.PAGES | {".md"})
    elif ending in kinds.RAW:
        yield from named(stem, kinds.DEVELOPED)
    elif ending == ".mov":  # the moving half of a Live Photo
        yield from named(stem, {".heic"})
    elif ending in SUBTITLES:
        for candidate in (stem, inner, inner.rpartition(".")[0]):  # film.en.forced.srt
            yield from named(candidate, kinds.VIDEOS)
    elif volume := _LATER_VOLUME.fullmatch(ending):
        yield from named(stem, {".rar" if volume[1] == "r" else ".zip"})
    elif ending in SIDECARS or ending in CHECKS:
        namesakes = named(inner, {dot + last})
        yield from sorted(namesakes, key=lambda other: other.path.name != entry.path.stem)
        if ending in SIDECARS:
            others = (other for other in by_stem[stem] if other.ending not in SIDECARS | CHECKS)
            yield from sorted(others, key=lambda other: other.ending not in kinds.RAW | kinds.DEVELOPED)
