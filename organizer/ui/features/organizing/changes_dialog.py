"""The list of what was filed or moved, and where to."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton, QWidget

from organizer.collection.changes import Changes, Move
from organizer.ui.kit import messages
from organizer.ui.kit.dialog import Dialog
from organizer.ui.kit.layouts import STRETCH, row
from organizer.ui.kit.listing import Listing


class ChangesDialog(Dialog):
    def __init__(self, window: QWidget, changes: Changes, reveal: Callable[[int], object]) -> None:
        super().__init__(window, "What Changed")
        self._reveal = reveal
        self._new = {move.item.id for move in changes.filed}
        self.summary.setText(f"{changes.summary()} Double-click one to go to it.")
        self.listing: Listing[Move] = Listing("What changed", ("Title", "Now in", "Was in"), self._cells)
        self.listing.rows.show([*changes.filed, *changes.moved])
        if not changes.moved:
            self.listing.hideColumn(2)
        self.listing.activated.connect(lambda index: self._go_to(self.listing.rows.entries[index.row()]))
        self.body.addWidget(self.listing)

    def mention(self, text: str, button_text: str, run: Callable[[], object]) -> None:
        self.mention_button = QPushButton(button_text, autoDefault=False)
        self.mention_button.clicked.connect(self.accept)
        self.mention_button.clicked.connect(lambda: run())
        self.body.addLayout(row(messages.label(text), self.mention_button, STRETCH))

    def _go_to(self, move: Move) -> None:
        self.accept()
        self._reveal(move.item.id)

    def _cells(self, move: Move) -> tuple[str, str, str]:
        now, was = (" › ".join(path) or "No folder" for path in (move.new, move.old))
        return move.item.title or move.item.url, now, "New" if move.item.id in self._new else was
