"""Long work, one job at a time, off the window's thread."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, Signal

from organizer.support.errors import Cancelled
from organizer.support.interpreter import SWITCH_INTERVAL
from organizer.support.progress import Progress
from organizer.ui.kit import messages

T = TypeVar("T")


class _Worker(QThread):
    def __init__(self, work: Callable[[Progress], Any], done: Callable[[Any], None], progress: Progress):
        super().__init__()
        self.work = work
        self.done = done
        self.progress = progress
        self.result: Any = None
        self.error: BaseException | None = None

    def run(self) -> None:
        try:
            self.result = self.work(self.progress)
        except BaseException as error:
            self.error = error


class Jobs(QObject):
    started = Signal(str)  # the job's title
    busy_changed = Signal(bool)
    progressed = Signal(str, float)  # the stage, and the share of the job that is done
    noted = Signal(str)
    failed = Signal(str)
    ended = Signal()  # whichever way, and after the result was handed over

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._worker: _Worker | None = None
        # Each call from Qt into Python waits this long for a job to let go of the GIL, and
        # a repaint makes hundreds.
        sys.setswitchinterval(SWITCH_INTERVAL)

    @property
    def busy(self) -> bool:
        return self._worker is not None

    def start(self, title: str, work: Callable[[Progress], T], done: Callable[[T], None]) -> None:
        """Run `work` in a thread, where it must touch no widget. `done` gets its result in this one."""
        if self.busy:
            self.failed.emit("Organizer is still busy: let it finish, or press Cancel, and try again.")
            return
        self._worker = _Worker(work, done, Progress(listener=self.progressed.emit, note=self.noted.emit))
        self._worker.finished.connect(self._finish)
        self.started.emit(title)
        self.busy_changed.emit(True)
        self._worker.start()

    def cancel(self) -> None:
        if self._worker:
            self._worker.progress.cancel()

    def shut_down(self) -> None:
        """Stop the job, wait for its thread and forget its result."""
        self.cancel()
        self._release()

    def _release(self) -> _Worker | None:
        worker, self._worker = self._worker, None
        if worker:
            worker.wait()
            self.busy_changed.emit(False)
        return worker

    def _finish(self) -> None:
        worker = self._release()
        if worker is None:
            return
        try:
            if worker.error:
                raise worker.error
            worker.done(worker.result)
        except Cancelled:
            pass
        except BaseException as error:
            self.failed.emit(messages.explain(error))
        self.ended.emit()
