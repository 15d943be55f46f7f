"""A plan. Paths are absolute strings, which load from a journal far quicker than Path objects."""

import enum
from dataclasses import dataclass, field
from typing import NamedTuple

from organizer.collection import wording
from organizer.collection.model import Scan
from organizer.support.errors import OrganizerError

IN_PLACE = "It is already in its folder."


class Action(enum.StrEnum):
    COPY = "copy"
    MOVE = "move"
    LINK = "link"

    @classmethod
    def named(cls, name: str) -> "Action":
        if name not in list(cls):
            raise OrganizerError(f"There is no action {name}; choose from {', '.join(cls)}.")
        return cls(name)


class Step(NamedTuple):
    source: str  # a path, or a bookmark's URL
    target: str
    size: int = 0
    modified_ns: int = 0
    shortcut: str = ""  # for a bookmark, the text of the file to write
    renamed: bool = False  # its own name was taken, or the user gave it another


class Mark(NamedTuple):
    """What a file is known by: its size and time outlast a move and a rename."""

    path: str
    size: int
    modified_ns: int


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
    notes: dict[str, str] = field(default_factory=dict)  # by target: what became of the user's renames
    scans: tuple[Scan, ...] = ()  # the folders that the tree was made from
    seen: tuple[Mark, ...] = ()  # what stays on purpose, and so is not new next time

    @property
    def left_alone(self) -> list[Problem]:
        """What is skipped, less what is where it should be, which is no news."""
        return [problem for problem in self.skipped if problem.reason != IN_PLACE]

    @property
    def steps(self) -> list[Step]:
        return [step for group in self.groups for step in group]

    @property
    def fits(self) -> bool:
        return self.bytes_needed <= self.bytes_free

    def note(self, step: Step) -> str:
        return self.notes.get(step.target, "Renamed: its name is taken." if step.renamed else "")

    def summary(self) -> str:
        renamed = sum(group[0].renamed for group in self.groups)
        return (
            f"Items to {self.action}: {len(self.groups):,}. Renamed: {renamed:,}. "
            f"Left alone: {len(self.left_alone):,}. References broken: {len(self.broken_references):,}. "
            f"Space needed: {wording.size(self.bytes_needed)}, with {wording.size(self.bytes_free)} free."
        )
