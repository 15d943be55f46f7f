"""Apply, finish and undo whole plans."""

import contextlib
import errno
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from organizer.collection.errors import OrganizerError
from organizer.collection.progress import QUIET, Progress
from organizer.files.disk import system
from organizer.files.disk.journal import FormerFolder, Journal, Outcome, State, history, interrupted, locked
from organizer.files.disk.model import Action, Plan, Problem
from organizer.files.disk.transfer import Refused, Transfer

DISK_FULL = {errno.ENOSPC, errno.EDQUOT}
VERBS = {Action.COPY: "Copied", Action.MOVE: "Moved", Action.LINK: "Linked"}


@dataclass
class Report:
    verb: str
    count: int = 0  # of items
    problems: list[Problem] = field(default_factory=list)

    def summary(self) -> str:
        left = f"; {len(self.problems):,} could not be handled" if self.problems else ""
        return f"{self.verb} {self.count:,} item{'' if self.count == 1 else 's'}{left}."


def apply(plan: Plan, progress: Progress = QUIET) -> Report:
    """Cancelling, or a full disk, leaves a run to `finish` or `undo`."""
    if not plan.groups:
        return Report(VERBS[plan.action])
    if not plan.fits:
        raise OrganizerError(f"There is not enough free space in {plan.destination}.")
    with _exclusively():
        if interrupted():
            raise OrganizerError("An earlier export to folders was interrupted; finish or undo it first.")
        parents = {Path(step.target).parent for step in plan.steps}
        folders = {folder for parent in parents for folder in (parent, *parent.parents)}
        new = sorted(str(folder) for folder in folders if not system.exists(folder))
        former = [_describe(Path(path)) for path in sorted(plan.vacated) if Path(path).is_dir()]
        return _forward(Journal.create(plan, new, former), progress, resumed=False)


def finish(progress: Progress = QUIET) -> Report:
    """Carry on with the run, or the undo, that was interrupted."""
    with _exclusively():
        run = interrupted()
        if run is None:
            raise OrganizerError("There is nothing to finish.")
        if run.state is State.UNDOING:
            return _back(Journal(run.id), progress)
        return _forward(Journal(run.id), progress, resumed=True)


def undo(run_id: int | None = None, progress: Progress = QUIET) -> Report:
    """Take back a run, by default the latest. What could not be restored can be tried again."""
    with _exclusively():
        runs = [run for run in history() if run.state is not State.UNDONE]
        run = next((run for run in runs if run.interrupted), None)
        if run and run_id not in (None, run.id):
            raise OrganizerError(f"Run {run.id} was interrupted; finish or undo it first.")
        run = run or next((run for run in runs if run_id in (None, run.id)), None)
        if run is None:
            raise OrganizerError(
                f"There is no run {run_id} to undo." if run_id and runs else "There is nothing to undo."
            )
        journal = Journal(run.id)
        targets = {step.target for group in journal.groups for step in group}
        for later in runs[: runs.index(run)]:
            moved = later.action is Action.MOVE and later.state is State.APPLIED
            if moved and any(step.source in targets for group in Journal(later.id).groups for step in group):
                raise OrganizerError(f"Run {later.id} moved these files again; undo it first.")
        return _back(journal, progress)


@contextlib.contextmanager
def _exclusively() -> Iterator[None]:
    try:
        with locked():
            yield
    except OSError as error:
        raise OrganizerError(f"Writing folders stopped, and no file is lost: {_reason(error)}") from error


def _reason(error: Exception) -> str:
    return f"{error.strerror or error}." if isinstance(error, OSError) else str(error)


def _describe(folder: Path) -> FormerFolder:
    status = folder.lstat()
    attributes = {name: value.hex() for name, value in system.attributes(folder).items()}
    return FormerFolder(str(folder), status.st_mode, status.st_mtime_ns, attributes)


