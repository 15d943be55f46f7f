"""The one question before Organize: keep my folders, start afresh, or use my categories."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QButtonGroup, QDialogButtonBox, QLabel, QRadioButton, QWidget

from organizer.collection.model import Choice
from organizer.ui.features.organizing.categories_editor import CategoriesEditor
from organizer.ui.kit import messages, theme
from organizer.ui.kit.dialog import Dialog
from organizer.ui.kit.layouts import STRETCH, column
from organizer.ui.shell.toolbar import CHOICES

Button = QDialogButtonBox.StandardButton
EXPLANATIONS = {
    Choice.KEEP: "Your own folders stay as you had them, and the rest is filed into and beside them.",
    Choice.AFRESH: "Everything is sorted into a new tree. You can go back to your own folders later.",
    Choice.CATEGORIES: "You name the top folders. Large ones get subfolders, and the rest goes to Unsorted.",
}
INDENT = 24
WIDTH, SHORT, TALL = 640, 300, 580


class ChoiceDialog(Dialog):
    def __init__(
        self,
        window: QWidget,
        preselected: Choice,
        categories: str,
        outlines: Mapping[str, str],
        organize: Callable[[Choice, str], object],
        *,
        has_folders: bool,
    ) -> None:
        super().__init__(window, "How should this be organized?", (WIDTH, SHORT))
        self._organize = organize
        self.summary.setText("Whichever you choose, what you moved, renamed or locked stays.")
        self.editor = CategoriesEditor(categories, outlines)
        self.options = {choice: QRadioButton(CHOICES[choice]) for choice in Choice}
        edge = theme.colour("faint").name()  # the style's own is lost on a dark ground
        group = QButtonGroup(self)
        for choice, option in self.options.items():
            option.setProperty("class", "strong")
            option.setStyleSheet(f"::indicator:unchecked {{ border: 1px solid {edge}; border-radius: 7px; }}")
            option.setAccessibleDescription(EXPLANATIONS[choice])
            group.addButton(option)
            note = _note(EXPLANATIONS[choice])
            self.body.addLayout(column(option, note, margins=(0, 4, 0, 0), spacing=2))
            if choice is Choice.KEEP and not has_folders:
                option.setEnabled(False)
                note.setText("This collection came without folders.")
        self.editor.setContentsMargins(INDENT, 0, 0, 0)
        self.body.addLayout(column((self.editor, 1), STRETCH), 1)

        self.buttons.setStandardButtons(Button.Ok | Button.Cancel)
        self.organize_button = self.buttons.button(Button.Ok)
        self.organize_button.setText("Organize")
        self.organize_button.setDefault(True)
        self.buttons.accepted.connect(self._accept)
        group.buttonToggled.connect(self._follow)
        self.editor.checked.connect(self._enable)
        self.options[preselected].setChecked(True)
        self.options[preselected].setFocus()

    @property
    def choice(self) -> Choice:
        return next(choice for choice, option in self.options.items() if option.isChecked())

    def _follow(self) -> None:
        is_editing = self.choice is Choice.CATEGORIES
        self.editor.setVisible(is_editing)
        if layout := self.layout():
            layout.activate()  # or it could not shrink yet
        self.resize(self.width(), min(TALL if is_editing else SHORT, self.screen().availableSize().height()))
        self._enable()

    def _enable(self) -> None:
        self.organize_button.setEnabled(self.choice is not Choice.CATEGORIES or self.editor.is_sound)

    def _accept(self) -> None:
        choice, categories = self.choice, self.editor.text.toPlainText()
        self.accept()
        self._organize(choice, categories)


def _note(text: str) -> QLabel:
    note = messages.paragraph(text, "muted")
    note.setIndent(INDENT)
    return note
