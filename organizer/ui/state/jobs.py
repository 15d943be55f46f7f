"""Long work, one job at a time, off the window's thread."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QThread, Signal

from organizer.support.errors import Cancelled
from organizer.support.progress import Progress
from organizer.ui.kit import messages

T = TypeVar("T")


@dataclass(eq=False)
class _Worker(QThread):
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    stopped: Callable[[BaseException], object]  # by Cancel or by an error
    progress: Progress
    result: Any = None
    error: BaseException | None = None

    def __post_init__(self) -> None:
        super().__init__()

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

    @property
    def busy(self) -> bool:
        return self._worker is not None

    def start(
        self,
        title: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        stopped: Callable[[BaseException], object] = lambda error: None,
    ) -> None:
        """Run `work` in a thread, where it must touch no widget. The other two are called in this one."""
        if self.busy:
            self.failed.emit("Organizer is still busy: let it finish, or press Cancel, and try again.")
            return
        progress = Progress(listener=self.progressed.emit, note=self.noted.emit)
        self._worker = _Worker(work, done, stopped, progress)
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
        if worker.error:
            worker.stopped(worker.error)
        self.ended.emit()