def _transfers(journal: Journal, index: int, progress: Progress) -> list[Transfer]:
    return [
        Transfer(step, journal.run.action, f"{journal.token}-{index}-{number}", progress)
        for number, step in enumerate(journal.groups[index])
    ]


def _forward(journal: Journal, progress: Progress, *, resumed: bool) -> Report:
    report = Report(VERBS[journal.run.action])
    ready: set[Path] = set()
    for index in progress.track(range(len(journal.groups))):
        if index in journal.outcomes:
            continue
        group, transfers = journal.groups[index], _transfers(journal, index, progress)
        touched = transfers if resumed else []
        try:
            for transfer in transfers:
                transfer.check(resumed=resumed)
            for folder in {Path(step.target).parent for step in group} - ready:
                if folder.resolve() != folder:
                    raise Refused(f"{folder} has become a link to somewhere else.")
                system.make_folders(folder)
                ready.add(folder)
            touched = transfers
            for transfer in transfers:
                transfer.forward(resumed=resumed)
        except (OSError, Refused) as error:
            trouble = _take_back(touched, done=False)
            if isinstance(error, OSError) and error.errno in DISK_FULL:
                raise
            report.problems.append(Problem(group[0].source, " ".join([_reason(error), *trouble])))
            if not trouble:  # otherwise it stays open, for undo to look at
                journal.record(index, Outcome.UNTOUCHED)
        else:
            journal.record(index, Outcome.DONE)
    _remove_if_empty([folder.path for folder in journal.former_folders] + journal.new_folders)
    _conclude(journal, State.APPLIED)
    report.count = sum(outcome is Outcome.DONE for outcome in journal.outcomes.values())
    return report


def _back(journal: Journal, progress: Progress) -> Report:
    journal.enter(State.UNDOING)
    report = Report("Took back")
    recreated = [folder for folder in journal.former_folders if not system.exists(Path(folder.path))]
    for folder in recreated:
        with contextlib.suppress(OSError):  # its files will report the cause
            Path(folder.path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder.path).mkdir(mode=folder.mode & 0o777 | 0o700)
            system.sync_folder(Path(folder.path).parent)
    for index in progress.track(range(len(journal.groups))[::-1]):
        outcome = journal.outcomes.get(index)
        if outcome is Outcome.UNTOUCHED:
            continue
        if trouble := _take_back(_transfers(journal, index, progress), done=outcome is Outcome.DONE):
            report.problems.append(Problem(journal.groups[index][0].source, " ".join(trouble)))
        else:
            journal.record(index, Outcome.UNTOUCHED)
            report.count += outcome is Outcome.DONE
    _remove_if_empty(journal.new_folders)
    for folder in reversed(recreated):
        attributes = {name: bytes.fromhex(value) for name, value in folder.attributes.items()}
        system.set_metadata(Path(folder.path), folder.mode, (folder.modified_ns,) * 2, attributes)
    _conclude(journal, State.PARTLY_UNDONE if report.problems else State.UNDONE)
    return report


def _conclude(journal: Journal, state: State) -> None:
    """Flush each folder once, so that after a power cut the journal claims no more than was done."""
    steps = [step for group in journal.groups for step in group]
    paths = [step.target for step in steps]
    if journal.run.action is Action.MOVE:
        paths += [step.source for step in steps if not step.shortcut]
    for folder in {Path(path).parent for path in paths}:
        with contextlib.suppress(OSError):  # it may have been emptied and removed
            system.sync_folder(folder)
    journal.enter(state)


def _take_back(transfers: list[Transfer], *, done: bool) -> list[str]:
    """The reasons why some could not be."""
    trouble = []
    for transfer in transfers:
        try:
            transfer.back(done=done)
        except (OSError, Refused) as error:
            trouble.append(_reason(error))
            if done and transfer is transfers[0]:
                break  # companions stay with their file
    return trouble


def _remove_if_empty(folders: list[str]) -> None:
    for folder in sorted(folders, reverse=True):
        with contextlib.suppress(OSError):
            Path(folder).rmdir()
