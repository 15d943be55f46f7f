"""Renaming in place, in the folder tree and in the item table."""

from PySide6.QtCore import QAbstractItemModel, QEvent, Qt, Signal
from PySide6.QtWidgets import QApplication, QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from organizer.ui.kit.rows import DataRole, Index
from organizer.ui.state.document import Document

ID_ROLE = DataRole.UserRole + 1


class NameEditor(QLineEdit):
    pass


class RenameDelegate(QStyledItemDelegate):
    _renamed = Signal(object, str)

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        # Queued, because the change resets the model, which must wait until the editor has closed.
        self._renamed.connect(document.rename, Qt.ConnectionType.QueuedConnection)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        return NameEditor(parent)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified():
            self._renamed.emit(index.data(ID_ROLE), editor.text())


def finish_renaming() -> None:
    """Accept a name that is still being typed: menus and toolbar buttons do not take the focus from it."""
    editor = QApplication.focusWidget()
    if isinstance(editor, NameEditor):
        editor.clearFocus()
        QApplication.sendPostedEvents(None, QEvent.Type.MetaCall)
