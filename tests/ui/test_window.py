import logging
import os
import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette, QTextDocumentFragment
from PySide6.QtWidgets import QLabel, QMessageBox

import organizer
from organizer.collection.model import Choice, Folder, Item
from organizer.support import log
from organizer.ui.kit import opening
from organizer.workflows.projects import SAMPLE
from tests.engine.samples import links

LINK = Item("https://example.org/", "Example")


def layout(root):
    return [(path, [item.url for item in folder.own_items()]) for path, folder in root.walk()]


def urls(root):
    return sorted(item.url for item in root.items())


def test_drop_organize_edit_and_export(user, tmp_path):
    with user.job():
        drop = user.drop_files(SAMPLE)
    assert drop.dropAction() == Qt.DropAction.CopyAction
    opened = user.document.root
    assert len(user.table.rows.items) == SAMPLE.read_text("utf-8").count("<A HREF")

    with user.job():
        user.press_organize()
    organized = user.document.root
    assert layout(organized) != layout(opened)
    assert urls(organized) == urls(opened)

    user.command("new-folder")
    user.type("Keep <these> & more")
    kept = user.document.root.subfolders()[-1]
    user.click_folder(user.document.root)
    user.click_row(0)
    user.click_row(4, Qt.KeyboardModifier.ShiftModifier)
    moved = user.table.rows.items[:5]
    user.drag(user.table, kept)
    user.click_folder(kept)
    assert user.table.rows.items == moved
    user.click_row(0)
    user.command("delete")

    user.click(user.window.toolbar.export_button)
    with user.job():
        user.choose_file(tmp_path / "tidy")
    exported = organizer.load(tmp_path / "tidy.html").root
    assert layout(exported) == layout(user.document.root)
    assert (("Keep <these> & more",), [item.url for item in moved[1:]]) in layout(exported)
    assert not user.document.modified

    edited = user.document.root
    for _ in range(4):
        user.command("undo")
    assert user.document.root == organized
    user.command("undo")
    assert user.document.root == opened
    for _ in range(5):
        user.command("redo")
    assert user.document.root == edited


def test_the_welcome_page_opens_the_sample(user):
    with user.job():
        user.click(user.window.welcome.sample_button)
    assert user.table.isVisible()
    assert urls(user.document.root) == urls(organizer.load(SAMPLE).root)


def test_a_file_without_bookmarks_gets_a_message(user, tmp_path):
    (tmp_path / "notes.html").write_text("<p>Milk, eggs</p>")
    user.click(user.window.welcome.open_button)
    with user.job():
        user.choose_file(tmp_path / "notes.html")
    assert "notes.html holds no bookmarks" in user.banner.text()
    assert user.window.welcome.isVisible()
    user.click(user.banner.dismiss_button)
    assert not user.banner.isVisible()


def test_export_asks_before_replacing_a_name_that_it_completed(user, tmp_path):
    user.start_with(LINK)
    existing = tmp_path / "mine.html"
    existing.write_text("precious")
    user.click(user.window.toolbar.export_button)
    user.choose_file(tmp_path / "mine")
    user.answer("Cancel")
    assert existing.read_text() == "precious"
    user.click(user.window.toolbar.export_button)
    user.choose_file(tmp_path / "mine")
    with user.job():
        user.answer("Replace")
    assert urls(organizer.load(existing).root) == [LINK.url]


def test_changes_are_not_left_behind_unasked(user):
    user.start_with(LINK)
    user.document.rename(LINK.id, "Mine")
    user.drop_files(SAMPLE)
    user.answer("Cancel")
    assert not user.window.close()
    assert user.document.root.items()[0].title == "Mine"
    user.answer("Close Anyway")
    assert not user.window.isVisible()


