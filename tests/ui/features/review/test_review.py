import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox, QTreeWidget

import organizer
from organizer.collection import decisions, edits
from organizer.collection.model import Collection, Folder, Item, Placement, Reading, Rule, RuleKind
from organizer.ui.features.review.rules_dialog import RulesDialog
from organizer.ui.features.review.similar import SimilarDialog
from organizer.ui.kit import appearance
from organizer.ui.panes.folder_picker import FolderPicker
from organizer.ui.panes.item_columns import FIT
from organizer.workflows.organizing import meanings

Key = Qt.Key
BOA = Item("https://zoo.example/boa", "<b>Boa</b>", ("python", "a, b"), former_folder=("Old",))
COBRA = Item("https://zoo.example/cobra", "Cobra", former_folder=("Old",))
ADDER = Item("https://wild.example/adder", "Adder", former_folder=("Misc",))
PIE = Item("https://food.example/pie.pdf", "Pie", former_folder=("Old",))
SNAKES = Folder("Snakes", (ADDER,))
ANIMALS = Folder("Animals", (SNAKES,), alternatives=("Cats & Dogs",), concepts=("animal",))
CODE = Folder("Code", (BOA, COBRA, PIE))


@pytest.fixture
def review(user):
    placements = {
        BOA.id: Placement(0.1, "Like its neighbours.", (404, SNAKES.id)),
        COBRA.id: Placement(0.2, "A guess."),
        PIE.id: Placement(0.3, "A guess."),
        ADDER.id: Placement(0.9, "A snake."),
    }
    readings = {BOA.id: Reading((ADDER.id, COBRA.id, PIE.id))}
    user.document.apply("Organize", Collection(Folder(children=(ANIMALS, CODE)), placements, readings))
    QApplication.processEvents()
    return user.window.review


def home(user, item):
    return user.document.index.home_of(item.id).name


def press(user, *keys):
    for key in keys:
        user.qtbot.keyClick(QApplication.focusWidget(), key)


def test_a_suggestion_moves_the_item_and_the_similar_ones_can_follow(user, review):
    user.panes.reveal(BOA.id)
    card = review.details.item
    assert card.header.title.text() == "<b>Boa</b>"
    assert card.header.title.textFormat() == Qt.TextFormat.PlainText
    assert card.reason.confidence.text() == "Unsure, 10%"
    assert card.suggestions.captions() == ["Animals › Snakes"]
    user.click(card.suggestions.buttons[0])
    assert "Cobra" in user.banner.text()
    assert "Adder" not in user.banner.text()
    user.click(user.banner.offer_button)
    dialog = user.dialog(SimilarDialog)
    dialog.list.topLevelItem(1).setCheckState(0, Qt.CheckState.Unchecked)
    user.click(dialog.move_button)
    assert [home(user, item) for item in (BOA, COBRA, PIE)] == ["Snakes", "Snakes", "Code"]


def test_tags_are_edited_and_a_sense_is_corrected(user, review):
    card = review.details.item
    with user.qtbot.waitSignal(card.senses.shown, timeout=60_000):
        user.panes.reveal(BOA.id)
    row = next(i for i, text in enumerate(card.senses.words.captions()) if text.startswith("python"))
    user.click(card.senses.words.buttons[row])
    menu = QApplication.activePopupWidget()
    menu.findChild(QMenu).actions()[-1].trigger()
    assert user.document.collection.constraints.senses == {"python": ""}
    menu.actions()[1].trigger()
    menu.close()
    assert user.document.collection.constraints.item_senses[BOA.id]["python"]
    card.tags.end(False)
    user.qtbot.keyClicks(card.tags, ", pet")
    user.qtbot.keyClick(card.tags, Key.Key_Return)
    assert edits.find(user.document.root, {BOA.id})[0].tags == ("python", "a, b", "pet")


def test_meanings_show_only_where_they_count(user, review):
    senses = review.details.item.senses

    def shown(item):
        with user.qtbot.waitSignal(senses.shown, timeout=60_000):
            user.panes.reveal(item.id)
        return [text.split()[0] for text in senses.words.captions()] if senses.isVisible() else None

    assert shown(COBRA) is None
    assert "python" in shown(BOA)
    corrected = decisions.correct_sense(user.document.collection, "cobra", "")
    with user.qtbot.waitSignal(senses.shown, timeout=60_000):
        user.document.change("Correct Meaning", corrected)
    assert shown(COBRA) == ["cobra"]
    assert shown(ADDER) is None
    user.window.preferences.options = organizer.Options("hsc")
    assert "pie" in shown(PIE)


def test_senses_that_read_alike_are_offered_once(user, review):
    item, senses = Item("https://example.org/", "Banks", tags=("bank",)), review.details.item.senses
    user.start_with(Folder("Money", (item,)))
    (meaning,) = meanings(user.document.collection, item)
    paths = [sense.path for sense in meaning.senses]
    assert len(set(paths)) < len(paths)
    with user.qtbot.waitSignal(senses.shown, timeout=60_000):
        user.panes.reveal(item.id)
    user.click(senses.words.buttons[0])
    menu = QApplication.activePopupWidget()
    offered = [action for action in menu.actions() if action.isCheckable()]
    assert len({action.text() for action in offered}) == len(offered) == len(set(paths))
    assert sum(action.isChecked() for action in offered) == 1
    menu.close()


