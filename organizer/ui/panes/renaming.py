"""Renaming in place, in the folder tree and in the item table."""

from PySide6.QtCore import QAbstractItemModel, QEvent, Qt, Signal
from PySide6.QtWidgets import QApplication, QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from organizer.ui.kit import messages
from organizer.ui.kit.layouts import STRETCH, row
from organizer.ui.kit.rows import DataRole, Index
from organizer.ui.state.document import Document

ID_ROLE = DataRole.UserRole + 1
ENDING_ROLE = DataRole.UserRole + 20  # of a file's name; None for anything but a file


class NameEditor(QLineEdit):
    pass


class FileNameEditor(NameEditor):
    """It says what it edits, and shows the ending, which stays."""

    def __init__(self, parent: QWidget, ending: str) -> None:
        super().__init__(parent)
        self.setAccessibleName("File name")
        self.setToolTip("The file gets this name when you export to folders.")
        self.lead = messages.label("File name:", "muted")
        self.ending = messages.label(ending, "muted")
        row(self.lead, STRETCH, self.ending, parent=self, margins=(4, 0, 4, 0))
        self.setTextMargins(self.lead.sizeHint().width() + 6, 0, self.ending.sizeHint().width() + 6, 0)


class RenameDelegate(QStyledItemDelegate):
    _renamed = Signal(object, str)

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        # Queued, because the change resets the model, which must wait until the editor has closed.
        self._renamed.connect(document.rename, Qt.ConnectionType.QueuedConnection)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        ending = index.data(ENDING_ROLE)
        return NameEditor(parent) if ending is None else FileNameEditor(parent, ending)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        super().updateEditorGeometry(editor, option, index)
        if isinstance(editor, FileNameEditor):  # its labels must not squeeze the name
            margins = editor.textMargins()
            editor.resize(editor.width() + margins.left() + margins.right(), editor.height())

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, QLineEdit) and editor.isModified():
            self._renamed.emit(index.data(ID_ROLE), editor.text())


def finish_renaming() -> None:
    """Accept a name that is still being typed: menus and toolbar buttons do not take the focus from it."""
    editor = QApplication.focusWidget()
    if isinstance(editor, NameEditor):
        editor.clearFocus()
        QApplication.sendPostedEvents(None, QEvent.Type.MetaCall)
