"""The links in what was pasted or dragged from a browser."""

from PySide6.QtCore import QMimeData, QUrl

from organizer.collection.model import Item

TITLED_URLS = "text/x-moz-url"  # Firefox and Chrome: an address and a title on alternate lines


def links_in(data: QMimeData) -> list[Item]:
    """Those that come as addresses, apart from any in its text or HTML."""
    lines = bytes(data.data(TITLED_URLS).data()).decode("utf-16", "replace").rstrip("\0").splitlines()
    titled = zip(lines[::2], [*lines[1::2], ""], strict=False)
    found = [Item(url, title) for url, title in titled if QUrl(url).scheme()]
    return found or [Item(bytes(url.toEncoded().data()).decode()) for url in data.urls() if url.scheme()]
