"""What the window shows while it holds no collection."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QVBoxLayout, QWidget

from organizer.ui.features.importing.profiles import ProfileMenu, caption
from organizer.ui.features.importing.recent import RecentMenu
from organizer.ui.kit import icons, messages
from organizer.ui.kit.messages import shown
from organizer.ui.shell.commands import Actions

CENTRE = Qt.AlignmentFlag.AlignCenter
MOST_RECENT = 4
RECENT_WIDTH = 150
MOST_PROFILES = 4
PROFILE_WIDTH = 170

HOW_TO_EXPORT = (
    ("Chrome, Edge, Brave", "Bookmark manager › More › Export bookmarks"),
    ("Firefox", "Manage bookmarks › Import and Backup › Export Bookmarks to HTML"),
    ("Safari", "File › Export"),
)


class DropArea(QFrame):
    """Only a target for the eye: the whole window takes the drop."""

    def set_active(self, active: bool) -> None:
        self.setProperty("active", active)
        self.style().polish(self)
        self.update()


class RecentRow(QWidget):
    """The start of the Open Recent menu, as buttons."""

    def __init__(self, menu: RecentMenu, actions: Actions) -> None:
        super().__init__()
        self._menu = menu
        self.buttons = [QPushButton() for _ in range(MOST_RECENT)]
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 16, 0, 0)
        row.setSpacing(8)
        row.addWidget(messages.label("Recent", "strong"))
        row.addSpacing(4)
        for index, button in enumerate(self.buttons):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(lambda _=False, index=index: menu.open_path(menu.paths[index]))
            row.addWidget(button)
        actions["open"].enabledChanged.connect(self.setEnabled)
        menu.filled.connect(self.fill)

    def fill(self) -> None:
        paths = self._menu.paths
        self.setVisible(bool(paths))
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(paths))
        for button, path in zip(self.buttons, paths, strict=False):
            self._describe(button, path)

    def _describe(self, button: QPushButton, path: Path) -> None:
        name = shown(path.name or path)
        short = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, RECENT_WIDTH)
        button.setText(short.replace("&", "&&"))
        button.setAccessibleName(f"Open {name}")
        button.setToolTip(messages.tooltip(shown(path)))


class ProfileRow(QWidget):
    """The start of the Import from Browser menu, as buttons."""

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        menu = actions["profiles"].menu()
        assert isinstance(menu, ProfileMenu)
        self._menu = menu
        self.buttons = [QPushButton() for _ in range(MOST_PROFILES)]
        self.more_button = QPushButton("More…")
        self.more_button.clicked.connect(
            lambda: menu.popup(self.more_button.mapToGlobal(self.more_button.rect().bottomLeft()))
        )
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 16, 0, 0)
        row.setSpacing(8)
        row.addWidget(messages.label("Import from", "strong"))
        row.addSpacing(4)
        for index, button in enumerate(self.buttons):
            button.clicked.connect(lambda _=False, index=index: menu.choose(menu.profiles[index]))
        for button in (*self.buttons, self.more_button):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            row.addWidget(button)
        actions["profiles"].enabledChanged.connect(self.setEnabled)
        menu.filled.connect(self.fill)
        self.hide()

    def fill(self) -> None:
        profiles = self._menu.profiles
        self.setVisible(bool(profiles))
        self.more_button.setVisible(len(profiles) > MOST_PROFILES)
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(profiles))
        for button, profile in zip(self.buttons, profiles, strict=False):
            name = caption(profile)
            short = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, PROFILE_WIDTH)
            button.setText(short.replace("&", "&&"))
            button.setIcon(icons.icon("lock") if profile.problem else QIcon())
            button.setAccessibleName(f"Import from {name}")
            promise = "Organizer only reads it, and keeps a backup."
            button.setToolTip(messages.tooltip(name, shown(profile.problem or promise)))


class WelcomePage(QFrame):
    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.open_button = actions.button("open", "Open bookmarks…", primary=True)
        self.folder_button = actions.button("open-folder", "Open a folder…")
        self.sample_button = actions.button("sample", "Try a sample")
        buttons = QHBoxLayout()
        buttons.setSpacing(10)
        buttons.addStretch()
        buttons.addWidget(self.open_button)
        buttons.addWidget(self.folder_button)
        buttons.addWidget(self.sample_button)
        buttons.addStretch()

        logo = QLabel()
        logo.setPixmap(icons.app_icon().pixmap(88))
        self.drop_area = DropArea()
        self.drop_area.setMinimumWidth(620)
        inside = QVBoxLayout(self.drop_area)
        inside.setContentsMargins(40, 40, 40, 44)
        inside.setSpacing(8)
        inside.addWidget(logo, alignment=CENTRE)
        inside.addSpacing(6)
        inside.addWidget(
            messages.label("Drop bookmarks, links or a folder here", "display"), alignment=CENTRE
        )
        promise = "Organizer sorts them into well-named folders. Nothing leaves this computer."
        inside.addWidget(messages.label(promise, "muted"), alignment=CENTRE)
        inside.addSpacing(18)
        inside.addLayout(buttons)

        layout = QVBoxLayout(self)
        layout.addStretch(3)
        layout.addWidget(self.drop_area, alignment=CENTRE)
        self.profiles = ProfileRow(actions)
        layout.addWidget(self.profiles, alignment=CENTRE)
        menu = actions["recent"].menu()
        assert isinstance(menu, RecentMenu)
        self.recent = RecentRow(menu, actions)
        layout.addWidget(self.recent, alignment=CENTRE)
        self.recent.fill()
        layout.addSpacing(22)
        layout.addWidget(messages.label("To export bookmarks from your browser", "strong"), alignment=CENTRE)
        for browser, steps in HOW_TO_EXPORT:
            layout.addWidget(messages.label(f"{browser}:  {steps}", "muted"), alignment=CENTRE)
        layout.addStretch(4)
