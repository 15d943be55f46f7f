"""The left pane: the folder tree, and under it the slider that reshapes it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QSlider, QWidget

from organizer.ui.kit import messages
from organizer.ui.kit.layouts import column
from organizer.workflows.settings import NOTCHES


class Sidebar(QFrame):
    def __init__(self, tree: QWidget) -> None:
        super().__init__()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setRange(-NOTCHES, NOTCHES)
        self.slider.setPageStep(2)
        self.slider.setAccessibleName("Fewer or more folders")
        self.slider.setToolTip("Reshape the tree. What you renamed, moved or locked stays.")
        self.shape_box = QFrame()
        self.shape_box.setObjectName("shape")
        grid = QGridLayout(self.shape_box)
        grid.setContentsMargins(16, 10, 16, 10)
        grid.setVerticalSpacing(2)
        grid.addWidget(messages.label("Fewer folders", "muted"), 0, 0)
        grid.addWidget(messages.label("More", "muted"), 0, 1, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(self.slider, 1, 0, 1, 2)
        self.shape_box.hide()

        column((tree, 1), self.shape_box, parent=self, spacing=0)
