"""Write the window, with the sample organized, to docs/screenshot.png or to the path that is given."""

import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("QT_SCALE_FACTOR", "1.5")

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from organizer.collection import review
from organizer.collection.model import Choice
from organizer.ui.window import MainWindow

OUTPUT = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "screenshot.png"


def run_job(window: MainWindow, step: Callable[[], object]) -> None:
    loop = QEventLoop()
    window.jobs.ended.connect(loop.quit)
    step()
    loop.exec()


def pose(window: MainWindow) -> None:
    """Open the tree, and select a well-placed item in the surest of the full folders."""
    panes, document = window.panes, window.document
    index = document.index
    judged = {item.id: review.explanation(document.collection, index, item) for item in index.root.items()}
    sure = {key: why.confidence or 0 for key, why in judged.items()}
    full = [folder for folder in index.root.subfolders() if len(folder.own_items()) >= 10]
    branch = max(full, key=lambda folder: min(sure[item.id] for item in folder.items()))
    chosen = max(
        branch.items(), key=lambda item: (len(item.tags), bool(judged[item.id].suggestions), sure[item.id])
    )
    window.banner.dismiss()
    panes.folders.expandAll()
    panes.folders.go_to(branch.id)
    panes.items.table.setFocus()

    loop = QEventLoop()
    window.review.details.item.senses.shown.connect(loop.quit)
    QTimer.singleShot(30_000, loop.quit)
    panes.items.table.select({chosen.id})
    loop.exec()


def take() -> None:
    window = MainWindow()
    failures: list[str] = []
    window.jobs.failed.connect(failures.append)
    window.resize(1400, 900)
    window.show()
    for step in (window.commands["sample"].trigger, lambda: window.organizing.organize_as(Choice.AFRESH)):
        run_job(window, step)
        if failures:
            raise SystemExit(failures[0])
    pose(window)
    for _ in range(3):  # nested layouts settle one level a turn
        QApplication.processEvents()
    if not window.grab().save(str(OUTPUT)):
        raise SystemExit(f"Cannot write {OUTPUT}.")
    window.document.history.setClean()
    window.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["ORGANIZER_HOME"] = scratch  # no settings, recent files or autosaves of the user's
        QApplication([])
        take()


if __name__ == "__main__":
    main()
