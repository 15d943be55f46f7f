"""Bookmarks out of the window, and the check that they reached the browser."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from organizer import api
from organizer.collection.model import Folder
from organizer.formats import FORMATS
from organizer.support.progress import Progress
from organizer.ui.kit import messages
from organizer.ui.kit.choosers import name_filter
from organizer.ui.kit.messages import shown
from organizer.ui.panes.panes import Workspace
from organizer.ui.state.project import Project

if TYPE_CHECKING:
    from organizer.browsers.profiles import Profile


@dataclass
class LastImport:
    root: Folder | None = None  # what the browser held, as Verify needs to know
    profile: "Profile | None" = None


class ExportCommands:
    def __init__(self, workspace: Workspace, last: LastImport) -> None:
        self._workspace = workspace
        self._document = workspace.document
        self._project = Project.of(workspace)
        self._last = last
        actions = workspace.actions
        actions.add(
            "export",
            "File",
            "&Export…",
            self.choose_export,
            keys=["Ctrl+E"],
            when=lambda: self._document.item_count > 0,
        )
        actions.add(
            "verify",
            "File",
            "&Verify in Browser…",
            self.verify,
            when=lambda: self._document.item_count > 0 and self._document.outline.noun != "file",
        )

    def choose_export(self) -> None:
        endings = {name_filter(f.name, f.endings): f.endings for f in FORMATS if f.write}
        self._project.choosers.save(
            "Export bookmarks",
            "Organized bookmarks",
            endings,
            lambda path, overwrite: self.export(path, overwrite=overwrite),
        )

    def export(self, path: Path, *, overwrite: bool = False) -> None:
        from organizer.ui.features.exporting.import_steps_dialog import BackDialog, Exported

        collection = self._document.collection

        def write(progress: Progress) -> Exported:
            api.save(collection, path, overwrite=overwrite, progress=progress)
            return Exported.of(collection, path)

        def announce(exported: Exported) -> None:
            self._project.mark_exported()
            self._workspace.banner.tell(f"Exported {messages.count_items(collection)} to {shown(path.name)}.")
            browser = self._last.profile.browser if self._last.profile else ""
            BackDialog(
                self._workspace.window, exported, browser, self._workspace.actions["verify"].trigger
            ).show()

        self._workspace.jobs.start("Exporting", write, announce)

    def verify(self) -> None:
        from organizer.ui.features.exporting.verify_dialog import VerifyDialog

        profile = self._last.profile
        VerifyDialog(self._workspace, self._last.root, profile.path if profile else None).open()
