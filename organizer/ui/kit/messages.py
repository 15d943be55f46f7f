"""Words for the user. Qt guesses whether a string is HTML, so all text from a collection passes here."""

import html
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QLabel, QMessageBox, QWidget

from organizer.collection import wording
from organizer.collection.model import Item
from organizer.support.errors import OrganizerError
from organizer.support.log import log_error, log_path

LONGEST_TOOLTIP_LINE = 300


def count_items(items: Sequence[Item]) -> str:
    return wording.count_items(items, "bookmark")


def date(seconds: int | None) -> str:
    return QLocale().toString(QDateTime.fromSecsSinceEpoch(seconds).date(), "d MMM yyyy") if seconds else ""


def shown(name: str | Path) -> str:
    """A file's name may hold bytes that are not text, which Qt cannot take."""
    return str(name).encode(errors="replace").decode()


def explain(error: BaseException) -> str:
    """What to tell the user. An error that we did not expect is also logged."""
    if isinstance(error, OrganizerError):
        return str(error)
    log_error(error)
    cause = str(error).partition("\n")[0][:200] or type(error).__name__
    return shown(
        f"Something went wrong in Organizer, and that step was not finished ({cause}). "
        f"For a bug report, Help › Show Log File leads to {log_path()}."
    )


def label(text: str = "", style: str = "") -> QLabel:
    """A label that shows markup as it is. `style` is a class in the theme's style sheet."""
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    widget.setProperty("class", style)
    return widget


def paragraph(text: str = "", style: str = "") -> QLabel:
    widget = label(text, style)
    widget.setWordWrap(True)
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
