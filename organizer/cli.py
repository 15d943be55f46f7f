"""The command line. A command is a function that declares its arguments and one that runs it.

Commands import what they need when they run, so that `--help` is quick.
"""

import argparse
import dataclasses
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TextIO

from organizer.collection.errors import Cancelled, OrganizerError
from organizer.engine.options import DEFAULTS, METHODS, Options, PaperOptions, Shape

if TYPE_CHECKING:
    from organizer.collection.model import Collection
    from organizer.collection.progress import Progress
    from organizer.files.disk import Report

FAILED, MISUSED, INTERRUPTED = 1, 2, 130
FINISH_OR_UNDO = "A run was interrupted: 'organizer finish' completes it, 'organizer undo' rolls it back."


@dataclasses.dataclass(frozen=True)
class Command:
    summary: str
    declare: Callable[[argparse.ArgumentParser], None]
    run: Callable[[argparse.Namespace], int]


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    # Not argparse's subcommands: they cannot share the first position with `organizer INPUT...`.
    name = words.pop(0) if words and words[0] in COMMANDS else ""
    command = COMMANDS.get(name, WINDOW)
    parser = _Parser(prog=f"organizer {name}".strip(), description=command.summary, allow_abbrev=False)
    command.declare(parser)
    try:
        return command.run(parser.parse_intermixed_args(words))
    except OrganizerError as error:
        _say(f"organizer: {error}")
        return FAILED
    except (KeyboardInterrupt, Cancelled):
        _say("organizer: Stopped.")
        return INTERRUPTED
    except MemoryError:
        _say("organizer: There is not enough memory for this collection.")
        return FAILED
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        _say(f"organizer: Unexpected {type(error).__name__}: {error} (PYTHONDEVMODE=1 shows where).")
        return FAILED


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _say(f"organizer: {message} (see '{self.prog} --help')")
        sys.exit(MISUSED)


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("organizer", version("lsc-organizer"))
        parser.exit()


def _say(message: str, stream: TextIO | None = None) -> None:
    """One line, by default on standard error, whatever characters a file's name brought into it."""
    print("".join(c if c.isprintable() else " " for c in message), file=stream or sys.stderr)


# Arguments that commands share


