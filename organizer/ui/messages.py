"""Words for the user. Qt guesses whether a string is HTML, so all text from a collection passes here."""

import html
import logging
from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMessageBox, QWidget

from organizer.collection.errors import OrganizerError
from organizer.collection.model import Collection, Item

LONGEST_TOOLTIP_LINE = 300


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def noun(items: int, files: int) -> str:
    """What to call one of so many items, of which so many are files."""
    return "bookmark" if not files else "file" if files == items else "item"


def count_items(source: Collection | Sequence[Item]) -> str:
    items = source.root.items() if isinstance(source, Collection) else source
    return count(len(items), noun(len(items), sum(item.file is not None for item in items)))


def explain(error: BaseException) -> str:
    if isinstance(error, OrganizerError):
        return str(error)
    logging.getLogger("organizer").debug("Unexpected error", exc_info=error)
    cause = str(error).partition("\n")[0][:200] or type(error).__name__
    return f"Something went wrong in Organizer, and that step was not finished ({cause})."


def label(text: str = "", style: str = "") -> QLabel:
    """A label that shows markup as it is. `style` is a class in the theme's style sheet."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    widget.setProperty("class", style)
    return widget


def tooltip(*lines: str) -> str:
    """Tooltips have no plain-text mode, so this is rich text with nothing in it but the lines."""
    cut = [line[:LONGEST_TOOLTIP_LINE] + "…" * (len(line) > LONGEST_TOOLTIP_LINE) for line in lines if line]
    return f"<qt>{'<br>'.join(map(html.escape, cut))}</qt>"


def ask(parent: QWidget, question: str, choices: Mapping[str, Callable[[], object]]) -> None:
    """Offer the choices, and Cancel. Returns at once; the chosen function is called later."""
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("Organizer")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    buttons = {box.addButton(text, QMessageBox.ButtonRole.AcceptRole): act for text, act in choices.items()}
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))

    def answer() -> None:
        for button, act in buttons.items():
            if button is box.clickedButton():
                act()

    box.finished.connect(answer)
    box.open()
