"""Choose a folder by typing a few letters of its name."""

from collections.abc import Callable, Set

from PySide6.QtCore import QEvent, QObject, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QListView,
    QVBoxLayout,
    QWidget,
)

from organizer.collection.index import FolderIndex

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class FolderPicker(QDialog):
    """Offers every folder but those in `without` and below them. `chosen` gets the id."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        verb: str,
        index: FolderIndex,
        without: Set[int],
        chosen: Callable[[int], object],
        *,
        root: bool = True,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._index = index
        offered = index.folders if root else index.parents
        self._paths = {key: index.path(key) for key in offered if without.isdisjoint(index.lineage(key))}
        self._shown: list[int] = []
        self.search = QLineEdit(placeholderText="Type part of a folder's name")
        self.search.setAccessibleName("Folder name")
        self.rows = QStringListModel(self)
        self.list = QListView(uniformItemSizes=True)
        self.list.setAccessibleName("Matching folders")
        self.list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.list.setStyleSheet("QListView::item { padding: 4px 6px; }")
        self.list.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setModel(self.rows)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._confirm = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self._confirm.setDefault(True)

        layout = QVBoxLayout(self)
        for widget in (self.search, self.list, buttons):
            layout.addWidget(widget)
        self.resize(460, 420)

        self.search.installEventFilter(self)
        self.search.textChanged.connect(self._narrow)
        self.list.doubleClicked.connect(self.accept)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(lambda: chosen(self._shown[self.list.currentIndex().row()]))
        self.finished.connect(self.deleteLater)
        self._narrow("")

    def suggest(self, folder_id: int) -> None:
        self.list.setCurrentIndex(self.rows.index(self._shown.index(folder_id)))

    def _narrow(self, typed: str) -> None:
        self._shown = self._index.search(typed, self._paths)
        self.rows.setStringList([self._paths[key] for key in self._shown])
        self.list.setCurrentIndex(self.rows.index(0))
        self._confirm.setEnabled(bool(self._shown))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in _LIST_KEYS
        ):
            QApplication.sendEvent(self.list, event)
            return True
        return False
