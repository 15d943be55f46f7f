"""The parts of the window that commands work with."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from organizer.collection import edits
from organizer.collection.model import Folder, Item
from organizer.engine.options import DEFAULTS, Options
from organizer.support.errors import OrganizerError
from organizer.ui.kit import messages, opening
from organizer.ui.kit.banner import Banner
from organizer.ui.panes.folder_pane import FolderPane
from organizer.ui.panes.item_pane import ItemPane
from organizer.ui.panes.item_table import ItemTable
from organizer.ui.panes.sidebar import Sidebar
from organizer.ui.panes.views import Views
from organizer.ui.shell.commands import Actions
from organizer.ui.state.document import Document
from organizer.ui.state.jobs import Jobs

ITEMS = "items"  # the view that is always there
PANE_WIDTHS = [250, 730, 300]


class Workspace(QObject):
    """A group of commands is a class that takes this and adds to `actions`; `MainWindow` creates each."""

    selection_changed = Signal()  # also when what is selected was edited
    previewed = Signal(object)  # the FolderIndex of a provisional tree, from the job that makes the real one

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.window = window
        self.options: Options = DEFAULTS
        self.document = Document(self)
        self.jobs = Jobs(self)
        self.actions = Actions(window, self.jobs)
        self.banner = Banner()
        self.folders = FolderPane(self.document)
        self.sidebar = Sidebar(self.folders)
        self.items = ItemPane(self.document)
        self.views = Views()
        self.active_view: FolderPane | ItemTable = self.folders  # what Rename and Delete act on
        self._details: QWidget | None = None
        self._view_actions = QActionGroup(self)
        self._widths = PANE_WIDTHS

        self.panes = QSplitter(childrenCollapsible=False, handleWidth=1)
        self.panes.addWidget(self.sidebar)
        self.panes.addWidget(self.views)
        self.panes.setStretchFactor(1, 1)
        self.panes.setSizes(self._widths)
        self._views_end = self.actions.add_separator("View")
        details = self.actions.add(
            "details", "View", "&Details", lambda: None, keys=["Ctrl+I"], during_jobs=True
        )
        details.setCheckable(True)
        details.setChecked(True)
        self.views.switched.connect(lambda name: self.actions[f"view-{name}"].setChecked(True))
        self.add_view(ITEMS, "Items", self.items)

        self.folders.clicked.connect(self.items.table.clearSelection)  # so that the details are the folder's
        self.panes.splitterMoved.connect(self._note_widths)
        self.folders.chosen.connect(self._show_items)
        self.folders.focused.connect(lambda: self._activate(self.folders))
        self.items.table.focused.connect(lambda: self._activate(self.items.table))
        self.items.table.chosen.connect(self.selection_changed)
        self.selection_changed.connect(self.actions.refresh)
        self.views.switched.connect(lambda: self._activate(self.items.table))
        self.document.changed.connect(self.actions.refresh)
        self.document.changed.connect(self.banner.withdraw)
        self.jobs.started.connect(self.banner.dismiss)
        self.jobs.noted.connect(self.banner.tell)
        self.jobs.failed.connect(self.banner.warn)
        self.jobs.busy_changed.connect(self._set_busy)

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
        outline = self.document.outline
        return outline.folders.get(self.folders.current_id(), outline.root)

    def reveal(self, node_id: int) -> None:
        """Go to a folder, or to an item in its folder."""
        self.items.filter.clear()
        self.show_view(ITEMS)
        if node_id in self.document.outline.folders:
            self.folders.go_to(node_id)
            self.items.table.clearSelection()
            self.folders.setFocus()
        elif edits.find(self.document.root, {node_id}):
            self.folders.go_to(self.document.outline.home_of(node_id).id)
            self.items.table.select({node_id})
            self.items.table.scrollTo(self.items.table.currentIndex())

    def open_item(self, item: Item) -> None:
        self.attempt(lambda: opening.open_item(item))

    def attempt(self, step: Callable[[], object]) -> None:
        """Do something that may be refused, and say why if it is."""
        try:
            step()
        except (OrganizerError, OSError) as error:
            self.banner.warn(messages.explain(error))

    def add_view(self, name: str, title: str, widget: QWidget) -> None:
        """Its command is `view-NAME`. The widget takes the focus, so give it a focus proxy."""
        action = self.actions.add(
            f"view-{name}",
            "View",
            title,
            lambda: self.show_view(name),
            keys=[f"Ctrl+{len(self.views.names) + 1}"],
            when=lambda: bool(self.document.root.children),
            during_jobs=True,
        )
        action.setCheckable(True)
        self._view_actions.addAction(action)
        self.actions.menu("View").insertAction(self._views_end, action)
        self.views.add(name, title, widget)

    def show_view(self, name: str) -> None:
        self.views.choose(name)

    def set_details(self, widget: QWidget) -> None:
        self._details = widget
        self.panes.addWidget(widget)
        self.panes.setSizes(self._widths)
        widget.setVisible(self.actions["details"].isChecked())
        self.actions["details"].toggled.connect(widget.setVisible)

    def save_layout(self) -> dict[str, Any]:
        return {
            "panes": list(self._widths),
            "columns": list(self.items.table.shares),
            "details": self.actions["details"].isChecked(),
        }

    def restore_layout(self, layout: dict[str, Any]) -> None:
        """Whatever is missing or makes no sense stays as it is."""
        if _fits(widths := layout.get("panes"), len(PANE_WIDTHS), 100_000):
            self._widths = [int(width) for width in widths or ()]
            self.panes.setSizes(self._widths)
        if _fits(shares := layout.get("columns"), len(self.items.table.shares), 1):
            self.items.table.set_shares(list(shares or ()))
        if isinstance(shown := layout.get("details"), bool):
            self.actions["details"].setChecked(shown)

    def _note_widths(self) -> None:
        sizes = [*self.panes.sizes(), 0]  # a hidden pane has no width, and keeps its last
        self._widths = [new or old for new, old in zip(sizes, self._widths, strict=False)]

    def _show_items(self) -> None:
        self.items.show_folders(self.folders.shown_ids())

    def _activate(self, view: FolderPane | ItemTable) -> None:
        self.active_view = view
        self.actions.refresh()

    def _set_busy(self, busy: bool) -> None:
        self.document.editable = not busy
        self.actions.refresh()


def _fits(numbers: object, count: int, most: int) -> bool:
    return (
        isinstance(numbers, list)
        and len(numbers) == count
        and all(isinstance(number, int | float) and 0 < number <= most for number in numbers)
    )
