"""Pictures from untrusted files, for any thread. One that cannot be read is a null image."""

from pathlib import Path

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageReader

ENDINGS = (".bmp", ".gif", ".ico", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp")
FORMATS = {b"bmp", b"gif", b"ico", b"jpeg", b"png", b"tiff", b"webp"}  # not SVG, which can refer to files


def from_file(path: Path | None, side: int) -> QImage:
    """Shrunk to fit a square of this side."""
    return _decode(QImageReader(str(path)), side, shrink=True) if path and path.is_file() else QImage()


def from_bytes(data: bytes, side: int) -> QImage:
    """A larger one is refused unread, so that the window's thread can afford it."""
    buffer = QBuffer()
    buffer.setData(data)
    return _decode(QImageReader(buffer), side, shrink=False)


def _decode(reader: QImageReader, side: int, *, shrink: bool) -> QImage:
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    if bytes(reader.format().data()) not in FORMATS:
        return QImage()
    if max(reader.size().width(), reader.size().height()) > side:
        if not shrink:
            return QImage()
        reader.setScaledSize(reader.size().scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio))
    return reader.read()
