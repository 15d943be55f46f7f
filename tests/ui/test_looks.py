import base64
import random
import threading

import pytest
from PySide6.QtCore import QBuffer, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QAbstractButton, QApplication, QStyleOptionViewItem

from organizer.collection.model import Collection, FileInfo, Folder, Item, Placement
from organizer.ui.features.importing.menus import Entry
from organizer.ui.kit import icons
from organizer.ui.panes import item_columns
from organizer.ui.panes.item_columns import FIT, FORMER, SHARES, SOURCE

SMALL_SCREEN = QSize(1280, 720)
LEFT = Qt.MouseButton.LeftButton
LONG_TEXTS = {"words": "A very long text " * 300, "one word": "W" * 5000, "lines": "Line\n" * 300}


def collection_of(text, file=None):
    def items():
        url = f"{'file://' if file else 'https:/'}/{text.split()[0]}.example/{'long/' * 200}"
        return [
            Item(f"{url}{n}", text, (text,), text, added=10**9, former_folder=(text, text), file=file)
            for n in range(12)
        ]

    def folder(*inner):
        return Folder(text, (*inner, *items()), alternatives=(text + "1", text + "2"), concepts=(text,) * 5)

    other = folder()
    root = Folder(children=(folder(folder()), other))
    return Collection(root, {item.id: Placement(0.2, text, (other.id,)) for item in root.items()})


def settle():
    for _ in range(6):  # nested layouts settle one level a turn
        QApplication.processEvents()


def assert_fits(window):
    settle()
    assert window.size() == SMALL_SCREEN
    # The window would hold its size even if what is in it were crushed or pushed out.
    centre = window.centralWidget()
    needed = centre.layout().totalMinimumSize()
    assert needed.boundedTo(centre.size()) == needed
    for button in window.findChildren(QAbstractButton):
        if button.isVisible():
            assert button.mapTo(window, button.rect().topRight()).x() < window.width()


@pytest.fixture
def user(user):
    user.window.resize(SMALL_SCREEN)
    settle()
    return user


@pytest.mark.parametrize("file", [None, FileInfo("Documents")], ids=["links", "files"])
@pytest.mark.parametrize("text", LONG_TEXTS.values(), ids=LONG_TEXTS)
def test_no_text_grows_the_window_in_any_view(user, text, file):
    window, panes = user.window, user.panes
    user.document.apply("Organize", collection_of(text, file))
    user.banner.offer(text, text, print)
    for n in range(6):
        user.banner.warn(f"{n} {text}")
    folder = user.document.root.children[0]
    for node in (user.document.root, folder, folder.items()[0]):
        panes.reveal(node.id)
        for view in panes.views.names:
            panes.views.choose(view)
            assert_fits(window)
    for name, page in (("map", window.map), ("before-after", window.before_after)):
        panes.views.choose(name)
        for key in (Qt.Key.Key_Right, Qt.Key.Key_Return):
            user.qtbot.keyClick(page.focusProxy(), key)
        assert_fits(window)
    panes.views.choose("review")
    user.click(window.review.page.items_button)
    assert_fits(window)

    finish = threading.Event()
    with user.job():
        user.jobs.start(text, lambda progress: finish.wait(60), lambda _: None)
        user.jobs.progressed.emit(text, 0.5)
        try:
            assert_fits(window)
        finally:
            finish.set()


def test_the_fullest_start_page_fits(user):
    text, welcome = LONG_TEXTS["words"], user.window.welcome
    for shortcuts in (welcome.tidied, welcome.profiles, welcome.recent):
        shortcuts._menu.show_entries([Entry(text, "", print)] * 9)
    user.banner.warn(text)
    assert_fits(user.window)


def edges(user):
    return [(user.table.columnViewportPosition(n), user.table.columnWidth(n)) for n in range(FIT)]


