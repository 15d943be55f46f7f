"""What Organizer keeps on this computer, and clearing it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from organizer import workflows
from organizer.collection.wording import size
from organizer.support.errors import OrganizerError
from organizer.ui.kit import messages
from organizer.ui.kit.dialog import Dialog
from organizer.ui.kit.listing import Listing
from organizer.ui.kit.messages import paragraph, shown
from organizer.ui.kit.opening import show_folder

if TYPE_CHECKING:
    from organizer.workflows.stored_data import Store


class DataDialog(Dialog):
    def __init__(self, window: QWidget, cleared: Callable[[], object]) -> None:
        super().__init__(window, "Stored data", (780, 460))
        self._cleared = cleared
        self._stores = workflows.stored_data.STORES
        self._sizes: dict[Store, int] = {}
        self.summary.setText("Organizer keeps these on this computer. Only your account can read them.")
        self.listing: Listing[Store] = Listing(
            "Stored data",
            ("Kind", "Size", "Holds"),
            lambda store: (store.title, size(self._sizes[store]), store.holds),
        )
        self.listing.setSelectionMode(Listing.SelectionMode.SingleSelection)
        self.listing.fit_column(0, max((store.title for store in self._stores.values()), key=len) + "  ")
        self.listing.fit_column(1, "999 bytes")
        self.place = paragraph(style="muted")
        self.place.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.outcome = paragraph(style="strong")
        self.body.addWidget(self.listing, 1)
        self.body.addWidget(self.place)
        self.body.addWidget(self.outcome)
        self.show_button = self.add_button("&Show in File Manager", self._show)
        self.clear_button = self.add_button("C&lear…", self._ask)
        self.listing.selectionModel().selectionChanged.connect(self._follow)
        self._fill(self._stores["cache"])

    def _fill(self, chosen: "Store") -> None:
        self._sizes = {store: store.size() for store in self._stores.values()}
        self.listing.rows.show(list(self._sizes))
        self.listing.selectRow(list(self._sizes).index(chosen))

    def _follow(self) -> None:
        store = next(iter(self.listing.chosen()), None)
        self.place.setText(shown(store.folder()) if store else "")
        self.outcome.setText(shown(store.problem()) if store else "")
        self.show_button.setEnabled(store is not None and not self.outcome.text())
        self.clear_button.setEnabled(store is not None and self._sizes[store] > 0)

    def _show(self) -> None:
        try:
            show_folder(self.listing.chosen()[0].folder())
        except OrganizerError as error:
            self.outcome.setText(str(error))

    def _ask(self) -> None:
        (store,) = self.listing.chosen()
        question = f"Clear “{store.title}” ({size(self._sizes[store])}) for good?\n\n{store.loss}"
        messages.ask(self, question, {"Clear": lambda: self._clear(store)})

    def _clear(self, store: "Store") -> None:
        try:
            freed = store.clear()
            outcome = f"Cleared {size(freed)}." if freed else "What is left is in use."
        except OrganizerError as error:
            outcome = shown(str(error))
        self._fill(store)
        self.outcome.setText(outcome)
        self._cleared()
