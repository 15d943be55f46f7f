"""What a window takes over from the last one, and leaves for the next."""

import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from organizer import workflows
from organizer.collection.model import Collection
from organizer.support.errors import OrganizerError
from organizer.ui.features.session.autosave import Autosave
from organizer.ui.kit import messages
from organizer.ui.kit.banner import Banner
from organizer.ui.panes.panes import Panes
from organizer.ui.shell.commands import Commands
from organizer.ui.state.jobs import Jobs
from organizer.ui.state.project import Project
from organizer.workflows.settings import SettingsFile

if TYPE_CHECKING:
    from organizer.workflows.autosaves import Slot


class Session:
    def __init__(
        self,
        commands: Commands,
        project: Project,
        jobs: Jobs,
        banner: Banner,
        panes: Panes,
        settings: SettingsFile,
    ) -> None:
        self._project = project
        self._jobs = jobs
        self._banner = banner
        self._panes = panes
        self._window = project.window
        self._settings = settings
        self.autosave = Autosave(project)
        self.autosave.failed.connect(banner.warn)
        commands.bind("save", project.save, when=project.is_open)
        commands.bind("save-as", project.save_as, when=project.is_open)
        commands.bind("quit", project.window.close)
        panes.restore_layout(settings.read().layout)
        QTimer.singleShot(0, project, self._offer_recovery)

    def restore_geometry(self) -> None:
        self._window.restoreGeometry(self._settings.read().geometry)

    def may_close(self) -> bool:
        """If not, the user is being asked, and the window is closed again once they agree."""
        if self._project.document.modified:
            self._project.confirm_discard("Close Anyway", self._close)
            return False
        self.autosave.shut_down()
        geometry = bytes(self._window.saveGeometry().data())
        self._settings.update(geometry=geometry, layout=self._panes.save_layout())
        return True

    def _close(self) -> None:
        self._project.mark_clean()
        self._window.close()

    def _offer_recovery(self) -> None:
        try:
            slot = workflows.autosaves.claim_abandoned()
        except OrganizerError:
            return  # the first autosave will say what is wrong with its folder
        if slot is None:
            return
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(slot.path.stat().st_mtime))
        question = (
            f"Organizer stopped before your changes to “{slot.origin().name}” were saved.\n\n"
            f"A copy from {when} was kept. Cancel keeps it for the next start."
        )

        def discard() -> None:
            slot.remove()
            self._offer_recovery()

        # The slot stays claimed while the question is open, so no other window offers it.
        messages.ask(self._window, question, {"Recover": lambda: self._recover(slot), "Discard": discard})

    def _recover(self, slot: "Slot") -> None:
        def show(collection: Collection) -> None:
            self._project.begin(collection, slot.origin(), modified=True)
            self.autosave.adopt(slot)
            self._panes.folders.go_to(collection.root.id)
            self._banner.tell("Recovered your work. Save it to keep it.")

        self._jobs.start(
            "Recovering", lambda progress: workflows.importing.load(slot.path, progress=progress), show
        )
