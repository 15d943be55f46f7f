"""The projects, files and folders that were opened lately."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from organizer.ui.kit import messages
from organizer.ui.kit.messages import shown
from organizer.ui.state.project import Project


class RecentMenu(QMenu):
    filled = Signal()

    def __init__(self, window: QWidget, project: Project, open_path: Callable[[Path], None]) -> None:
        super().__init__(window)
        self._project = project
        self.open_path = open_path
        self.paths: tuple[Path, ...] = ()
        self.setToolTipsVisible(True)
        project.recent_changed.connect(self._fill)
        self._fill()

    def _fill(self) -> None:
        self.paths = self._project.settings.read().recent
        for action in self.actions():
            self.removeAction(action)
            action.deleteLater()  # one of them may be running
        for path in self.paths:
            action = self.addAction(shown(path.name or path).replace("&", "&&"))
            action.setToolTip(messages.tooltip(shown(path)))
            action.triggered.connect(lambda _=False, path=path: self.open_path(path))
        self.addSeparator()
        self.addAction("&Clear List").triggered.connect(lambda: self._project.set_recent(()))
        self.filled.emit()
