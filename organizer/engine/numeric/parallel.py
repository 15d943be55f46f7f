"""Sharing the processor between a job's threads."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from organizer.support.progress import Progress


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
