"""What the map and the before-and-after view share: marks to point at, and a way in and back out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from organizer.collection import wording
from organizer.ui.kit import messages
from organizer.ui.kit.layouts import column, row
from organizer.ui.kit.widgets import Choice, Line, ground, paragraph
from organizer.ui.panes.page import Page
from organizer.ui.state.document import Document

T = TypeVar("T")

_HUES = (212, 28, 152, 340, 262, 46, 186, 6, 96, 300, 232, 168)  # neighbours differ most
_DIRECTIONS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def hue(rank: int | None) -> QColor:
    """The colour of the mark of this rank, or grey for what is no folder."""
    if rank is None:
        return ground(0.45)
    return QColor.fromHsl(_HUES[rank % len(_HUES)], 165, 135)


@dataclass(eq=False)
class Mark(Generic[T]):
    rect: QRectF  # where it takes clicks; a later mark lies on top of an earlier one
    name: str
    count: int
    colour: QColor
    subject: T


class Chart(QWidget, Generic[T]):
    activated = Signal(object)  # a mark's subject
    left = Signal()  # the user wants to go back

    def __init__(self, name: str) -> None:
        super().__init__()
        self.marks: list[Mark[T]] = []
        self.current: Mark[T] | None = None  # under the pointer, or reached by the arrow keys
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)

    def arrange(self) -> list[Mark[T]]:
        raise NotImplementedError

    def anchor(self, mark: Mark[T]) -> QPointF:
        """Where the arrow keys take a mark to be."""
        return mark.rect.center()

    def rebuild(self) -> None:
        self.marks = self.arrange()
        self._point_at(None)

    def _point_at(self, mark: Mark[T] | None) -> None:
        self.current = mark
        lines = (mark.name, wording.count(mark.count, "item")) if mark else ()
        self.setAccessibleDescription(", ".join(lines))
        self.setToolTip(messages.tooltip(*lines) if mark else "")
        self.setCursor(Qt.CursorShape.PointingHandCursor if mark else Qt.CursorShape.ArrowCursor)
        self.update()

    def _mark_at(self, point: QPointF) -> Mark[T] | None:
        return next((mark for mark in reversed(self.marks) if mark.rect.contains(point)), None)

    def _step(self, right: int, down: int) -> None:
        if self.current is None:
            self._point_at(self.marks[0] if self.marks else None)
            return
        start, ahead = self.anchor(self.current), {}
        for mark in self.marks:
            way = self.anchor(mark) - start
            along, aside = way.x() * right + way.y() * down, abs(way.x() * down + way.y() * right)
            if along > 1:
                ahead[mark] = along + 3 * aside
        self._point_at(min(ahead, key=ahead.__getitem__, default=self.current))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.rebuild()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (mark := self._mark_at(event.position())) is not self.current:
            self._point_at(mark)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.BackButton:
            self.left.emit()
        elif event.button() == Qt.MouseButton.LeftButton and (mark := self._mark_at(event.position())):
            self.activated.emit(mark.subject)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has acted; the second would hit whatever came up in its place."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in _DIRECTIONS:
            self._step(*_DIRECTIONS[key])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.current:
            self.activated.emit(self.current.subject)
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Escape):
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            keys = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Backspace, Qt.Key.Key_Escape)
            if event.key() in keys:  # the window has other uses for them
                event.accept()
                return True
        return super().event(event)


class ChartPage(Page, Generic[T]):
    """A chart under a heading, with the trail of the places that the user went into."""

    def __init__(self, document: Document, chart: Chart[Any], reveal: Callable[[int], object]) -> None:
        super().__init__(document)
        self.reveal = reveal  # shows a folder's items
        self.trail: list[T] = []
        self.heading = Line("text", style="heading")
        self.hint = paragraph(style="muted")
        self.back_button = Choice("Back", "back")
        self.back_button.clicked.connect(self.go_back)
        self.top = row((self.heading, 1), self.back_button)
        self.heading.setMinimumHeight(self.back_button.sizeHint().height())
        layout = column(self.top, self.hint, parent=self, margins=16, spacing=2)
        layout.addSpacing(10)
        layout.addWidget(chart, 1)
        self.setFocusProxy(chart)
        chart.left.connect(self.go_back)

    def go_into(self, place: T) -> None:
        self.trail.append(place)
        self.refresh()

    def go_back(self) -> None:
        del self.trail[-1:]
        self.setFocus()
        self.refresh()
