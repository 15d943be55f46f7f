"""The record of each run: a heading, the whole plan, then a line per event, all as JSON.

The plan is on disk before anything is touched. The lines about single items are not forced to disk,
since an item without one is judged by looking at its files. While a run is under way an empty file marks
it, so that finding an interrupted one takes no reading of the others.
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
from typing import Any, NamedTuple

from filelock import FileLock, Timeout

from organizer.collection.errors import OrganizerError
from organizer.collection.storage import app_dir, write_atomically
from organizer.files.disk import system
from organizer.files.disk.model import Action, Plan, Step

VERSION = 1


class State(enum.StrEnum):
    APPLYING = "interrupted"
    APPLIED = "done"
    UNDOING = "undo interrupted"
    PARTLY_UNDONE = "partly undone"
    UNDONE = "undone"


class Outcome(enum.StrEnum):
    DONE = "done"
    UNTOUCHED = "untouched"  # skipped or taken back


class FormerFolder(NamedTuple):
    path: str
    mode: int
    modified_ns: int
    attributes: dict[str, str]  # in hexadecimal


@dataclass(frozen=True)
class Run:
    id: int
    started: float
    action: Action
    destination: str
    count: int  # of items
    state: State

    @property
    def interrupted(self) -> bool:
        return self.state in (State.APPLYING, State.UNDOING)

    def __str__(self) -> str:
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(self.started))
        items = f"{self.count:,} item{'' if self.count == 1 else 's'}"
        return f"{when}, {self.action} {items} to {self.destination} ({self.state})"


class Busy(OrganizerError):
    pass


def _folder() -> Path:
    folder = app_dir("data") / "journals"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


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
        held = FileLock(_folder() / "lock").acquire(blocking=False)
    except Timeout as error:
        raise Busy("Another copy of Organizer is writing folders; let it finish first.") from error
    with held:
        yield


@contextlib.contextmanager
def _reading(run_id: int) -> Iterator[list[bytes]]:
    path = _path(run_id)
    try:
        lines = path.read_bytes().split(b"\n")
        if json.loads(lines[0])["version"] != VERSION:
            raise OrganizerError(f"The journal {path} is from another version of Organizer.")
        yield lines
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise OrganizerError(f"The journal {path} cannot be read; move it elsewhere to go on.") from error


def _events(lines: list[bytes]) -> Iterator[Any]:
    for line in lines:
        with contextlib.suppress(ValueError):  # a line that a crash cut short
            yield json.loads(line)


def _run(run_id: int, lines: list[bytes]) -> Run:
    head = json.loads(lines[0])
    states = [state for _, state in _events([line for line in lines[2:] if line.startswith(b'["state"')])]
    state = State(states[-1]) if states else State.APPLYING
    return Run(run_id, head["started"], Action(head["action"]), head["destination"], head["count"], state)


def history() -> list[Run]:
    """Every run, the latest first."""
    runs = []
    for run_id in _ids():
        with _reading(run_id) as lines:
            runs.append(_run(run_id, lines))
    return runs


def interrupted() -> Run | None:
    """Ask only while `locked`."""
    for run_id in _ids("*.open"):
        if _path(run_id).exists():
            with _reading(run_id) as lines:
                if (run := _run(run_id, lines)).interrupted:
                    return run
        _mark(run_id).unlink()
    return None


def unfinished() -> Run | None:
    """The run that was interrupted, unless it is only still running."""
    with contextlib.suppress(Busy), locked():
        return interrupted()
    return None


class Journal:
    """Write to it only while `locked`."""

    def __init__(self, run_id: int) -> None:
        with _reading(run_id) as lines:
            self.run = _run(run_id, lines)
            body = json.loads(lines[1])
            self.token: str = body["token"]
            self.groups = [[Step(*step) for step in group] for group in body["groups"]]
            self.new_folders: list[str] = body["new"]
            self.former_folders = [FormerFolder(*folder) for folder in body["former"]]
            self.outcomes = {at: Outcome(what) for at, what in _events(lines[2:]) if at != "state"}
        self._path = _path(run_id)

    @classmethod
    def create(cls, plan: Plan, new: list[str], former: list[FormerFolder]) -> "Journal":
        head = {
            "version": VERSION,
            "started": time.time(),
            "action": plan.action,
            "destination": plan.destination,
            "count": len(plan.groups),
        }
        body = {"token": secrets.token_hex(6), "groups": plan.groups, "new": new, "former": former}
        run_id = latest_id() + 1
        _mark(run_id).touch()
        write_atomically(_path(run_id), f"{json.dumps(head)}\n{json.dumps(body)}".encode())
        system.sync_folder(_folder())
        return cls(run_id)

    def record(self, group: int, outcome: Outcome) -> None:
        self._append([group, outcome], sync=False)
        self.outcomes[group] = outcome

    def enter(self, state: State) -> None:
        if state is State.UNDOING:
            _mark(self.run.id).touch()
            system.sync_folder(_folder())
        self._append(["state", state], sync=True)
        if state is not State.UNDOING:
            with contextlib.suppress(OSError):  # `interrupted` clears a mark that stays
                _mark(self.run.id).unlink()

    def _append(self, event: list[object], *, sync: bool) -> None:
        with self._path.open("ab") as file:
            file.write(f"\n{json.dumps(event)}".encode())  # the break comes first, to end a torn line
            if sync:
                file.flush()
                os.fsync(file.fileno())