def test_the_details_take_room_only_for_a_selection_and_move_no_column(user):
    user.document.apply("Organize", collection_of("Title"))
    details, table = user.window.review.details, user.table
    for folder in (user.document.root, user.document.root.children[0]):
        user.click_folder(folder)
        settle()
        assert details.isVisible() == (folder is not user.document.root)
        assert table.columnWidth(0) > 380
        before, sidebar = edges(user), user.panes.sidebar.width()
        for select in (lambda: user.click_row(1), table.selectAll, table.clearSelection):
            select()
            settle()
            assert details.item.isVisible() == (len(table.selected_ids()) == 1)
            table.scrollTo(table.rows.index(1, FIT))
            assert (edges(user), user.panes.sidebar.width()) == (before, sidebar)


def test_the_details_do_not_open_under_a_double_click(user):
    user.document.apply("Organize", collection_of("Title"))
    settle()
    user.qtbot.mouseClick(user.table.viewport(), LEFT, pos=QPoint(user.table.width() - 100, 10))
    assert not user.window.review.details.isVisible()
    user.qtbot.waitUntil(user.window.review.details.item.isVisible)


def test_details_that_are_switched_off_stay_away(user):
    user.document.apply("Organize", collection_of("Title"))
    user.choose("details")
    user.click_row(0)
    assert not user.window.review.details.isVisible()
    user.choose("details")
    assert user.window.review.details.item.isVisible()


def test_a_dragged_column_edge_stays_where_it_was_left(user):
    user.document.apply("Organize", collection_of("Title"))
    settle()
    wanted = user.table.columnWidth(0) - 80
    user.table.horizontalHeader().resizeSection(0, wanted)
    user.document.rename(user.document.root.children[0].id, "Other")
    assert user.table.columnWidth(0) == pytest.approx(wanted, abs=4)


def test_the_columns_that_the_first_release_stored_unasked_give_way(user):
    user.panes.restore_layout({"columns": [0.33, 0.17, 0.15, 0.15, 0.14, 0.06]})
    assert user.table.shares == list(SHARES)


def test_the_former_folder_shows_only_once_it_can_differ(user):
    organized = collection_of("Title")
    for collection, hidden in ((Collection(organized.root), True), (organized, False)):
        user.document.apply("Open", collection)
        settle()
        assert user.table.isColumnHidden(FORMER) == hidden


def test_the_columns_fill_any_width_and_the_title_has_most():
    chance = random.Random(0)
    for _ in range(300):
        room, idle = chance.randrange(300, 3000), set(chance.sample([2, 3, 4], chance.randrange(4)))
        widths = item_columns.widths(SHARES, idle, room)
        assert sum(widths.values()) == room
        assert idle.isdisjoint(widths)
        assert widths[0] >= max(0.42 * room, min(380, 0.65 * room))


@pytest.mark.parametrize(("file", "column"), [(None, FORMER), (FileInfo("Documents"), SOURCE)])
def test_paths_are_shortened_at_the_front(user, file, column):
    user.document.apply("Organize", collection_of("Title", file))
    option = QStyleOptionViewItem()
    user.table.itemDelegateForColumn(column).initStyleOption(option, user.table.rows.index(0, column))
    assert option.textElideMode == Qt.TextElideMode.ElideLeft


def data_uri(colour, side=16, padding=0):
    image = QImage(side, side, QImage.Format.Format_ARGB32)
    image.fill(QColor(colour))
    buffer = QBuffer()
    image.copy(QRect(0, 0, side, side).adjusted(-side // 2, 0, 0, 0)).save(buffer, "PNG")  # clear on the left
    return "data:image/png;base64," + base64.b64encode(buffer.data().data() + bytes(padding)).decode()


def test_a_row_has_its_sites_icon_unless_that_is_too_large(user):
    uris = (data_uri("red"), data_uri("black"), data_uri("red", side=1500), data_uri("red", padding=400_000))
    user.start_with(*(Item(f"https://{n}.example", icon=uri) for n, uri in enumerate(uris)))
    red, black, *refused = (
        user.table.rows.index(n, 0).data(Qt.ItemDataRole.DecorationRole) for n in range(4)
    )
    assert red.pixmap(32).toImage().pixelColor(24, 16) == QColor("red")
    assert red.pixmap(32).toImage().pixelColor(3, 16).alpha() == 0
    assert black.pixmap(32).toImage().pixelColor(3, 16) == QColor("white")
    assert {icon.cacheKey() for icon in refused} == {icons.favicon("").cacheKey()}
