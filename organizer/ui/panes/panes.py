"""The three panes side by side, what is selected in them, and their layout."""

from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from organizer.collection import edits
from organizer.collection.model import Folder, Item
from organizer.ui.panes.folder_pane import FolderPane
from organizer.ui.panes.item_columns import FIRST_RELEASE_SHARES
from organizer.ui.panes.item_pane import ItemPane
from organizer.ui.panes.item_table import ItemTable
from organizer.ui.panes.sidebar import Sidebar
from organizer.ui.panes.views import Views
from organizer.ui.state.document import Document

ITEMS = "items"  # the view that is always there
PANE_WIDTHS = [250, 730, 300]


class Panes(QSplitter):
    selection_changed = Signal()  # also when what is selected was edited
    activated = Signal()  # the user turned to the other of the tree and the table

    def __init__(self, document: Document, details_toggle: QAction) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._document = document
        self._details_toggle = details_toggle
        self._widths = PANE_WIDTHS
        self._details_wanted = False
        self._after_click = QTimer(self, singleShot=True)
        self._after_click.timeout.connect(self._place_details)
        self.folders = FolderPane(document)
        self.sidebar = Sidebar(self.folders)
        self.items = ItemPane(document)
        self.views = Views()
        self.active_view: FolderPane | ItemTable = self.folders  # what Rename and Delete act on
        self.addWidget(self.sidebar)
        self.addWidget(self.views)
        self.setStretchFactor(1, 1)

        self.items.table.covered = self._covered
        self.splitterMoved.connect(self._note_widths)
        self.folders.clicked.connect(self.items.table.clearSelection)  # so that the details are the folder's
        self.folders.chosen.connect(lambda: self.items.show_folders(self.folders.shown_ids()))
        self.folders.focused.connect(lambda: self._activate(self.folders))
        self.items.table.focused.connect(lambda: self._activate(self.items.table))
        self.items.table.chosen.connect(self.selection_changed)
        self.views.switched.connect(lambda: self._activate(self.items.table))

    def has_selection(self) -> bool:
        """Whether there is anything for an edit to act on. Rows out of sight do not count."""
        in_sight = self.active_view is self.folders or self.views.current == ITEMS
        return in_sight and self.active_view.has_selection()

    def selected_ids(self) -> set[int]:
        """The folders or the items, whichever the user last worked with."""
        return self.active_view.selected_ids() if self.has_selection() else set()

    def selected_items(self) -> list[Item]:
        return self.items.table.selected_items()

    def current_item(self) -> Item | None:
        """The selected item that has the cursor, or else the first that is selected."""
        return self.items.table.current_item()

    def current_folder(self) -> Folder:
        index = self._document.index
        return index.folders.get(self.folders.current_id(), index.root)

    def reveal(self, node_id: int) -> None:
        """Go to a folder, or to an item in its folder."""
        self.items.filter.clear()
        self.views.choose(ITEMS)
        if node_id in self._document.index.folders:
            self.folders.go_to(node_id)
            self.items.table.clearSelection()
            self.folders.setFocus()
        elif edits.find(self._document.root, {node_id}):
            self.folders.go_to(self._document.index.home_of(node_id).id)
            self.items.table.select({node_id})
            self.items.table.scrollTo(self.items.table.currentIndex())

    def set_details(self, widget: QWidget) -> None:
        self.addWidget(widget)
        widget.hide()
        self._apply_widths()
        self._details_toggle.toggled.connect(self._place_details)

    def want_details(self, wanted: bool) -> None:
        """Whether the pane has anything to show."""
        self._details_wanted = wanted
        table = self.items.table
        if wanted and table.pressed_at is not None and table.pressed_at > table.width() - self._widths[-1]:
            # The pane would open under the pointer, and take the second half of a double click.
            self._after_click.start(QApplication.doubleClickInterval())
        elif not (wanted and self._after_click.isActive()):
            self._after_click.stop()
            self._place_details()

    def _place_details(self) -> None:
        shown = self._details_wanted and self._details_toggle.isChecked()
        if (details := self.widget(2)) and details.isHidden() == shown:
            details.setVisible(shown)
            self._apply_widths()

    def _apply_widths(self) -> None:
        """The side panes keep theirs, and the views take the rest."""
        left, middle, right = self._widths
        if self.isVisible():
            details = self.widget(2)
            taken = right + self.handleWidth() if details and details.isVisible() else 0
            middle = max(self.width() - left - self.handleWidth() - taken, 1)
        self.setSizes([left, middle, right])

    def _covered(self) -> int:
        """A pane that opens for an item lies over the last columns, so that none moves under the click."""
        for_folder = len(self.folders.selected_ids()) == 1
        return 0 if for_folder else self.width() - self.views.x() - self.views.width()

    def save_layout(self) -> dict[str, Any]:
        return {
            "panes": list(self._widths),
            "columns": list(self.items.table.shares),
            "details": self._details_toggle.isChecked(),
        }

    def restore_layout(self, layout: dict[str, Any]) -> None:
        """Whatever is missing or makes no sense stays as it is."""
        if _fits(widths := layout.get("panes"), len(PANE_WIDTHS), 100_000):
            self._widths = [int(width) for width in widths or ()]
            self._apply_widths()
        shares = layout.get("columns")
        if _fits(shares, len(self.items.table.shares), 1) and shares != FIRST_RELEASE_SHARES:
            self.items.table.set_shares(list(shares or ()))
        if isinstance(shown := layout.get("details"), bool):
            self._details_toggle.setChecked(shown)

    def _note_widths(self) -> None:
        sizes = [*self.sizes(), 0]  # a hidden pane has no width, and keeps its last
        self._widths = [new or old for new, old in zip(sizes, self._widths, strict=False)]

    def _activate(self, view: FolderPane | ItemTable) -> None:
        self.active_view = view
        self.activated.emit()


def _fits(numbers: object, count: int, most: int) -> bool:
    return (
        isinstance(numbers, list)
        and len(numbers) == count
        and all(isinstance(number, int | float) and 0 < number <= most for number in numbers)
    )
