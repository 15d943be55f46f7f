"""Where the app keeps its own files, and how any file is written."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from platformdirs import PlatformDirs


def app_dir(kind: Literal["cache", "config", "data", "log"], *, create: bool = True) -> Path:
    """The platform's folder for this kind of file, or one under ORGANIZER_HOME if that is set."""
    home = os.environ.get("ORGANIZER_HOME")
    dirs = PlatformDirs("lsc-organizer", appauthor=False)
    folder = Path(home, kind) if home else Path(getattr(dirs, f"user_{kind}_dir"))
    if create:
        folder.mkdir(parents=True, exist_ok=True)
    return folder


@contextlib.contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a temporary path to fill, which then takes the place of `path`: whole, or not at all."""
    path = path.resolve()  # write through a symbolic link instead of replacing it
    temporary = path.with_name(f".organizer-{secrets.token_hex(6)}.tmp")
    try:
        yield temporary
        with temporary.open("r+b") as file:
            os.fsync(file.fileno())
        if os.name != "nt" and path.exists():  # there, a read-only temporary could not be removed
            shutil.copymode(path, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes) -> None:
    with atomic(path) as temporary:
        temporary.write_bytes(data)
