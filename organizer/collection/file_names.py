"""A file's name and path as the user sees them, and the name that the user wants for it."""

import re
from collections.abc import Callable, Sequence
from urllib.parse import unquote

from msgspec.structs import replace

from organizer.collection.model import FileInfo, Item, Renaming, Scan
from organizer.collection.urls import path_of

_FILE_ENDING = re.compile(
    r"(?<=.)(?:\.part\d+\.rar|(?:\.(?:7z|zip|rar|tar))?\.\d{3}|(?:\.tar)?\.\d*[a-z][a-z0-9_-]{0,15})\Z", re.I
)
_FOLDER_ENDING = re.compile(r"(?<=.)\.[a-z]+\Z")  # a package's, such as .app


def name_of(item: Item) -> str:
    return unquote(item.url.rstrip("/").rpartition("/")[2])


def split_name(item: Item) -> tuple[str, str]:
    """What a rename replaces, and the ending that it keeps, such as `.tar.gz`."""
    name = name_of(item)
    found = (_FOLDER_ENDING if item.file and item.file.files_inside else _FILE_ENDING).search(name)
    return (name[: found.start()], found[0]) if found else (name, "")


def wanted_stem(item: Item) -> str:
    """Empty unless the user has renamed the item and its file has not been renamed since."""
    renaming = item.file.renaming if item.file else None
    return renaming.stem if renaming and renaming.old_name == name_of(item) else ""


def wanted_name(item: Item) -> str:
    return stem + split_name(item)[1] if (stem := wanted_stem(item)) else name_of(item)


def renamed(item: Item, typed: str) -> Item:
    """For a file, no name, or the one that it has, takes a rename back."""
    if item.file is None:
        return replace(item, title=typed)
    (old, ending), stem = split_name(item), typed.strip()
    if ending and stem.lower().endswith(ending.lower()):
        stem = stem[: -len(ending)].rstrip()
    if stem not in ("", old):
        return replace(item, title=stem, file=replace(item.file, renaming=Renaming(name_of(item), stem)))
    return replace(item, title=old, file=replace(item.file, renaming=None)) if wanted_stem(item) else item


def reread(old: Item, fresh: Item) -> FileInfo | None:
    """What is known of a file that was read again, which must not forget the user's rename."""
    return fresh.file and replace(fresh.file, renaming=old.file.renaming if old.file else None)


def locator(scans: Sequence[Scan]) -> Callable[[Item], str]:
    """Gives where a file is now: below the folder that was opened, or else its full path."""
    tops = sorted({scan.url.rstrip("/") + "/" for scan in scans}, key=len)
    starts = {top: len(top) if len(tops) == 1 else top.rfind("/", 0, -1) + 1 for top in tops}

    def locate(item: Item) -> str:
        for top, start in starts.items():
            if item.url.startswith(top):
                return unquote(item.url[start:])
        if item.url.startswith("file:///") and item.url[9:10] != ":":  # far quicker than making a Path
            return unquote(item.url[7:])
        return unquote(str(path_of(item.url.replace("%", "%25")) or item.url))

    return locate
