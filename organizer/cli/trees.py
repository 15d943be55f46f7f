"""organize and convert: load, change the tree, write it."""

import argparse
import dataclasses
from typing import Any

from organizer import workflows
from organizer.cli.base import Command, typed_path
from organizer.cli.disk import refuse_while_interrupted, write_folders
from organizer.cli.files import check_output, declare_inputs, load, save
from organizer.cli.terminal import say
from organizer.collection import duplicates
from organizer.support.interpreter import collector_paused
from organizer.support.progress import Progress
from organizer.workflows import exporting, settings
from organizer.workflows.settings import DEFAULTS, LANGUAGES, METHODS, Options


def _declare_files(parser: argparse.ArgumentParser) -> None:
    declare_inputs(parser)
    where = parser.add_mutually_exclusive_group()
    where.add_argument("-o", "--output", type=typed_path, metavar="OUT", help="its ending picks the format")
    where.add_argument(
        "--to", type=typed_path, metavar="DIR", help="print a plan to write the tree as folders"
    )
    parser.add_argument("--action", choices=("copy", "move", "link"), help="with --to; default copy")
    parser.add_argument("--apply", action="store_true", help="with --to: carry the plan out")
    parser.set_defaults(misused=parser.error)
    parser.add_argument("--overwrite", action="store_true", help="replace OUT if it exists")
    parser.add_argument("--merge-duplicates", action="store_true", help="keep one link to each page")
    parser.add_argument(
        "--set-aside-copies",
        action="store_true",
        help="put identical files in a folder, Duplicates",
    )
    parser.add_argument(
        "--browser",
        type=str.title,
        metavar="NAME",
        help="say how to import OUT into Chrome, Edge, Firefox or Safari",
    )


def _declare_fields(parser: argparse.ArgumentParser, title: str, defaults: Any) -> None:
    """An option for each field of a dataclass of numbers and strings."""
    group = parser.add_argument_group(title)
    for field in dataclasses.fields(defaults):
        default = getattr(defaults, field.name)
        group.add_argument(
            f"--{field.name.replace('_', '-')}",
            type=type(default),
            help=f"{field.metadata['help']}; default {default}".replace("%", "%%"),
        )


def _rewrite(arguments: argparse.Namespace, progress: Progress, options: Options | None = None) -> int:
    """Load the inputs, organize them if there are options, and write the result."""
    if not arguments.to and not arguments.output:
        arguments.misused("the following arguments are required: -o/--output or --to")
    if not arguments.to and (arguments.action or arguments.apply):
        arguments.misused("--action and --apply go with --to")
    if arguments.to and arguments.overwrite:
        arguments.misused("--overwrite goes with -o; --to never overwrites")
    if arguments.browser and (arguments.to or arguments.browser not in exporting.BROWSERS):
        arguments.misused(f"--browser goes with -o, and takes one of {', '.join(exporting.BROWSERS)}")
    if arguments.apply:
        refuse_while_interrupted()
    if arguments.output:
        check_output(arguments)
    collection = load(arguments, progress)
    if arguments.merge_duplicates:
        collection = duplicates.merge_duplicates(collection)
    if arguments.set_aside_copies:
        collection = workflows.copies.set_aside_copies(collection, progress)
    if options:
        with collector_paused():
            before, collection = collection, workflows.organizing.organize(collection, options, progress)
        if options.inbox:
            say(workflows.organizing.account_of_inboxes(before, collection, options))
    if arguments.to:
        return write_folders(collection, arguments, progress)
    save(collection, arguments, progress)
    if arguments.browser:
        advice = exporting.advice(collection, arguments.output, arguments.browser)
        for line in (*advice.drops, *(f"{number}. {step}" for number, step in enumerate(advice.steps, 1))):
            say(line)
    return 0


def _declare_organize(parser: argparse.ArgumentParser) -> None:
    _declare_files(parser)
    parser.add_argument("--method", choices=METHODS, help=f"default {DEFAULTS.method}")
    parser.add_argument(
        "--language",
        type=str.lower,
        choices=LANGUAGES,
        metavar="CODE",
        help=f"of the folder names: {', '.join(LANGUAGES)}; default the collection's own",
    )
    parser.add_argument("--no-settings", action="store_true", help="ignore the settings chosen in the window")
    parser.add_argument("--keep-folders", action="store_true", help="file only the loose items")
    parser.add_argument(
        "--inbox",
        action="append",
        metavar="NAME",
        help="with --keep-folders: this folder's contents are loose",
    )
    parser.add_argument(
        "--categories", type=typed_path, metavar="FILE", help="make only these folders: a name on each line"
    )
    parser.add_argument(
        "--model", type=typed_path, metavar="DIR", help="take the language model from this folder"
    )
    parser.add_argument(
        "--ontology",
        type=typed_path,
        metavar="FILE",
        help="MeSH descriptor XML or an OBO file, in place of WordNet",
    )
    parser.add_argument(
        "--wikipedia",
        metavar="INDEX|URL",
        help="for chc: an index, or a MediaWiki API, which is sent phrases from your documents",
    )
    parser.add_argument("--contact", help="your e-mail or web address, for the API's operators")
    for group in (field for field in dataclasses.fields(DEFAULTS) if field.metadata):
        _declare_fields(parser, group.metadata["title"], group.default)


def _given(arguments: argparse.Namespace, options: Any) -> dict[str, Any]:
    """The fields of a dataclass for which something was typed, with their new values."""
    given = {}
    for field in dataclasses.fields(options):
        if dataclasses.is_dataclass(group := getattr(options, field.name)):
            if typed := _given(arguments, group):
                given[field.name] = dataclasses.replace(group, **typed)  # type: ignore[type-var]
        elif (value := getattr(arguments, field.name)) is not None:
            given[field.name] = value
    return given


def _run_organize(arguments: argparse.Namespace, progress: Progress) -> int:
    if arguments.inbox and not arguments.keep_folders:
        arguments.misused("--inbox goes with --keep-folders")
    if arguments.categories and arguments.keep_folders:
        arguments.misused("--categories does not go with --keep-folders")
    arguments.categories = settings.read_categories(arguments.categories) if arguments.categories else ""
    arguments.inbox = tuple(arguments.inbox or ())
    saved = DEFAULTS if arguments.no_settings else settings.saved_options(progress)
    given = _given(arguments, saved)
    options = dataclasses.replace(saved, **given)
    for field in given:
        if (
            users := [name for name in METHODS if field in METHODS[name].reads]
        ) and options.method not in users:
            typed = _given(arguments, group) if dataclasses.is_dataclass(group := given[field]) else [field]
            arguments.misused(
                f"--{next(iter(typed)).replace('_', '-')} goes with --method {' or '.join(users)}"
            )
    if saved != DEFAULTS:
        say("Using the settings chosen in the window. Add --no-settings to ignore them.")
    if METHODS[options.method].needs_wikipedia:
        if not workflows.wikipedia.sends_phrases(options):
            workflows.wikipedia.check_source(options)  # before the inputs are read
        elif arguments.wikipedia:
            say(f"Phrases from your documents leave this machine for {options.wikipedia}. Ctrl-C stops.")
        else:
            arguments.misused(
                f"to send phrases from your documents there, add --wikipedia {options.wikipedia}"
            )
    return _rewrite(arguments, progress, options)


COMMANDS = {
    "organize": Command(_declare_organize, _run_organize),
    "convert": Command(_declare_files, _rewrite),
}
