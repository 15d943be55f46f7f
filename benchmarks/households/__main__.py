"""Build labelled folders, organize them and score the result. The labels are model-written."""

import argparse
import csv
import os
import shutil
import tempfile
import time
from pathlib import Path

import organizer
from benchmarks.households import scoring
from benchmarks.households.building import build
from benchmarks.households.labels import Labels
from benchmarks.households.notes import INBOX
from benchmarks.households.scoring import Paths

Row = tuple[str, str, str, str]  # folder, file, what it is, path


def organized(folder: Path, **options: object) -> Paths:
    root = organizer.organize(organizer.load(folder), organizer.Options(**options)).root
    places = {
        part.url: path for path, each in root.walk() for item in each.own_items() for part in item.file.parts
    }
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): places.get(file.as_uri(), ()) for file in files}


def organized_scans(root: Path, labels: dict[str, Labels], scratch: Path) -> tuple[Paths, float]:
    """Where the scans go when they stand in for their originals, and the seconds to read a page."""
    folder = shutil.copytree(root / "Scans", scratch / "Household")
    start = time.perf_counter()
    organizer.load(folder)
    seconds = (time.perf_counter() - start) / len(labels["Scans"])
    for file in labels["Household"].keys() - {label.original for label in labels["Scans"].values()}:
        shutil.copy2(root / "Household" / file, folder)
    return organized(folder), seconds


class Scores:
    def __init__(self, show_misses: bool) -> None:
        self.show_misses = show_misses
        self.sheet: list[Row] = []

    def show(self, title: str, labels: Labels, paths: Paths, misses: list[str], beside: str = "") -> None:
        print(
            f"{title:34}{1 - len(misses) / len(labels):5.0%} of {len(labels):<5}{beside}".rstrip(), flush=True
        )
        for file in misses if self.show_misses else ():
            print(f"    {file} -> {' > '.join(paths[file]) or '(loose)'}    [{labels[file].about[:70]}]")

    def findable(self, name: str, labels: Labels, paths: Paths) -> None:
        plain = 1 - len(scoring.lost(labels, scoring.by_extension(labels))) / len(labels)
        self.show(
            f"{name}, findable", labels, paths, scoring.lost(labels, paths), f"by extension {plain:.0%}"
        )
        self.sheet += [(name, file, label.about, " > ".join(paths[file])) for file, label in labels.items()]


def measure(root: Path, labels: dict[str, Labels], scratch: Path, scores: Scores) -> None:
    paths = {}
    for name in ("Downloads", "Household", "Notes"):
        paths[name] = organized(root / name)
        scores.findable(name, labels[name], paths[name])

    scans, (placed, seconds) = labels["Scans"], organized_scans(root, labels, scratch)
    scores.findable("Scans", scans, placed)
    unlike = [file for file, label in scans.items() if placed[file] != paths["Household"][label.original]]
    scores.show("Scans, filed like their originals", scans, placed, unlike, f"{seconds:.2f} s a page")

    inbox = {file: label for file, label in labels["Notes"].items() if file.startswith(f"{INBOX}/")}
    tops = {file.split("/")[0] for file in labels["Notes"]}
    placed = organized(root / "Notes", keep_folders=True, inbox=(INBOX,))
    scores.findable("Inbox", inbox, placed)
    astray = [file for file, label in inbox.items() if not scoring.reaches_top(label, placed[file], tops)]
    scores.show("Inbox, in the right top folder", inbox, placed, astray)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.households", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="DIR", help="build in this new folder, and leave it")
    parser.add_argument("--misses", action="store_true", help="list each miss")
    parser.add_argument("--sheet", type=Path, metavar="FILE", help="write files and paths as CSV, unjudged")
    arguments = parser.parse_args()
    for path in (arguments.keep, arguments.sheet):
        if path and path.exists():
            parser.error(f"{path} exists already")
    scores = Scores(arguments.misses)
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        os.environ["ORGANIZER_HOME"] = str(scratch / "home")
        root = (arguments.keep or scratch / "built").resolve()
        measure(root, build(root, arguments.seed), scratch, scores)
    if arguments.sheet:
        with arguments.sheet.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("folder", "file", "about", "path"), *scores.sheet])


if __name__ == "__main__":
    main()
