"""The preview of an export to folders, what it could not do, and the history of exports."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from organizer import workflows
from organizer.collection.model import Collection
from organizer.ui.kit import messages
from organizer.ui.kit.layouts import row
from organizer.ui.kit.listing import Listing
from organizer.ui.state.jobs import Jobs

if TYPE_CHECKING:
    from organizer.workflows.folders import Plan, Run, RunResult

TYPING_PAUSE_MS = 300


class _TableDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, headings: Sequence[str]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(self.screen().availableSize().boundedTo(parent.size() * 0.85))
        self.table: Listing[Sequence[str]] = Listing(title, headings, lambda cells: cells)
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.table.setSelectionMode(Listing.SelectionMode.SingleSelection)
        self.rows = self.table.rows
        self.summary = messages.paragraph()
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.column = QVBoxLayout(self)
        self.column.setSpacing(10)
        for widget in (self.table, self.summary, self.buttons):
            self.column.addWidget(widget)


class ExportDialog(_TableDialog):
    """What is applied is the very plan that is shown."""

    def __init__(self, parent: QWidget, collection: Collection, apply: "Callable[[Plan], None]") -> None:
        super().__init__(parent, "Export to Folders", ("From", "To", "Note"))
        self._collection = collection
        self._plan: Plan | None = None
        self.action = QComboBox()
        self.action.setAccessibleName("Action")
        self.action.addItems([action.title() for action in workflows.folders.Action])
        self.destination = QLineEdit(placeholderText="The folder to write into")
        self.destination.setAccessibleName("Destination")
        browse = QPushButton("Choose…", autoDefault=False)
        self.column.insertLayout(0, row(self.action, messages.label("to"), self.destination, browse))
        self.go = self.buttons.addButton("Copy", QDialogButtonBox.ButtonRole.AcceptRole)
        self.destination.setFocus()

        self._jobs = Jobs(self)
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._preview)
        self._jobs.failed.connect(self._fail)
        browse.clicked.connect(self._browse)
        self.action.currentIndexChanged.connect(self._outdate)
        self.destination.textChanged.connect(self._outdate)
        self.finished.connect(self._pause.stop)
        self.finished.connect(self._jobs.shut_down)
        self.accepted.connect(lambda: self._plan and apply(self._plan))
        self._outdate()

    def _browse(self) -> None:
        dialog = QFileDialog(self, "Export to Folders", self.destination.text())
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.fileSelected.connect(self.destination.setText)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _outdate(self) -> None:
        self._plan = None
        self._jobs.cancel()
        self.rows.show([])
        self.go.setEnabled(False)
        self.go.setText(self.action.currentText())
        self.summary.setText("Choose a folder to see where everything would go.")
        self._pause.start()

    def _preview(self) -> None:
        destination = Path(os.path.expanduser(self.destination.text()))  # noqa: PTH111 (Path's can raise)
        action = list(workflows.folders.Action)[self.action.currentIndex()]
        if self._jobs.busy:
            self._pause.start()
        elif destination.is_absolute():
            self.summary.setText("Planning…")
            plan = partial(workflows.folders.plan_folders, self._collection, destination, action)
            self._jobs.start("", plan, self._show)
        elif self.destination.text():
            self.summary.setText("Give the folder’s full path.")

    def _fail(self, message: str) -> None:
        if not self._pause.isActive():
            self.summary.setText(message)

    def _show(self, plan: "Plan") -> None:
        if self._pause.isActive():  # the choices changed meanwhile
            return
        self._plan = plan
        rows = [(path, "Breaks a reference", reason) for path, reason in plan.broken_references]
        rows += [(path, "Left alone", reason) for path, reason in plan.skipped]
        for step in sorted(plan.steps, key=lambda step: not step.renamed):
            target = step.target.removeprefix(plan.destination).lstrip(os.sep)
            rows.append((step.source, target, "Renamed: its name is taken." if step.renamed else ""))
        self.rows.show(rows)
        self.summary.setText(plan.summary() + ("" if plan.fits else " There is not enough space."))
        self.go.setEnabled(bool(plan.groups) and plan.fits)


class ProblemsDialog(_TableDialog):
    def __init__(self, parent: QWidget, report: "RunResult") -> None:
        super().__init__(parent, "Files Left Alone", ("File", "Why"))
        self.rows.show(report.problems)
        self.summary.setText(report.summary())


class HistoryDialog(_TableDialog):
    def __init__(self, parent: QWidget, runs: "list[Run]", undo: Callable[[int], None]) -> None:
        super().__init__(parent, "Export History", ("Run", "Export"))
        self._runs = runs
        self.rows.show([(str(run.id), str(run)) for run in runs])
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        promise = "Undo keeps any file that was edited since, and any copy that is the last one."
        self.summary.setText(promise if runs else "Nothing has been exported to folders yet.")
        self.go = self.buttons.addButton("Undo", QDialogButtonBox.ButtonRole.AcceptRole)
        self.go.setEnabled(False)
        self.table.selectionModel().currentRowChanged.connect(self._choose)
        self.accepted.connect(lambda: undo(runs[self.table.currentIndex().row()].id))
        self.table.selectRow(0)
        self.buttons.button(QDialogButtonBox.StandardButton.Close).setDefault(True)

    def _choose(self, index: QModelIndex) -> None:
        run = self._runs[index.row()] if index.isValid() else None
        self.go.setEnabled(
            run is not None and run.readable and run.state is not workflows.folders.RunState.UNDONE
        )
