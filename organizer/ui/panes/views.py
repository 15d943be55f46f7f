"""The centre of the window: several views of the collection, one shown at a time."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from organizer.ui.kit.layouts import STRETCH, column, row


class Views(QFrame):
    switched = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []
        self.switcher = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.switcher.setAccessibleName("Views")
        self.switcher.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.switcher.setObjectName("switcher")
        self._pages = QStackedWidget()
        bar = row(self.switcher, STRETCH, margins=(16, 10, 12, 0))

        column(bar, (self._pages, 1), parent=self, spacing=0)
        self.switcher.currentChanged.connect(self._switch)

    @property
    def current(self) -> str:
        return self.names[self.switcher.currentIndex()]

    def add(self, name: str, title: str, widget: QWidget) -> None:
        """The widget takes the focus, so give it a focus proxy."""
        self.names.append(name)
        self._pages.addWidget(widget)
        self.switcher.addTab(title)

    def choose(self, name: str) -> None:
        self.switcher.setCurrentIndex(self.names.index(name))
        self._pages.widget(self.names.index(name)).setFocus()  # type: ignore[union-attr]

    def _switch(self, index: int) -> None:
        self._pages.setCurrentIndex(index)
        self.switched.emit(self.current)
