"""tidy: file what is new in a folder."""

import argparse
import sys

from organizer import workflows
from organizer.cli.base import Command, typed_path
from organizer.cli.disk import carry_out, refuse_while_interrupted, show_plan
from organizer.cli.terminal import say
from organizer.collection import project_file
from organizer.support.interpreter import collector_paused
from organizer.support.progress import Progress
from organizer.workflows import settings


def _declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", type=typed_path, metavar="FOLDER|PROJECT", help="what to look through")
    parser.add_argument("--to", type=typed_path, metavar="DIR", help="default where its last export went")
    parser.add_argument("--action", choices=("copy", "move", "link"), help="default as then, or else copy")
    parser.add_argument("--apply", action="store_true", help="carry the plan out")
    parser.add_argument("--no-settings", action="store_true", help="ignore the settings chosen in the window")
    parser.set_defaults(misused=parser.error)


def _run(arguments: argparse.Namespace, progress: Progress) -> int:
    if arguments.apply:
        refuse_while_interrupted()
    source = arguments.source
    options = settings.DEFAULTS if arguments.no_settings else settings.saved_options(progress)
    try:
        with collector_paused():
            tidying = workflows.tidying.tidy_again(source, arguments.to, arguments.action, options, progress)
    except workflows.tidying.NoDestination as error:
        arguments.misused(f"{error} Say where its files go with --to DIR")
    plan = tidying.plan
    if arguments.apply and not plan.groups and not (sys.stderr and sys.stderr.isatty()):
        return 0  # a scheduler mails whatever is printed
    say(tidying.summary())
    show_plan(plan, with_steps=True)
    if not plan.groups:
        return 0
    return carry_out(
        plan, progress, source if project_file.is_project(source) else None, apply=arguments.apply
    )


COMMANDS = {"tidy": Command(_declare, _run)}
