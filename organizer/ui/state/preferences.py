"""The settings as this window uses them."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from organizer.workflows.settings import SettingsFile


class Preferences(QObject):
    recent_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.file = SettingsFile()
        self.options = self.file.read().options  # not read again: another window's choice is its own

    def remember(self, *paths: Path) -> None:
        self.file.remember(*paths)
        self.recent_changed.emit()

    def set_recent(self, paths: tuple[Path, ...]) -> None:
        self.file.update(recent=paths)
        self.recent_changed.emit()
