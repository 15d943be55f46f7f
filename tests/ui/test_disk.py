import pytest

from organizer import api
from organizer.collection.errors import Cancelled
from organizer.collection.progress import Progress
from organizer.files import disk
from organizer.ui.disk_dialogs import ExportDialog, HistoryDialog


@pytest.fixture
def root(tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("a.txt", "b.txt"):
        (tmp_path / "in" / name).write_text(name)
    return api.load(tmp_path / "in").root


@pytest.fixture
def interrupted(root, tmp_path):
    progress = Progress(listener=lambda stage, done: progress.cancel())
    with pytest.raises(Cancelled):
        disk.apply(disk.plan(root, tmp_path / "out", "move"), progress)


def places(tmp_path):
    return [path.parent.name for path in tmp_path.rglob("*.txt")]


def test_preview_move_and_undo(user, root, tmp_path):
    user.start_with(*root.children)
    user.workspace.actions["export-folders"].trigger()
    dialog = user.dialog(ExportDialog)
    assert dialog.go.text() == "Copy"
    dialog.destination.setText(str(tmp_path / "out"))
    user.qtbot.waitUntil(dialog.go.isEnabled)
    dialog.action.setCurrentText("Move")
    assert not dialog.go.isEnabled()
    user.qtbot.waitUntil(dialog.go.isEnabled)
    assert (dialog.rows.rowCount(), places(tmp_path)) == (2, ["in", "in"])
    with user.job():
        user.click(dialog.go)
    assert "Moved 2 items." in user.banner.text()
    assert places(tmp_path) == ["out", "out"]
    user.workspace.actions["disk-history"].trigger()
    with user.job():
        user.click(user.dialog(HistoryDialog).go)
    assert places(tmp_path) == ["in", "in"]


@pytest.mark.parametrize(("choice", "place"), [("Finish", "out"), ("Roll Back", "in")])
def test_the_next_start_offers_to_finish_or_roll_back(interrupted, user, tmp_path, choice, place):
    assert sorted(places(tmp_path)) == ["in", "out"]
    with user.job():
        user.answer(choice)
    assert places(tmp_path) == [place, place]
