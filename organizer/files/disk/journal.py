"""The record of each run: a heading, the whole plan, then a line per event, all as JSON.

The plan is on disk before anything is touched. The lines about single items are not forced to disk,
since an item without one is judged by looking at its files. While a run is under way an empty file marks
it, so that finding an interrupted one takes no reading of the others.

Version 1 lacks the fields that have defaults. It is read as it is, and upgraded before it is written to.
"""

import contextlib
import enum
import json
import os
import secrets
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Final, Literal, NamedTuple

import msgspec
from filelock import FileLock, Timeout

from organizer.collection.model import Scan
from organizer.files.disk import system
from organizer.files.disk.model import Action, Mark, Plan, Step
from organizer.files.disk.privacy import Guarded
from organizer.support.errors import OrganizerError
from organizer.support.storage import PRIVATE_FILE, app_dir, make_private_file, write_atomically

VERSION: Final = 2


class RunState(enum.StrEnum):
    APPLYING = "interrupted"
    APPLIED = "done"
    UNDOING = "undo interrupted"
    PARTLY_UNDONE = "partly undone"
    GIVEN_UP = "undone as far as possible"
    UNDONE = "undone"
    DAMAGED = "damaged"  # never written: of such a run, only the id may be known


class Outcome(enum.StrEnum):
    DONE = "done"
    UNTOUCHED = "untouched"  # skipped or taken back


_Mode = Annotated[int, msgspec.Meta(ge=0, le=0o177777)]
_Hexadecimal = Annotated[str, msgspec.Meta(pattern=r"^([0-9a-f]{2})*\Z")]


class FormerFolder(NamedTuple):
    path: str
    mode: _Mode
    modified_ns: int
    attributes: dict[str, _Hexadecimal]


class Place(NamedTuple):
    """A folder above a source or a target, as the run found or made it."""

    mode: _Mode
    group: int
    inode: int  # 0 where it would not last
    mounted: bool


class Head(msgspec.Struct):
    version: Literal[1, 2]
    started: Annotated[float, msgspec.Meta(ge=0, lt=10**10)]
    action: Action
    destination: str
    count: int
    scans: tuple[Scan, ...] = ()


class _Body(msgspec.Struct):
    token: _Hexadecimal
    groups: list[Annotated[list[Step], msgspec.Meta(min_length=1)]]
    new: list[str]
    former: list[FormerFolder]
    places: dict[str, Place] = {}
    guarded: dict[str, Guarded] = {}  # by target
    project: str = ""  # the saved project whose paths follow the files
    seen: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Run:
    id: int
    started: float
    action: Action
    destination: str
    count: int  # of items
    state: RunState

    @property
    def interrupted(self) -> bool:
        return self.state in (RunState.APPLYING, RunState.UNDOING)

    @property
    def readable(self) -> bool:
        return bool(self.destination)

    def __str__(self) -> str:
        if not self.readable:
            return f"Its journal cannot be read ({self.state})"
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.started))
        items = f"{self.count:,} item{'' if self.count == 1 else 's'}"
        return f"{when}, {self.action} {items} to {self.destination} ({self.state})"


class Busy(OrganizerError):
    pass


class Damaged(OrganizerError):
    def __init__(self, run_id: int) -> None:
        super().__init__(
            f"Run {run_id} cannot be undone or finished: its journal {_path(run_id)} is damaged, "
            "or from a newer version of Organizer."
        )
        self.run_id = run_id


def _folder() -> Path:
    return app_dir("data", "journals")


def _path(run_id: int) -> Path:
    return _folder() / f"{run_id}.jsonl"


def _mark(run_id: int) -> Path:
    return _folder() / f"{run_id}.open"


def _ids(pattern: str = "*.jsonl") -> list[int]:
    return sorted((int(p.stem) for p in _folder().glob(pattern) if p.stem.isdecimal()), reverse=True)


def latest_id() -> int:
    """0 before the first run."""
    return max(_ids(), default=0)


@contextlib.contextmanager
def locked() -> Iterator[None]:
    """The system releases this lock when its process dies."""
    try:
        held = FileLock(_folder() / "lock", mode=PRIVATE_FILE).acquire(blocking=False)
    except Timeout as error:
        raise Busy("Another copy of Organizer is writing folders; let it finish first.") from error
    with held:
        yield


def history() -> list[Run]:
    """Every run, the latest first."""
    runs = []
    for run_id in _ids():
        try:
            runs.append(Journal(run_id).run)
        except Damaged:
            runs.append(Run(run_id, 0, Action.COPY, "", 0, RunState.DAMAGED))
    return runs


def heads() -> Iterator[tuple[int, Head]]:
    """Of the runs that have a readable one, the latest first. It is far quicker than reading their plans."""
    for run_id in _ids():
        try:
            with _path(run_id).open("rb") as file:
                head = msgspec.convert(json.loads(file.readline()), Head)
        except (OSError, ValueError, RecursionError, msgspec.ValidationError):
            continue
        yield run_id, head


