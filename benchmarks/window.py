"""Time the window with generated bookmarks: `python -m benchmarks.window [--items 100000] [--no-organize]`.

A stall is the longest wait of a timer that is due every millisecond. Other times include the repaint.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib import resources
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from organizer import api
from organizer.collection.model import Collection, Folder, Item
from organizer.ui.window import MainWindow

SHOW = """
import os
from PySide6.QtWidgets import QApplication
from PySide6.QtCore import QTimer
qt = QApplication([])
from organizer.ui import app
QTimer.singleShot(0, lambda: (qt.processEvents(), os._exit(0)))
app.run([])
"""
FOLDER_SIZE = 200


def generate(count: int) -> Collection:
    chance = random.Random(0)
    titles = [
        item.title
        for item in api.load(str(resources.files("organizer.resources") / "sample.html")).root.items()
    ]
    words = " ".join(titles).split()
    items = [
        Item(
            f"https://site{chance.randrange(5000)}.example/page/{number}",
            " ".join([chance.choice(titles), *chance.sample(words, 2)]),
            added=chance.randrange(10**9, 17 * 10**8),
        )
        for number in range(count)
    ]
    starts = range(0, count, FOLDER_SIZE)
    return Collection(
        Folder(children=tuple(Folder(f"Folder {n}", tuple(items[n : n + FOLDER_SIZE])) for n in starts))
    )


def duration(step: Callable[[], object]) -> float:
    start = time.perf_counter()
    step()
    QApplication.processEvents()
    return time.perf_counter() - start


def stall(window: MainWindow, start: Callable[[], object]) -> float:
    ticks, loop = [time.perf_counter()], QEventLoop()
    jobs = (window.workspace.jobs, window.organizing.reshaper.cuts)

    def tick() -> None:
        ticks.append(time.perf_counter())
        if not any(job.busy for job in jobs):
            loop.quit()

    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    start()
    loop.exec()
    timer.stop()
    QApplication.processEvents()
    ticks.append(time.perf_counter())
    return max(later - earlier for earlier, later in zip(ticks, ticks[1:], strict=False))  # noqa: RUF007


def measure(count: int, organize: bool, scratch: Path) -> bool:
    """Print each time beside its target, and say whether all were met."""
    met = []

    def report(name: str, seconds: float, target: int) -> None:
        met.append(seconds * 1000 <= target)
        print(
            f"{name:<28}{seconds * 1000:7.0f} ms   target {target}{'' if met[-1] else '   MISSED'}",
            flush=True,
        )

    report("window shows", duration(lambda: subprocess.run([sys.executable, "-c", SHOW], check=True)), 700)
    api.save(generate(count), scratch / "in.html")
    window = MainWindow()
    window.workspace.jobs.failed.connect(lambda message: (print(message), met.append(False)))
    window.show()
    QApplication.processEvents()
    workspace, document = window.workspace, window.workspace.document
    report("stall in import", stall(window, lambda: window.files.load([scratch / "in.html"])), 100)
    if organize:
        report("stall in Organize", stall(window, window.organizing.organize), 100)
        report("stall in reshaping", stall(window, lambda: workspace.sidebar.slider.setValue(4)), 100)
    report(
        "stall in export",
        stall(window, lambda: window.files.export(scratch / "out.html", overwrite=True)),
        100,
    )
    for typed in ("e", "the python", ""):
        report(f"filter {typed!r}", duration(lambda: workspace.items.filter.setText(typed)), 150)  # noqa: B023
    ids = {item.id for item in workspace.items.table.rows.items[:5000]}
    workspace.items.table.select(ids)
    QApplication.processEvents()
    report(f"move {len(ids):,}", duration(lambda: document.move(ids, document.root.subfolders()[-1].id)), 300)
    report("undo it", duration(document.undo), 300)
    document.history.setClean()
    window.close()
    return all(met)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=100_000)
    parser.add_argument("--organize", action=argparse.BooleanOptionalAction, default=True)
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ORGANIZER_HOME"] = scratch  # no settings, recent files or autosaves of the user's
        QApplication([])
        return not measure(arguments.items, arguments.organize, Path(scratch))


if __name__ == "__main__":
    sys.exit(main())
