"""Copies of unsaved work, which outlive a crash.

Each window writes to a slot of its own and holds that slot's lock. The system releases the lock when the
process dies, so a slot that can be locked is one that a crash left behind.
"""

import contextlib
import secrets
from pathlib import Path

import msgspec
from filelock import FileLock

from organizer import workflows
from organizer.collection.model import Collection
from organizer.collection.project_file import ENDING
from organizer.support.progress import Progress
from organizer.support.storage import PRIVATE_FILE, app_dir, write_atomically
from organizer.workflows import settings
from organizer.workflows.projects import Origin


def _folder() -> Path:
    return app_dir("data", "autosave")


class Slot:
    def __init__(self, path: Path) -> None:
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
        workflows.exporting.save(collection, self.path, overwrite=True, progress=progress)
        write_atomically(self._note, settings.encode(origin))

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
        self._note.unlink(missing_ok=True)
        self.release()
        with contextlib.suppress(OSError):  # another window is looking at it
            self.path.with_suffix(".lock").unlink()


def claim_new() -> Slot:
    slot = Slot(_folder() / f"{secrets.token_hex(8)}{ENDING}")
    slot.claim()
    return slot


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
