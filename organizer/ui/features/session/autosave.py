"""Writes unsaved work to a slot, a moment after each change."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from organizer import workflows
from organizer.collection.model import Collection
from organizer.support.errors import Cancelled, OrganizerError
from organizer.support.progress import Progress
from organizer.support.storage import app_dir
from organizer.ui.kit import messages
from organizer.ui.state.project import Project
from organizer.workflows.projects import Origin

if TYPE_CHECKING:
    from organizer.workflows.autosaves import Slot

DELAY_MS = 2000


class Autosave(QObject):
    """It has a thread of its own, so it neither waits for a job nor holds one up."""

    written = Signal()
    failed = Signal(str)

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._project = project
        self._thread = ThreadPoolExecutor(1, "autosave")
        self._task: Future[None] | None = None
        self._progress = Progress()
        self._slot: Slot | None = None  # touched only in the thread
        self._warned = False
        self.timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self.timer.timeout.connect(self._start)
        project.changed.connect(self._follow)

    def adopt(self, slot: "Slot") -> None:
        """Go on in a recovered slot, so that its work is on disk at every moment."""
        self._task = self._thread.submit(self._swap, slot)

    def shut_down(self) -> None:
        self._discard()
        if self._task:
            wait([self._task])

    def _follow(self) -> None:
        if not self._project.document.modified:
            self._discard()
        elif not self.timer.isActive():  # restarting it would let steady editing put the copy off for ever
            self.timer.start()

    def _discard(self) -> None:
        self.timer.stop()
        self._progress.cancel()
        if self._task:
            self._task = self._thread.submit(self._swap, None)

    def _start(self) -> None:
        document = self._project.document
        if self._task and not self._task.done():
            self.timer.start()
        elif document.modified:
            self._progress = Progress()
            self._task = self._thread.submit(
                self._write, document.collection, self._project.origin, self._progress
            )

    def _swap(self, slot: "Slot | None") -> None:
        former, self._slot = self._slot, slot
        if former:
            former.remove()

    def _write(self, collection: Collection, origin: Origin, progress: Progress) -> None:
        try:
            if self._slot is None:
                self._slot = workflows.autosaves.claim_new()
            self._slot.write(collection, origin, progress)
        except Cancelled:
            pass
        except (OSError, OrganizerError) as error:
            if not self._warned:
                self._warned = True
                if isinstance(error, OSError):
                    cause = f"Cannot write in {app_dir('data', 'autosave', create=False)}: {error.strerror}."
                else:
                    cause = messages.explain(error)
                self.failed.emit(
                    f"Autosave is not working, so save your work yourself. {messages.shown(cause)}"
                )
        else:
            self._warned = False
            self.written.emit()
