"""Processes that answer one line with one line, so that a hang or a crash costs one question.

`multiprocessing` would run the caller's script again in each worker, and its pools cannot stop one task.
"""

import contextlib
import os
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator, Sequence
from enum import Enum
from pathlib import Path

from organizer.support.cancellable import TICK, next_from
from organizer.support.errors import OrganizerError
from organizer.support.progress import Progress

MOST_WORKERS = 8
MOST_COSTLY_WORKERS = 4
QUESTIONS_PER_WORKER = 8  # fewer do not repay starting another
SECONDS_TO_START = 60
READY = b"ready\n"
WORKER_FLAG = "--worker"  # stands in for `-m` in the stand-alone app, which has no interpreter to call


class Failure(Enum):
    CRASHED = "it is damaged"
    TOO_SLOW = "reading it takes too long"


def serve(answer: Callable[[bytes], bytes]) -> None:
    """The worker's side. It ends when its parent does."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not pass for an answer
    answers.write(READY)
    answers.flush()
    for line in sys.stdin.buffer:
        answers.write(answer(line.rstrip(b"\n")) + b"\n")
        answers.flush()


def ask(
    module: str, questions: Sequence[bytes], seconds: float, progress: Progress, *, costly: bool = False
) -> Generator[tuple[int, bytes | Failure], None, None]:
    """Yield each question's index and answer as they come. Run as a program, `module` calls `serve`.

    One `costly` question repays a worker, and takes much memory.
    """
    waiting = iter(list(enumerate(questions)))
    taking = threading.Lock()
    answers: queue.SimpleQueue[tuple[int, bytes | Failure] | Exception] = queue.SimpleQueue()

    def work(worker: _Worker) -> None:
        try:
            while not worker.dismissed:
                with taking:
                    task = next(waiting, None)
                if task is None:
                    break
                answers.put((task[0], worker.ask(task[1], seconds)))
        except OSError as error:
            answers.put(OrganizerError(f"Cannot start a process to read files: {error}."))
        finally:
            worker.close()

    def watch() -> None:
        progress.check()
        for worker in workers:
            worker.kill_if_late()

    wanted = (
        min(len(questions), MOST_COSTLY_WORKERS) if costly else -(-len(questions) // QUESTIONS_PER_WORKER)
    )
    count = min(os.cpu_count() or 1, MOST_WORKERS, wanted)
    workers = [_Worker(module) for _ in range(count)]
    threads = [threading.Thread(target=work, args=[worker], daemon=True) for worker in workers]
    try:
        for thread in threads:
            thread.start()
        for _ in questions:
            yield next_from(answers, watch)
    finally:
        for worker in workers:
            worker.dismiss()
        for thread in threads:
            if thread.is_alive():
                thread.join(TICK)  # a process stuck on a dead disk must not hold up a cancel


class _Worker:
    """One thread asks and closes; another watches the time and dismisses."""

    def __init__(self, module: str) -> None:
        self.dismissed = False
        self._module = module
        self._process: subprocess.Popen[bytes] | None = None
        self._deadline = float("inf")
        self._late = False
        self._lock = threading.Lock()

    def ask(self, question: bytes, seconds: float) -> bytes | Failure:
        if self._late:  # killed just as it answered
            self.close()
        process = self._process or self._start()
        assert process.stdin
        with contextlib.suppress(OSError):  # a dead process shows in the missing answer
            process.stdin.write(question + b"\n")
            process.stdin.flush()
        line = self._read_line(process, seconds)
        if line.endswith(b"\n"):
            return line[:-1]
        failure = Failure.TOO_SLOW if self._late else Failure.CRASHED
        self.close()
        return failure

    def kill_if_late(self) -> None:
        with self._lock:
            if self._process and time.monotonic() > self._deadline:
                self._late = True
                self._process.kill()

    def dismiss(self) -> None:
        with self._lock:
            self.dismissed = True
            if self._process:
                self._process.kill()

    def close(self) -> None:
        with self._lock:
            process, self._process, self._late = self._process, None, False
        if process:
            with contextlib.suppress(OSError), process:
                process.kill()
            process.wait()

    def _start(self) -> "subprocess.Popen[bytes]":
        # The working folder may be the one being scanned, and no code may be imported from there.
        ours = Path(__file__).parents[2]
        search = [*(entry for entry in sys.path if entry and entry != str(Path.cwd())), str(ours)]
        flags = [WORKER_FLAG] if getattr(sys, "frozen", False) else ["-P", "-m"]
        process = subprocess.Popen(
            [sys.executable, *flags, self._module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(search)},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        with self._lock:
            self._process = process
        if self.dismissed or not self._read_line(process, SECONDS_TO_START).endswith(READY):
            raise ChildProcessError("it ended at once")
        return process

    def _read_line(self, process: "subprocess.Popen[bytes]", seconds: float) -> bytes:
        assert process.stdout
        self._deadline = time.monotonic() + seconds
        line = process.stdout.readline()
        self._deadline = float("inf")
        return line
