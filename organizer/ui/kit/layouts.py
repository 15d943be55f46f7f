"""Rows and columns of widgets. Without a `spacing`, they take that of the layout around them."""

from collections.abc import Sequence

from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None  # a pair has the part's stretch factor
Margins = int | tuple[int, int, int, int]  # left, top, right, bottom
STRETCH = None  # takes the room that is left


def row(*parts: Part, parent: QWidget | None = None, margins: Margins = 0, spacing: int = -1) -> QBoxLayout:
    return _fill(QBoxLayout(QBoxLayout.Direction.LeftToRight, parent), parts, margins, spacing)


def column(
    *parts: Part, parent: QWidget | None = None, margins: Margins = 0, spacing: int = -1
) -> QBoxLayout:
    return _fill(QBoxLayout(QBoxLayout.Direction.TopToBottom, parent), parts, margins, spacing)


def _fill(layout: QBoxLayout, parts: Sequence[Part], margins: Margins, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(*(margins if isinstance(margins, tuple) else (margins,) * 4))
    layout.setSpacing(spacing)
    for part in parts:
        content, stretch = part if isinstance(part, tuple) else (part, 0)
        if isinstance(content, QWidget):
            layout.addWidget(content, stretch)
        elif isinstance(content, QLayout):
            layout.addLayout(content, stretch)
        else:
            layout.addStretch()
    return layout
