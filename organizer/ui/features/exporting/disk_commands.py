"""Writing the tree to disk as folders. The disk code is imported on use, to keep the start quick."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QTimer

from organizer.collection.model import Folder
from organizer.support.errors import OrganizerError
from organizer.support.progress import Progress
from organizer.ui.kit import messages
from organizer.ui.panes.panes import Workspace
from organizer.ui.state.project import Project

if TYPE_CHECKING:
    from organizer.files.disk import Away, Plan, RunResult


class DiskCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._project = Project.of(workspace)
        self._writing = False
        self._moved: Folder | None = None  # the tree with the paths that the job has left
        self._away: Away | None = None  # why the job stopped, if a drive was missing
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
        actions.menu("File").insertActions(actions["verify"], added)
        workspace.jobs.ended.connect(self._after_job)
        QTimer.singleShot(0, workspace, self.offer_recovery)

    def choose_export(self) -> None:
        from organizer.ui.features.exporting.disk_dialogs import ExportDialog

        if not self.offer_recovery(blocking=True):
            ExportDialog(self._workspace.window, self._workspace.document.root, self._apply).open()

    def show_history(self) -> None:
        from organizer.files import disk
        from organizer.ui.features.exporting.disk_dialogs import HistoryDialog

        HistoryDialog(self._workspace.window, disk.history(), self._undo).open()

    def offer_recovery(self, *, blocking: bool = False) -> bool:
        """Whether there was an interrupted run to ask about."""
        from organizer.files import disk

        try:
            run = disk.unfinished(blocking=blocking)
        except (OrganizerError, OSError) as error:
            self._workspace.banner.warn(messages.explain(error))
            return False
        if run is None:
            return False
        choices: dict[str, Callable[[], object]] = {
            "Finish": lambda: self._start("Finishing", disk.finish, run.id)
        }
        if run.state is disk.RunState.APPLYING:
            choices["Roll Back"] = lambda: self._undo(run.id)
        messages.ask(self._workspace.window, f"An export to folders did not finish.\n\n{run}", choices)
        return True

    def _apply(self, plan: "Plan") -> None:
        from organizer.files import disk

        def exported() -> None:
            self._project.mark_exported()
            self._workspace.banner.tell("File › Export History can undo this.")

        self._start("Writing folders", lambda progress: disk.apply(plan, progress), then=exported)

    def _undo(self, run_id: int, *, anyway: bool = False) -> None:
        from organizer.files import disk

        self._start("Undoing", lambda progress: disk.undo(run_id, progress, anyway=anyway), run_id)

    def _start(
        self,
        title: str,
        work: "Callable[[Progress], RunResult]",
        run_id: int | None = None,
        then: Callable[[], None] = lambda: None,
    ) -> None:
        """`run_id` is None for work that starts a new run."""
        from organizer.files import disk
        from organizer.ui.features.exporting.disk_dialogs import ProblemsDialog

        root = self._workspace.document.root

        def work_and_follow(progress: Progress) -> "RunResult":
            before = disk.latest_id()
            try:
                return work(progress)
            except disk.Away as error:
                self._away = error
                raise
            finally:  # a run that stops half way has moved files too
                if run_id or disk.latest_id() != before:
                    self._moved = disk.follow(root, run_id or disk.latest_id())

        def announce(report: "RunResult") -> None:
            self._writing = False
            self._workspace.banner.tell(report.summary())
            self._take_new_paths()
            if report.count:
                then()
            if report.problems:
                ProblemsDialog(self._workspace.window, report).open()

        self._writing = True
        self._workspace.jobs.start(title, work_and_follow, announce)

    def _take_new_paths(self) -> None:
        """Earlier steps of undo hold paths that are gone, so the history starts again."""
        document, project = self._workspace.document, self._project
        root, self._moved = self._moved, None
        if root is not None and root is not document.root:
            modified = document.modified or project.origin.path is not None
            project.begin(replace(document.collection, root=root), project.origin, modified=modified)
            if project.origin.path:
                self._workspace.banner.tell("Save the project to keep the files’ new places in it.")

    def _after_job(self) -> None:
        if self._writing:  # it was cancelled, it failed, or another job was in its way
            self._writing = False
            self._take_new_paths()
            away, self._away = self._away, None
            if away is None:
                self.offer_recovery(blocking=True)
            else:
                question = f"{away}\n\nIf it is gone for good, Undo Anyway takes back what is left."
                choices = {"Undo Anyway": lambda: self._undo(away.run_id, anyway=True)}
                messages.ask(self._workspace.window, messages.shown(question), choices)
