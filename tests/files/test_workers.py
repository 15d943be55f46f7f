import threading

import pytest

from organizer import Cancelled, OrganizerError, Progress
from organizer.files.workers import Failure, ask

SERVER = """
import os, threading
from organizer.files.workers import serve

def answer(question):
    print("noise", flush=True)
    if question == b"crash":
        os._exit(1)
    if question == b"hang":
        threading.Event().wait()
    return question.upper()

serve(answer)
"""


@pytest.fixture(autouse=True)
def server(tmp_path, monkeypatch):
    (tmp_path / "shouting.py").write_text(SERVER)
    monkeypatch.syspath_prepend(tmp_path)


def test_a_crash_or_a_hang_costs_one_answer():
    answers = dict(ask("shouting", [b"a", b"crash", b"b", b"hang", b"c"], 1, Progress()))
    assert answers == {0: b"A", 1: Failure.CRASHED, 2: b"B", 3: Failure.TOO_SLOW, 4: b"C"}


def test_a_cancel_ends_a_hanging_worker():
    before = set(threading.enumerate())
    progress = Progress()
    answers = ask("shouting", [b"a", b"hang"], 600, progress)
    assert next(answers) == (0, b"A")
    (waiting,) = set(threading.enumerate()) - before
    progress.cancel()
    with pytest.raises(Cancelled):
        next(answers)
    waiting.join(30)
    assert not waiting.is_alive()


def test_a_worker_that_cannot_start_does_not_blame_the_file():
    with pytest.raises(OrganizerError, match="Cannot start"):
        list(ask("no_such_module", [b"a"], 1, Progress()))
