import base64
import random

import pytest
from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QColor, QImage

from organizer.collection.model import Folder, Item, Separator
from organizer.ui.kit import icons
from organizer.ui.panes import dragging
from organizer.ui.panes.folder_model import COUNT_ROLE

MOVE = Qt.DropAction.MoveAction


def links(name, count):
    return tuple(Item(f"https://www.{name}{n}.example/", f"{name} {n:03}", added=n + 1) for n in range(count))


BREAD = Folder("Bread", links("bread", 3))
FOOD = Folder("Food", (*links("food", 2), Separator(), BREAD))
TRAVEL = Folder("Travel", links("travel", 200))
EMPTY = Folder("Empty")


@pytest.fixture
def user(user):
    user.start_with(FOOD, TRAVEL, EMPTY)
    return user


def names(folder):
    return [child.name for child in folder.subfolders()]


def test_a_folder_shows_and_counts_its_whole_subtree(user):
    user.click_folder(FOOD)
    assert user.table.rows.items == FOOD.items()
    assert user.folders.currentIndex().data(COUNT_ROLE) == 5
    assert [user.table.rows.index(2, n).data() for n in range(3)] == ["bread 000", "bread0.example", "Bread"]


def test_an_edit_keeps_expansion_selection_and_scroll(user):
    user.folders.expand(user.folders.rows.index_of(FOOD.id))
    user.click_folder(TRAVEL)
    selected = {item.id for item in TRAVEL.children[100:120:3]}
    user.table.select(selected)
    user.table.verticalScrollBar().setValue(60)
    user.document.rename(EMPTY.id, "Later")
    user.command("undo")
    assert user.folders.isExpanded(user.folders.rows.index_of(FOOD.id))
    assert user.folders.selected_ids() == {TRAVEL.id}
    assert user.table.selected_ids() == selected
    assert user.table.verticalScrollBar().value() == 60


def test_sorting_keeps_the_selection_and_a_third_click_restores_the_order(user, qtbot):
    user.click_folder(FOOD)
    user.click_row(0)
    header = user.table.horizontalHeader()
    point = header.rect().center()
    point.setX(40)
    by_title = sorted(FOOD.items(), key=lambda item: item.title)
    for expected in (by_title, by_title[::-1], FOOD.items()):
        qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=point)
        assert user.table.rows.items == expected
        assert user.table.selected_ids() == {FOOD.children[0].id}


def test_rename_acts_on_the_pane_last_used(user):
    user.click_folder(FOOD)
    user.command("rename")
    user.type(" Meals ")
    user.click_row(1)
    user.command("rename")
    user.type("Soup")
    meals = user.document.root.children[0]
    assert (meals.name, meals.children[1].title) == ("Meals", "Soup")


def test_a_command_keeps_a_name_that_is_still_being_typed(user):
    user.click_folder(EMPTY)
    user.command("rename")
    user.type("Later", enter=False)
    with user.job():
        user.press_organize()
    user.command("undo")
    assert names(user.document.root) == ["Food", "Travel", "Later"]


def test_a_blank_name_changes_nothing(user):
    user.click_folder(FOOD)
    user.command("rename")
    user.type("  ")
    assert not user.document.modified


def test_deleting_a_folder_says_what_went_with_it_and_shows_its_parent(user):
    user.click_folder(BREAD)
    user.command("delete")
    assert "3 bookmarks" in user.banner.text()
    assert user.folders.selected_ids() == {FOOD.id}
    user.click_folder(user.document.root)
    assert not user.commands["delete"].isEnabled()


def test_a_folder_goes_into_or_between_others_but_not_into_itself(user):
    user.click_folder(FOOD)
    user.drag(user.folders, BREAD)
    assert not user.document.modified
    rows = user.folders.rows
    rows.dropMimeData(dragging.pack({EMPTY.id, TRAVEL.id}), MOVE, 0, 0, rows.index(0, 0))
    assert names(user.document.root) == ["Travel", "Empty", "Food"]
    user.drag(user.folders, EMPTY)
    assert names(user.document.index.folders[EMPTY.id]) == ["Food"]
    assert user.folders.selected_ids() == {FOOD.id}


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_keep_every_item_and_both_models_sound(user, qtmodeltester, seed):
    chance = random.Random(seed)
    document, tree, table = user.document, user.folders.rows, user.table.rows
    everything = sorted(item.id for item in document.root.items())
    for _ in range(25):
        folders = list(document.index.folders)
        user.folders.go_to(chance.choice(folders))
        table.sort(chance.randrange(-1, table.columnCount()))
        ids = set(chance.sample(everything, 8) + chance.sample(folders, chance.randrange(2)))
        tree.dropMimeData(
            dragging.pack(ids), MOVE, chance.randrange(-1, 2), 0, tree.index_of(chance.choice(folders))
        )
        if document.modified and chance.random() < 0.3:
            document.undo()
        assert sorted(item.id for item in document.root.items()) == everything
        shown = document.index.folders[user.folders.current_id()]
        assert {item.id for item in table.items} == {item.id for item in shown.items()}
    qtmodeltester.check(tree)
    qtmodeltester.check(table)


def test_icons_come_only_from_data_in_the_bookmark(qapp, tmp_path):
    image = QImage(16, 16, QImage.Format.Format_RGB32)
    image.fill(QColor("red"))
    buffer = QBuffer()
    image.save(buffer, "PNG")
    image.save(str(tmp_path / "icon.png"))
    uri = "data:image/png;base64," + base64.b64encode(buffer.data().data()).decode()
    assert icons.favicon(uri).pixmap(16).toImage().pixelColor(8, 8) == QColor("red")
    for other in ((tmp_path / "icon.png").as_uri(), "data:image/png;base64,é", "data:,", "data:,abcd"):
        assert icons.favicon(other).cacheKey() == icons.favicon("").cacheKey()


@pytest.mark.parametrize(
    ("url", "site"),
    [
        ("https://me@WWW.Example.org:8080/a", "example.org"),
        ("http://[2001:db8::1]:8080/", "[2001:db8::1]"),
        ("mailto:me@example.org", "mailto:"),
        ("no address", ""),
    ],
)
def test_the_site_is_the_one_that_rules_see(user, url, site):
    user.start_with(Item(url))
    assert user.table.rows.index(0, 1).data() == site
