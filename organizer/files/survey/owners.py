"""Folders that the system or a program expects to find where they are, and as they are."""

import functools
import os
import sys
import tempfile
from collections.abc import Set
from pathlib import Path

import platformdirs

from organizer.support.storage import app_dir

SYSTEM = "the system"
PROGRAM = "an installed program"
PYTHON = "a Python environment"  # its scripts hold its full path

# By the names, in lower case, that such a folder holds.
LIBRARY_MARKS: dict[tuple[str, ...], str] = {
    ("zotero.sqlite",): "Zotero",
    ("metadata.db",): "Calibre",
    (".obsidian",): "Obsidian",
    ("itunes library.itl",): "iTunes",
    ("digikam4.db",): "digiKam",
    ("local state",): "a browser",
    **{("preferences", other): "a browser" for other in ("bookmarks", "history", "cookies", "web data")},
    **{("prefs.js", other): "Firefox or Thunderbird" for other in ("places.sqlite", "compatibility.ini")},
    ("profiles.ini", "installs.ini"): "Firefox or Thunderbird",
    ("cur", "new", "tmp"): "a mail program",
    ("pg_version", "base"): "PostgreSQL",
    ("drive_c", "dosdevices"): "Wine",
    ("steamapps",): "Steam",
    ("pyvenv.cfg",): PYTHON,
    ("conda-meta",): PYTHON,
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
REPOSITORY_MARKS = {
    (".git",): "Git",
    ("head", "objects", "refs"): "Git",
    (".hg",): "Mercurial",
    (".svn",): "Subversion",
}
# On any disk, such as that of another computer.
PROGRAM_FOLDERS = {"program files", "program files (x86)", "programdata", "appdata", "application support"}
SYSTEM_MARKS = ({"system32", "winsxs"}, {"passwd", "fstab"})

_UNIX = "bin boot dev etc lib lib32 lib64 nix opt proc run sbin snap sys usr var"
_MAC = "Applications Library System private/etc private/var"
_PEOPLES = "run/media run/user usr/home var/home var/mnt var/tmp var/services/homes"  # inside those


def library(folder: Path, names: Set[str]) -> str:
    """The program that manages this folder, which holds these names, if any does."""
    return LIBRARY_ENDINGS.get(folder.suffix.lower()) or _marked(names, LIBRARY_MARKS)


def repository(names: Set[str]) -> str:
    return _marked(names, REPOSITORY_MARKS)


def _marked(names: Set[str], marks: dict[tuple[str, ...], str]) -> str:
    return next((owner for mark, owner in marks.items() if mark[0] in names and names >= set(mark)), "")


class Places:
    """The folders of this computer that have a meaning of their own."""

    def __init__(self) -> None:
        self._home = home = _real(Path.home())
        self._owners = {home / name: PROGRAM for name in ("Library", "snap", "Applications")}
        if sys.platform == "win32":
            self._owners[_real(os.environ.get("SYSTEMROOT", "C:/Windows"))] = SYSTEM
        else:
            self._owners |= {Path("/", name): SYSTEM for name in f"{_UNIX} {_MAC}".split()}
        for kind in ("cache", "config", "data", "log"):
            self._owners[_real(app_dir(kind, create=False))] = "Organizer"
        self._peoples = {
            home,
            _real(tempfile.gettempdir()),
            *(home / "Library" / cloud for cloud in ("Mobile Documents", "CloudStorage")),
            *(Path("/", name) for name in _PEOPLES.split()),
        }

    def owner(self, folder: Path, names: Set[str]) -> str:
        """Whose this very folder is. What lies in it is theirs too, down to a folder that `is_peoples`."""
        if folder.name.lower() in PROGRAM_FOLDERS or (folder.name[:1] == "." and self.is_home(folder.parent)):
            return PROGRAM
        return SYSTEM if any(names >= mark for mark in SYSTEM_MARKS) else self._owners.get(folder, "")

    def is_peoples(self, folder: Path) -> bool:
        """Whether people keep their own files there, whatever lies above it."""
        return folder in self._peoples

    def is_home(self, folder: Path) -> bool:
        return folder == self._home or str(folder.parent) in ("/home", "/Users", f"{folder.anchor}Users")

    def holds_anything(self, folder: Path) -> bool:
        """Downloads and its kin: whatever lands there, the folder is no project."""
        is_root = folder == folder.parent
        is_usual = folder.name.lower() in ("downloads", "desktop", "documents")
        return (
            is_root or is_usual or self.is_peoples(folder) or self.is_home(folder) or folder in self._standard
        )

    @functools.cached_property
    def _standard(self) -> set[Path]:
        found = platformdirs.PlatformDirs()
        names = ("desktop", "documents", "downloads", "music", "pictures", "videos")
        return {_real(getattr(found, f"user_{name}_dir")) for name in names}


def _real(path: Path | str) -> Path:
    return Path(os.path.realpath(path))
