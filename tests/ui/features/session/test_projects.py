import os
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

import organizer
from organizer.collection.model import Collection, Folder, Item
from organizer.ui.window import MainWindow
from organizer.workflows.autosaves import claim_abandoned

LINK = Item("https://example.org/", "Example")
OTHER = Item("https://example.net/", "Other")
CTRL = Qt.KeyboardModifier.ControlModifier


def write(path, *items):
    organizer.save(Collection(Folder(children=items)), path, overwrite=True)
    return path


def titles(collection):
    return [item.title for item in collection.root.items()]


def autosaves(home):
    return list(home.glob("data/autosave/*.organizer"))


@pytest.fixture
def project(user, tmp_path):
    """An open project with one unsaved edit."""
    path = write(tmp_path / "R&D.organizer", LINK)
    with user.job():
        user.drop_files(path)
    user.document.rename(LINK.id, "Mine")
    return path


def autosave(user):
    with user.qtbot.waitSignal(user.window.session.autosave.written):
        assert user.window.session.autosave.timer.isActive()
        user.window.session.autosave.timer.start(0)


def test_save_close_and_open_again_from_the_welcome_page(user, tmp_path):
    user.start_with(LINK)
    user.document.rename(LINK.id, "Mine")
    assert user.window.isWindowModified()
    user.qtbot.keyClick(user.window, Qt.Key.Key_S, CTRL)
    with user.job():
        user.choose_file(tmp_path / "R&D")
    saved = user.document.collection
    assert (user.window.windowTitle(), user.window.isWindowModified()) == ("R&D[*] — Organizer", False)
    user.commands["close-collection"].trigger()
    assert user.window.windowTitle() == "Organizer"
    assert not user.commands["undo"].isEnabled()
    assert "Open" not in user.commands["undo"].text()
    with user.job():
        user.click(user.window.welcome.recent.buttons[0])
    assert user.document.collection == saved


def test_a_recent_file_that_is_gone_leaves_the_list(user, project):
    project.unlink()
    user.window.importing.recent.actions()[0].trigger()
    assert "no longer there" in user.banner.text()
    assert not user.commands["recent"].isEnabled()


def test_closing_offers_to_save(user, project):
    assert not user.window.close()
    with user.job():
        user.answer("Save")
    assert titles(organizer.load(project)) == ["Mine"]
    assert not user.window.isVisible()


def test_an_export_does_not_pass_for_saving_the_project(user, project, tmp_path):
    with user.job():
        user.window.exporting.export(tmp_path / "out.html")
    assert user.window.isWindowModified()


def test_a_project_that_changed_on_disk_is_not_replaced_unasked(user, project):
    write(project, OTHER)
    for answer, expected in (("Cancel", "Other"), ("Replace", "Mine")):
        with user.job():
            user.commands["save"].trigger()
        user.answer(answer)
        user.qtbot.waitUntil(lambda: not user.jobs.busy)
        assert titles(organizer.load(project)) == [expected]
    os.utime(project, (1, 1))
    user.document.rename(LINK.id, "Again")
    with user.job():
        user.commands["save"].trigger()
    assert titles(organizer.load(project)) == ["Again"]


def test_a_damaged_project_leaves_the_open_one_in_place(user, project, tmp_path):
    (tmp_path / "cut.organizer").write_bytes(project.read_bytes()[:-30])
    user.drop_files(tmp_path / "cut.organizer")
    with user.job():
        user.answer("Open Anyway")
    assert "damaged" in user.banner.text()
    assert (titles(user.document.collection), user.window.isWindowModified()) == (["Mine"], True)


@pytest.mark.parametrize("way", ["drop", "menu"])
def test_edits_survive_a_new_import(user, project, tmp_path, way):
    more = write(tmp_path / "more.html", OTHER)
    with user.job():
        if way == "drop":
            user.drop_files(more)
            user.answer("Add")
        else:
            user.commands["add"].trigger()
            user.choose_file(more)
    assert titles(user.document.collection) == ["Mine", "Other"]
    assert "Added 1 bookmark." in user.banner.text()


def test_replacing_asks_and_lets_go_of_the_project(user, project, tmp_path):
    user.drop_files(write(tmp_path / "more.html", OTHER))
    user.answer("Open Instead")
    with user.job():
        user.answer("Open Anyway")
    assert titles(user.document.collection) == ["Other"]
    assert user.window.project.origin.path is None


def test_autosave_runs_beside_a_job_and_ends_with_a_save(user, project, private_dirs):
    user.jobs.start("Waiting", lambda progress: progress.cancelled.wait(60), lambda _: None)
    autosave(user)
    assert [titles(organizer.load(path)) for path in autosaves(private_dirs)] == [["Mine"]]
    assert titles(organizer.load(project)) == ["Example"]
    with user.job():
        user.jobs.cancel()
    with user.job():
        user.commands["save"].trigger()
    user.qtbot.waitUntil(lambda: not any(private_dirs.glob("data/autosave/*")))


def test_a_second_window_leaves_the_first_ones_autosave(user, project, private_dirs):
    autosave(user)
    second = MainWindow()
    user.qtbot.addWidget(second)
    QApplication.processEvents()
    assert not second.findChildren(QMessageBox)
    assert second.close()
    assert len(autosaves(private_dirs)) == 1
    user.window.close()
    user.answer("Close Anyway")
    assert not autosaves(private_dirs)


EDITOR = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from organizer.ui.window import MainWindow
app = QApplication([])
window = MainWindow()
document = window.document
window.session.autosave.timer.setInterval(0)
window.session.autosave.written.connect(lambda: print("written", flush=True))
window.jobs.ended.connect(lambda: document.rename(document.root.items()[0].id, "Mine"))
window.importing.open([Path(sys.argv[1])])
app.exec()
"""


@pytest.fixture
def crashed(tmp_path):
    path = write(tmp_path / "work.organizer", LINK)
    with subprocess.Popen([sys.executable, "-c", EDITOR, path], stdout=subprocess.PIPE, text=True) as editor:
        try:
            assert editor.stdout.readline() == "written\n"
            assert claim_abandoned() is None
        finally:
            editor.kill()
    return path


def test_work_is_recovered_after_a_kill(crashed, user, private_dirs):
    QApplication.processEvents()
    with user.job():
        user.answer("Recover")
    assert (titles(user.document.collection), user.window.isWindowModified()) == (["Mine"], True)
    assert claim_abandoned() is None
    assert len(autosaves(private_dirs)) == 1
    with user.job():
        user.commands["save"].trigger()
    assert titles(organizer.load(crashed)) == ["Mine"]
    user.qtbot.waitUntil(lambda: not autosaves(private_dirs))


@pytest.mark.parametrize(("answer", "left"), [("Cancel", 1), ("Discard", 0)])
def test_recovery_can_wait_or_be_declined(crashed, user, private_dirs, answer, left):
    QApplication.processEvents()
    user.answer(answer)
    assert user.window.close()
    assert len(autosaves(private_dirs)) == left
