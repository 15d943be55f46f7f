import pytest

from organizer import OrganizerError, Progress
from organizer.engine.wikipedia.download import download, download_index
from organizer.support.errors import Cancelled


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_only_the_index_is_left(dump_server, tmp_path, private_dirs):
    shares, index = [], tmp_path / "index"
    progress = Progress(lambda stage, done: shares.append(done))
    assert download_index(f"{dump_server.url}/moved", index, progress=progress).articles == 4
    assert files(tmp_path) + files(private_dirs) == [index]
    assert shares == sorted(shares)
    assert 0.3 in shares
    with pytest.raises(OrganizerError, match="already exists"):
        download_index(f"{dump_server.url}/dump", index)
    assert [agent.partition("/")[0] for agent in dump_server.agents] == ["Organizer"] * 2


@pytest.mark.parametrize(("path", "message"), [("cut", "broke off"), ("absent", "status 404")])
def test_a_failure_keeps_the_old_index(dump_server, tmp_path, private_dirs, path, message):
    index = tmp_path / "index"
    index.write_text("old")
    with pytest.raises(OrganizerError, match=message):
        download_index(f"{dump_server.url}/{path}", index, overwrite=True)
    assert files(tmp_path) + files(private_dirs) == [index]
    assert index.read_text() == "old"


def test_cancel_does_not_wait_for_a_silent_server(dump_server, tmp_path):
    progress = Progress(lambda stage, done: done and progress.cancel())
    with pytest.raises(Cancelled):
        download(f"{dump_server.url}/stall", tmp_path / "dump", progress)
    assert files(tmp_path) == []
