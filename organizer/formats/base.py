"""What a format is given and must provide, and the limits that all formats share."""

import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from organizer.collection.errors import OrganizerError
from organizer.collection.model import MAX_DEPTH, Folder
from organizer.collection.progress import Progress
from organizer.formats.loss import Loss
from organizer.formats.text import decode

MAX_BYTES = 500_000_000
MAX_ENTRIES = 2_000_000

JSON_START = re.compile(r'\s*+(?:/[/*].*+\s*+)*+(?:\{\s*+["}]|\[\s*+(?:\[\s*+)*+(?:\{|\]\s*+\Z))')
_LONE_SURROGATE = re.compile(r"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..", re.I)


class Source:
    """An input file. Its bytes and text are loaded once, however many formats look at them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._steps = 0

    @cached_property
    def data(self) -> bytes:
        if self.path.stat().st_size > MAX_BYTES:
            raise self.past_limit(f"{MAX_BYTES // 10**6} MB")
        if not self.path.is_file():
            raise OrganizerError(f"{self.path} is not a bookmark file.")
        return self.path.read_bytes()

    @cached_property
    def text(self) -> str:
        text = decode(self.data)
        if text.startswith("```") and text.rstrip().endswith("\n```"):  # copied from a chat or a manual
            return "\n".join(text.rstrip().split("\n")[1:-1]) + "\n"
        return text

    @cached_property
    def json(self) -> Any:
        """The object or array that the file holds, or None. Half an emoji becomes U+FFFD."""
        text = self.text
        if not JSON_START.match(text):
            return None
        try:
            try:
                return msgspec.json.decode(text)
            except msgspec.DecodeError:
                return msgspec.json.decode(_LONE_SURROGATE.sub(lambda found: found[1] or "\ufffd", text))
        except msgspec.DecodeError:
            return None
        except RecursionError:
            raise self.past_limit(f"{MAX_DEPTH} levels of folders") from None

    def step(self, progress: Progress | None = None, done: float = 0) -> None:
        """Count one entry against the limit, and now and then report the share that is done."""
        self._steps += 1
        self.check_limits(depth=0, entries=self._steps)
        if progress and self._steps % 256 == 0:
            progress.report(done)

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
    lacks: frozenset[Loss] = frozenset()  # what `write` cannot keep


def tracked_items(root: Folder, progress: Progress) -> Callable[[], None]:
    """A function for a writer to call before each item."""
    total, counter = len(root.items()), itertools.count()

    def tick() -> None:
        if (written := next(counter)) % 256 == 0:
            progress.report(written / total)

    return tick
