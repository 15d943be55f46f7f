"""The sense taken for each of an item's words, and the menus that correct it."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from organizer import workflows
from organizer.collection import decisions
from organizer.collection.model import Item
from organizer.ui.kit import messages
from organizer.ui.kit.banner import Banner
from organizer.ui.kit.layouts import column
from organizer.ui.kit.widgets import Choices, Section, paragraph
from organizer.ui.state.document import Document
from organizer.ui.state.lookup import Lookup
from organizer.ui.state.preferences import Preferences

if TYPE_CHECKING:
    from organizer.workflows.organizing import Meaning, Sense

MOST_WORDS = 12


def _path(sense: "Sense") -> str:
    return " › ".join(sense.path) if sense.concept else f"{sense.path[0]} (a name of its own)"


def _choices(meaning: "Meaning") -> "dict[str, Sense]":
    """By path. Of senses that read alike, the one taken stands for all, or else the first."""
    choices: dict[str, Sense] = {}
    for sense in meaning.senses:
        if _path(sense) not in choices or sense == meaning.taken:
            choices[_path(sense)] = sense
    return choices


class Senses(QWidget):
    """Hidden while the item has no word whose meaning counts."""

    shown = Signal()

    def __init__(
        self, document: Document, banner: Banner, preferences: Preferences, organize: Callable[[], object]
    ) -> None:
        super().__init__()
        self._document = document
        self._banner = banner
        self._preferences = preferences
        self._organize = organize
        self._item_id = 0
        self._meanings: list[Meaning] = []
        self._lookup = Lookup(self)
        self.note = paragraph(style="muted")
        self.words = Choices(MOST_WORDS, "Correct", framed=False)
        self.words.chosen.connect(self._offer)
        column(Section("Meanings", self.note), self.words, parent=self, spacing=2)
        self.hide()
        self._lookup.answered.connect(self._show)

    def look_up(self, item: Item) -> None:
        if item.id != self._item_id:
            self._item_id = item.id
            self.words.set_captions([])
            self.note.setText("Looking up…")
            self.setVisible(bool(item.tags))
        collection, options = self._document.collection, self._preferences.options
        self._lookup.ask(lambda: workflows.organizing.meanings(collection, item, options))  # imported there

    def _show(self, lookup: "Future[list[Meaning]]") -> None:
        error = lookup.exception()
        self._meanings = [] if error else lookup.result()
        self.words.set_captions([_path(meaning.taken) for meaning in self._meanings])
        self.note.setText(messages.explain(error) if error else "Click one to correct it.")
        self.setVisible(bool(error or self._meanings))
        self.shown.emit()

    def _offer(self, row: int) -> None:
        meaning, button = self._meanings[row], self.words.buttons[row]
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("In This Item It Means").setEnabled(False)
        everywhere = QMenu("In All Items It Means", menu)
        for target, item_id in ((menu, self._item_id), (everywhere, None)):
            for path, sense in _choices(meaning).items():
                action = target.addAction(path.replace("&", "&&"))
                action.setCheckable(True)
                action.setChecked(target is menu and sense.concept == meaning.taken.concept)
                action.triggered.connect(partial(self._correct, meaning.word, sense.concept, item_id))
        menu.addSeparator()
        menu.addMenu(everywhere)
        menu.popup(button.mapToGlobal(button.rect().bottomLeft()))

    def _correct(self, word: str, concept: str, item_id: int | None, checked: bool = False) -> None:
        corrected = decisions.correct_sense(self._document.collection, word, concept, item_id)
        if self._document.change("Correct Meaning", corrected):
            text = f"The new meaning of “{word}” counts from the next Organize."
            self._banner.offer(text, "Organize Now", self._organize)
