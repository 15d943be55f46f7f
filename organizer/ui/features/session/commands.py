"""What a window takes over from the last one, and leaves for the next."""

import time
from dataclasses import replace

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAction, QKeySequence

from organizer import api
from organizer.collection.model import Collection
from organizer.engine.options import Options, Shape
from organizer.support.errors import OrganizerError
from organizer.support.log import log_path
from organizer.support.storage import app_dir
from organizer.ui.features.session.autosave import Autosave, Slot, claim_abandoned
from organizer.ui.kit import appearance, messages, opening
from organizer.ui.panes.panes import Workspace
from organizer.ui.state.project import Project
from organizer.workflows.settings import Appearance


class Session(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.project = Project.of(workspace)
        self.autosave = Autosave(self.project)
        self.autosave.failed.connect(workspace.banner.warn)
        self._add_actions()

        settings = self.project.settings.read()
        workspace.options = settings.options
        if settings.appearance != "system":
            appearance.apply(settings.appearance)
        if settings.layout:
            workspace.restore_layout(settings.layout)
        self._report_settings_problem()
        QTimer.singleShot(0, self, self._offer_recovery)

    def restore_geometry(self) -> None:
        self._workspace.window.restoreGeometry(self.project.settings.read().geometry)

    def may_close(self) -> bool:
        """If not, the user is being asked, and the window is closed again once they agree."""
        window = self._workspace.window
        if self._workspace.document.modified:
            self.project.confirm_discard("Close Anyway", self._close)
            return False
        self.autosave.shut_down()
        geometry = bytes(window.saveGeometry().data())
        self.project.settings.update(geometry=geometry, layout=self._workspace.save_layout())
        return True

    def _close(self) -> None:
        self.project.mark_clean()
        self._workspace.window.close()

    def _add_actions(self) -> None:
        actions = self._workspace.actions
        actions.add_separator("Edit")
        settings = actions.add("settings", "Edit", "Settin&gs…", self._show_settings, keys=["Ctrl+,"])
        settings.setMenuRole(QAction.MenuRole.PreferencesRole)
        actions.add("wikipedia", "Edit", "&Wikipedia…", self._show_wikipedia)
        actions.add("stored-data", "Edit", "Stored D&ata…", self._show_data)
        keys = [QKeySequence.StandardKey.HelpContents]
        actions.add(
            "shortcuts", "Help", "&Keyboard Shortcuts", self._show_shortcuts, keys=keys, during_jobs=True
        )
        actions.add("log", "Help", "Show &Log File", self._show_log, during_jobs=True)
        about = actions.add("about", "Help", "&About Organizer", self._show_about, during_jobs=True)
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def _show_shortcuts(self) -> None:
        from organizer.ui.features.help.commands import show_shortcuts

        show_shortcuts(self._workspace.window)

    def _show_log(self) -> None:
        def show() -> None:
            app_dir("log")  # says so if no log can be kept
            if (path := log_path()).exists():
                opening.show_file(path)
            else:
                self._workspace.banner.tell("There is no log file yet: the first unexpected error makes one.")

        self._workspace.attempt(show)

    def _show_data(self) -> None:
        from organizer.ui.features.settings.data_dialog import DataDialog

        DataDialog(self._workspace.window, self.project.recent_changed.emit).open()

    def _show_about(self) -> None:
        from organizer.ui.features.help.commands import show_about

        show_about(self._workspace.window)

    def _show_settings(self) -> None:
        from organizer.ui.features.settings.settings_dialog import SettingsDialog

        look = self.project.settings.read().appearance
        window, options = self._workspace.window, self._workspace.options
        SettingsDialog(window, look, options, self._apply_settings, self._show_wikipedia).open()

    def _show_wikipedia(self) -> None:
        from organizer.ui.features.settings.wikipedia_dialog import WikipediaDialog

        WikipediaDialog(self._workspace, self._keep_source).open()

    def _keep_source(self, options: Options) -> None:
        self._workspace.options = options
        stored = self.project.settings.read().options
        self.project.settings.update(
            options=replace(stored, wikipedia=options.wikipedia, contact=options.contact)
        )
        step = "press Organize" if options.method == "chc" else "choose CHC under Settings › Advanced"
        self._workspace.banner.withdraw()
        self._workspace.banner.tell(f"Wikipedia is set up. To use it, {step}.")
        self._report_settings_problem()

    def _apply_settings(self, look: Appearance, options: Options) -> None:
        appearance.apply(look)
        self._workspace.options = options
        # The slider and Keep My Folders are about one collection.
        lasting = replace(options, keep_folders=False, shape=Shape(depth=options.shape.depth))
        self.project.settings.update(appearance=look, options=lasting)
        self._report_settings_problem()

    def _report_settings_problem(self) -> None:
        if problem := self.project.settings.problem:
            self._workspace.banner.warn(messages.shown(problem))

    def _offer_recovery(self) -> None:
        try:
            slot = claim_abandoned()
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
        messages.ask(
            self._workspace.window, question, {"Recover": lambda: self._recover(slot), "Discard": discard}
        )

    def _recover(self, slot: Slot) -> None:
        def show(collection: Collection) -> None:
            self.project.begin(collection, slot.origin(), modified=True)
            self.autosave.adopt(slot)
            self._workspace.folders.go_to(collection.root.id)
            self._workspace.banner.tell("Recovered your work. Save it to keep it.")

        self._workspace.jobs.start(
            "Recovering", lambda progress: api.load(slot.path, progress=progress), show
        )
