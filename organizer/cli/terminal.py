"""Lines and the progress bar, which share the terminal."""

import contextlib
import io
import sys
import threading
from collections.abc import Iterator
from typing import Any, TextIO

from organizer.support.progress import Progress

_LOCK = threading.RLock()  # work reports from any thread
_bars: list[Any] = []  # the one that is showing


def prepare_streams() -> None:
    """Windows gives a pipe its legacy code page, which cannot hold most titles."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")


def say(message: str, stream: TextIO | None = None) -> None:
    """One line, by default on standard error, whatever characters a file's name brought into it."""
    with _LOCK:
        for bar in _bars:
            bar.clear()  # the next report draws it again
        print(_printable(message), file=stream or sys.stderr, flush=bool(_bars))


@contextlib.contextmanager
def showing_progress() -> Iterator[Progress]:
    """Notes become lines, and on a terminal the share done becomes a bar that leaves no trace."""

    def draw(stage: str, done: float) -> None:
        with _LOCK:
            if progress.cancelled.is_set():
                return
            if not _bars:
                _bars.append(_new_bar())
            bar, stage = _bars[0], _printable(stage)[:40] or "Working"
            is_new = stage != bar.desc
            bar.set_description_str(stage, refresh=False)
            bar.n = min(max(done, 0), 1)
            if not bar.update(0) and is_new:
                bar.refresh()

    progress = Progress(draw, say) if sys.stderr and sys.stderr.isatty() else Progress(note=say)
    try:
        yield progress
    finally:
        progress.cancel()  # after Ctrl-C, threads that the work started must stop too
        with _LOCK:
            while _bars:
                _bars.pop().close()


def _new_bar() -> Any:
    from tqdm import tqdm

    tqdm.set_lock(_LOCK)  # its own lock may start a process
    layout = "{desc:<40} {percentage:3.0f}% |{bar}| {elapsed}"
    return tqdm(total=1, miniters=0, leave=False, dynamic_ncols=True, bar_format=layout)


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)
