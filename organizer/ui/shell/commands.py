"""The actions that `menus.py` lists, and what each is bound to."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QMainWindow, QMenu, QToolBar

from organizer.ui.kit import icons
from organizer.ui.panes.renaming import finish_renaming
from organizer.ui.shell.menus import MENUS, Command
from organizer.ui.state.jobs import Jobs

Condition = Callable[[], object]


class Commands(QObject):
    """A feature binds its own commands. Only the shell and `window.py` look one up by name."""

    def __init__(self, window: QMainWindow, jobs: Jobs) -> None:
        super().__init__(window)
        self._jobs = jobs
        self._table = {command.name: command for menu in MENUS.values() for command in menu if command}
        self._actions = {name: self._action(command) for name, command in self._table.items()}
        self.conditions: dict[str, Condition] = {}  # of those that are bound
        for title, menu in MENUS.items():
            self.fill(
                window.menuBar().addMenu(title), [command.name if command else None for command in menu]
            )

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def _action(self, command: Command) -> QAction:
        action = QAction(command.text, self, menuRole=command.role, toolTip=command.tip)
        action.setCheckable(command.checked is not None)
        action.setChecked(bool(command.checked))
        if command.name in icons.OUTLINES:
            action.setIcon(icons.icon(command.name))
        shortcuts: list[QKeySequence] = []
        for key in command.keys:
            shortcuts += [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        action.setShortcuts(shortcuts)
        action.triggered.connect(finish_renaming)
        return action

    def bind(
        self, name: str, run: Callable[[], object] = lambda: None, when: Condition = lambda: True
    ) -> QAction:
        self.conditions[name] = when
        self[name].triggered.connect(lambda: run())
        return self[name]

    def refresh(self) -> None:
        for name, when in self.conditions.items():
            self[name].setEnabled((self._table[name].during_jobs or not self._jobs.busy) and bool(when()))

    def fill(self, holder: QMenu | QToolBar, names: Sequence[str | None]) -> None:
        for name in names:
            if name:
                holder.addAction(self[name])
            else:
                holder.addSeparator()

    def offer_in(self, widget: QAbstractItemView, names: Sequence[str | None]) -> None:
        """Make these commands the widget's context menu."""
        menu = QMenu(widget)
        self.fill(menu, names)
        widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        widget.customContextMenuRequested.connect(lambda at: menu.popup(widget.viewport().mapToGlobal(at)))
