"""Review the files that have the same bytes as another, and set them aside."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from organizer.collection import wording
from organizer.collection.index import FolderIndex
from organizer.collection.model import Item
from organizer.ui.kit.dialog import Dialog
from organizer.ui.kit.listing import Listing


class CopiesDialog(Dialog):
    def __init__(
        self, window: QWidget, index: FolderIndex, sets: list[list[Item]], set_aside: Callable[[], object]
    ) -> None:
        super().__init__(window, "Identical Files")
        pairs = [(copy, best) for best, *copies in sets for copy in copies]
        self.heading.setText(f"{wording.count(len(pairs), 'file')} with the same bytes as another")
        self.summary.setText(
            "The best copy of each stays where it is, and the others go into the folder “Duplicates”. "
            "Nothing is deleted, and Edit › Undo brings them back."
        )
        self.copies: Listing[tuple[Item, Item]] = Listing(
            "Identical files", ("Set aside", "Stays"), lambda pair: list(map(index.locate, pair))
        )
        self.copies.setSelectionMode(Listing.SelectionMode.NoSelection)
        self.copies.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.copies.rows.show(pairs)
        self.body.addWidget(self.copies)
        self.go = self.add_button("Set Copies &Aside", self.accept)
        self.accepted.connect(set_aside)
