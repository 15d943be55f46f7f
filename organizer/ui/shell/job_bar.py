"""The strip that shows a running job and lets the user cancel it."""

from PySide6.QtWidgets import QFrame, QProgressBar, QPushButton

from organizer.ui.kit import messages
from organizer.ui.kit.layouts import row
from organizer.ui.kit.widgets import Line, shorten
from organizer.ui.state.jobs import Jobs

STEPS = 1000


class JobBar(QFrame):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self._title = messages.label(style="strong")
        self._stage = Line()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedWidth(320)
        self.cancel_button = QPushButton("Cancel")
        self.cancel_button.setShortcut("Esc")

        row(
            self._title,
            (self._stage, 1),
            self.bar,
            self.cancel_button,
            parent=self,
            margins=(16, 8, 12, 8),
            spacing=12,
        )
        self.hide()

        jobs.started.connect(self._start)
        jobs.progressed.connect(self._advance)
        jobs.busy_changed.connect(self.setVisible)
        self.cancel_button.clicked.connect(self._cancel)

    def _start(self, title: str) -> None:
        self._title.setText(shorten(" ".join(title.split()), 48))
        self._stage.clear()
        self.bar.setRange(0, STEPS)
        self.bar.setValue(0)
        self.cancel_button.setEnabled(True)

    def _advance(self, stage: str, done: float) -> None:
        if self.cancel_button.isEnabled():
            self._stage.set_text(stage)
            self.bar.setValue(round(done * STEPS))

    def _cancel(self) -> None:
        self._jobs.cancel()
        self.cancel_button.setEnabled(False)
        self._stage.set_text("Stopping…")
