"""What a folder holds, and which of it a scan leaves alone. Nothing here opens a file."""

import os
import stat
from pathlib import Path
from typing import NamedTuple

from organizer.collection.progress import Progress

UNFINISHED = {".crdownload", ".part", ".partial", ".download", ".opdownload", ".aria2", ".!ut", ".!qb"}
CLOUD_STUBS = {".icloud", ".nextcloud", ".owncloud", ".cloud", ".cloudf"}
SYSTEM_NAMES = {"thumbs.db", "desktop.ini", "icon\r", "$recycle.bin", "lost+found", "__macosx"}

# The `stat` module lacks these flags, which mark a file that reading would download.
_DATALESS = 0x40000000  # macOS
_RECALL_ON_OPEN, _RECALL_ON_DATA_ACCESS = 0x40000, 0x400000  # Windows
_JUNCTION = 0xA0000003

_MAC_FLAGS = stat.UF_HIDDEN | _DATALESS
_WINDOWS_FLAGS = (
    stat.FILE_ATTRIBUTE_HIDDEN | stat.FILE_ATTRIBUTE_OFFLINE | _RECALL_ON_OPEN | _RECALL_ON_DATA_ACCESS
)


class Entry(NamedTuple):
    """A regular file or a folder."""

    path: Path
    stem: str  # in lower case, like `ending`
    ending: str
    is_folder: bool
    size: int
    modified_ns: int

    @property
    def key(self) -> str:
        """Changes when the file does."""
        return f"{self.path}\0{self.size}\0{self.modified_ns}"


def list_folder(folder: Path, progress: Progress, unreadable: dict[Path, str]) -> list[Entry]:
    """The entries that may be organized, by name. Raises OSError if the folder cannot be listed."""
    entries = []
    downloading = set()
    with os.scandir(folder) as listing:
        for found in listing:
            progress.check()
            name = found.name.lower()
            stem, ending = os.path.splitext(name)  # noqa: PTH122
            if ending in UNFINISHED:
                downloading.add(stem)  # some programs reserve the final name while they download
            elif not (name.startswith((".", "~$")) or name in SYSTEM_NAMES or ending in CLOUD_STUBS):
                path = folder / found.name
                try:
                    status = found.stat(follow_symlinks=False)
                except OSError as error:
                    unreadable[path] = cause_of(error)
                    continue
                if _is_ordinary(status):
                    is_folder = stat.S_ISDIR(status.st_mode)
                    entries.append(Entry(path, stem, ending, is_folder, status.st_size, status.st_mtime_ns))
    kept = (entry for entry in entries if entry.stem + entry.ending not in downloading)
    return sorted(kept, key=lambda entry: (entry.stem, entry.path.name))


def total_size(folder: Path, progress: Progress) -> int:
    """The bytes of all regular files in the folder, hidden ones too."""
    total = 0
    waiting = [str(folder)]
    while waiting:
        try:
            with os.scandir(waiting.pop()) as listing:
                for found in listing:
                    progress.check()
                    status = found.stat(follow_symlinks=False)
                    if stat.S_ISREG(status.st_mode):
                        total += status.st_size
                    elif stat.S_ISDIR(status.st_mode) and not is_junction(status):
                        waiting.append(found.path)
        except OSError:
            continue  # the folder is still one item; copying it will say what cannot be read
    return total


def readable(name: str | Path) -> str:
    """A name as valid Unicode, whatever bytes the disk holds."""
    return os.fsencode(name).decode(errors="replace")


def cause_of(error: OSError) -> str:
    return f"it cannot be opened ({(error.strerror or 'no reason').lower()})"


def _is_ordinary(status: os.stat_result) -> bool:
    return (
        (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode))
        and not getattr(status, "st_flags", 0) & _MAC_FLAGS
        and not getattr(status, "st_file_attributes", 0) & _WINDOWS_FLAGS
        and not is_junction(status)
    )


def is_junction(status: os.stat_result) -> bool:
    return getattr(status, "st_reparse_tag", 0) == _JUNCTION
