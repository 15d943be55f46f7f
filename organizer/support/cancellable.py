"""Waiting for what cannot be interrupted, such as a socket, while a cancel still takes effect at once."""

import queue
import threading
from collections.abc import Callable
from typing import TypeVar

from organizer.support.progress import Progress

T = TypeVar("T")
TICK = 0.05  # seconds


def next_from(results: "queue.SimpleQueue[T | Exception]", tick: Callable[[], object]) -> T:
    """The next result, raised if it is an error. `tick` is called meanwhile, and may raise."""
    while True:
        tick()
        try:
            result = results.get(timeout=TICK)
        except queue.Empty:
            continue
        if isinstance(result, Exception):
            raise result
        return result


def cancellable(work: Callable[[], T], progress: Progress) -> T:
    """A thread does the work, and a cancelled job leaves that thread behind."""
    results: queue.SimpleQueue[T | Exception] = queue.SimpleQueue()

    def run() -> None:
        try:
            results.put(work())
        except Exception as error:
            results.put(error)

    threading.Thread(target=run, daemon=True).start()
    return next_from(results, progress.check)
