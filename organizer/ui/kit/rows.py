"""What all of the window's trees and tables have in common."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QWidget

Index = QModelIndex | QPersistentModelIndex
DataRole = Qt.ItemDataRole
TOP = QModelIndex()


def row_height(view: QWidget) -> int:
    return view.fontMetrics().height() + 12
