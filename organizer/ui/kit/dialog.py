"""The frame that most dialogs share."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QVBoxLayout, QWidget

from organizer.ui.kit.layouts import column
from organizer.ui.kit.messages import paragraph


class Dialog(QDialog):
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
        column(
            self.heading,
            self.summary,
            (self.body, 1),
            self.buttons,
            parent=self,
            margins=(20, 18, 20, 14),
            spacing=10,
        )

    def add_button(self, text: str, run: Callable[[], object]) -> QPushButton:
        button = self.buttons.addButton(text, QDialogButtonBox.ButtonRole.ActionRole)
        button.setAutoDefault(False)
        button.clicked.connect(lambda: run())
        return button


def show_dialog(window: QWidget, title: str, *widgets: QWidget) -> QDialog:
    """These widgets above a Close button."""
    dialog = QDialog(window)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    column(*widgets, buttons, parent=dialog, margins=(18, 18, 18, 14), spacing=10)
    dialog.open()
    return dialog
