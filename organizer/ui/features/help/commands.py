"""The dialogs of the Help menu."""

from importlib.metadata import version

from PySide6.QtCore import Qt, qVersion
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QMainWindow,
    QMenu,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from organizer.ui.features.review.review_page import ReviewPage
from organizer.ui.kit import icons, messages


def show_dialog(window: QWidget, title: str, *widgets: QWidget) -> QDialog:
    """These widgets above a Close button."""
    dialog = QDialog(window)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    column = QVBoxLayout(dialog)
    column.setContentsMargins(18, 18, 18, 14)
    column.setSpacing(10)
    for widget in (*widgets, buttons):
        column.addWidget(widget)
    dialog.open()
    return dialog


def show_about(window: QWidget) -> None:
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


def show_shortcuts(window: QMainWindow) -> None:
    """Read from the menus and the review, so the list cannot fall behind them."""
    tree = QTreeWidget(columnCount=2)
    tree.setRootIsDecorated(False)
    tree.setItemsExpandable(False)
    tree.setHeaderHidden(True)
    tree.setAccessibleName("Keyboard shortcuts")
    bold = tree.font()
    bold.setBold(True)
    groups: dict[str, list[tuple[str, str]]] = {}
    for menu in window.menuBar().findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
        groups[menu.title().replace("&", "")] = [
            (
                action.text().replace("&", ""),
                action.shortcut().toString(QKeySequence.SequenceFormat.NativeText),
            )
            for action in menu.actions()
            if action.shortcuts()
        ]
    if review := window.findChild(ReviewPage):
        groups["In the review"] = review.shortcuts()
    for title, rows in groups.items():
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
