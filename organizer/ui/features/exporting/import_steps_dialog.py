"""After an export: the counts, what will be lost on the way, and the steps into a browser."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QScrollArea, QWidget

from organizer.ui.kit import messages, theme
from organizer.ui.kit.dialog import Dialog
from organizer.ui.kit.layouts import STRETCH, column, row
from organizer.ui.kit.messages import paragraph, shown
from organizer.ui.kit.opening import show_folder

if TYPE_CHECKING:
    from organizer.workflows.exporting import Advice


class ImportStepsDialog(Dialog):
    def __init__(
        self,
        window: QWidget,
        path: Path,
        statement: str,
        losses: list[str],
        advice: "dict[str, Advice]",
        browser: str,
        verify: Callable[[], object],
    ) -> None:
        super().__init__(window, "Back in the browser", (720, 480))
        self._losses = losses
        self._advice = advice
        self.summary.setText(f"Exported to {shown(path.name)}.\n{statement}")
        self.browser = QComboBox(minimumContentsLength=14)
        self.browser.setAccessibleName("Your browser")
        self.browser.addItems(list(advice))
        able = [name for name in advice if advice[name].steps]
        self.browser.setCurrentText(browser if browser in able or not able else able[0])
        self.page = QScrollArea(widgetResizable=True)
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        self.page.setAccessibleName("Steps")
        self.body.addSpacing(4)
        self.body.addLayout(row(messages.label("Your browser", "strong"), self.browser, STRETCH))
        self.body.addWidget(self.page)
        self.add_button("Show the &File", lambda: show_folder(path.absolute().parent))
        self.verify_button = self.add_button("&Verify…", verify)
        self.browser.currentTextChanged.connect(self._show)
        self._show(self.browser.currentText())

    def _show(self, browser: str) -> None:
        page = QWidget()
        layout = column(parent=page, margins=(0, 8, 8, 0), spacing=14)
        advice = self._advice[browser]
        drops = [*self._losses, *advice.drops] if advice.steps else [*advice.drops, *self._losses]
        if drops:
            warning = paragraph("\n".join(drops))
            tint = theme.mix(self.palette().window().color(), theme.colour("warning"), 0.16).name()
            warning.setStyleSheet(f"background: {tint}; border-radius: 6px; padding: 8px;")
            layout.addWidget(warning)
        numbered = QFormLayout(horizontalSpacing=10, verticalSpacing=10)
        numbered.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for number, step in enumerate(advice.steps, 1):
            label = messages.label(f"{number}.", "strong")
            text = paragraph(step)
            for part in (label, text):
                part.setAlignment(Qt.AlignmentFlag.AlignTop)
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            numbered.addRow(label, text)
        layout.addLayout(numbered)
        layout.addStretch()
        self.page.setWidget(page)
