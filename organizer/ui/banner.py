"""The strip that tells the user what happened, without stopping them."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QSizePolicy, QToolButton

from organizer.ui import icons, messages

MOST_LINES = 4


class Banner(QFrame):
    """Messages pile up until they are dismissed, so that a job's result does not hide its notes."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[str] = []
        self._symbol = QLabel()
        self._label = messages.label()
        self._label.setWordWrap(True)
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.dismiss_button = QToolButton()
        self.dismiss_button.setIcon(icons.icon("close"))
        self.dismiss_button.setAccessibleName("Dismiss")
        self.dismiss_button.clicked.connect(self.dismiss)

        layout = QHBoxLayout(self)
        layout.setContentsMargins(16, 6, 12, 6)
        layout.setSpacing(10)
        layout.addWidget(self._symbol)
        layout.addWidget(self._label, 1)
        layout.addWidget(self.dismiss_button)
        self.hide()

    def text(self) -> str:
        return self._label.text()

    def tell(self, text: str) -> None:
        if not self._lines:
            self._set_symbol("info")
        if text not in self._lines:
            self._lines.append(text)
        self._label.setText("\n".join(self._lines[-MOST_LINES:]))
        self._label.setToolTip(messages.tooltip(*self._lines) if len(self._lines) > MOST_LINES else "")
        self.show()

    def warn(self, text: str) -> None:
        self.tell(text)
        self._set_symbol("warning")

    def dismiss(self) -> None:
        self._lines.clear()
        self._label.clear()
        self.hide()

    def _set_symbol(self, name: str) -> None:
        self._symbol.setPixmap(icons.icon(name, "accent").pixmap(20))
