"""profiles, duplicates, check and verify."""

import argparse
import sys
from typing import TYPE_CHECKING

from organizer.cli.base import FAILED, Command, check_output, declare_inputs, load, save, typed_path
from organizer.cli.terminal import say
from organizer.collection.wording import count

if TYPE_CHECKING:
    from organizer.support.progress import Progress


def _run_profiles(arguments: argparse.Namespace, progress: "Progress") -> int:
    from organizer.browsers import backups, profiles

    found = profiles.find_profiles()
    for profile in found:
        say(f"{profile.browser} ({profile.name}): {profile.path}", sys.stdout)
        if profile.problem:
            say(f"  {profile.problem}", sys.stdout)
    if found:
        say(f"Give a profile's folder as an INPUT. Its backups go to {backups.folder(create=False)}.")
    else:
        say("No browser profile was found. Export your bookmarks from the browser, and use that file.")
    return 0


def _run_duplicates(arguments: argparse.Namespace, progress: "Progress") -> int:
    from organizer.collection import duplicates

    root = load(arguments, progress).root
    groups = duplicates.find(root)
    places = {item.id: path for path, folder in root.walk() for item in folder.own_items()}
    for group in groups:
        say(group[0].title or group[0].url, sys.stdout)
        for item in group:
            say(f"  {item.url}  in {' › '.join(places[item.id]) or 'the top folder'}", sys.stdout)
    if extra := sum(len(group) - 1 for group in groups):
        found = f"{count(extra, 'duplicate')} of {count(len(groups), 'page')}"
        say(f"Found {found}. To merge them, add --merge-duplicates to convert or organize.")
    else:
        say("Found no duplicate links.")
    return 0


def _declare_check(parser: argparse.ArgumentParser) -> None:
    declare_inputs(parser)
    parser.add_argument("--allow-private", action="store_true", help="also check private and local addresses")
    parser.add_argument(
        "-o",
        "--output",
        type=typed_path,
        metavar="OUT",
        help="write a copy with the new addresses and titles",
    )
    parser.add_argument("--overwrite", action="store_true", help="replace OUT if it exists")


def _run_check(arguments: argparse.Namespace, progress: "Progress") -> int:
    from organizer.web.link_check import Finding, State, apply_findings, check

    def show(finding: Finding) -> None:
        if finding.state is not State.ALIVE or finding.title:
            detail = f"-> {finding.new_url}" if finding.new_url else finding.detail
            title = f" Title: {finding.title}" if finding.title else ""
            say(f"{finding.state:<11}  {finding.item.url}  {detail}{title}", sys.stdout)

    if arguments.output:
        check_output(arguments)
    collection = load(arguments, progress)
    items = collection.root.items()
    say("Asking each link's site. Ctrl-C stops.")
    findings = check(items, progress, show, allow_private=arguments.allow_private)
    counts = [f"{sum(finding.state is state for finding in findings):,} {state}" for state in State]
    if others := len(items) - len(findings):
        counts.append(f"{others:,} not on the web")
    say(f"{', '.join(counts)}. Nothing was deleted.")
    return save(apply_findings(collection, findings), arguments, progress) if arguments.output else 0


def _declare_verify(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("export", type=typed_path, metavar="EXPORT", help="the file that you imported")
    parser.add_argument(
        "fresh", type=typed_path, metavar="FRESH", help="the browser's profile, or a new export from it"
    )
    parser.add_argument(
        "--before", type=typed_path, metavar="BACKUP", help="the bookmarks from before the import"
    )


def _run_verify(arguments: argparse.Namespace, progress: "Progress") -> int:
    from organizer import api
    from organizer.browsers.verify import verify

    paths = [arguments.export, arguments.fresh, *filter(None, [arguments.before])]
    result = verify(*(api.load(path, progress=progress, backup=False).root for path in paths))
    lists = {
        "missing": result.missing,
        "doubled": result.doubled,
        "new": result.new,
        "left out": result.left_out,
    }
    for kind, items in lists.items():
        for item in items:
            say(f"{kind:<8}  {item.url}  {item.title}", sys.stdout)
    say(result.summary(), sys.stdout)
    return 0 if result.ok else FAILED


COMMANDS = {
    "profiles": Command("List the browser profiles on this machine.", lambda parser: None, _run_profiles),
    "duplicates": Command("List the links that lead to the same page.", declare_inputs, _run_duplicates),
    "check": Command("Ask each link's site whether the page is still there.", _declare_check, _run_check),
    "verify": Command("Compare an export with what the browser now holds.", _declare_verify, _run_verify),
}
