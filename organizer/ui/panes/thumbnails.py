"""Small pictures of image files and PDFs, decoded off the window's thread, the rows last painted first."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QIcon, QImage, QPixmap

from organizer.collection.model import Item, Part
from organizer.support.progress import Progress
from organizer.ui.panes.pictures import has_picture, is_pdf, read_pictures
from organizer.ui.state.jobs import Jobs

SIDE = 48  # pixels, enough for a row on a dense screen
BATCH = 8
MOST_WAITING = 100
MOST_KEPT = 3000


class Thumbnails(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._icons: dict[Part, QIcon | None] = {}  # None while it is read, and if it cannot be
        self._waiting: list[Part] = []
        self._jobs = Jobs(self)
        self._jobs.ended.connect(self._read_more)

    def get(self, item: Item) -> QIcon | None:
        if not (item.file and item.file.parts and has_picture(item)):
            return None
        part = item.file.parts[0]
        if part not in self._icons and part not in self._waiting:
            self._waiting = [*self._waiting[-MOST_WAITING:], part]
            QTimer.singleShot(0, self, self._read_more)
        return self._icons.get(part)

    def _read_more(self) -> None:
        if self._jobs.busy or not self._waiting:
            return
        batch, self._waiting = self._waiting[-BATCH:], self._waiting[:-BATCH]
        self._icons |= dict.fromkeys(batch)

        def read(progress: Progress) -> dict[Part, QImage]:
            pictures = read_pictures([part.url for part in batch], SIDE, progress)
            return {part: pictures[part.url] for part in batch}

        self._jobs.start("Thumbnails", read, self._keep)

    def _keep(self, pictures: dict[Part, QImage]) -> None:
        self._icons |= {
            part: _square(image, whole=is_pdf(part.url))
            for part, image in pictures.items()
            if not image.isNull()
        }
        for part in list(self._icons)[:-MOST_KEPT]:
            del self._icons[part]
        self.arrived.emit()


def _square(image: QImage, *, whole: bool) -> QIcon:
    """Its middle, or all of it with clear margins, so that the titles beside any shape line up."""
    side = (max if whole else min)(image.width(), image.height())
    image = image.convertToFormat(QImage.Format.Format_ARGB32)
    middle = image.copy((image.width() - side) // 2, (image.height() - side) // 2, side, side)
    return QIcon(
        QPixmap.fromImage(middle.scaled(SIDE, SIDE, mode=Qt.TransformationMode.SmoothTransformation))
    )
