"""The strip that tells the user what happened, without stopping them."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QSizePolicy, QToolButton

from organizer.support.errors import OrganizerError
from organizer.ui.kit import icons, messages
from organizer.ui.kit.layouts import row
from organizer.ui.kit.widgets import shorten

MOST_LINES = 4
LONGEST_LINE = 600
TALLEST = 6  # lines, once they are wrapped


class Banner(QFrame):
    """Messages pile up until they are dismissed, so that a job's result does not hide its notes."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[str] = []
        self._symbol = QLabel()
        self._label = messages.paragraph()
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._label.setMaximumHeight(TALLEST * self.fontMetrics().lineSpacing())
        self._offer: tuple[str, Callable[[], object]] | None = None
        self.offer_button = QPushButton()
        self.offer_button.hide()
        self.offer_button.clicked.connect(self._accept)
        self.dismiss_button = QToolButton()
        self.dismiss_button.setIcon(icons.icon("close"))
        self.dismiss_button.setAccessibleName("Dismiss")
        self.dismiss_button.clicked.connect(self.dismiss)

        row(
            self._symbol,
            (self._label, 1),
            self.offer_button,
            self.dismiss_button,
            parent=self,
            margins=(16, 6, 12, 6),
            spacing=10,
        )
        self.hide()

    def text(self) -> str:
        return self._label.text()

    def tell(self, text: str) -> None:
        if not self._lines:
            self._set_symbol("info")
        if text not in self._lines:
            self._lines.append(text)
        shown = self._lines[-MOST_LINES:]
        if self._offer and self._offer[0] not in shown:  # or nothing would explain the button
            shown[0] = self._offer[0]
        shown = [shorten(line, LONGEST_LINE) for line in shown]
        self._label.setText("\n".join(shown))
        self._label.setToolTip(messages.tooltip(*self._lines) if shown != self._lines else "")
        self.show()

    def warn(self, text: str) -> None:
        self.tell(text)
        self._set_symbol("warning")

    def attempt(self, step: Callable[[], object]) -> None:
        """Do something that may be refused, and say why if it is."""
        try:
            step()
        except (OrganizerError, OSError) as error:
            self.warn(messages.explain(error))

    def offer(self, text: str, button_text: str, callback: Callable[[], object]) -> None:
        """Replace the messages with one that has a button. It lasts until the collection changes."""
        self.dismiss()
        self.tell(text)
        self._offer = text, callback
        self.offer_button.setText(shorten(button_text, 40).replace("&", "&&"))
        self.offer_button.show()

    def withdraw(self) -> None:
        """Take back the offer, and leave the other messages."""
        if self._offer:
            others = [line for line in self._lines if line != self._offer[0]]
            self.dismiss()
            for line in others:
                self.tell(line)

    def _accept(self) -> None:
        if offer := self._offer:
            self.withdraw()
            offer[1]()

    def dismiss(self) -> None:
        self._offer = None
        self.offer_button.hide()
        self._lines.clear()
        self._label.clear()
        self.hide()

    def _set_symbol(self, name: str) -> None:
        self._symbol.setPixmap(icons.icon(name, "accent").pixmap(20))
