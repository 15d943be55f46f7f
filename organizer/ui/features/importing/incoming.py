"""The links in what was pasted or dragged from a browser."""

from dataclasses import dataclass

from PySide6.QtCore import QMimeData, QUrl

from organizer import formats
from organizer.collection.model import Folder, Item

TITLED_URLS = "text/x-moz-url"  # Firefox and Chrome: an address and a title on alternate lines


@dataclass(frozen=True)
class Incoming:
    """A copy of the data, which Qt frees after the drop."""

    links: list[Item]
    html: str
    text: str

    @classmethod
    def of(cls, data: QMimeData) -> "Incoming":
        lines = bytes(data.data(TITLED_URLS).data()).decode("utf-16", "replace").rstrip("\0").splitlines()
        titled = zip(lines[::2], [*lines[1::2], ""], strict=False)
        links = [Item(url, title) for url, title in titled if QUrl(url).scheme()]
        links = links or [Item(bytes(url.toEncoded().data()).decode()) for url in data.urls() if url.scheme()]
        return cls(links, data.html(), data.text())

    def read(self) -> Folder:
        """A browser offers the same links in several forms, of which only some have the titles."""
        marked_up = formats.read_text(self.html)
        if self.links:
            titles = {item.url: item.title for item in marked_up.items()}
            return Folder(children=tuple(Item(i.url, i.title or titles.get(i.url, "")) for i in self.links))
        known = {item.url.rstrip("/") for item in marked_up.items()}
        if not known:
            return formats.read_text(self.text)
        spelled_out = (
            item for item in formats.read_text(self.text).items() if item.url.rstrip("/") not in known
        )
        return Folder(children=(*marked_up.children, *spelled_out))
