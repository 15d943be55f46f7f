"""The folders that an export made. They are drawers, whatever was filed into them."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from organizer.support.cache import Cache

# If this is lost, such a folder is judged like any other, which errs towards leaving it whole.
_CACHE = Cache("file-made-folders-1", most_bytes=20_000_000)


def remember(folders: Iterable[Path]) -> None:
    keys = [key for folder in folders if (key := _key(folder))]
    _CACHE.put(dict.fromkeys([*keys, *map(_without_path, keys)], b"made"))


def among(folders: Iterable[Path]) -> set[Path]:
    keys = {key: folder for folder in folders if (key := _key(folder))}
    return {keys[key] for key in _CACHE.get(list(keys))} if keys else set()


def may_be_renamed(folder: Path) -> bool:
    """It is no proof, since a new folder can get the inode of a deleted one."""
    return bool(_CACHE.get([_without_path(_key(folder))]))


def _without_path(key: str) -> str:
    return key.partition("\0")[2]


def _key(folder: Path) -> str:
    with contextlib.suppress(OSError):
        return f"{folder}\0{folder.lstat().st_ino}"
    return ""
