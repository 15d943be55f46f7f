"""Line icons that take the palette's colours, the app's icon, and the icons that bookmarks bring."""

import base64
import functools
from importlib import resources

from PySide6.QtCore import QByteArray, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QImage, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from organizer.collection.model import Item
from organizer.ui.kit import images, theme

_FOLDER = "M3 7a2 2 0 0 1 2-2h4l2.5 2.5H19a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z"
_RING = "M3 12a9 9 0 1 0 18 0a9 9 0 1 0-18 0"
_PAGE = "M7 3h7l5 5v11a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM14 3v5h5"
_FRAME = "M5 5h14a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2z"
_TRAY = "M4 15v3a2 2 0 0 0 2 2h12a2 2 0 0 0 2-2v-3"

# SVG paths on a grid of 24 by 24.
OUTLINES = {
    "all": "M6 5.5A1.5 1.5 0 0 1 7.5 4h9A1.5 1.5 0 0 1 18 5.5V20l-6-4.5L6 20z",
    "back": "M14 6l-6 6 6 6",
    "close": "M7 7l10 10M17 7L7 17",
    "delete": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
    "done": _RING + "M8 12.5l3 3 5-6",
    "export": _TRAY + "M12 15V4M8 8l4-4 4 4",
    "file": _PAGE,
    "file-archive": "M3 5h18v4H3zM5 9v10h14V9M10 13h4",
    "file-book": "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
    "file-code": "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
    "file-image": _FRAME + "M3 16l5-5 5 5 3-3 5 5M16 9v.1",
    "file-music": "M9 18V6l10-2v12M9 18a2.5 2.5 0 1 1 0-.1M19 16a2.5 2.5 0 1 1 0-.1",
    "file-program": _FRAME + "M3 9h18",
    "file-sheet": _FRAME + "M3 10h18M3 14.5h18M9 5v14",
    "file-slides": "M3 4h18M5 4v11h14V4M12 15v3l-3 3M12 18l3 3",
    "file-text": _PAGE + "M9 13h6M9 17h6",
    "file-video": _FRAME + "M10 9l5 3-5 3z",
    "fit-fair": "M6 18v-4h1v4zM11.5 18v-8h1v8zM17 18h1",
    "fit-good": "M6 18v-4h1v4zM11.5 18v-8h1v8zM17 18V6h1v12z",
    "fit-poor": "M6 18v-4h1v4zM11.5 18h1M17 18h1",
    "folder": _FOLDER,
    "info": _RING + "M12 11v5M12 8v.1",
    "link": _RING + "M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18",
    "lock": "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
    "move-to": _FOLDER + "M8.5 13h7M13 10.5l2.5 2.5-2.5 2.5",
    "new-folder": _FOLDER + "M12 10.5v5M9.5 13h5",
    "open": _TRAY + "M12 4v11M8 11l4 4 4-4",
    "organize": "M10 6l2 5.5 5.5 2-5.5 2L10 21l-2-5.5-5.5-2 5.5-2zM18.5 3v5M16 5.5h5",
    "pin": "M8 4h8M9.5 4v6L7 14h10l-2.5-4V4M12 14v6",
    "redo": "M16 5l4 4-4 4M20 9H9a5 5 0 0 0 0 10h5",
    "rename": "M4 20l1-4.5L16 4.5 19.5 8l-11 11zM13.5 7l3.5 3.5",
    "rules": "M4 5h16l-6 7.5V19l-4-2v-4.5z",
    "search": "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5L20 20",
    "toolbar": "M12 3.5l2.6 5.6 6 .8-4.4 4.2 1.1 6-5.3-2.9-5.3 2.9 1.1-6L3.4 9.9l6-.8z",
    "undo": "M8 5L4 9l4 4M4 9h11a5 5 0 0 1 0 10h-5",
    "warning": "M12 4l9.5 16h-19zM12 10v4.5M12 17.2v.1",
}

_KINDS = {
    "Applications": "file-program",
    "Archives": "file-archive",
    "Books": "file-book",
    "Code": "file-code",
    "Documents": "file-text",
    "Images": "file-image",
    "Installers": "file-program",
    "Music": "file-music",
    "Photos": "file-image",
    "Presentations": "file-slides",
    "Screenshots": "file-image",
    "Spreadsheets": "file-sheet",
    "Videos": "file-video",
    "Web Pages": "link",
}

LARGEST_FAVICON = 1024  # pixels
LONGEST_FAVICON = 400_000  # characters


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


def of_item(item: Item) -> QIcon:
    if item.file and item.file.files_inside:
        return icon("folder", "muted")
    return icon(_KINDS.get(item.file.kind, "file"), "muted") if item.file else favicon(item.icon)


def app_icon() -> QIcon:
    return QIcon(str(resources.files("organizer.resources") / "icon.svg"))


def favicon(uri: str) -> QIcon:
    """The picture inside a `data:` URI, or a globe. Nothing is ever fetched."""
    is_embedded = uri[:5].lower() == "data:" and len(uri) <= LONGEST_FAVICON
    return (_decoded(uri) if is_embedded else None) or icon("link", "muted")


@functools.lru_cache(maxsize=1024)
def _decoded(uri: str) -> QIcon | None:
    try:
        image = images.from_bytes(base64.b64decode(uri.partition(",")[2]), LARGEST_FAVICON)
    except ValueError:
        return None
    if image.isNull():
        return None
    image = image.scaled(
        32, 32, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )
    tile = QPixmap(32, 32)
    tile.fill(Qt.GlobalColor.transparent)
    with QPainter(tile) as painter:
        if _is_dark(image):  # drawn for a light tab, it would vanish in a dark window
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(Qt.GlobalColor.white)
            painter.drawRoundedRect(tile.rect(), 7, 7)
        painter.drawImage((32 - image.width()) // 2, (32 - image.height()) // 2, image)
    return QIcon(tile)


def _is_dark(image: QImage) -> bool:
    mean = image.scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation).pixelColor(0, 0)
    return mean.alpha() < 250 and mean.value() < 80
