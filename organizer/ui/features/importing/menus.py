"""The recent files, the tidied folders and the browser profiles, as menus."""

import contextlib
import os
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QMenu, QWidget

from organizer import workflows
from organizer.support.errors import OrganizerError
from organizer.ui.kit import messages
from organizer.ui.kit.banner import Banner
from organizer.ui.kit.dialog import Dialog
from organizer.ui.kit.messages import shown
from organizer.ui.state.jobs import Jobs
from organizer.ui.state.preferences import Preferences
from organizer.ui.state.project import Project
from organizer.workflows import browsers
from organizer.workflows.browsers import Profile

MOST_BUTTONS = 4  # of a menu's entries, on the start page


class Entry(NamedTuple):
    name: str
    tooltip: str
    choose: Callable[[], object]
    icon: str = ""


class EntryMenu(QMenu):
    filled = Signal()
    entries: Sequence[Entry] = ()

    def show_entries(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        for action in self.actions():
            self.removeAction(action)
            action.deleteLater()  # one of them may be running
        for entry in entries:
            action = self.addAction(entry.name.replace("&", "&&"))
            action.setToolTip(entry.tooltip)
            action.triggered.connect(lambda _=False, entry=entry: entry.choose())
        self.filled.emit()


class RecentMenu(EntryMenu):
    def __init__(
        self, window: QWidget, banner: Banner, preferences: Preferences, read: Callable[[list[Path]], object]
    ) -> None:
        super().__init__(window, toolTipsVisible=True)
        self._banner = banner
        self._preferences = preferences
        self._read = read
        preferences.recent_changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        self.paths = self._preferences.file.read().recent
        self.show_entries([self._entry(path) for path in self.paths])
        self.addSeparator()
        self.addAction("&Clear List").triggered.connect(lambda: self._preferences.set_recent(()))

    def _entry(self, path: Path) -> Entry:
        return Entry(shown(path.name or path), messages.tooltip(shown(path)), partial(self._choose, path))

    def _choose(self, path: Path) -> None:
        if os.path.exists(path):  # noqa: PTH110 (Path.exists can raise)
            self._read([path])
        else:
            self._preferences.set_recent(tuple(other for other in self.paths if other != path))
            self._banner.warn(f"{shown(path)} is no longer there.")


class TidiedMenu(EntryMenu):
    chosen = Signal(object)  # a folder

    def __init__(self, project: Project, jobs: Jobs) -> None:
        super().__init__(project.window)
        self._project = project
        project.changed.connect(self._fill)
        jobs.ended.connect(self._fill)  # it may have undone a run
        QTimer.singleShot(0, self, self._fill)

    def _fill(self) -> None:
        if not self._project.is_open():
            with contextlib.suppress(OrganizerError, OSError):  # the start says so if there are no journals
                self.show_entries(list(map(self._entry, islice(workflows.folders.habits(), MOST_BUTTONS))))

    def _entry(self, habit: "workflows.folders.Habit") -> Entry:
        how = f"{habit.action.title()} what is new to {shown(habit.destination)}"
        name, tooltip = shown(habit.folder.name or habit.folder), messages.tooltip(shown(habit.folder), how)
        return Entry(name, tooltip, partial(self.chosen.emit, habit.folder))


class ProfileMenu(EntryMenu):
    def __init__(self, window: QWidget, read: Callable[[list[Path], Profile], object]) -> None:
        super().__init__(window)
        self._window = window
        self._read = read
        self.aboutToShow.connect(self._fill)
        QTimer.singleShot(0, self, self._fill)  # once the window is up

    def _fill(self) -> None:
        self.show_entries([self._entry(profile) for profile in browsers.find_profiles()])
        if not self.entries:
            self.addAction("No browser profiles found").setEnabled(False)

    def _entry(self, profile: Profile) -> Entry:
        name, promise = shown(browsers.caption(profile)), "Organizer only reads it, and keeps a backup."
        tooltip = messages.tooltip(name, shown(profile.problem or promise))
        if profile.problem:
            return Entry(name, tooltip, partial(self._refuse, name, profile.problem), "lock")
        return Entry(name, tooltip, partial(self._read, [profile.path], profile))

    def _refuse(self, name: str, problem: str) -> None:
        dialog = Dialog(self._window, f"{name} cannot be read", (520, 180))
        dialog.summary.setText(shown(problem))
        dialog.body.addStretch()
        dialog.open()
