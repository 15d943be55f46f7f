"""Plan, move and undo files on one disk. The target for planning and moving 10,000 is 10 s."""

import argparse
import os
import tempfile
import time
from pathlib import Path

from organizer.collection.model import FileInfo, Folder, Item, Part
from organizer.files import disk

FOLDERS = 100


def make_tree(source: Path, count: int) -> Folder:
    items = []
    for number in range(count):
        path = source / f"old {number // 70}" / f"file {number % 1000}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        part = Part(path.as_uri(), path.write_bytes(os.urandom(2000)), path.stat().st_mtime_ns)
        items.append(Item(part.url, former_folder=(path.parent.name,), file=FileInfo("Notes", (part,))))
    return Folder(children=tuple(Folder(f"New {n}", tuple(items[n::FOLDERS])) for n in range(FOLDERS)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=10_000)
    count = parser.parse_args().files
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ORGANIZER_HOME"] = str(Path(scratch, "home"))
        root = make_tree(Path(scratch, "in"), count)
        start = time.perf_counter()
        plan = disk.plan(root, Path(scratch, "out"), disk.Action.MOVE)
        planned = time.perf_counter()
        moved = disk.apply(plan)
        applied = time.perf_counter()
        restored = disk.undo()
        end = time.perf_counter()
    if not moved.count == restored.count == count:
        raise SystemExit(f"{moved.summary()} {restored.summary()}")
    print(f"plan {planned - start:.2f} s, move {applied - planned:.2f} s, undo {end - applied:.2f} s")


if __name__ == "__main__":
    main()
