"""Small parts that the views share. They paint themselves, so any text stays text and any palette fits."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QAction, QColor, QFont, QIcon, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFrame,
    QHeaderView,
    QLabel,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QTreeWidget,
    QWidget,
)

from organizer.ui.kit import icons, messages, theme
from organizer.ui.kit.layouts import column

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
LONGEST_TEXT = 240


def ground(share: float = 0, ink: QColor | None = None) -> QColor:
    """The background, with a share of the text's colour or of another."""
    return theme.mix(QApplication.palette().base().color(), ink or theme.colour("text"), share)


def write(
    painter: QPainter,
    rect: QRect,
    text: str,
    tone: theme.Tone = "text",
    *,
    align: Qt.AlignmentFlag = LEFT,
    bold: bool = False,
    elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> None:
    painter.save()
    font = painter.font()
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    painter.setFont(font)
    painter.setPen(theme.colour(tone))
    painter.drawText(
        rect, align, painter.fontMetrics().elidedText(" ".join(text.split()), elide, rect.width())
    )
    painter.restore()


def rounded(painter: QPainter, rect: QRectF, fill: QColor, edge: QPen | None = None, radius: int = 6) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(edge or QPen(Qt.PenStyle.NoPen))
    painter.setBrush(fill)
    painter.drawRoundedRect(rect, radius, radius)


def paragraph(text: str = "", style: str = "") -> QLabel:
    """A label that wraps, and never widens its pane."""
    label = messages.paragraph(text, style)
    policy = label.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    label.setSizePolicy(policy)
    return label


def shorten(text: str, length: int = LONGEST_TEXT) -> str:
    return text if len(text) <= length else text[:length].rstrip() + "…"


def shorten_path(path: str, length: int = LONGEST_TEXT) -> str:
    """At the front, since its end says most."""
    return path if len(path) <= length else "…" + path[-length:].lstrip()


def action_button(action: QAction, text: str, *, primary: bool = False) -> QPushButton:
    button = QPushButton(text)
    button.setProperty("class", "primary" if primary else "")
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    button.clicked.connect(action.trigger)
    action.enabledChanged.connect(button.setEnabled)
    return button


class Surface(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), ground())


def scrolling(content: Surface) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content)
    return area


class Choice(QAbstractButton):
    """A row that acts at one click: an icon, a line of text and perhaps the key that does the same."""

    def __init__(self, text: str = "", icon: str = "", key: str = "", *, framed: bool = True) -> None:
        super().__init__()
        self._icon, self.key, self._framed = icon, key, framed
        self.elide = Qt.TextElideMode.ElideRight
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.set_caption(text)

    def set_caption(self, text: str, verb: str = "") -> None:
        """Not `setText`, which would take an ampersand for a shortcut."""
        self.caption = text
        self.setAccessibleName(f"{verb} {text}".strip())
        self.setToolTip(messages.tooltip(self.accessibleName()))
        self.updateGeometry()
        self.update()

    def _key_width(self) -> int:
        return self.fontMetrics().horizontalAdvance(self.key) + 14 if self.key else 0

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance(self.caption) + 24 * bool(self._icon) + self._key_width() + 28
        return QSize(width, metrics.height() + (20 if self.key else 12))

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        accent = theme.colour("accent")
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.45)
            lit = self.underMouse() and self.isEnabled()
            fill = ground(0.25 if self.isDown() else 0.12, accent) if lit else ground(0.035 * self._framed)
            edge = QPen(accent) if self.hasFocus() else QPen(ground(0.14)) if self._framed else None
            rounded(painter, QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), fill, edge)
            room = self.rect().adjusted(8, 0, -8, 0)
            if self.key:
                cap = QRect(room.left(), 7, self._key_width(), self.height() - 14)
                rounded(painter, QRectF(cap), ground(0.11), radius=4)
                write(painter, cap, self.key, "muted", align=Qt.AlignmentFlag.AlignCenter)
                room.setLeft(cap.right() + 9)
            if self._icon:
                icons.icon(self._icon, "accent").paint(
                    painter, QRect(room.left(), self.height() // 2 - 8, 16, 16)
                )
                room.setLeft(room.left() + 24)
            write(painter, room, self.caption, elide=self.elide)


class Choices(QWidget):
    """A short list of them. The buttons outlive their captions, and so keep the focus and the tab order."""

    chosen = Signal(int)

    def __init__(
        self, most: int, verb: str, icon: str = "", *, numbered: bool = False, framed: bool = True
    ) -> None:
        super().__init__()
        self._verb = verb
        self.buttons = [Choice("", icon, str(row + 1) * numbered, framed=framed) for row in range(most)]
        layout = column(parent=self, spacing=5 * framed)
        for row, button in enumerate(self.buttons):
            if icon == "folder":
                button.elide = Qt.TextElideMode.ElideLeft  # the end of a path says most
            button.clicked.connect(lambda checked=False, row=row: self.chosen.emit(row))
            layout.addWidget(button)
        self.set_captions([])

    def captions(self) -> list[str]:
        return [button.caption for button in self.buttons if not button.isHidden()]

    def set_captions(self, captions: Sequence[str]) -> None:
        for row, button in enumerate(self.buttons):
            button.set_caption(captions[row] if row < len(captions) else "", self._verb)
            button.setVisible(row < len(captions))


class Section(QWidget):
    def __init__(self, title: str, *parts: QWidget) -> None:
        super().__init__()
        column(messages.label(title, "strong"), *parts, parent=self, spacing=6)


class Line(QLabel):
    """One line that is cut to fit, for addresses and paths, which have no spaces to wrap at."""

    def __init__(
        self,
        tone: theme.Tone = "muted",
        elide: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
        style: str = "",
    ) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._tone: theme.Tone = tone
        self.elide = elide
        self.setProperty("class", style)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def set_text(self, text: str) -> None:
        cut = shorten_path if self.elide == Qt.TextElideMode.ElideLeft else shorten
        self.setText(" ".join(cut(text).split()))
        self.setToolTip(messages.tooltip(text))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            write(
                painter,
                self.contentsRect(),
                self.text(),
                self._tone,
                bold=self.font().bold(),
                elide=self.elide,
            )


class Symbol(QWidget):
    """An icon that follows the palette, as a label's pixmap would not."""

    def __init__(self, side: int, icon: QIcon | None = None) -> None:
        super().__init__()
        self._icon = icon or QIcon()
        self.setFixedSize(side, side)

    def set_icon(self, icon: QIcon) -> None:
        self._icon = icon
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._icon.paint(painter, self.rect())


class Meter(QWidget):
    """A thin bar that is filled to a share."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.share = 0.0
        self.setAccessibleName(name)
        self.setFixedHeight(6)

    def set_share(self, share: float) -> None:
        self.share = min(max(share, 0), 1)
        self.setAccessibleDescription(f"{self.share:.0%}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            rounded(painter, QRectF(self.rect()), ground(0.11), radius=3)
            filled = QRectF(0, 0, self.width() * self.share, self.height())
            rounded(painter, filled, theme.colour("accent"), radius=3)


def table(name: str, *titles: str) -> QTreeWidget:
    """A plain list with columns, for a few dozen rows."""
    view = QTreeWidget()
    view.setRootIsDecorated(False)
    view.setAllColumnsShowFocus(True)
    view.setAccessibleName(name)
    view.setHeaderLabels(list(titles))
    view.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    view.setStyleSheet("QTreeView::item { padding: 4px 2px; }")
    return view
