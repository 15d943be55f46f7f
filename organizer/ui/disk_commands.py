"""Writing the tree to disk as folders. The disk code is imported on use, to keep the start quick."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu

from organizer.collection.errors import OrganizerError
from organizer.collection.progress import Progress
from organizer.ui import messages
from organizer.ui.workspace import Workspace

if TYPE_CHECKING:
    from organizer.files.disk import Plan, Report


class DiskCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._writing = False
        actions = workspace.actions
        added = [
            actions.add(
                "export-folders",
                "File",
                "Export to Fol&ders…",
                self.choose_export,
                keys=["Ctrl+Shift+E"],
                when=lambda: workspace.document.item_count > 0,
            ),
            actions.add("disk-history", "File", "Export &History…", self.show_history),
        ]
        for menu in actions["export"].associatedObjects():
            if isinstance(menu, QMenu):
                menu.insertActions(menu.actions()[menu.actions().index(actions["export"]) + 1], added)
        workspace.jobs.ended.connect(self._after_job)
        QTimer.singleShot(0, workspace, self.offer_recovery)

    def choose_export(self) -> None:
        from organizer.ui.disk_dialogs import ExportDialog

        if not self.offer_recovery():
            ExportDialog(self._workspace.window, self._workspace.document.root, self._apply).open()

    def show_history(self) -> None:
        from organizer.files import disk
        from organizer.ui.disk_dialogs import HistoryDialog

        HistoryDialog(self._workspace.window, disk.history(), self._undo).open()

    def offer_recovery(self) -> bool:
        """Whether there was an interrupted run to ask about."""
        from organizer.files import disk

        try:
            run = disk.unfinished()
        except (OrganizerError, OSError) as error:
            self._workspace.banner.warn(messages.explain(error))
            return False
        if run is None:
            return False
        choices: dict[str, Callable[[], object]] = {"Finish": lambda: self._start("Finishing", disk.finish)}
        if run.state is disk.State.APPLYING:
            choices["Roll Back"] = lambda: self._undo(run.id)
        messages.ask(self._workspace.window, f"An export to folders did not finish.\n\n{run}", choices)
        return True

    def _apply(self, plan: "Plan") -> None:
        from organizer.files import disk

        def exported() -> None:
            self._workspace.document.history.setClean()
            self._workspace.banner.tell("File › Export History can undo this.")
            if plan.action is disk.Action.MOVE:
                self._workspace.banner.tell(f"Open {plan.destination} to go on working with the moved files.")

        self._start("Writing folders", lambda progress: disk.apply(plan, progress), exported)

    def _undo(self, run_id: int) -> None:
        from organizer.files import disk

        self._start("Undoing", lambda progress: disk.undo(run_id, progress))

    def _start(
        self, title: str, work: "Callable[[Progress], Report]", then: Callable[[], None] = lambda: None
    ) -> None:
        from organizer.ui.disk_dialogs import ProblemsDialog

        def announce(report: "Report") -> None:
            self._writing = False
            self._workspace.banner.tell(report.summary())
            if report.count:
                then()
            if report.problems:
                ProblemsDialog(self._workspace.window, report).open()

        self._writing = True
        self._workspace.jobs.start(title, work, announce)

    def _after_job(self) -> None:
        if self._writing:  # it was cancelled, it failed, or another job was in its way
            self._writing = False
            self.offer_recovery()
