"""What the commands share."""

import argparse
import dataclasses
import glob
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from organizer.cli.terminal import say
from organizer.collection.urls import is_web
from organizer.collection.wording import count, count_items
from organizer.support.errors import OrganizerError

if TYPE_CHECKING:
    from organizer.collection.model import Collection
    from organizer.support.progress import Progress

FAILED, MISUSED, INTERRUPTED = 1, 2, 130


@dataclasses.dataclass(frozen=True)
class Command:
    summary: str
    declare: Callable[[argparse.ArgumentParser], None]
    run: "Callable[[argparse.Namespace, Progress], int]"


def typed_path(text: str) -> Path:
    """Windows shells leave `~` to the program."""
    if is_web(text):
        raise argparse.ArgumentTypeError(f"{text} is a web address; save it as a file, and give that")
    return Path(text if os.path.lexists(text) else os.path.expanduser(text))  # noqa: PTH111 (Path's raises)


def _matches(path: Path) -> list[Path]:
    """They leave `*` to it too."""
    found = [] if os.path.lexists(path) else glob.glob(str(path).replace("[", "[[]"))  # noqa: PTH207
    return sorted(map(Path, found)) or [path]


def declare_inputs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        type=typed_path,
        metavar="INPUT",
        help="bookmark files, profiles or folders, merged in order",
    )
    for flag, what, text in (
        ("--exclude", "PATTERN", "leave the files and folders that match alone, as in '*.iso'"),
        ("--open", "DIR", "take this subfolder apart, whatever it holds"),
        ("--keep-whole", "DIR", "treat this subfolder as one item"),
    ):
        kind = typed_path if what == "DIR" else str
        parser.add_argument(
            flag, action="append", default=[], type=kind, metavar=what, help=f"{text}; repeatable"
        )
    parser.add_argument("--report", action="store_true", help="list every unreadable and identical file")


def load(arguments: argparse.Namespace, progress: "Progress") -> "Collection":
    from organizer import api
    from organizer.browsers.import_steps import BROWSERS
    from organizer.files.report import Report

    report = Report()
    arguments.inputs = inputs = [path for typed in arguments.inputs for path in _matches(typed)]
    for path in inputs:
        if str(path).title() in BROWSERS and not os.path.lexists(path):
            raise OrganizerError(f"There is no file named {path}. 'organizer profiles' lists what to give.")
    collection = api.load(
        *inputs,
        progress=progress,
        report=report,
        exclude=arguments.exclude,
        open_up=arguments.open,
        keep_whole=arguments.keep_whole,
    )
    if arguments.report:
        for line in (report.text() or "No file was unreadable, and none identical.").split("\n"):
            say(line, sys.stdout)
    elif report.notes():
        say("Add --report to list them all.")
    return collection


def check_output(arguments: argparse.Namespace) -> None:
    """Refuse before the slow work what saving would refuse after it."""
    from organizer import formats
    from organizer.browsers.guard import refuse_profile

    refuse_profile(arguments.output)
    try:
        formats.check_output(arguments.output, overwrite=arguments.overwrite)
    except formats.OutputExists as error:
        raise OrganizerError(f"{error} Add --overwrite to replace it.") from error


def save(collection: "Collection", arguments: argparse.Namespace, progress: "Progress") -> int:
    from organizer import api, formats
    from organizer.collection import ledger

    api.save(collection, arguments.output, overwrite=arguments.overwrite, progress=progress)
    folders = count(sum(1 for _ in collection.root.walk()) - 1, "folder")
    say(f"Wrote {count_items(collection.root.items())} and {folders} to {arguments.output}.")
    say(ledger.statement(collection))
    for loss in formats.losses(collection.root, arguments.output.suffix):
        say(loss)
    return FAILED if ledger.shortfall(collection) else 0
