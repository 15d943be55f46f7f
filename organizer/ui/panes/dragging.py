"""What a drag carries: the ids of our own items and folders, or files from outside."""

import json
from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QDrag, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from organizer.ui.kit import theme

NODES = "application/x-organizer-ids"


def pack(ids: set[int]) -> QMimeData:
    data = QMimeData()
    data.setData(NODES, json.dumps(list(ids)).encode())
    return data


def unpack(data: QMimeData) -> set[int]:
    return set(json.loads(bytes(data.data(NODES).data()))) if data.hasFormat(NODES) else set()


def local_paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def start(source: QWidget, ids: set[int], caption: str) -> None:
    """Drag under a small caption. Qt's own drag would visit and paint every selected cell."""
    area = QRect(QPoint(), source.fontMetrics().size(0, caption) + QSize(20, 10))
    pixmap = QPixmap(area.size() * source.devicePixelRatioF())
    pixmap.setDevicePixelRatio(source.devicePixelRatioF())
    pixmap.fill(theme.colour("accent"))
    with QPainter(pixmap) as painter:
        painter.setPen(theme.colour("on-accent"))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, caption)
    drag = QDrag(source)
    drag.setMimeData(pack(ids))
    drag.setPixmap(pixmap)
    drag.setHotSpot(QPoint(-14, -14))  # clear of the folder under the pointer
    drag.exec(Qt.DropAction.MoveAction)
