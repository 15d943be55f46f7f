"""data: list and clear what Organizer keeps."""

import argparse
import sys

from organizer.cli.base import FAILED, Command
from organizer.cli.terminal import say
from organizer.collection.wording import size
from organizer.support.errors import OrganizerError
from organizer.support.progress import Progress
from organizer.workflows.stored_data import STORES


def _declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--clear",
        nargs="+",
        action="extend",
        choices=STORES,
        metavar="KIND",
        help=f"delete these for good: {', '.join(STORES)}",
    )


def _run(arguments: argparse.Namespace, progress: Progress) -> int:
    if not arguments.clear:
        for store in STORES.values():
            say(f"{store.name:<10} {size(store.size()):>9}  {store.folder()}", sys.stdout)
            say(f"{'':<22}{store.problem() or store.holds + '.'}", sys.stdout)
        say("To delete one kind for good, add --clear KIND.")
        return 0
    status = 0
    for store in map(STORES.__getitem__, dict.fromkeys(arguments.clear)):
        try:
            freed = store.clear()
        except OrganizerError as error:
            say(f"organizer: {error}")
            status = FAILED
        else:
            say(f"{store.title}: {f'cleared {size(freed)}. {store.loss}' if freed else 'nothing to clear.'}")
    return status


COMMANDS = {"data": Command(_declare, _run)}
