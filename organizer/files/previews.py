"""The first pages of PDF files as pictures, drawn by workers that run this module."""

import base64
import contextlib
import io
import sys
from collections.abc import Sequence

from organizer.collection.urls import path_of
from organizer.files import workers
from organizer.support.progress import Progress

SECONDS_PER_PAGE = 5
MOST_MEMORY = 2 << 30
EDGE = "#b0b0b0"  # or a white page is lost on a white pane


def first_pages(urls: Sequence[str], side: int, progress: Progress) -> list[bytes]:
    """For each, a PNG that fits a square of this side; or nothing, if it cannot be drawn in time."""
    pages = [b""] * len(urls)
    questions = [f"{side} {url}".replace("\n", "%0A").encode(errors="replace") for url in urls]
    with contextlib.closing(workers.ask(__name__, questions, SECONDS_PER_PAGE, progress)) as answers:
        for index, answer in answers:
            if isinstance(answer, bytes):
                pages[index] = base64.b64decode(answer)
    return pages


def _draw(question: bytes) -> bytes:
    import pypdfium2
    from PIL import ImageOps

    side, _, url = question.decode().partition(" ")
    try:
        with pypdfium2.PdfDocument(path_of(url)) as document:
            page = document[0]
            picture = page.render(scale=(int(side) - 3) / max(page.get_size())).to_pil()
            ImageOps.expand(picture, 1, EDGE).save(png := io.BytesIO(), "PNG")
    except (pypdfium2.PdfiumError, OSError):
        return b""
    return base64.b64encode(png.getvalue())


if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    workers.serve(_draw)
