"""Sharing the processor between a job's threads, and with the window."""

import contextlib
import gc
import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from organizer.support.progress import Progress

SWITCH_INTERVAL = 0.0002  # seconds that a thread waits for another to let go of the GIL


def in_blocks(work: Callable[[slice], object], n_rows: int, progress: Progress, step: int = 1024) -> None:
    """On every core, with small temporaries and a chance to cancel between blocks.

    The blocks do not depend on the number of cores, so neither do the results.
    """
    blocks = [slice(start, start + step) for start in range(0, n_rows, step)]

    def run(block: slice) -> None:
        progress.check()
        work(block)

    if len(blocks) == 1:
        return run(blocks[0])
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        for done, _ in enumerate(pool.map(run, blocks), 1):
            progress.report(done / len(blocks))
    finally:
        pool.shutdown(cancel_futures=True)


_busy_lock = threading.Lock()
_busy: list[tuple[bool, float]] = []


@contextlib.contextmanager
def busy() -> Iterator[None]:
    """Set the interpreter up for a long job, and put it back afterwards.

    The engine makes millions of objects and few cycles, so the garbage collector would only pause every
    thread. And a thread that is waiting for the GIL, be it the encoder's or the window's, should get it soon.
    """
    with _busy_lock:
        _busy.append((gc.isenabled(), sys.getswitchinterval()))
        gc.disable()
        sys.setswitchinterval(SWITCH_INTERVAL)
    try:
        yield
    finally:
        with _busy_lock:
            collecting, interval = _busy.pop()
            sys.setswitchinterval(interval)
            if collecting:
                if not gc.get_freeze_count():  # count the survivors as old without going through them
                    gc.freeze()
                    gc.unfreeze()
                gc.enable()
