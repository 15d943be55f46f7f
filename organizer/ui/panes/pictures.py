"""What an item's file looks like: a picture itself, or the first page of a PDF."""

from collections.abc import Sequence

from PySide6.QtGui import QImage

from organizer import workflows
from organizer.collection.model import Item
from organizer.collection.urls import path_of
from organizer.support.progress import Progress
from organizer.ui.kit import images


def is_pdf(url: str) -> bool:
    return url.lower().endswith(".pdf")


def has_picture(item: Item) -> bool:
    return bool(item.file) and (is_pdf(item.url) or item.url.lower().endswith(images.ENDINGS))


def read_pictures(urls: Sequence[str], side: int, progress: Progress) -> dict[str, QImage]:
    """Not for the window's thread. One that cannot be read is a null image."""
    pdfs = list(filter(is_pdf, urls))
    found = {url: images.from_file(path_of(url), side) for url in progress.track(urls) if url not in pdfs}
    for url, page in zip(pdfs, workflows.previews.first_pages(pdfs, side, progress), strict=True):
        found[url] = images.from_bytes(page, side) if page else QImage()
    return found
