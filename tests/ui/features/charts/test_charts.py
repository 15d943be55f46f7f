import random

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QApplication

from organizer.collection.model import Folder, Item
from organizer.ui.features.charts.treemap import squarify

Key = Qt.Key
SNAKES = Folder("Snakes", (Item("https://wild.example/adder", "Adder", former_folder=("Misc",)),))
CODE = Folder("Code", tuple(Item(f"https://zoo.example/{n}", former_folder=("Old",)) for n in range(3)))


@pytest.fixture
def user(user):
    user.start_with(Folder("Animals", (SNAKES,)), CODE)
    return user


def press(user, *keys):
    for key in keys:
        user.qtbot.keyClick(QApplication.focusWidget(), key)


def click_mark(user, chart, name):
    mark = next(mark for mark in chart.marks if mark.name == name)
    user.qtbot.mouseClick(chart, Qt.MouseButton.LeftButton, pos=mark.rect.center().toPoint())


def test_the_map_is_made_when_shown_and_leads_to_a_folder(user):
    chart = user.window.map.chart
    assert not chart.marks
    user.panes.views.choose("map")
    press(user, Key.Key_Right, Key.Key_Right, Key.Key_Down)
    assert chart.current.name in ("Animals", "Snakes")
    click_mark(user, chart, "Code")
    assert user.panes.current_folder().id == CODE.id
    assert user.table.isVisible()


def test_before_and_after_follows_a_folder(user):
    chart = user.window.before_after.chart
    user.panes.views.choose("before-after")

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