def _declare_files(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", type=Path, metavar="INPUT", help="bookmark files or folders, merged in order"
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument("-o", "--output", type=Path, metavar="OUT", help="its ending picks the format")
    where.add_argument("--to", type=Path, metavar="DIR", help="print a plan to write the tree as folders")
    parser.add_argument("--action", choices=("copy", "move", "link"), help="with --to; default copy")
    parser.add_argument("--apply", action="store_true", help="with --to: carry the plan out")
    parser.set_defaults(misused=parser.error)
    parser.add_argument("--overwrite", action="store_true", help="replace OUT if it exists")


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


def _rewrite(arguments: argparse.Namespace, change: "Callable[[Collection, Progress], Collection]") -> int:
    """Load the inputs, change the collection and save it."""
    from organizer import api, formats
    from organizer.collection.progress import Progress

    if not arguments.to and not arguments.output:
        arguments.misused("the following arguments are required: -o/--output or --to")
    if not arguments.to and (arguments.action or arguments.apply):
        arguments.misused("--action and --apply go with --to")
    if arguments.to and arguments.overwrite:
        arguments.misused("--overwrite goes with -o; --to never overwrites")
    if arguments.apply:
        _refuse_while_interrupted()
    try:
        if arguments.output:
            formats.check_output(arguments.output, overwrite=arguments.overwrite)
    except formats.OutputExists as error:
        raise OrganizerError(f"{error} Add --overwrite to replace it.") from error
    progress = Progress(note=_say)
    try:
        collection = change(api.load(*arguments.inputs, progress=progress), progress)
        if arguments.to:
            return _write_folders(collection, arguments, progress)
        api.save(collection, arguments.output, overwrite=arguments.overwrite, progress=progress)
    finally:
        progress.cancel()  # after Ctrl-C, threads that the work started must stop too
    links = _count(len(collection.root.items()), "link")
    folders = _count(sum(1 for _ in collection.root.walk()) - 1, "folder")
    _say(f"Wrote {links} and {folders} to {arguments.output}.")
    return 0


def _write_folders(collection: "Collection", arguments: argparse.Namespace, progress: "Progress") -> int:
    from organizer.files import disk

    plan = disk.plan(collection.root, arguments.to, arguments.action or disk.Action.COPY, progress)
    for step in [] if arguments.apply else plan.steps:
        _say(f"{step.source} -> {step.target}{' (renamed)' if step.renamed else ''}", sys.stdout)
    for problem in (*plan.skipped, *plan.broken_references):
        _say(str(problem))
    _say(plan.summary())
    if not arguments.apply:
        _say("Nothing was written. Add --apply to carry this out.")
        return 0
    return _on_disk(lambda: disk.apply(plan, progress))


def _refuse_while_interrupted() -> None:
    from organizer.files import disk

    if disk.unfinished():
        raise OrganizerError(FINISH_OR_UNDO)


def _on_disk(work: "Callable[[], Report]") -> int:
    from organizer.files import disk

    try:
        report = work()
    except (OrganizerError, KeyboardInterrupt):
        if disk.unfinished():
            _say(FINISH_OR_UNDO)
        raise
    for problem in report.problems:
        _say(str(problem))
    _say(report.summary())
    return FAILED if report.problems else 0


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


# organizer [INPUT...]


def _declare_window(parser: argparse.ArgumentParser) -> None:
    parser.usage = "organizer [INPUT ...]\n       organizer COMMAND ..."
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    listing = "".join(f"  {name:<10}  {command.summary}\n" for name, command in COMMANDS.items())
    parser.epilog = f"commands:\n{listing}\n'organizer COMMAND --help' lists a command's options."
    parser.add_argument("inputs", nargs="*", type=Path, metavar="INPUT", help="files to open in the window")
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")


def _run_window(arguments: argparse.Namespace) -> int:
    for path in arguments.inputs:
        if not path.exists():
            raise OrganizerError(f"There is no file or command named {path}.")
    try:
        from organizer.ui.app import run
    except ImportError as error:
        raise OrganizerError(f"Cannot open the window: {error}.") from error
    return run(arguments.inputs)


# organizer organize


def _declare_organize(parser: argparse.ArgumentParser) -> None:
    _declare_files(parser)
    parser.add_argument("--method", choices=METHODS, default=DEFAULTS.method, help="default %(default)s")
    parser.add_argument("--keep-folders", action="store_true", help="file only the loose items")
    parser.add_argument("--model", type=Path, metavar="DIR", help="take the language model from this folder")
    parser.add_argument(
        "--ontology",
        type=Path,
        metavar="FILE",
        help="MeSH descriptor XML or an OBO file, in place of WordNet",
    )
    _declare_fields(parser, "the tree's shape", DEFAULTS.shape)
    _declare_fields(parser, "the LSC paper's parameters", DEFAULTS.paper)


def _run_organize(arguments: argparse.Namespace) -> int:
    from organizer import api

    options = Options(
        method=arguments.method,
        keep_folders=arguments.keep_folders,
        shape=Shape(**_field_values(arguments, Shape)),
        model=arguments.model,
        ontology=arguments.ontology,
        paper=PaperOptions(**_field_values(arguments, PaperOptions)),
    )
    return _rewrite(arguments, lambda collection, progress: api.organize(collection, options, progress))


# organizer convert


def _run_convert(arguments: argparse.Namespace) -> int:
    return _rewrite(arguments, lambda collection, progress: collection)


# organizer undo, finish and history


def _declare_undo(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", nargs="?", type=int, metavar="RUN", help="its number; default the latest")


def _run_undo(arguments: argparse.Namespace) -> int:
    from organizer.files import disk

    return _on_disk(lambda: disk.undo(arguments.run))


def _run_finish(arguments: argparse.Namespace) -> int:
    from organizer.files import disk

    return _on_disk(disk.finish)


def _run_history(arguments: argparse.Namespace) -> int:
    from organizer.files import disk

    for run in disk.history():
        _say(f"{run.id:>4}  {run}", sys.stdout)
    return 0


WINDOW = Command(
    "Turn bookmarks and files into a well-named folder tree. Without a command, open the window.",
    _declare_window,
    _run_window,
)
COMMANDS = {
    "organize": Command("Sort bookmarks or files into a new folder tree.", _declare_organize, _run_organize),
    "convert": Command("Change the format, or merge files, and keep the tree.", _declare_files, _run_convert),
    "undo": Command("Take back a run that wrote folders to disk.", _declare_undo, _run_undo),
    "finish": Command("Complete a run that was interrupted.", lambda parser: None, _run_finish),
    "history": Command("List the runs that wrote folders to disk.", lambda parser: None, _run_history),
}
