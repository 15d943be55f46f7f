"""The window takes over the settings and the unsaved work that the first release left."""

import json
import shutil
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QMenu, QMessageBox

import organizer
from tests.released.samples import (
    ONTOLOGY,
    STORED,
    assert_holds,
    assert_named_after_articles,
    copy_model,
    held_project,
    read,
    write,
    write_documents,
)

# The command itself restores the window's size, and it changes the whole process.
START = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
from organizer.cli import main

def look():
    for window in app.topLevelWidgets():
        if isinstance(window, QMainWindow) and window.isVisible():
            if not sys.argv[1:] or "Plans" in window.windowTitle():
                print(window.height())
                window.close()

app = QApplication([])
timer = QTimer(interval=10, timeout=look)
timer.start()
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture
def project(tmp_path):
    return shutil.copy(STORED / "project.organizer", tmp_path / "Plans é.organizer")


@pytest.fixture
def settings(tmp_path, private_dirs, project, qapp):
    """Ask for it before `user`, whose window reads the file as it opens."""
    write(tmp_path / "terms.obo", ONTOLOGY)
    write(tmp_path / "bookmarks.html", '<DT><A HREF="https://example.org/">Example</A>')
    shutil.copy(STORED / "wikipedia.sqlite", tmp_path)
    yield write(private_dirs / "config/settings.json", read("settings.json", tmp_path))
    QApplication.styleHints().setColorScheme(Qt.ColorScheme.Unknown)
    QApplication.setPalette(QPalette())


@pytest.fixture
def autosave(tmp_path, private_dirs, project):
    """Ask for it before `user`. The work is the stored project with one folder renamed."""
    (work,) = (STORED / "autosave").glob("*.organizer")
    note = write(
        private_dirs / f"data/autosave/{work.stem}.json", read(f"autosave/{work.stem}.json", tmp_path)
    )
    shutil.copy(work, note.parent)
    return note.parent


def assert_kept(settings, data, *but):
    def within(now, then):
        return {key: within(now[key], then[key]) for key in then} if isinstance(then, dict) else now

    then = json.loads(read("settings.json", data))
    then = {key: value for key, value in then.items() if key not in ("version", *but)}
    assert within(json.loads(settings.read_bytes()), then) == then


def test_settings_give_the_look_and_the_recent_files(settings, user):
    assert user.window.palette().window().color().lightness() < 128
    menus = [{action.text(): action for action in menu.actions()} for menu in user.window.findChildren(QMenu)]
    (recent,) = (menu for menu in menus if "bookmarks.html" in menu)
    assert list(recent)[:2] == ["bookmarks.html", "Plans é.organizer"]
    with user.job():
        recent["Plans é.organizer"].trigger()
    assert "Plans é" in user.window.windowTitle()


def test_settings_steer_organize(settings, user, tmp_path, model):
    copy_model(model, tmp_path / "model")
    with user.job():
        user.drop_files(write_documents(tmp_path / "Papers"))
    user.organize()
    user.choose("save-as")
    with user.job():
        user.choose_file(tmp_path / "saved.organizer")
    assert_named_after_articles(organizer.load(tmp_path / "saved.organizer"))
    recent = json.loads(settings.read_bytes())["recent"]
    assert recent[2:] == json.loads(read("settings.json", tmp_path))["recent"]
    assert_kept(settings, tmp_path, "recent")


def test_settings_survive_their_dialog_and_the_closing_window(settings, user, tmp_path):
    """Both write what the window holds, so a value that it had not taken over would be lost."""
    (tmp_path / "model").mkdir()
    user.choose("settings")
    dialog = user.dialog(QDialog)
    write(settings, read("settings.json", tmp_path) + " ")  # to tell that it is written anew
    user.click(dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok))
    assert user.window.close()
    assert not settings.read_bytes().endswith(b" ")
    assert_kept(settings, tmp_path, "geometry")


@pytest.mark.parametrize("inputs", [[], ["Plans é.organizer"]], ids=["organizer", "organizer INPUT"])
def test_the_command_opens_the_window_at_its_stored_size(settings, tmp_path, inputs):
    command = [sys.executable, "-c", START, *inputs]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120, check=False)
    assert (done.returncode, done.stdout.split()[:1]) == (0, ["613"]), done.stderr


@pytest.mark.parametrize("changed", [False, True], ids=["project as it was", "project changed since"])
def test_unsaved_work_is_recovered_into_its_project(autosave, user, project, qtbot, changed):
    if changed:
        project.write_bytes(project.read_bytes() + b"\n")
    qtbot.waitUntil(lambda: bool(user.window.findChildren(QMessageBox)))
    assert "Plans é" in user.dialog(QMessageBox).text()
    with user.job():
        user.answer("Recover")
    assert user.window.isWindowModified()
    with user.job():
        user.choose("save")
    if changed:
        with user.job():
            user.answer("Replace")
    held = held_project()
    (mine,) = (child for child in held["root"]["children"] if child.get("name") == "Mine / Größe")
    mine["name"] = "Renamed before the crash"
    assert_holds(organizer.load(project), held)
    qtbot.waitUntil(lambda: not list(autosave.glob("*.organizer")))
