import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QInputDialog, QLineEdit

from organizer.collection.model import Collection, Folder, Item, Placement
from organizer.ui.panes.folder_picker import FolderPicker

Key = Qt.Key


def links(name, count):
    return tuple(Item(f"https://{name}.example/{n}", f"<b>{name}</b> {n}") for n in range(count))


SNAKES = Folder("Snakes", links("snake", 3), alternatives=("Reptiles",))
PYTHON = Folder("Python", links("boa", 8), alternatives=("Code", "Boas & Co"))
CODE = Folder("Code", (PYTHON,), alternatives=("Software",))
KNOWLEDGE = Folder("Knowledge", links("fact", 10), alternatives=("Facts",))


@pytest.fixture
def page(user):
    placements = {item.id: Placement(0.9, "Plain.") for item in (*SNAKES.items(), *KNOWLEDGE.items())}
    placements |= {item.id: Placement(0.3, "A guess.", (CODE.id, SNAKES.id)) for item in PYTHON.items()}
    user.document.apply("Organize", Collection(Folder(children=(SNAKES, CODE, KNOWLEDGE)), placements))
    user.panes.views.choose("review")
    QApplication.processEvents()
    return user.window.review.page


def press(user, *keys):
    for key in keys:
        user.qtbot.keyClick(user.window.review.page, key)


def where(user):
    index = user.document.index
    return {index.path(index.home_of(item.id).id) for item in PYTHON.items()}


def test_the_review_opens_on_the_folders_and_says_why(user, page):
    card = page.folder
    assert (card.path.text(), page.progress.text()) == ("Knowledge", "0 of 2 folders decided")
    assert "broad" in card.reason.text()
    assert not card.favoured_button.isVisible()
    press(user, Key.Key_G, Key.Key_S)
    assert card.path.text() == "Code › Python"
    assert "30% sure" in card.reason.text()
    assert {line.title.text() for line in card.samples} < {item.title for item in PYTHON.items()}
    assert card.more.text() == "and 2 more"
    assert (card.names.captions(), card.favoured_button.caption) == (["Boas & Co"], "Snakes")


@pytest.mark.parametrize(
    ("key", "typed", "path", "items_are_open"),
    [
        (Key.Key_Return, "", "Code › Python", True),
        (Key.Key_1, "", "Code › Boas & Co", True),
        (Key.Key_N, "Big snakes", "Code › Big snakes", True),
        (Key.Key_M, "sna", "Snakes › Python", True),
        (Key.Key_G, "", "Snakes", False),
        (Key.Key_F, "know", "Knowledge", False),
        (Key.Key_D, "", "Code", False),
    ],
)
def test_each_decision_is_one_step_of_undo(user, page, key, typed, path, items_are_open):
    start, steps = user.document.collection, user.document.history.index()
    press(user, Key.Key_S, key)
    if typed:
        field = user.dialog(QInputDialog if key == Key.Key_N else FolderPicker).findChild(QLineEdit)
        field.selectAll()
        user.qtbot.keyClicks(field, typed)
        user.qtbot.keyClick(field, Key.Key_Return)
    assert where(user) == {path}
    assert user.document.history.index() == steps + 1
    assert not page.folder.isVisible()
    assert (page.item in PYTHON.items()) == items_are_open
    press(user, Key.Key_U)
    assert user.document.collection == start
    assert page.folder.isVisible()
    assert page.folder.path.text() == "Code › Python"


def test_the_details_of_another_folder_stay_out_of_the_review(user, page):
    user.click_folder(SNAKES)
    assert not user.window.review.details.isVisible()
    user.panes.views.choose("items")
    assert user.window.review.details.folder.isVisible()


def test_a_blank_name_decides_nothing(user, page):
    start = user.document.collection
    user.click(page.folder.rename_button)
    dialog = user.dialog(QInputDialog)
    dialog.setTextValue("  ")
    dialog.accept()
    assert user.document.collection == start


def test_one_can_skip_to_the_items_and_come_back(user, page):
    start = user.document.collection
    user.click(page.items_button)
    assert page.item in PYTHON.items()
    press(user, Key.Key_D)  # a folder's key, which must not act on one that is out of sight
    assert user.document.collection == start
    press(user, Key.Key_U)
    assert page.folder.isVisible()
    press(user, Key.Key_I, *[Key.Key_S] * 8)
    assert page.end_hint.text() == "You skipped 2 folders and 8 items."
    press(user, Key.Key_R)
    assert page.progress.text() == "0 of 2 folders decided"
