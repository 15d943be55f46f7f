"""Line icons that take the palette's colours, the app's icon, and the icons that bookmarks bring."""

import base64
import functools
from importlib import resources

from PySide6.QtCore import QBuffer, QByteArray, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QImageReader, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from organizer.ui import theme

_FOLDER = "M3 7a2 2 0 0 1 2-2h4l2.5 2.5H19a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z"
_RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0"
_TRAY = "M4 15v3a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2v-3"

# SVG paths on a grid of 24 by 24. A module may add its own with `OUTLINES.update`.
OUTLINES = {
    "all": "M6 5.5A1.5 1.5 0 0 1 7.5 4h9A1.5 1.5 0 0 1 18 5.5V20l-6-4.5L6 20z",
    "close": "M7 7l10 10M17 7L7 17",
    "delete": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
    "export": _TRAY + "M12 15V4M8 8l4-4 4 4",
    "folder": _FOLDER,
    "info": _RING + "M12 11v5M12 8v.1",
    "link": _RING + "M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18",
    "new-folder": _FOLDER + "M12 10.5v5M9.5 13h5",
    "open": _TRAY + "M12 4v11M8 11l4 4 4-4",
    "organize": "M10 6l2 5.5 5.5 2-5.5 2L10 21l-2-5.5-5.5-2 5.5-2zM18.5 3v5M16 5.5h5",
    "redo": "M16 5l4 4-4 4M20 9H9a5 5 0 0 0 0 10h5",
    "rename": "M4 20l1-4.5L16 4.5 19.5 8l-11 11zM13.5 7l3.5 3.5",
    "toolbar": "M12 3.5l2.6 5.6 6 .8-4.4 4.2 1.1 6-5.3-2.9-5.3 2.9 1.1-6L3.4 9.9l6-.8z",
    "undo": "M8 5L4 9l4 4M4 9h11a5 5 0 0 1 0 10h-5",
    "warning": "M12 4l9.5 16h-19zM12 10v4.5M12 17.2v.1",
}

FAVICON_FORMATS = {b"png", b"ico", b"gif", b"jpeg", b"webp", b"bmp"}  # not SVG, which can refer to files
LARGEST_FAVICON = 1024


@functools.lru_cache(maxsize=256)
def _renderer(name: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(
        QByteArray(
            f'<svg viewBox="0 0 24 24"><path d="{OUTLINES[name]}" fill="none" stroke="{colour}" '
            'stroke-width="1.7" stroke-linecap="round" stroke-linejoin="round"/></svg>'.encode()
        )
    )


class _OutlineEngine(QIconEngine):
    """Looks its colour up each time it paints, so icons need no rebuilding when the palette changes."""

    def __init__(self, name: str, tone: theme.Tone) -> None:
        super().__init__()
        self._name = name
        self._tone = tone

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        disabled = mode == QIcon.Mode.Disabled
        painter.save()
        painter.setOpacity(0.35 if disabled else 1)
        _renderer(self._name, theme.colour("text" if disabled else self._tone).name()).render(
            painter, QRectF(rect)
        )
        painter.restore()

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap

    def clone(self) -> QIconEngine:
        return _OutlineEngine(self._name, self._tone)


@functools.cache
def icon(name: str, tone: theme.Tone = "text") -> QIcon:
    return QIcon(_OutlineEngine(name, tone))


def app_icon() -> QIcon:
    return QIcon(str(resources.files("organizer.resources") / "icon.svg"))


@functools.lru_cache(maxsize=1024)
def favicon(uri: str) -> QIcon:
    """The picture inside a `data:` URI, or a globe. Nothing is ever fetched."""
    header, _, payload = uri.partition(",")
    if header.lower().startswith("data:") and (pixmap := _decode(payload)):
        return QIcon(pixmap)
    return icon("link", "muted")


def _decode(payload: str) -> QPixmap | None:
    buffer = QBuffer()
    try:
        buffer.setData(base64.b64decode(payload))
    except ValueError:
        return None
    reader = QImageReader(buffer)
    if bytes(reader.format().data()) not in FAVICON_FORMATS:
        return None
    if max(reader.size().width(), reader.size().height()) > LARGEST_FAVICON:
        return None
    image = reader.read()
    if image.isNull():
        return None
    smooth = Qt.TransformationMode.SmoothTransformation
    return QPixmap.fromImage(image.scaled(32, 32, Qt.AspectRatioMode.KeepAspectRatio, smooth))