def test_an_image_gets_a_preview(user, tmp_path):
    image = QImage(800, 400, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.red)
    image.save(str(tmp_path / "red.png"))
    user.document.apply("Open", organizer.load(tmp_path))
    user.panes.reveal(user.document.root.items()[0].id)
    picture = user.window.review.details.item.header.picture
    user.qtbot.waitUntil(picture.isVisible)
    assert picture.pixmap().deviceIndependentSize().toTuple() == (200, 100)


def test_a_folder_takes_another_name_and_a_lock(user, review):
    assert not review.details.isVisible()
    user.panes.reveal(ANIMALS.id)
    user.click(review.details.folder.names.buttons[0])
    user.qtbot.keyClick(review.details.folder.lock, Key.Key_Space)
    assert user.document.index.name(ANIMALS.id) == "Cats & Dogs"
    assert user.document.collection.constraints.locked == {ANIMALS.id}


def test_review_from_the_keyboard(user, review):
    page, start = review.page, user.document.collection
    user.panes.views.choose("review")
    press(user, Key.Key_3)
    assert page.item == BOA
    press(user, Key.Key_1, Key.Key_S, Key.Key_Return)
    assert home(user, BOA) == "Snakes"
    assert user.document.collection.constraints.pinned == {BOA.id, PIE.id}
    assert (page.item, page.progress.text()) == (None, "2 of 3 decided, 1 skipped")
    for item in (PIE, COBRA, BOA, BOA):
        press(user, Key.Key_U)
        assert page.item == item
    assert user.document.collection == start
    press(user, Key.Key_M)
    picker = user.dialog(FolderPicker)
    user.qtbot.keyClicks(picker.search, "anim")
    user.qtbot.keyClick(picker.search, Key.Key_Return)
    assert home(user, BOA) == "Animals"


def test_closing_after_an_export_asks_about_the_rules_that_it_left_out(user, review, tmp_path):
    user.panes.reveal(BOA.id)
    user.click(review.details.item.site_button)
    with user.job():
        user.window.exporting.export(tmp_path / "out.html")
    assert not user.window.close()
    assert "keeps your rules" in user.dialog(QMessageBox).text()


def test_the_header_icon_follows_the_palette(user, review):
    user.panes.reveal(BOA.id)
    try:
        appearance.apply("dark")
        image = review.details.item.header.icon.grab().toImage()
    finally:
        appearance.apply("system")
    points = [(x, y) for x in range(image.width()) for y in range(image.height())]
    assert max(image.pixelColor(*point).lightness() for point in points) > 140


def test_the_shortcuts_include_the_review(user):
    user.choose("shortcuts")
    (tree,) = (t for t in user.window.findChildren(QTreeWidget) if t.isVisible())
    (row,) = tree.findItems("Skip", Qt.MatchFlag.MatchRecursive)
    assert row.text(1) == "S"


def test_rules_from_an_item_and_from_the_dialog(user, review):
    user.document.move({BOA.id}, SNAKES.id)
    user.panes.reveal(BOA.id)
    user.click(review.details.item.site_button)
    assert home(user, COBRA) == "Snakes"
    user.panes.reveal(COBRA.id)
    assert review.details.item.reason.text.text().startswith("Your rule")
    user.commands["rules"].trigger()
    dialog = user.dialog(RulesDialog)
    user.click(dialog.remove_button)
    dialog.kind.setCurrentText("File type")
    user.click(dialog.folder)
    picker = user.dialog(FolderPicker)
    assert picker.rows.stringList() == ["Animals", "Animals › Snakes", "Code"]
    user.qtbot.keyClicks(picker.search, "anim")
    user.qtbot.keyClick(picker.search, Key.Key_Return)
    user.qtbot.keyClicks(dialog.value, "*.PDF")
    user.click(dialog.apply_button)
    assert user.document.collection.constraints.rules == (Rule(RuleKind.ENDING, "pdf", ANIMALS.id),)
    assert home(user, PIE) == "Animals"


@pytest.mark.parametrize(
    ("share", "word", "mark"),
    [
        (0.45, "Unsure", "May not fit here"),
        (0.5, "Fairly sure", "Probably fits here"),
        (0.75, "Fairly sure", "Probably fits here"),
        (0.8, "Sure", "Fits well here"),
    ],
)
def test_the_table_and_the_details_are_equally_sure(user, share, word, mark):
    placements = {BOA.id: Placement(share, "A guess.")}
    user.document.apply("Organize", Collection(Folder(children=(CODE,)), placements))
    user.panes.reveal(BOA.id)
    assert user.window.review.details.item.reason.confidence.text().startswith(word)
    assert user.table.rows.index(0, FIT).data(Qt.ItemDataRole.AccessibleTextRole) == mark
