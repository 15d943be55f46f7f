import os
from pathlib import Path

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def shared_data():
    """Real collections and other projects' sample files, which are not ours to ship."""
    if not SHARED_DATA.is_dir():
        pytest.skip("the evaluation data is not beside the checkout")
    return SHARED_DATA


@pytest.fixture(autouse=True)
def private_dirs(tmp_path_factory, monkeypatch):
    """Keep tests, and the commands that they start, out of the user's settings and caches."""
    home = tmp_path_factory.mktemp("app-home")
    monkeypatch.setenv("ORGANIZER_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def model():
    """The language model's files, which the first test to ask downloads."""
    from organizer.collection.progress import QUIET
    from organizer.engine.encoder.model import ModelUnavailable, find_model

    try:
        return find_model(None, QUIET)
    except ModelUnavailable:
        if os.environ.get("CI"):
            raise
        pytest.skip("the language model cannot be downloaded")
