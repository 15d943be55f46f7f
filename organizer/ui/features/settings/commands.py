"""Opens the dialogs of the settings, and applies and keeps what was chosen."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from organizer.ui.features.settings.data_dialog import DataDialog
from organizer.ui.features.settings.settings_dialog import SettingsDialog
from organizer.ui.features.settings.wikipedia_dialog import WikipediaDialog
from organizer.ui.kit import appearance, messages
from organizer.ui.kit.banner import Banner
from organizer.ui.shell.commands import Commands
from organizer.ui.state.jobs import Jobs
from organizer.ui.state.preferences import Preferences
from organizer.workflows.settings import METHODS, Appearance, Options


class SettingsCommands:
    def __init__(
        self, window: QWidget, commands: Commands, jobs: Jobs, banner: Banner, preferences: Preferences
    ) -> None:
        self._window = window
        self._jobs = jobs
        self._banner = banner
        self._preferences = preferences
        self._file = preferences.file
        commands.bind("settings", self._show_settings)
        commands.bind("wikipedia", self._show_wikipedia)
        commands.bind("stored-data", lambda: DataDialog(window, preferences.recent_changed.emit).open())
        if (look := self._file.read().appearance) != "system":
            appearance.apply(look)
        self._report_problem()

    def _show_settings(self) -> None:
        look, options = self._file.read().appearance, self._preferences.options
        SettingsDialog(self._window, look, options, self._apply, self._show_wikipedia).open()

    def _show_wikipedia(self) -> None:
        WikipediaDialog(self._window, self._jobs, self._preferences.options, self._keep_source).open()

    def _keep_source(self, options: Options) -> None:
        self._preferences.options = options
        stored = self._file.read().options
        self._file.update(options=replace(stored, wikipedia=options.wikipedia, contact=options.contact))
        is_used = METHODS[options.method].needs_wikipedia
        step = "press Organize" if is_used else "choose CHC under Settings › Advanced"
        self._banner.withdraw()
        self._banner.tell(f"Wikipedia is set up. To use it, {step}.")
        self._report_problem()

    def _apply(self, look: Appearance, options: Options) -> None:
        appearance.apply(look)
        self._file.update(appearance=look)
        self._preferences.choose(options)
        self._report_problem()

    def _report_problem(self) -> None:
        if self._file.problem:
            self._banner.warn(messages.shown(self._file.problem))
