"""After a move, the offer to move the items that are like the moved ones."""

from collections.abc import Set

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTreeWidgetItem, QWidget

from organizer.collection import decisions, teaching, wording
from organizer.collection.model import Item
from organizer.ui.kit import icons, messages
from organizer.ui.kit.banner import Banner
from organizer.ui.kit.layouts import column
from organizer.ui.kit.widgets import paragraph, shorten, table
from organizer.ui.shell.commands import Commands
from organizer.ui.state.document import Document

NAMED_IN_OFFER = 2


class SimilarDialog(QDialog):
    def __init__(
        self, window: QWidget, document: Document, found: list[tuple[Item, int]], folder_id: int
    ) -> None:
        super().__init__(window)
        self._document = document
        self._folder_id = folder_id
        index = document.index
        self.setWindowTitle("Move Similar Items")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.list = table("Similar items", "Title", "Now in")
        self._rows: dict[int, QTreeWidgetItem] = {}
        for item, home in found:
            row = QTreeWidgetItem(self.list, [shorten(item.title or item.url), index.path(home)])
            row.setIcon(0, icons.of_item(item))
            row.setToolTip(0, messages.tooltip(item.title, item.url))
            row.setCheckState(0, Qt.CheckState.Checked)
            self._rows[item.id] = row
        self.list.setCurrentItem(self._rows[found[0][0].id])
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.move_button = buttons.addButton("Move", QDialogButtonBox.ButtonRole.AcceptRole)
        self.move_button.setDefault(True)
        column(
            paragraph(f"Move these to “{shorten(index.name(folder_id), 60)}” too?", "heading"),
            paragraph("Untick any that should stay where they are.", "muted"),
            self.list,
            buttons,
            parent=self,
            margins=18,
            spacing=10,
        )
        self.resize(680, 400)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(self._move)
        self.list.itemChanged.connect(self._count)
        self._count()

    def _ticked(self) -> set[int]:
        return {id_ for id_, row in self._rows.items() if row.checkState(0) == Qt.CheckState.Checked}

    def _count(self) -> None:
        ticked = len(self._ticked())
        self.move_button.setText(f"Move {wording.count(ticked, 'Item')}")
        self.move_button.setEnabled(ticked > 0)

    def _move(self) -> None:
        # Not `Document.move`, which would offer the items that are like these in turn.
        moved = decisions.move(self._document.collection, self._ticked(), self._folder_id)
        self._document.change("Move Similar Items", decisions.pin(moved, self._rows.keys() - self._ticked()))


class SimilarOffer:
    def __init__(self, commands: Commands, document: Document, banner: Banner) -> None:
        self._commands = commands
        self._document = document
        self._banner = banner
        self._found: list[tuple[Item, int]] = []
        self._folder_id = 0
        self.action = commands.bind("move-similar", self._ask, when=lambda: self._found)
        document.changed.connect(self._forget)
        document.moved.connect(self._offer)

    def _forget(self) -> None:
        self._found = []
        self.action.setEnabled(False)

    def _offer(self, item_ids: Set[int], folder_id: int) -> None:
        document = self._document
        self._found = teaching.offer(document.collection, document.index, item_ids, folder_id)
        self._folder_id = folder_id
        if not self._found:
            return
        items = [item for item, _ in self._found]
        named = ", ".join(f"“{shorten(item.title or item.url, 36)}”" for item in items[:NAMED_IN_OFFER])
        more = f" and {len(items) - NAMED_IN_OFFER} more" if len(items) > NAMED_IN_OFFER else ""
        text = f"Moved to “{shorten(document.index.name(folder_id), 36)}”. Similar: {named}{more}."
        self._banner.offer(text, "Move Similar Too…", self._ask)
        self._commands.refresh()

    def _ask(self) -> None:
        SimilarDialog(self._banner.window(), self._document, self._found, self._folder_id).open()
