"""The window's commands by name, and the menus, toolbar and buttons that offer them."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QHBoxLayout,
    QMainWindow,
    QMenu,
    QPushButton,
    QSizePolicy,
    QToolBar,
    QWidget,
)

from organizer.ui.kit import icons
from organizer.ui.panes.renaming import finish_renaming
from organizer.ui.state.document import Document
from organizer.ui.state.jobs import Jobs

MENUS = ("&File", "&Edit", "&View", "&Organize", "&Help")
SEPARATOR = "|"
TOOLBAR = ("open", SEPARATOR, "undo", "redo", SEPARATOR, "new-folder", "rename", "move-to", "delete")


class Actions(QObject):
    def __init__(self, window: QMainWindow, jobs: Jobs) -> None:
        super().__init__(window)
        self._jobs = jobs
        self._menus = {title.replace("&", ""): window.menuBar().addMenu(title) for title in MENUS}
        self._actions: dict[str, QAction] = {}
        self._conditions: dict[str, Callable[[], bool]] = {}

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def add(
        self,
        name: str,
        menu: str,
        text: str,
        run: Callable[[], object],
        *,
        keys: Sequence[str | QKeySequence.StandardKey] = (),
        when: Callable[[], bool] = lambda: True,
        during_jobs: bool = False,
    ) -> QAction:
        """Add a command to the end of a menu. It takes the icon of its name, if there is one."""

        def trigger() -> None:
            finish_renaming()
            run()

        action = QAction(text, self)
        action.setMenuRole(QAction.MenuRole.NoRole)  # or macOS picks a menu by the first word
        if name in icons.OUTLINES:
            action.setIcon(icons.icon(name))
        shortcuts: list[QKeySequence] = []
        for key in keys:
            shortcuts += [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        action.setShortcuts(shortcuts)
        action.triggered.connect(trigger)
        self._menus[menu].addAction(action)
        self._actions[name] = action
        self._conditions[name] = lambda: (during_jobs or not self._jobs.busy) and when()
        return action

    def menu(self, title: str) -> QMenu:
        return self._menus[title]

    def add_separator(self, menu: str) -> QAction:
        return self._menus[menu].addSeparator()

    def refresh(self) -> None:
        for name, condition in self._conditions.items():
            self[name].setEnabled(condition())
        for menu in self._menus.values():
            menu.menuAction().setVisible(not menu.isEmpty())

    def button(self, name: str, text: str, *, primary: bool = False) -> QPushButton:
        action = self[name]
        button = QPushButton(text)
        button.setProperty("class", "primary" if primary else "")
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.clicked.connect(action.trigger)
        action.enabledChanged.connect(button.setEnabled)
        return button

    def check_box(self, name: str, text: str) -> QCheckBox:
        action = self[name]
        box = QCheckBox(text)
        box.setToolTip(action.toolTip())
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        box.toggled.connect(action.setChecked)
        box.setChecked(action.isChecked())
        action.toggled.connect(box.setChecked)
        action.enabledChanged.connect(box.setEnabled)
        return box

    def offer_in(self, widget: QAbstractItemView, *names: str) -> None:
        """Make these commands the widget's context menu."""
        menu = QMenu(widget)
        for name in names:
            if name == SEPARATOR:
                menu.addSeparator()
            else:
                menu.addAction(self[name])
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        widget.customContextMenuRequested.connect(lambda at: menu.popup(widget.viewport().mapToGlobal(at)))


class Toolbar(QToolBar):
    def __init__(self, actions: Actions, document: Document) -> None:
        super().__init__("Toolbar")
        self.setMovable(False)
        self.setIconSize(QSize(18, 18))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggleViewAction().setVisible(False)
        for name in TOOLBAR:
            if name == SEPARATOR:
                self.addSeparator()
            else:
                self.addAction(actions[name])
        for name in ("undo", "redo"):
            actions[name].setPriority(QAction.Priority.LowPriority)  # the icon alone

        self.export_button = QPushButton(" Export…")
        self.export_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.export_button.clicked.connect(
            lambda: actions["export-folders" if document.outline.noun == "file" else "export"].trigger()
        )
        actions["export"].enabledChanged.connect(self.export_button.setEnabled)
        self.export_button.setIcon(icons.icon("export"))
        self.organize_button = actions.button("organize", " Organize", primary=True)
        self.organize_button.setIcon(icons.icon("organize", "on-accent"))
        self.keep_box = actions.check_box("keep-folders", "Keep my folders")
        steps = QWidget()
        steps.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        layout = QHBoxLayout(steps)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(8)
        layout.addStretch()
        layout.addWidget(self.keep_box)
        layout.addWidget(self.organize_button)
        layout.addWidget(self.export_button)
        self.addWidget(steps)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()  # a narrower toolbar would hide Organize and Export first
