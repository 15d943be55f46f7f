"""Write docs/screenshot.png: the window once it has organized the sample collection."""

import os
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("QT_SCALE_FACTOR", "1.5")

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from organizer.ui.window import MainWindow

OUTPUT = Path(__file__).parents[1] / "docs" / "screenshot.png"


def run_job(window: MainWindow, command: str) -> None:
    loop = QEventLoop()
    window.workspace.jobs.ended.connect(loop.quit)
    window.workspace.actions[command].trigger()
    loop.exec()


def main() -> None:
    app = QApplication([])
    window = MainWindow()
    failures: list[str] = []
    window.workspace.jobs.failed.connect(failures.append)
    window.resize(1280, 720)
    window.show()
    for command in ("sample", "organize"):
        run_job(window, command)
        if failures:
            raise SystemExit(failures[0])
    app.processEvents()
    if not window.grab().save(str(OUTPUT)):
        raise SystemExit(f"Cannot write {OUTPUT}.")


if __name__ == "__main__":
    main()
