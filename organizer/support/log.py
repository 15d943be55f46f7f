"""The log for bug reports: versions, and where unexpected errors happened.

An error's message may quote a title, an address or a path, so only its type and place are kept.
"""

import contextlib
import logging
import sys
import threading
import traceback
from io import TextIOWrapper
from logging.handlers import RotatingFileHandler
from pathlib import Path, PurePath
from types import TracebackType

from organizer.support.storage import UnusableFolder, app_dir, make_private_file

MOST_BYTES = 500_000  # and as many again in one older file

_LOG = logging.getLogger("organizer")


def log_path() -> Path:
    return app_dir("log", create=False) / "organizer.log"


def start_log() -> None:
    """Log uncaught errors, and those given to a logger under "organizer". The first one makes the file."""
    if not _LOG.handlers:
        _catch_uncaught()
    for old in list(_LOG.handlers):
        _LOG.removeHandler(old)
        old.close()
    file = _File(log_path(), maxBytes=MOST_BYTES, backupCount=1, encoding="utf-8", delay=True)
    file.setLevel(logging.ERROR)
    _LOG.addHandler(file)


def log_error(error: BaseException) -> None:
    _LOG.error("Unexpected error", exc_info=error)


def _catch_uncaught() -> None:
    in_main, in_thread = sys.excepthook, threading.excepthook

    def main_hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        log_error(error)
        in_main(kind, error, trace)

    def thread_hook(uncaught: threading.ExceptHookArgs) -> None:
        if uncaught.exc_value:
            log_error(uncaught.exc_value)
        in_thread(uncaught)

    sys.excepthook, threading.excepthook = main_hook, thread_hook


class _File(RotatingFileHandler):
    def _open(self) -> TextIOWrapper:
        make_private_file(Path(self.baseFilename))
        return super()._open()

    def emit(self, record: logging.LogRecord) -> None:
        # A log that cannot be written must not hide the error.
        with contextlib.suppress(OSError, UnusableFolder):
            app_dir("log")
            super().emit(record)
            if self.stream:  # Windows cannot rotate a file that another process holds open
                self.stream.close()
                self.stream = None

    def format(self, record: logging.LogRecord) -> str:
        lines = [f"{logging.Formatter().formatTime(record)} error in {record.name}", _versions()]
        if record.exc_info and record.exc_info[1]:
            lines += _places(record.exc_info[1])
        return "\n".join(lines) + "\n"


def _places(error: BaseException) -> list[str]:
    """The traceback of the error and of its causes, without messages and without the home folder's name."""
    chain = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    lines = []
    for link in chain:
        lines.append(f"{'' if link is error else 'after '}{type(link).__name__}")
        for frame in traceback.extract_tb(link.__traceback__):
            module = "/".join(PurePath(frame.filename).parts[-2:])
            lines.append(f"  {module}:{frame.lineno} in {frame.name}")
    return lines


def _versions() -> str:
    import platform
    from importlib import metadata

    found = [f"Python {platform.python_version()}", platform.platform()]
    for name in ("lsc-organizer", "PySide6-Essentials", "numpy", "scipy", "onnxruntime", "msgspec"):
        with contextlib.suppress(metadata.PackageNotFoundError):
            found.append(f"{name} {metadata.version(name)}")
    return ", ".join(found)
