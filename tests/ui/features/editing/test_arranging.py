"""Editing by hand, filtering, and opening items."""

import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QAbstractItemView, QApplication, QLineEdit, QSlider

from organizer.collection.model import Folder, Item
from organizer.ui.features.exporting.disk_dialogs import ExportDialog
from organizer.ui.kit import opening
from organizer.ui.panes.folder_model import MARK_ROLE
from organizer.ui.panes.folder_picker import FolderPicker
from organizer.ui.panes.item_columns import FIT
from tests.engine.samples import links

CONTROL = Qt.KeyboardModifier.ControlModifier
BREAD = Folder("Bread", tuple(links("baking")[:3]))
FOOD = Folder("Food", (*links("baking")[3:], BREAD))
MUSIC = Folder("Music", tuple(links("guitar")))


@pytest.fixture
def user(user):
    user.start_with(FOOD, MUSIC)
    return user


@pytest.fixture
def launched(monkeypatch):
    urls = []
    monkeypatch.setattr(opening, "_launch", urls.append)
    return urls


def sizes(user):
    return {"/".join(path): len(folder.own_items()) for path, folder in user.document.root.walk() if path}


def test_move_to_finds_a_folder_from_a_few_letters(user, qtbot, qtmodeltester):
    user.click_folder(MUSIC)
    user.click_row(0)
    user.press("Ctrl+Shift+M")
    picker = user.dialog(FolderPicker)
    qtbot.keyClicks(picker.search, "zz")
    qtbot.keyClick(picker.search, Qt.Key.Key_Return)
    assert picker.isVisible()
    picker.search.clear()
    qtbot.keyClicks(picker.search, "foo")
    assert picker.rows.stringList() == ["Food", "Food › Bread"]
    qtmodeltester.check(picker.rows)
    qtbot.keyClick(picker.search, Qt.Key.Key_Down)
    with qtbot.waitSignal(user.document.moved) as moved:
        qtbot.keyClick(picker.search, Qt.Key.Key_Return)
    assert moved.args == [{MUSIC.children[0].id}, BREAD.id]
    user.panes.reveal(MUSIC.children[0].id)
    assert (user.panes.current_folder().id, user.panes.current_item()) == (
        BREAD.id,
        MUSIC.children[0],
    )
    assert "You placed" in user.table.rows.index(3, FIT).data(Qt.ItemDataRole.AccessibleTextRole)
    user.choose("release")
    assert not user.document.collection.constraints.pinned


def test_cutting_moves_nothing_until_it_is_pasted(user):
    user.click_folder(FOOD)
    user.press("Ctrl+X")
    user.click_folder(BREAD)
    user.press("Ctrl+V")
    assert "into itself" in user.banner.text()
    assert not user.document.modified
    user.click_folder(MUSIC)
    user.press("Ctrl+V")
    assert sizes(user) == {"Music": 8, "Music/Food": 5, "Music/Food/Bread": 3}
    assert not user.commands["paste"].isEnabled()


def test_merge_dissolve_and_lock(user, qtbot):
    user.click_folder(BREAD)
    user.choose("dissolve")
    assert sizes(user) == {"Food": 8, "Music": 8}
    user.command("undo")
    user.click_folder(BREAD)
    user.click_folder(MUSIC, CONTROL)
    user.choose("merge")
    qtbot.keyClick(user.dialog(FolderPicker).search, Qt.Key.Key_Return)
    assert sizes(user) == {"Food": 5, "Music": 11}
    user.choose("lock")
    assert user.folders.currentIndex().data(MARK_ROLE) == "lock"
    with user.job():
        user.choose("split")
    assert "locked" in user.banner.text()
    user.choose("lock")
    assert not user.document.collection.constraints.locked


def test_the_filter_narrows_as_you_type_and_outlasts_an_edit(user, qtbot, qtmodeltester):
    user.press("Ctrl+F")
    user.type("RECIPE brea", enter=False)
    assert [item.title for item in user.table.rows.items] == ["Banana bread recipe", "Sourdough bread recipe"]
    assert user.panes.items.summary.text().startswith("2 of 16 bookmarks")
    qtmodeltester.check(user.table.rows)
    user.press("Down")
    user.press("Del")
    assert [item.title for item in user.table.rows.items] == ["Sourdough bread recipe"]
    user.press("Esc")
    assert len(user.table.rows.items) == 15
    qtbot.keyClicks(user.table, "z")
    assert [item.title[:4] for item in user.table.rows.items] == ["Pizz", "Jazz"]


