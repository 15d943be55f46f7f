"""The one argument through which long work reports progress and learns that it should stop."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from organizer.support.errors import Cancelled

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    """Both callbacks may be called from any thread.

    `listener` gets the stage's name and the share of the whole job that is done. `note` gets a plain
    sentence that the user should see although the job goes on.
    """

    listener: Callable[[str, float], None] = lambda stage, done: None
    note: Callable[[str], None] = logging.getLogger("organizer").info
    cancelled: threading.Event = field(default_factory=threading.Event)
    stage: str = ""
    start: float = 0.0
    end: float = 1.0

    def cancel(self) -> None:
        self.cancelled.set()

    def check(self) -> None:
        if self.cancelled.is_set():
            raise Cancelled

    def report(self, done: float) -> None:
        """Say that this share of the stage is done. Raises Cancelled once the job is cancelled."""
        self.check()
        self.listener(self.stage, self._overall(done))

    def part(self, start: float, end: float, stage: str = "") -> "Progress":
        """The progress of a stage that takes this stretch of the present one."""
        return replace(self, stage=stage or self.stage, start=self._overall(start), end=self._overall(end))

    def silent(self) -> "Progress":
        """For work that runs beside the stage being reported: it reports no share done."""
        return Progress(note=self.note, cancelled=self.cancelled)

    def track(self, steps: Sequence[T]) -> Iterator[T]:
        stride = len(steps) // 200 + 1
        for index, step in enumerate(steps):
            if index % stride == 0:
                self.report(index / len(steps))
            else:
                self.check()
            yield step

    def _overall(self, done: float) -> float:
        return self.start + (self.end - self.start) * done


QUIET = Progress()
