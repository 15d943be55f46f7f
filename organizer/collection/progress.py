"""The one argument through which long work reports progress and learns that it should stop."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from organizer.collection.errors import Cancelled

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    """`listener` gets the stage's name and the share of the whole job that is done, from any thread."""

    listener: Callable[[str, float], None] = lambda stage, done: None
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
        """For work that runs beside the stage being reported: it only listens for a cancel."""
        return Progress(cancelled=self.cancelled)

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
