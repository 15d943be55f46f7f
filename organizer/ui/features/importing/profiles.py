"""The browser profiles on this computer, as a menu."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QMenu, QWidget

from organizer.ui.kit.messages import shown

if TYPE_CHECKING:
    from organizer.browsers.profiles import Profile


def caption(profile: "Profile") -> str:
    return shown(f"{profile.browser} · {profile.name}" if profile.name else profile.browser)


class ProfileMenu(QMenu):
    filled = Signal()

    def __init__(self, parent: QWidget, read: Callable[["Profile"], object]) -> None:
        super().__init__(parent)
        self._read = read
        self.profiles: list[Profile] = []
        self.aboutToShow.connect(self.fill)
        QTimer.singleShot(0, self, self.fill)  # once the window is up

    def fill(self) -> None:
        from organizer.browsers.profiles import find_profiles

        self.profiles = find_profiles()
        self.clear()
        for profile in self.profiles:
            action = self.addAction(caption(profile).replace("&", "&&"))
            action.triggered.connect(lambda _=False, profile=profile: self.choose(profile))
        if not self.profiles:
            self.addAction("No browser profiles found").setEnabled(False)
        self.filled.emit()

    def choose(self, profile: "Profile") -> None:
        if not profile.problem:
            self._read(profile)
            return
        from organizer.ui.kit.dialog import LinkDialog

        parent = self.parentWidget()
        assert parent
        dialog = LinkDialog(parent, f"{caption(profile)} cannot be read", (520, 180))
        dialog.summary.setText(shown(profile.problem))
        dialog.body.addStretch()
        dialog.open()
