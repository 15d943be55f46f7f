"""The user's desktop entry and icon, on desktops that follow freedesktop.org."""

import contextlib
import re
import sys
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

from platformdirs import user_data_path

from organizer.support.errors import OrganizerError
from organizer.support.storage import write_atomically

NAME = "lsc-organizer"


def add(program: Path) -> None:
    """The entry names `program` in full, because a desktop's PATH is often not the shell's."""
    shipped = resources.files("organizer.resources")
    text = (shipped / f"{NAME}.desktop").read_text("utf-8")
    text = text.replace("Exec=organizer-gui", f"Exec={_quoted(program)}")
    contents = text.encode(errors="surrogateescape"), (shipped / "icon.svg").read_bytes()
    with _places() as places:
        for path, data in zip(places, contents, strict=True):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)


def remove() -> None:
    with _places() as places:
        for path in places:
            path.unlink(missing_ok=True)


@contextlib.contextmanager
def _places() -> Iterator[tuple[Path, Path]]:
    if sys.platform in ("win32", "darwin"):
        raise OrganizerError("This system has no freedesktop.org applications menu.")
    data = user_data_path()
    try:
        yield data / f"applications/{NAME}.desktop", data / f"icons/hicolor/scalable/apps/{NAME}.svg"
    except OSError as error:
        raise OrganizerError(f"Cannot change the applications menu in {data}: {error.strerror}.") from error


def _quoted(program: Path) -> str:
    """Escaped twice: as an argument, then as a value in the file."""
    argument = re.sub(r'["`$\\]', r"\\\g<0>", str(program)).replace("%", "%%")
    return '"' + argument.replace("\\", "\\\\").replace("\n", "\\n") + '"'
