"""After an export: the counts, what will be lost on the way, and the steps into a browser."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from organizer import formats
from organizer.browsers import import_steps
from organizer.collection import ledger
from organizer.collection.model import Collection
from organizer.ui.kit import messages, theme
from organizer.ui.kit.dialog import LinkDialog
from organizer.ui.kit.messages import paragraph, shown
from organizer.ui.kit.opening import show_folder


@dataclass(frozen=True)
class Exported:
    path: Path
    statement: str
    drops: dict[str, list[str]]  # by browser, with what the format itself lacks

    @classmethod
    def of(cls, collection: Collection, path: Path) -> "Exported":
        """This goes through every item, so it belongs in the export's job."""
        root, ending = collection.root, path.suffix.lower()
        losses = formats.losses(root, ending)
        drops = {
            browser: [*losses, *import_steps.drops(root, browser, ending)]
            for browser in import_steps.BROWSERS
        }
        return cls(path, ledger.statement(collection), drops)


class BackDialog(LinkDialog):
    def __init__(self, window: QWidget, exported: Exported, browser: str, verify: Callable[[], object]):
        super().__init__(window, "Back in the browser", (720, 480))
        self._exported = exported
        self.summary.setText(f"Exported to {shown(exported.path.name)}.\n{exported.statement}")
        self.browser = QComboBox(minimumContentsLength=14)
        self.browser.setAccessibleName("Your browser")
        self.browser.addItems(list(exported.drops))
        self._steps = {name: import_steps.steps(name, exported.path.suffix) for name in exported.drops}
        able = [name for name, listed in self._steps.items() if len(listed) > 1]  # one step is a refusal
        self.browser.setCurrentText(browser if browser in able or not able else able[0])
        row = QHBoxLayout()
        row.addWidget(messages.label("Your browser", "strong"))
        row.addWidget(self.browser)
        row.addStretch()
        self.page = QScrollArea(widgetResizable=True)
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        self.page.setAccessibleName("Steps")
        self.body.addSpacing(4)
        self.body.addLayout(row)
        self.body.addWidget(self.page)
        self.add_button("Show the &File", lambda: show_folder(exported.path.absolute().parent))
        self.verify_button = self.add_button("&Verify…", verify)
        self.browser.currentTextChanged.connect(self._show)
        self._show(self.browser.currentText())

    def _show(self, browser: str) -> None:
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 8, 8, 0)
        column.setSpacing(14)
        listed, drops = self._steps[browser], self._exported.drops[browser]
        if len(listed) == 1:
            listed, drops = [], [*listed, *(drop for drop in drops if drop not in listed[0])]
        if drops:
            warning = paragraph("\n".join(drops))
            tint = theme.mix(self.palette().window().color(), theme.colour("warning"), 0.16).name()
            warning.setStyleSheet(f"background: {tint}; border-radius: 6px; padding: 8px;")
            column.addWidget(warning)
        numbered = QFormLayout(horizontalSpacing=10, verticalSpacing=10)
        numbered.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for number, step in enumerate(listed, 1):
            label = messages.label(f"{number}.", "strong")
            text = paragraph(step)
            for part in (label, text):
                part.setAlignment(Qt.AlignmentFlag.AlignTop)
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            numbered.addRow(label, text)
        column.addLayout(numbered)
        column.addStretch()
        self.page.setWidget(page)
