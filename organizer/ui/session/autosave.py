"""Copies of unsaved work, which outlive a crash.

Each window writes to a slot of its own and holds that slot's lock. The system releases the lock when the
process dies, so a slot that can be locked is one that a crash left behind.
"""

import contextlib
import secrets
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject, QTimer, Signal

from organizer import api
from organizer.collection.model import Collection
from organizer.collection.project_file import ENDING
from organizer.support.errors import Cancelled, OrganizerError
from organizer.support.progress import Progress
from organizer.support.storage import PRIVATE_FILE, app_dir, write_atomically
from organizer.ui import messages
from organizer.ui.session.project import Origin, Project
from organizer.workflows import settings

DELAY_MS = 2000


def _folder() -> Path:
    return app_dir("data", "autosave")


class Slot:
    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # slow to import

        self.path = path
        self._note = path.with_suffix(".json")
        self._lock = FileLock(path.with_suffix(".lock"), mode=PRIVATE_FILE, thread_local=False)

    def claim(self) -> bool:
        try:
            self._lock.acquire(blocking=False)
        except TimeoutError:
            return False
        return True

    def release(self) -> None:
        self._lock.release(force=True)

    def origin(self) -> Origin:
        try:
            origin = msgspec.json.decode(self._note.read_bytes(), type=Origin, dec_hook=settings.decode_path)
        except (OSError, msgspec.DecodeError, ValueError):
            return Origin()  # the work itself may still be whole
        return origin if origin.version == Origin().version else Origin()

    def write(self, collection: Collection, origin: Origin, progress: Progress) -> None:
        api.save(collection, self.path, overwrite=True, progress=progress)
        write_atomically(self._note, settings.encode(origin))

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
        self._note.unlink(missing_ok=True)
        self.release()
        with contextlib.suppress(OSError):  # another window is looking at it
            self.path.with_suffix(".lock").unlink()


def claim_abandoned() -> Slot | None:
    """The latest work that a crash left behind. The caller must release, remove or adopt it."""
    dated = []
    for path in _folder().glob(f"*{ENDING}"):
        with contextlib.suppress(FileNotFoundError):
            dated.append((path.stat().st_mtime_ns, path))
    for _, path in sorted(dated, reverse=True):
        with contextlib.suppress(OSError):  # another account's, whose lock cannot be opened
            if (slot := Slot(path)).claim():
                if path.exists():
                    return slot
                slot.remove()
    return None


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

    def adopt(self, slot: Slot) -> None:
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

    def _swap(self, slot: Slot | None) -> None:
        former, self._slot = self._slot, slot
        if former:
            former.remove()

    def _write(self, collection: Collection, origin: Origin, progress: Progress) -> None:
        try:
            if self._slot is None:
                slot = Slot(_folder() / f"{secrets.token_hex(8)}{ENDING}")
                slot.claim()
                self._slot = slot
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
