import pytest
from PySide6.QtCore import Qt

import organizer
from organizer.collection.urls import path_of
from organizer.ui.features.exporting.disk_dialogs import ExportDialog, TidyDialog


@pytest.fixture
def source(tmp_path):
    (tmp_path / "in" / "Notes").mkdir(parents=True)
    for name in ("Notes/soup.txt", "Notes/bread.txt", ".hidden"):
        (tmp_path / "in" / name).write_text(name)
    return tmp_path / "in"


@pytest.fixture
def tidied(source, tmp_path):
    organizer.write_folders(organizer.plan_folders(organizer.load(source), tmp_path / "out", "move"))


def planned(user, kind):
    dialog = user.dialog(kind)
    user.qtbot.waitUntil(lambda: dialog.plan is not None, timeout=60_000)
    return dialog


def held(user):
    return sorted(path_of(item.url) for item in user.document.root.items())


def test_tidy_again_from_the_start_page_and_then_from_the_menu(model, tidied, user, source, tmp_path):
    (source / "cake.txt").write_text("cake")
    button = user.window.welcome.tidied.buttons[0]
    user.qtbot.waitUntil(button.isVisible)
    user.click(button)
    dialog = planned(user, TidyDialog)
    assert (dialog.destination.text(), dialog.go.text()) == (str(tmp_path / "out"), "Move")
    assert (dialog.summary.text().startswith("1 new file."), dialog.rows.rowCount()) == (True, 1)
    with user.job():
        user.click(dialog.go)
    assert held(user) == sorted((tmp_path / "out").rglob("*.txt")) == sorted(tmp_path.rglob("*.txt"))

    (tmp_path / "out/Notes/soup.txt").rename(tmp_path / "out/broth.txt")
    user.choose("tidy-again")
    dialog = planned(user, TidyDialog)
    assert (dialog.summary.text(), dialog.go.isEnabled()) == ("Nothing is new.", False)
    dialog.reject()
    assert held(user) == sorted(tmp_path.rglob("*.txt"))
    assert not user.window.isWindowModified()


def test_a_folder_that_was_never_tidied_waits_for_a_whole_path(model, user, source, tmp_path):
    assert not user.window.welcome.tidied.isVisible()
    with user.job():
        user.drop_files(source)
    user.choose("tidy-again")
    dialog = user.dialog(TidyDialog)
    assert dialog.destination.text() == ""
    user.qtbot.keyClicks(dialog.destination, str(tmp_path / "out"))
    user.qtbot.waitUntil(lambda: "Press Enter" in dialog.summary.text())
    user.qtbot.keyClick(dialog.destination, Qt.Key.Key_Return)
    assert planned(user, TidyDialog).summary.text().startswith("2 new files.")


def test_the_export_is_remembered_and_opens_on_the_moves(tidied, user, source, tmp_path):
    (source / "cake.txt").write_text("cake")
    with user.job():
        user.drop_files(source)
    user.choose("export-folders")
    dialog = planned(user, ExportDialog)
    assert (dialog.destination.text(), dialog.go.text()) == (str(tmp_path / "out"), "Move")
    assert (dialog.rows.rowCount(), dialog.left_alone.text()) == (1, "Show the 1 left alone")
    dialog.left_alone.click()
    assert dialog.rows.rowCount() == 2
    dialog.destination.setText(str(source))
    assert [row[0] for row in planned(user, ExportDialog).rows.entries] == [str(source / ".hidden")]
