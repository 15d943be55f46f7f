import pytest

import organizer
from organizer.collection.model import Collection, Folder
from organizer.collection.urls import path_of
from organizer.files import disk
from organizer.support.errors import Cancelled
from organizer.support.progress import Progress
from organizer.ui.features.exporting.disk_dialogs import ExportDialog, HistoryDialog


@pytest.fixture
def root(tmp_path):
    (tmp_path / "in").mkdir()
    for name in ("a.txt", "b.txt"):
        (tmp_path / "in" / name).write_text(name)
    return organizer.load(tmp_path / "in").root


@pytest.fixture
def interrupted(root, tmp_path):
    progress = Progress(listener=lambda stage, done: progress.cancel())
    with pytest.raises(Cancelled):
        disk.apply(disk.plan(root, tmp_path / "out", "move"), progress)


def places(tmp_path):
    return [path.parent.name for path in tmp_path.rglob("*.txt")]


def test_preview_move_and_undo(user, root, tmp_path):
    user.start_with(*root.children)
    user.commands["export-folders"].trigger()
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
    user.commands["disk-history"].trigger()
    with user.job():
        user.click(user.dialog(HistoryDialog).go)
    assert places(tmp_path) == ["in", "in"]


@pytest.mark.parametrize(("choice", "place"), [("Finish", "out"), ("Roll Back", "in")])
def test_the_next_start_offers_to_finish_or_roll_back(interrupted, user, tmp_path, choice, place):
    assert sorted(places(tmp_path)) == ["in", "out"]
    with user.job():
        user.answer(choice)
    assert places(tmp_path) == [place, place]


def export(user, destination, action):
    user.commands["export-folders"].trigger()
    dialog = user.dialog(ExportDialog)
    dialog.action.setCurrentText(action)
    dialog.destination.setText(str(destination))
    user.qtbot.waitUntil(dialog.go.isEnabled)
    with user.job():
        user.click(dialog.go)


def held(collection):
    items = collection.root.items()
    assert all(item.url == item.file.parts[0].url for item in items)
    return sorted(path_of(item.url) for item in items)


def test_the_window_and_its_project_follow_moved_files(user, root, tmp_path):
    project = tmp_path / "files.organizer"
    organizer.save(Collection(root), project)
    with user.job():
        user.drop_files(project)
    for name in ("first", "second"):
        export(user, tmp_path / name, "Move")
        assert places(tmp_path) == [name, name]
        assert held(user.document.collection) == sorted(tmp_path.rglob("*.txt"))
    assert user.window.isWindowModified()
    assert not user.commands["undo"].isEnabled()
    user.commands["disk-history"].trigger()
    with user.job():
        user.click(user.dialog(HistoryDialog).go)
    with user.job():
        user.commands["save"].trigger()
    assert held(organizer.load(project)) == [tmp_path / "first" / "a.txt", tmp_path / "first" / "b.txt"]


def test_a_move_that_stopped_half_way_is_followed(interrupted, root, tmp_path):
    followed = disk.follow(root, disk.latest_id())
    assert held(Collection(followed)) == [tmp_path / "in" / "b.txt", tmp_path / "out" / "a.txt"]


@pytest.mark.parametrize("mark", [".git", ".obsidian", "metadata.db"])
def test_a_folder_is_not_merged_into_a_library_of_its_name(root, tmp_path, mark):
    (tmp_path / "out" / "notes" / mark).mkdir(parents=True)
    disk.apply(disk.plan(Folder(children=(Folder("Notes", root.children),)), tmp_path / "out", "move"))
    assert places(tmp_path) == ["Notes (2)", "Notes (2)"]


def test_the_start_reads_no_finished_journal(root, tmp_path, private_dirs):
    disk.apply(disk.plan(root, tmp_path / "out"))
    (journal,) = private_dirs.rglob("*.jsonl")
    journal.write_text("reading this would raise")
    assert disk.unfinished() is None


def test_a_new_cut_keeps_the_new_paths(user, root, tmp_path, model):
    user.start_with(*root.children)
    user.organize()
    export(user, tmp_path / "out", "Move")
    with user.qtbot.waitSignal(user.document.changed, timeout=60_000):
        user.commands["more-folders"].trigger()
    assert held(user.document.collection) == sorted((tmp_path / "out").rglob("*.txt"))
