"""The frame that the link dialogs share."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from organizer.ui.kit.messages import paragraph


class LinkDialog(QDialog):
    """A heading, a sentence, whatever is added to `body`, and the buttons."""

    def __init__(self, window: QWidget, title: str, size: tuple[int, int] = (900, 560)) -> None:
        super().__init__(window)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(QSize(*size).boundedTo(self.screen().availableSize()))
        self.heading = paragraph(title, "heading")
        self.summary = paragraph()
        self.body = QVBoxLayout()
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.buttons.rejected.connect(self.reject)
        self.buttons.button(QDialogButtonBox.StandardButton.Close).setDefault(True)
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 18, 20, 14)
        column.setSpacing(10)
        column.addWidget(self.heading)
        column.addWidget(self.summary)
        column.addLayout(self.body, 1)
        column.addWidget(self.buttons)

    def add_button(self, text: str, run: Callable[[], object]) -> QPushButton:
        button = self.buttons.addButton(text, QDialogButtonBox.ButtonRole.ActionRole)
        button.setAutoDefault(False)
        button.clicked.connect(lambda: run())
        return button
