"""profiles, duplicates, check and verify."""

import argparse
import sys

from organizer import workflows
from organizer.cli.base import FAILED, Command, typed_path
from organizer.cli.files import check_output, declare_inputs, load, save
from organizer.cli.terminal import say
from organizer.collection import duplicates
from organizer.collection.wording import count
from organizer.support.progress import Progress


def _run_profiles(arguments: argparse.Namespace, progress: Progress) -> int:
    found = workflows.browsers.find_profiles()
    for profile in found:
        say(f"{profile.browser} ({profile.name}): {profile.path}", sys.stdout)
        if profile.problem:
            say(f"  {profile.problem}", sys.stdout)
    if found:
        say(f"Give a profile's folder as an INPUT. Its backups go to {workflows.browsers.backup_folder()}.")
    else:
        say("No browser profile was found. Export your bookmarks from the browser, and use that file.")
    return 0


def _run_duplicates(arguments: argparse.Namespace, progress: Progress) -> int:
    collection = load(arguments, progress)
    groups = duplicates.find_duplicates(collection)
    places = {item.id: path for path, folder in collection.root.walk() for item in folder.own_items()}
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


def _run_check(arguments: argparse.Namespace, progress: Progress) -> int:
    links = workflows.links

    def show(finding: "workflows.links.Finding") -> None:
        if finding.state is not links.LinkState.ALIVE or finding.title:
            detail = f"-> {finding.new_url}" if finding.new_url else finding.detail
            title = f" Title: {finding.title}" if finding.title else ""
            say(f"{finding.state:<11}  {finding.item.url}  {detail}{title}", sys.stdout)

    if arguments.output:
        check_output(arguments)
    collection = load(arguments, progress)
    items = collection.root.items()
    say("Asking each link's site. Ctrl-C stops.")
    findings = links.check(items, progress, show, allow_private=arguments.allow_private)
    counts = [f"{sum(finding.state is state for finding in findings):,} {state}" for state in links.LinkState]
    if others := len(items) - len(findings):
        counts.append(f"{others:,} not on the web")
    say(f"{', '.join(counts)}. Nothing was deleted.")
    if arguments.output:
        save(links.apply_findings(collection, findings), arguments, progress)
    return 0


def _declare_verify(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("export", type=typed_path, metavar="EXPORT", help="the file that you imported")
    parser.add_argument(
        "fresh", type=typed_path, metavar="FRESH", help="the browser's profile, or a new export from it"
    )
    parser.add_argument(
        "--before", type=typed_path, metavar="BACKUP", help="the bookmarks from before the import"
    )


def _run_verify(arguments: argparse.Namespace, progress: Progress) -> int:
    result = workflows.browsers.verify(arguments.export, arguments.fresh, arguments.before, progress)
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
    "profiles": Command(lambda parser: None, _run_profiles),
    "duplicates": Command(declare_inputs, _run_duplicates),
    "check": Command(_declare_check, _run_check),
    "verify": Command(_declare_verify, _run_verify),
}