def interrupted_journals() -> Iterator["Journal"]:
    """The latest first. Ask only while `locked`."""
    for run_id in _ids("*.open"):
        with contextlib.suppress(Damaged):  # its mark stays, for it may be mended
            if _path(run_id).exists() and (journal := Journal(run_id)).run.interrupted:
                yield journal
            else:
                _mark(run_id).unlink()


def interrupted() -> Run | None:
    """Ask only while `locked`."""
    return next((journal.run for journal in interrupted_journals()), None)


def _write(run_id: int, head: Head, body: _Body, events: list[bytes]) -> None:
    # Not msgspec's encoder, which refuses a name that is not valid text.
    lines = [
        json.dumps(msgspec.structs.asdict(part), default=msgspec.structs.asdict).encode()
        for part in (head, body)
    ]
    write_atomically(_path(run_id), b"\n".join(lines + events))
    system.sync_folder(_folder())


def _check(head: Head, body: _Body) -> None:
    paths = [head.destination, *body.new, *body.places, *(folder.path for folder in body.former)]
    for group in body.groups:
        paths += [step.target for step in group] + [step.source for step in group if not step.shortcut]
    if head.count != len(body.groups) or b"\0" in os.fsencode("".join([*paths, body.project])):
        raise ValueError("not a plan")
    if not all(map(os.path.isabs, paths)):
        raise ValueError("not a full path")


class Journal:
    """Write to it only while `locked`."""

    def __init__(self, run_id: int) -> None:
        self._path = _path(run_id)
        self.outcomes: dict[int, Outcome] = {}
        self.remade: list[str] = []  # folders that an unfinished undo has yet to give their modes
        try:
            marked = _mark(run_id).exists()
            first, second, *events = self._path.read_bytes().split(b"\n")
            self._head = head = msgspec.convert(json.loads(first), Head)
            self._body = body = msgspec.convert(json.loads(second), _Body)
            _check(head, body)
            state = self._replay(events)
            if state in (RunState.APPLYING, RunState.UNDOING) and not (marked or _mark(run_id).exists()):
                state = RunState.DAMAGED  # it has lost its end; the files still show what there is to undo
        except (OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
            raise Damaged(run_id) from error
        self.run = Run(run_id, head.started, head.action, head.destination, head.count, state)
        self.version, self.token, self.groups, self.project = (
            head.version,
            body.token,
            body.groups,
            body.project,
        )
        self.new_folders, self.former_folders = body.new, body.former
        self.places, self.guarded, self.seen = body.places, body.guarded, body.seen

    def _replay(self, lines: list[bytes]) -> RunState:
        state = RunState.APPLYING
        for line in lines:
            try:
                event = json.loads(line)
            except ValueError:  # a line that a crash cut short
                continue
            match event:
                case ["state", str(name)]:
                    if (state := RunState(name)) is not RunState.UNDOING:
                        self.remade = []
                case ["destination", place]:
                    self._body.places[self._head.destination] = msgspec.convert(place, Place)
                case ["remade", folders]:
                    self.remade += msgspec.convert(folders, list[str])
                case [int(group), str(outcome)] if 0 <= group < self._head.count:
                    self.outcomes[group] = Outcome(outcome)
                case _:
                    raise ValueError("not an event")
        return state

    @property
    def steps(self) -> list[Step]:
        return [step for group in self.groups for step in group]

    @classmethod
    def create(
        cls,
        plan: Plan,
        new: list[str],
        former: list[FormerFolder],
        places: dict[str, Place],
        guarded: dict[str, Guarded],
        project: str,
    ) -> "Journal":
        head = Head(VERSION, time.time(), plan.action, plan.destination, len(plan.groups), plan.scans)
        body = _Body(secrets.token_hex(6), plan.groups, new, former, places, guarded, project, plan.seen)
        run_id = latest_id() + 1
        make_private_file(_mark(run_id))
        _write(run_id, head, body, [])
        return cls(run_id)

    def upgraded(self, places: dict[str, Place], guarded: dict[str, Guarded]) -> "Journal":
        head = msgspec.structs.replace(self._head, version=VERSION)
        body = msgspec.structs.replace(self._body, places=places, guarded=guarded)
        _write(self.run.id, head, body, self._path.read_bytes().split(b"\n")[2:])
        return Journal(self.run.id)

    def record_destination(self, place: Place) -> None:
        """Once the run has made it."""
        self._append(["destination", place], sync=False)
        self.places[self.run.destination] = place

    def record_remade(self, folders: list[str]) -> None:
        self._append(["remade", folders], sync=True)
        self.remade += folders

    def record(self, group: int, outcome: Outcome) -> None:
        self._append([group, outcome], sync=False)
        self.outcomes[group] = outcome

    def enter(self, state: RunState) -> None:
        if state is RunState.UNDOING:
            make_private_file(_mark(self.run.id))
            system.sync_folder(_folder())
        self._append(["state", state], sync=True)
        if state is not RunState.UNDOING:
            with contextlib.suppress(OSError):  # `interrupted` clears a mark that stays
                _mark(self.run.id).unlink()

    def _append(self, event: list[object], *, sync: bool) -> None:
        with self._path.open("ab") as file:
            file.write(f"\n{json.dumps(event)}".encode())  # the break comes first, to end a torn line
            if sync:
                file.flush()
                os.fsync(file.fileno())
