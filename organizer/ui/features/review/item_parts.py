"""What the details pane and the review both show of an item."""

from concurrent.futures import Future

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from organizer.collection import file_names
from organizer.collection.model import Item
from organizer.collection.review import Confidence, Explanation
from organizer.collection.urls import path_of
from organizer.collection.wording import count
from organizer.support.progress import Progress
from organizer.ui.kit import icons, messages
from organizer.ui.kit.layouts import column, row
from organizer.ui.kit.widgets import Line, Meter, Symbol, paragraph, shorten
from organizer.ui.panes.pictures import has_picture, read_pictures
from organizer.ui.state.lookup import Lookup

ICON = 22
PICTURE = 200


class ItemHeader(QWidget):
    def __init__(self, style: str) -> None:
        super().__init__()
        self.picture = QLabel(alignment=Qt.AlignmentFlag.AlignLeft)
        self.picture.setAccessibleName("Preview")
        self._url = ""
        self._reading = Progress()
        self._lookup = Lookup(self)
        self._lookup.answered.connect(self._show_picture)
        self.icon = Symbol(ICON)
        self.title = paragraph(style=style)
        self.address = Line()
        self.extent = paragraph(style="muted")
        line = row(spacing=8)
        line.addWidget(self.icon, 0, Qt.AlignmentFlag.AlignTop)
        line.addWidget(self.title, 1)
        column(self.picture, line, self.address, self.extent, parent=self, spacing=4)

    def show_item(self, item: Item) -> None:
        self.title.setText(shorten(item.title or item.url, 140))
        self.address.elide = Qt.TextElideMode.ElideLeft if item.file else Qt.TextElideMode.ElideRight
        self.address.set_text(str(path_of(item.url) or item.url))
        self.extent.setText(f"{_renaming(item)} {_extent(item)}".strip())
        self.extent.setVisible(bool(self.extent.text()))
        self.icon.set_icon(icons.of_item(item))
        if item.url != self._url:
            self._url = item.url
            self.picture.hide()
            self._lookup.forget()
            self._reading.cancel()  # a page that is slow to draw must not hold up the next
            if has_picture(item):
                self._reading, side = Progress(), int(PICTURE * self.devicePixelRatio())
                self._lookup.ask(read_pictures, [item.url], side, self._reading)

    def _show_picture(self, lookup: Future[dict[str, QImage]]) -> None:
        if not lookup.exception() and not (image := lookup.result()[self._url]).isNull():
            pixmap = QPixmap.fromImage(image)
            pixmap.setDevicePixelRatio(self.devicePixelRatio())
            self.picture.setPixmap(pixmap)
            self.picture.show()


def _renaming(item: Item) -> str:
    name = shorten(file_names.wanted_name(item), 140) if file_names.wanted_stem(item) else ""
    return name and f"It is to be renamed “{name}” when you export to folders."


def _extent(item: Item) -> str:
    if item.file and item.file.files_inside:
        return (
            f"A folder of {count(item.file.files_inside, 'file')}, kept whole. Open Up Folder takes it apart."
        )
    others = len(item.file.parts) - 1 if item.file else 0
    return f"It stays together with {count(others, 'other file')}." if others > 0 else ""


class Reason(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text = paragraph()
        self.meter = Meter("Confidence")
        self.confidence = messages.label(style="muted")
        line = row((self.meter, 1), self.confidence, spacing=10)
        column(self.text, line, parent=self, spacing=6)

    def show_why(self, why: Explanation) -> None:
        self.text.setText(shorten(why.reason))
        share = why.confidence
        self.meter.setVisible(share is not None)
        self.confidence.setVisible(share is not None)
        if share is not None:
            self.meter.set_share(share)
            self.confidence.setText(f"{Confidence.of(share)}, {share:.0%}")
