"""The command line. A command is a function that declares its arguments and one that runs it.

Commands import what they need when they run, so that `--help` is quick.
"""

import argparse
import dataclasses
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from organizer.collection.errors import Cancelled, OrganizerError
from organizer.engine.options import DEFAULTS, METHODS, Options, PaperOptions, Shape

if TYPE_CHECKING:
    from organizer.collection.model import Collection
    from organizer.collection.progress import Progress

FAILED, MISUSED, INTERRUPTED = 1, 2, 130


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


def _say(message: str) -> None:
    """One line on standard error, whatever characters a file's name brought into it."""
    print("".join(c if c.isprintable() else " " for c in message), file=sys.stderr)


# Arguments that commands share


def _declare_files(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs", nargs="+", type=Path, metavar="INPUT", help="bookmark files, merged in order"
    )
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="OUT", help="its ending picks the format"
    )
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

    try:
        formats.check_output(arguments.output, overwrite=arguments.overwrite)
    except formats.OutputExists as error:
        raise OrganizerError(f"{error} Add --overwrite to replace it.") from error
    progress = Progress(note=_say)
    try:
        collection = change(api.load(*arguments.inputs, progress=progress), progress)
        api.save(collection, arguments.output, overwrite=arguments.overwrite, progress=progress)
    finally:
        progress.cancel()  # after Ctrl-C, threads that the work started must stop too
    links = _count(len(collection.root.items()), "link")
    folders = _count(sum(1 for _ in collection.root.walk()) - 1, "folder")
    _say(f"Wrote {links} and {folders} to {arguments.output}.")
    return 0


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
    _declare_fields(parser, "the tree's shape", DEFAULTS.shape)
    _declare_fields(parser, "the LSC paper's parameters", DEFAULTS.paper)


def _run_organize(arguments: argparse.Namespace) -> int:
    from organizer import api

    options = Options(
        method=arguments.method,
        keep_folders=arguments.keep_folders,
        shape=Shape(**_field_values(arguments, Shape)),
        model=arguments.model,
        paper=PaperOptions(**_field_values(arguments, PaperOptions)),
    )
    return _rewrite(arguments, lambda collection, progress: api.organize(collection, options, progress))


# organizer convert


def _run_convert(arguments: argparse.Namespace) -> int:
    return _rewrite(arguments, lambda collection, progress: collection)


WINDOW = Command(
    "Turn bookmarks into a well-named folder tree. Without a command, open the window.",
    _declare_window,
    _run_window,
)
COMMANDS = {
    "organize": Command("Sort bookmarks into a new folder tree.", _declare_organize, _run_organize),
    "convert": Command("Change the format, or merge files, and keep the tree.", _declare_files, _run_convert),
}
