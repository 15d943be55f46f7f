"""What a format is given and must provide, and the limits that all formats share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from organizer.collection.errors import OrganizerError
from organizer.collection.model import MAX_DEPTH, Folder
from organizer.collection.progress import Progress
from organizer.formats.text import decode

MAX_BYTES = 500_000_000
MAX_ENTRIES = 2_000_000


class Source:
    """An input file. Its bytes and text are loaded once, however many formats look at them."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def data(self) -> bytes:
        if self.path.stat().st_size > MAX_BYTES:
            raise self.past_limit(f"{MAX_BYTES // 10**6} MB")
        if not self.path.is_file():
            raise OrganizerError(f"{self.path} is not a bookmark file.")
        return self.path.read_bytes()

    @cached_property
    def text(self) -> str:
        return decode(self.data)

    def check_limits(self, *, depth: int, entries: int) -> None:
        if depth > MAX_DEPTH:
            raise self.past_limit(f"{MAX_DEPTH} levels of folders")
        if entries > MAX_ENTRIES:
            raise self.past_limit(f"{MAX_ENTRIES:,} entries")

    def past_limit(self, limit: str) -> OrganizerError:
        return OrganizerError(f"{self.path.name} is past the limit of {limit}.")


@dataclass(frozen=True)
class Format:
    name: str
    endings: tuple[str, ...]  # lower case, with the dot; the usual one first
    detect: Callable[[Source], bool]
    read: Callable[[Source, Progress], Folder]
    write: Callable[[Folder, BinaryIO, Progress], None] | None = None
