"""The common edits on the left, and on the right the two steps that matter most."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QPushButton, QSizePolicy, QToolBar, QWidget

from organizer.ui.kit import icons
from organizer.ui.kit.layouts import STRETCH, row
from organizer.ui.kit.widgets import action_button
from organizer.ui.shell.commands import Commands
from organizer.ui.shell.menus import TOOLBAR
from organizer.ui.state.document import Document


class Toolbar(QToolBar):
    def __init__(self, commands: Commands, document: Document) -> None:
        super().__init__("Toolbar")
        self.setMovable(False)
        self.setIconSize(QSize(18, 18))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.toggleViewAction().setVisible(False)
        commands.fill(self, TOOLBAR)
        for action in self.actions():
            action.setIconText(action.iconText().rstrip("…"))
        for name in ("undo", "redo"):
            commands[name].setPriority(QAction.Priority.LowPriority)  # the icon alone

        self.export_button = QPushButton(icons.icon("export"), " Export…")
        self.export_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.export_button.clicked.connect(
            lambda: commands["export-folders" if document.index.only_files else "export"].trigger()
        )
        commands["export"].enabledChanged.connect(self.export_button.setEnabled)
        self.organize_button = action_button(commands["organize"], " Organize", primary=True)
        self.organize_button.setIcon(icons.icon("organize", "on-accent"))
        self.keep_box = _check_box(commands["keep-folders"], "Keep my folders")
        steps = QWidget()
        steps.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        row(STRETCH, self.keep_box, self.organize_button, self.export_button, parent=steps, spacing=8)
        self.addWidget(steps)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()  # a narrower toolbar would hide Organize and Export first


def _check_box(action: QAction, text: str) -> QCheckBox:
    box = QCheckBox(text)
    box.setToolTip(action.toolTip())
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.toggled.connect(action.setChecked)
    action.toggled.connect(box.setChecked)
    action.enabledChanged.connect(box.setEnabled)
    return box
