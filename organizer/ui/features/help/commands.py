"""The keyboard shortcuts, the log file and About."""

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QHeaderView, QMainWindow, QMenu, QTreeWidget, QTreeWidgetItem, QWidget

from organizer.support.log import log_path
from organizer.support.storage import app_dir
from organizer.ui.kit import icons, messages, opening
from organizer.ui.kit.banner import Banner
from organizer.ui.kit.dialog import show_dialog
from organizer.ui.shell.commands import Commands

Shortcuts = dict[str, list[tuple[str, str]]]  # under each heading, what the keys do, and the keys


class Help:
    def __init__(self, window: QMainWindow, commands: Commands, banner: Banner, more_keys: Shortcuts) -> None:
        self._banner = banner
        commands.bind("shortcuts", lambda: show_shortcuts(window, more_keys))
        commands.bind("log", lambda: banner.attempt(self._show_log))
        commands.bind("about", lambda: show_about(window))

    def _show_log(self) -> None:
        app_dir("log")  # says so if no log can be kept
        if (path := log_path()).exists():
            opening.show_file(path)
        else:
            self._banner.tell("There is no log file yet: the first unexpected error makes one.")


def show_about(window: QWidget) -> None:
    from importlib.metadata import version  # too slow to import at every start

    logo = messages.label()
    logo.setPixmap(icons.app_icon().pixmap(72))
    labels = (
        logo,
        messages.label(f"Organizer {version('lsc-organizer')}", "heading"),
        messages.label("Sorts bookmarks and files into well-named folders, on this computer."),
        messages.label(
            "Based on “Fast and reliable inference of semantic clusters” by Fiorini et al.\n"
            f"Uses WordNet from Princeton University, and Qt {qVersion()} under the LGPL.",
            "muted",
        ),
    )
    for label in labels:
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    show_dialog(window, "About Organizer", *labels)


def show_shortcuts(window: QMainWindow, more: Shortcuts) -> None:
    """Read from the menus, so the list cannot fall behind them."""
    tree = QTreeWidget(columnCount=2)
    tree.setRootIsDecorated(False)
    tree.setItemsExpandable(False)
    tree.setHeaderHidden(True)
    tree.setAccessibleName("Keyboard shortcuts")
    bold = tree.font()
    bold.setBold(True)
    groups: Shortcuts = {}
    for menu in window.menuBar().findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
        groups[menu.title().replace("&", "")] = [
            (
                action.text().replace("&", ""),
                action.shortcut().toString(QKeySequence.SequenceFormat.NativeText),
            )
            for action in menu.actions()
            if action.shortcuts()
        ]
    for title, rows in (groups | more).items():
        if rows:
            heading = QTreeWidgetItem(tree, [title])
            heading.setFont(0, bold)
            for command, keys in rows:
                QTreeWidgetItem(heading, [command.rstrip("…"), keys])
    tree.expandAll()
    tree.setStyleSheet("QTreeView::item { padding: 3px 8px; }")
    tree.header().setStretchLastSection(False)
    tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
    show_dialog(window, "Keyboard Shortcuts", tree).resize(460, 580)
