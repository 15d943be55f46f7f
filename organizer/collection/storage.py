"""Where the app keeps its own files, and how any file is written."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path

from platformdirs import PlatformDirs

DIRS = PlatformDirs("lsc-organizer", appauthor=False)


@contextlib.contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Yield a temporary path to fill, which then takes the place of `path`: whole, or not at all."""
    path = path.resolve()  # write through a symbolic link instead of replacing it
    temporary = path.with_name(f".organizer-{secrets.token_hex(6)}.tmp")
    try:
        yield temporary
        with temporary.open("r+b") as file:
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes) -> None:
    with atomic(path) as temporary:
        temporary.write_bytes(data)