@pytest.fixture
def running(user):
    """A job that is half done and goes on until it is cancelled. The event says that it has stopped."""
    stopped = threading.Event()

    def work(progress):
        try:
            progress.note("Two links have no date.")
            progress.part(0, 1, "Comparing").report(0.5)
            progress.cancelled.wait(60)
            progress.check()
        finally:
            stopped.set()

    user.start_with(LINK)
    user.jobs.start("Organizing", work, lambda result: pytest.fail("it was cancelled"))
    bar = user.window.job_bar.bar
    user.qtbot.waitUntil(lambda: bar.value() == bar.maximum() // 2)
    return stopped


def test_a_job_shows_notes_holds_edits_off_and_can_be_cancelled(user, running):
    assert user.banner.text() == "Two links have no date."
    user.click_row(0)
    assert not user.commands["delete"].isEnabled()
    user.document.rename(LINK.id, "Too soon")
    with user.job():
        user.click(user.window.job_bar.cancel_button)
    assert user.document.root.items() == [LINK]
    assert not user.window.job_bar.isVisible()
    assert user.commands["delete"].isEnabled()


def test_closing_stops_the_job(user, running):
    assert user.window.close()
    assert running.is_set()


def test_an_unexpected_error_becomes_one_sentence(user):
    with user.job():
        user.jobs.start("Organizing", lambda progress: 1 / 0, print)
    assert user.banner.text().startswith("Something went wrong")
    assert "\n" not in user.banner.text()
    assert not user.jobs.busy


def test_an_unexpected_error_is_logged_and_help_leads_to_the_log(user, monkeypatch):
    revealed = []
    monkeypatch.setattr(opening, "show_file", revealed.append)
    monkeypatch.setattr(logging.getLogger("organizer"), "handlers", [logging.NullHandler()])
    log.start_log()
    user.choose("log")
    assert "no log file yet" in user.banner.text()
    with user.job():
        user.jobs.start("Organizing", lambda progress: 1 / 0, print)
    assert str(log.log_path()) in user.banner.text()
    assert "ZeroDivisionError" in log.log_path().read_text(encoding="utf-8")
    user.choose("log")
    assert revealed == [log.log_path()]


def test_markup_shows_as_text(user):
    markup = "<b>bold</b> &amp; <img src=x>"
    folder = Folder(markup, (Item("https://example.org/", markup),))
    user.start_with(folder)
    user.click_folder(folder)
    for index in (user.folders.currentIndex(), user.table.rows.index(0, 0)):
        assert markup in QTextDocumentFragment.fromHtml(index.data(Qt.ItemDataRole.ToolTipRole)).toPlainText()
    user.banner.warn(markup)
    showing = [label for label in user.window.findChildren(QLabel) if markup in label.text()]
    assert user.panes.items.heading in showing
    assert {label.textFormat() for label in showing} == {Qt.TextFormat.PlainText}
    user.document.rename(folder.id, "Changed")
    user.window.close()
    assert user.dialog(QMessageBox).textFormat() == Qt.TextFormat.PlainText


def test_the_window_follows_the_palette(user, qapp):
    def lightness():
        qapp.processEvents()
        return user.window.welcome.grab().toImage().pixelColor(5, 5).lightness()

    original = qapp.palette()
    try:
        qapp.setPalette(QPalette(QColor("#303030"), QColor("#303030")))
        assert lightness() < 60
        qapp.setPalette(QPalette(QColor("#f0f0f0"), QColor("#f0f0f0")))
        assert lightness() > 200
    finally:
        qapp.setPalette(original)


def test_the_app_starts_without_the_engine_and_exits_cleanly_while_loading():
    program = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from organizer.ui import app
from organizer.workflows.projects import SAMPLE
qt = QApplication([])
app.MainWindow().deleteLater()
assert not {"filelock", "organizer.formats", "importlib.metadata"} & sys.modules.keys()
QTimer.singleShot(0, qt.quit)
status = app.run([SAMPLE] * 50)
assert not {"numpy", "httpx2"} & sys.modules.keys()
sys.exit(status)
"""
    environment = {**os.environ, "QT_LOGGING_RULES": "default.warning=false"}
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=environment)
    assert (done.returncode, done.stderr) == (0, "")


def test_keep_my_folders_leaves_them_and_files_the_rest(user, model):
    kitchen = Folder("Kitchen", tuple(links("baking")[:5]))
    user.start_with(kitchen, Folder("DB", tuple(links("postgres"))), *links("baking")[5:])
    user.organize(Choice.KEEP)
    assert [(f.name, len(f.items())) for f in user.document.root.subfolders()] == [("Kitchen", 8), ("DB", 8)]
