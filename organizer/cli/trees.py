"""organize and convert: load, change the tree, write it."""

import argparse
import dataclasses
from typing import TYPE_CHECKING, Any

from organizer.cli.base import Command, check_output, declare_inputs, load, save, typed_path
from organizer.cli.disk import refuse_while_interrupted, write_folders
from organizer.cli.terminal import say
from organizer.engine.options import DEFAULTS, METHODS, ChcOptions, Options, PaperOptions, Shape

if TYPE_CHECKING:
    from organizer.support.progress import Progress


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
            default=default,
            help=f"{field.metadata['help']}; default {default}".replace("%", "%%"),
        )


def _field_values(arguments: argparse.Namespace, kind: Any) -> dict[str, Any]:
    return {field.name: getattr(arguments, field.name) for field in dataclasses.fields(kind)}


def _rewrite(arguments: argparse.Namespace, progress: "Progress", options: Options | None = None) -> int:
    """Load the inputs, organize them if there are options, and write the result."""
    from organizer import api
    from organizer.browsers import import_steps

    if not arguments.to and not arguments.output:
        arguments.misused("the following arguments are required: -o/--output or --to")
    if not arguments.to and (arguments.action or arguments.apply):
        arguments.misused("--action and --apply go with --to")
    if arguments.to and arguments.overwrite:
        arguments.misused("--overwrite goes with -o; --to never overwrites")
    if arguments.browser and (arguments.to or arguments.browser not in import_steps.BROWSERS):
        arguments.misused(f"--browser goes with -o, and takes one of {', '.join(import_steps.BROWSERS)}")
    if arguments.apply:
        refuse_while_interrupted()
    if arguments.output:
        check_output(arguments)
    collection = load(arguments, progress)
    if arguments.merge_duplicates:
        collection = api.merge_duplicates(collection)
    if options:
        collection = api.organize(collection, options, progress)
    if arguments.to:
        return write_folders(collection, arguments, progress)
    status = save(collection, arguments, progress)
    if arguments.browser:
        to_do = import_steps.steps(arguments.browser, arguments.output.suffix)
        for drop in import_steps.drops(collection.root, arguments.browser, arguments.output.suffix):
            if not to_do[0].startswith(drop):
                say(drop)
        for number, step in enumerate(to_do, 1):
            say(f"{number}. {step}")
    return status


def _declare_organize(parser: argparse.ArgumentParser) -> None:
    _declare_files(parser)
    parser.add_argument("--method", choices=METHODS, default=DEFAULTS.method, help="default %(default)s")
    parser.add_argument("--keep-folders", action="store_true", help="file only the loose items")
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
        default="",
        metavar="INDEX|URL",
        help="for chc: an index, or a MediaWiki API, which is sent phrases from your documents",
    )
    parser.add_argument("--contact", default="", help="your e-mail or web address, for the API's operators")
    _declare_fields(parser, "the tree's shape", DEFAULTS.shape)
    _declare_fields(parser, "the LSC paper's parameters", DEFAULTS.paper)
    _declare_fields(parser, "the CHC paper's parameters", DEFAULTS.chc)


def _run_organize(arguments: argparse.Namespace, progress: "Progress") -> int:
    if (arguments.wikipedia or arguments.contact) and arguments.method != "chc":
        arguments.misused("--wikipedia and --contact go with --method chc")
    options = Options(
        method=arguments.method,
        keep_folders=arguments.keep_folders,
        shape=Shape(**_field_values(arguments, Shape)),
        model=arguments.model,
        ontology=arguments.ontology,
        paper=PaperOptions(**_field_values(arguments, PaperOptions)),
        wikipedia=arguments.wikipedia,
        contact=arguments.contact,
        chc=ChcOptions(**_field_values(arguments, ChcOptions)),
    )
    if options.method == "chc":
        from organizer.engine.wikipedia.opening import is_live, open_wikipedia

        if is_live(options.wikipedia):
            say(f"Phrases from your documents leave this machine for {options.wikipedia}. Ctrl-C stops.")
        else:
            with open_wikipedia(options):  # a missing index is refused before the inputs are read
                pass
    return _rewrite(arguments, progress, options)


COMMANDS = {
    "organize": Command("Sort bookmarks or files into a new folder tree.", _declare_organize, _run_organize),
    "convert": Command("Change the format, or merge files, and keep the tree.", _declare_files, _rewrite),
}
