import random

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox, QTreeWidget

import organizer
from organizer.collection import edits
from organizer.collection.model import Collection, Folder, Item, Placement, Reading, Rule, RuleKind
from organizer.ui.features.charts.treemap import squarify
from organizer.ui.features.review.rules_dialog import RulesDialog
from organizer.ui.features.review.similar import SimilarDialog
from organizer.ui.kit import appearance
from organizer.ui.panes.folder_picker import FolderPicker

Key = Qt.Key
BOA = Item("https://zoo.example/boa", "<b>Boa</b>", ("python", "a, b"), former_folder=("Old",))
COBRA = Item("https://zoo.example/cobra", "Cobra", former_folder=("Old",))
ADDER = Item("https://wild.example/adder", "Adder", former_folder=("Misc",))
PIE = Item("https://food.example/pie.pdf", "Pie", former_folder=("Old",))
SNAKES = Folder("Snakes", (ADDER,))
ANIMALS = Folder("Animals", (SNAKES,), alternatives=("Cats & Dogs",), concepts=("animal",))
CODE = Folder("Code", (BOA, COBRA, PIE))


@pytest.fixture
def insight(user):
    placements = {
        BOA.id: Placement(0.1, "Like its neighbours.", (404, SNAKES.id)),
        COBRA.id: Placement(0.2, "A guess."),
        PIE.id: Placement(0.3, "A guess."),
        ADDER.id: Placement(0.9, "A snake."),
    }
    readings = {BOA.id: Reading((ADDER.id, COBRA.id, PIE.id))}
    user.document.apply("Organize", Collection(Folder(children=(ANIMALS, CODE)), placements, readings))
    QApplication.processEvents()
    return user.window.insight


def home(user, item):
    return edits.parent_of(user.document.root, item.id).name


def press(user, *keys):
    for key in keys:
        user.qtbot.keyClick(QApplication.focusWidget(), key)


def click_mark(user, chart, name):
    mark = next(mark for mark in chart.marks if mark.name == name)
    user.qtbot.mouseClick(chart, Qt.MouseButton.LeftButton, pos=mark.rect.center().toPoint())


def test_a_suggestion_moves_the_item_and_the_similar_ones_can_follow(user, insight):
    user.workspace.reveal(BOA.id)
    card = insight.details.item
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


def test_tags_are_edited_and_a_sense_is_corrected(user, insight):
    card = insight.details.item
    with user.qtbot.waitSignal(card.senses.shown, timeout=60_000):
        user.workspace.reveal(BOA.id)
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


def test_senses_that_read_alike_are_offered_once(user, insight):
    item, senses = Item("https://example.org/", "Banks", tags=("bank",)), insight.details.item.senses
    user.start_with(Folder("Money", (item,)))
    (meaning,) = api.meanings(user.document.collection, item)
    paths = [sense.path for sense in meaning.senses]
    assert len(set(paths)) < len(paths)
    with user.qtbot.waitSignal(senses.shown, timeout=60_000):
        user.workspace.reveal(item.id)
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
    user.workspace.reveal(user.document.root.items()[0].id)
    picture = user.window.insight.details.item.header.picture
    user.qtbot.waitUntil(picture.isVisible)
    assert picture.pixmap().deviceIndependentSize().toTuple() == (200, 100)


def test_a_folder_takes_another_name_and_a_lock(user, insight):
    assert insight.details.summary.isVisible()
    user.workspace.reveal(ANIMALS.id)
    user.click(insight.details.folder.names.buttons[0])
    user.qtbot.keyClick(insight.details.folder.lock, Key.Key_Space)
    assert user.document.outline.name(ANIMALS.id) == "Cats & Dogs"
    assert user.document.collection.constraints.locked == {ANIMALS.id}


def test_review_from_the_keyboard(user, insight):
    review, start = insight.review, user.document.collection
    user.workspace.show_view("review")
    press(user, Key.Key_3)
    assert review.item == BOA
    press(user, Key.Key_1, Key.Key_S, Key.Key_Return)
    assert home(user, BOA) == "Snakes"
    assert user.document.collection.constraints.pinned == {BOA.id, PIE.id}
    assert (review.item, review.progress.text()) == (None, "2 of 3 decided, 1 skipped")
    for item in (PIE, COBRA, BOA, BOA):
        press(user, Key.Key_U)
        assert review.item == item
    assert user.document.collection == start
    press(user, Key.Key_M)
    picker = user.dialog(FolderPicker)
    user.qtbot.keyClicks(picker.search, "anim")
    user.qtbot.keyClick(picker.search, Key.Key_Return)
    assert home(user, BOA) == "Animals"


def test_closing_after_an_export_asks_about_the_rules_that_it_left_out(user, insight, tmp_path):
    user.workspace.reveal(BOA.id)
    user.click(insight.details.item.site_button)
    with user.job():
        user.window.files.export(tmp_path / "out.html")
    assert not user.window.close()
    assert "keeps your rules" in user.dialog(QMessageBox).text()


def test_the_header_icon_follows_the_palette(user, insight):
    user.workspace.reveal(BOA.id)
    try:
        appearance.apply("dark")
        image = insight.details.item.header.icon.grab().toImage()
    finally:
        appearance.apply("system")
    points = [(x, y) for x in range(image.width()) for y in range(image.height())]
    assert max(image.pixelColor(*point).lightness() for point in points) > 140


def test_the_shortcuts_include_the_review(user):
    user.choose("shortcuts")
    (tree,) = (t for t in user.window.findChildren(QTreeWidget) if t.isVisible())
    (row,) = tree.findItems("Skip", Qt.MatchFlag.MatchRecursive)
    assert row.text(1) == "S"


def test_rules_from_an_item_and_from_the_dialog(user, insight):
    user.document.move({BOA.id}, SNAKES.id)
    user.workspace.reveal(BOA.id)
    user.click(insight.details.item.site_button)
    assert home(user, COBRA) == "Snakes"
    user.workspace.reveal(COBRA.id)
    assert insight.details.item.reason.text.text().startswith("Your rule")
    user.workspace.actions["rules"].trigger()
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


def test_the_map_is_made_when_shown_and_leads_to_a_folder(user, insight):
    chart = insight.map.chart
    assert not chart.marks
    user.workspace.show_view("map")
    press(user, Key.Key_Right, Key.Key_Right, Key.Key_Down)
    assert chart.current.name in ("Animals", "Snakes")
    click_mark(user, chart, "Code")
    assert user.workspace.current_folder().id == CODE.id
    assert user.table.isVisible()


def test_before_and_after_follows_a_folder(user, insight):
    chart = insight.before_after.chart
    user.workspace.show_view("before-after")

    def bands():
        return {(band.ends[0].name, band.ends[1].name, band.size) for band in chart.bands}

    assert bands() == {("Old", "Code", 3), ("Misc", "Animals", 1)}
    click_mark(user, chart, "Animals")
    assert bands() == {("Misc", "Snakes", 1)}
    press(user, Key.Key_Backspace)
    assert len(bands()) == 2


def test_tiles_are_in_proportion_and_do_not_overlap():
    rng = random.Random(1)
    for _ in range(50):
        sizes = sorted((rng.randint(1, 999) for _ in range(rng.randint(1, 20))), reverse=True)
        rects = squarify(sizes, QRectF(0, 0, 600, 400))
        assert [r.width() * r.height() for r in rects] == pytest.approx(
            [s * 240_000 / sum(sizes) for s in sizes]
        )
        inner = [rect.adjusted(0.001, 0.001, -0.001, -0.001) for rect in rects]
        assert not any(a.intersects(b) for i, a in enumerate(inner) for b in inner[:i])
