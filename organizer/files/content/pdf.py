"""PDF files. PDFium is not thread-safe, so a process reads one at a time."""

import logging
import os
import threading
from contextlib import closing, suppress
from typing import BinaryIO

import pypdfium2
from PIL import Image, ImageOps
from pypdfium2 import raw

from organizer.files.content.base import OPENING, Content, opening, real_title, split_tags, written_date
from organizer.files.content.xmp import read_xmp
from organizer.support.errors import OrganizerError

_MOST_PAGES = 10
_FEWEST_CHARACTERS = 60  # a scanner's stamp has fewer
_MOST_BLANK_PAGES = 3
_LARGEST_PICTURE = 150_000_000  # pixels
_SMALL = 1 << 20
_LARGEST_REPAIRED = 64 << 20
_pdfium = threading.Lock()

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it remarks on every blemish


def read_pdf(file: BinaryIO) -> Content:
    with _pdfium, _open(file) as document:
        title, keywords, date = (_info(document, key) for key in ("Title", "Keywords", "CreationDate"))
        text = opening(_page_text(document, index) for index in range(min(len(document), _MOST_PAGES)))
        stamp = "".join(set(text.split("\n"))).strip()
        is_scan = len(stamp) < _FEWEST_CHARACTERS and _is_drawn(document, has_text=bool(stamp))
    xmp = read_xmp(_xmp_packet(file))
    return Content(
        title=real_title(title, xmp.title),
        tags=split_tags(keywords) + tuple(tag for tag in xmp.tags if tag != keywords),  # some copy it whole
        text=text,
        created=written_date(date) or xmp.created,
        awaits_ocr=is_scan,
    )


def first_printed_page(file: BinaryIO, side: int) -> Image.Image | None:
    """A picture that is `side` pixels long, however large the page claims to be."""
    with _pdfium, _open(file) as document:
        for index in range(min(len(document), _MOST_BLANK_PAGES)):
            with closing(document[index]) as page:
                sizes = (part.get_px_size() for part in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
                if any(width * height > _LARGEST_PICTURE for width, height in sizes):
                    raise OrganizerError("its pages are too large")
                with closing(page.render(scale=side / max(page.get_size()), grayscale=True)) as bitmap:
                    picture: Image.Image = bitmap.to_pil().convert("L").copy()
            if not _is_blank(picture):
                return picture
    return None


def _is_blank(page: Image.Image) -> bool:
    """But for specks, and the shadow that a scanner leaves along the edges."""
    counts = ImageOps.crop(page, min(page.size) // 25).histogram()
    ground = counts.index(max(counts))
    return sum(count for shade, count in enumerate(counts) if abs(shade - ground) > 50) < sum(counts) / 4000


def _is_drawn(document: pypdfium2.PdfDocument, *, has_text: bool) -> bool:
    """Whether its first pages hold a picture, or outlines in place of letters."""
    wanted = [raw.FPDF_PAGEOBJ_IMAGE] if has_text else [raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]
    for index in range(min(len(document), _MOST_BLANK_PAGES)):
        with suppress(pypdfium2.PdfiumError), closing(document[index]) as page:
            if next(page.get_objects(wanted), None):
                return True
    return False


def _open(file: BinaryIO) -> pypdfium2.PdfDocument:
    # Without its index, as in an unfinished download, PDFium would search the whole file.
    if file.seek(0, os.SEEK_END) > _LARGEST_REPAIRED:
        file.seek(-_SMALL, os.SEEK_END)
        if b"startxref" not in file.read(_SMALL):
            raise OrganizerError("it is damaged")
    try:
        return pypdfium2.PdfDocument(file)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise OrganizerError("it is encrypted") from error
        raise


def _info(document: pypdfium2.PdfDocument, key: str) -> str:
    try:
        return str(document.get_metadata_value(key))
    except UnicodeDecodeError:
        return ""


def _page_text(document: pypdfium2.PdfDocument, index: int) -> str:
    try:
        with closing(document[index]) as page, closing(page.get_textpage()) as text:
            found: str = text.get_text_range(count=min(text.count_chars(), 2 * OPENING))
    except pypdfium2.PdfiumError:
        return ""
    return found.replace("\r\n", "\n")


def _xmp_packet(file: BinaryIO) -> bytes:
    """PDFium does not give it. Searching the bytes would also find the packets of embedded pictures."""
    file.seek(0)
    start = file.read(_SMALL)
    if len(start) < _SMALL and b"/Metadata" not in start:
        return b""
    from pypdf import PdfReader
    from pypdf.generic import StreamObject

    try:
        stream = PdfReader(file).root_object["/Metadata"]
        return stream.get_data() if isinstance(stream, StreamObject) else b""
    except Exception:  # the pages were read, so this costs only the packet
        return b""