def test_only_web_addresses_reach_the_browser(user, launched):
    odd = [
        "javascript:alert(1)",
        " JavaScript:x",
        "data:text/html,x",
        "ms-msdt:/id",
        "smb://host.example/x",
        "",
    ]
    user.start_with(*map(Item, [*odd, "file://host.example/a.pdf", "HTTPS://example.org/a"]))
    for row in range(len(odd) + 2):
        user.click_row(row)
        user.press("Return")
    assert [url.toString() for url in launched] == ["https://example.org/a"]
    assert "opens only web pages and files" in user.banner.text()


def test_files_have_their_own_words_pictures_and_export_and_are_never_run(user, qtbot, tmp_path, launched):
    picture = QImage(300, 200, QImage.Format.Format_RGB32)
    picture.fill(QColor("red"))
    picture.save(str(tmp_path / "a red.png"))
    (tmp_path / "disguised.txt").write_text("#!/bin/sh\n")
    (tmp_path / "setup.bat").write_text("echo")
    with user.job():
        user.window.importing.open([tmp_path])
    rows = user.table.rows
    user.table.sortByColumn(1, Qt.SortOrder.AscendingOrder)
    assert user.panes.items.heading.text() == "All files"
    assert rows.index(0, 1).data().endswith("a red.png")
    assert rows.index(0, 3).data() == "Images"
    qtbot.waitUntil(
        lambda: (
            rows.index(0, 0).data(Qt.ItemDataRole.DecorationRole).pixmap(16).toImage().pixelColor(8, 8)
            == QColor("red")
        )
    )
    for row in range(3):
        user.click_row(row)
        user.press("Return")
    assert [url.fileName() for url in launched] == ["a red.png"]
    if sys.platform == "linux":
        user.choose("show-file")
        assert launched[-1].toLocalFile() == str(tmp_path)
    user.click(user.window.toolbar.export_button)
    assert user.dialog(ExportDialog)


def test_rows_out_of_sight_are_not_deleted(user):
    user.click_row(0)
    user.choose("view-map")
    assert not user.commands["delete"].isEnabled()
    user.press("Ctrl+1")
    assert user.table.hasFocus()
    assert user.commands["delete"].isEnabled()


def test_the_layout_comes_back_and_nonsense_is_ignored(user):
    layout = {"panes": [300, 600, 320], "columns": [0.4, 0.1, 0.1, 0.1, 0.2, 0.1], "details": False}
    item = Item("https://a.example", added=10**9, former_folder=("Old",))
    user.start_with(Folder("Full", (item,)))
    user.window.resize(1280, 720)
    user.panes.restore_layout(layout)
    QApplication.processEvents()
    user.panes.restore_layout({"panes": ["wide"], "columns": [9] * 6, "details": 3})
    assert user.panes.save_layout() == layout
    assert user.table.columnWidth(4) == pytest.approx(2 * user.table.columnWidth(1), abs=4)
    assert user.panes.sidebar.width() == 300


def test_columns_with_nothing_to_say_give_way_to_the_title(user):
    dated = Folder("Dated", (Item("https://a.example", added=10**9),))
    bare = Folder("Bare", (Item("https://b.example"),))
    user.window.resize(1280, 720)
    user.start_with(dated, bare)
    shares = list(user.table.shares)
    for folder, hidden in ((bare, {2, 3, 4}), (dated, {2, 3}), (user.document.root, {3})):
        user.click_folder(folder)
        for typed in ("example", ""):
            user.panes.items.filter.setText(typed)
            assert {column for column in range(6) if user.table.isColumnHidden(column)} == hidden
    assert user.table.shares == shares


def test_tab_reaches_every_pane_and_each_has_a_name(user):
    reached = set()
    for _ in range(40):
        user.press("Tab")
        reached.add(QApplication.focusWidget())
    assert {user.folders, user.table, user.panes.items.filter, user.panes.views.switcher} <= reached
    assert all(w.accessibleName() for w in reached if isinstance(w, QAbstractItemView | QLineEdit | QSlider))
