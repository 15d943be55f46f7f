"""Small reads off the window's thread. Not jobs: looking at an item must not block edits."""

import contextlib
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

_workers = ThreadPoolExecutor(2, "lookup")


class Lookup(QObject):
    """Only the latest question is answered."""

    answered = Signal(object)  # a finished future
    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._latest: Future[Any] | None = None
        self._finished.connect(self._pass_on, Qt.ConnectionType.QueuedConnection)

    def ask(self, work: Callable[..., object], *arguments: object) -> None:
        self.forget()
        self._latest = _workers.submit(work, *arguments)
        self._latest.add_done_callback(self._hand_over)

    def forget(self) -> None:
        if self._latest:
            self._latest.cancel()
        self._latest = None

    def _hand_over(self, future: Future[Any]) -> None:
        with contextlib.suppress(RuntimeError):  # the window has closed
            self._finished.emit(future)

    def _pass_on(self, future: Future[Any]) -> None:
        if future is self._latest:
            self.answered.emit(future)
