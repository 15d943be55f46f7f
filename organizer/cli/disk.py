"""Writing a tree as folders, and undo, finish and history."""

import argparse
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from organizer.cli.base import FAILED, Command
from organizer.cli.terminal import say
from organizer.collection.errors import OrganizerError

if TYPE_CHECKING:
    from organizer.collection.model import Collection
    from organizer.collection.progress import Progress
    from organizer.files.disk import Report

FINISH_OR_UNDO = "A run was interrupted: 'organizer finish' completes it, 'organizer undo' rolls it back."


def write_folders(collection: "Collection", arguments: argparse.Namespace, progress: "Progress") -> int:
    from organizer import api
    from organizer.collection import ledger
    from organizer.files import disk

    if ledger.shortfall(collection):
        raise OrganizerError(ledger.statement(collection))
    plan = api.plan_folders(collection.root, arguments.to, arguments.action or disk.Action.COPY, progress)
    for step in [] if arguments.apply else plan.steps:
        say(f"{step.source} -> {step.target}{' (renamed)' if step.renamed else ''}", sys.stdout)
    for problem in (*plan.skipped, *plan.broken_references):
        say(str(problem))
    if not plan.skipped:  # or the plan writes less than the account says
        say(ledger.statement(collection))
    say(plan.summary())
    if not arguments.apply:
        say("Nothing was written. Add --apply to carry this out.")
        return 0
    return on_disk(lambda: disk.apply(plan, progress))


def refuse_while_interrupted() -> None:
    from organizer.files import disk

    if disk.unfinished():
        raise OrganizerError(FINISH_OR_UNDO)


def on_disk(work: "Callable[[], Report]") -> int:
    from organizer.files import disk

    try:
        report = work()
    except (OrganizerError, KeyboardInterrupt):
        if disk.unfinished():
            say(FINISH_OR_UNDO)
        raise
    for problem in report.problems:
        say(str(problem))
    say(report.summary())
    return FAILED if report.problems else 0


def _declare_undo(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", nargs="?", type=int, metavar="RUN", help="its number; default the latest")


def _run_undo(arguments: argparse.Namespace, progress: "Progress") -> int:
    from organizer.files import disk

    return on_disk(lambda: disk.undo(arguments.run, progress))


def _run_finish(arguments: argparse.Namespace, progress: "Progress") -> int:
    from organizer.files import disk

    return on_disk(lambda: disk.finish(progress))


def _run_history(arguments: argparse.Namespace, progress: "Progress") -> int:
    from organizer.files import disk

    runs = disk.history()
    for run in runs:
        say(f"{run.id:>4}  {run}", sys.stdout)
    if not runs:
        say("No folders have been written to disk yet.")
    return 0


COMMANDS = {
    "undo": Command("Take back a run that wrote folders to disk.", _declare_undo, _run_undo),
    "finish": Command("Complete a run that was interrupted.", lambda parser: None, _run_finish),
    "history": Command("List the runs that wrote folders to disk.", lambda parser: None, _run_history),
}
