"""A plan. Paths are absolute strings, which load from a journal far quicker than Path objects."""

import enum
from dataclasses import dataclass
from typing import NamedTuple

from organizer.collection import wording


class Action(enum.StrEnum):
    COPY = "copy"
    MOVE = "move"
    LINK = "link"


class Step(NamedTuple):
    source: str  # a path, or a bookmark's URL
    target: str
    size: int = 0
    modified_ns: int = 0
    shortcut: str = ""  # for a bookmark, the text of the file to write
    renamed: bool = False  # its own name was taken


class Problem(NamedTuple):
    path: str
    reason: str

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}"


@dataclass(frozen=True)
class Plan:
    """No target is any step's source, so the two paths of a step show how far it got."""

    action: Action
    destination: str
    groups: list[list[Step]]  # an item and its companions, which go together or not at all
    skipped: list[Problem]
    broken_references: list[Problem]
    vacated: list[str]  # folders to remove if the move empties them
    bytes_needed: int
    bytes_free: int

    @property
    def steps(self) -> list[Step]:
        return [step for group in self.groups for step in group]

    @property
    def fits(self) -> bool:
        return self.bytes_needed <= self.bytes_free

    def summary(self) -> str:
        renamed = sum(group[0].renamed for group in self.groups)
        return (
            f"Items to {self.action}: {len(self.groups):,}. Renamed to avoid a clash: {renamed:,}. "
            f"Left alone: {len(self.skipped):,}. References broken: {len(self.broken_references):,}. "
            f"Space needed: {wording.size(self.bytes_needed)}, with {wording.size(self.bytes_free)} free."
        )
