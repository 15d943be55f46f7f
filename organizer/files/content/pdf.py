"""PDF files. PDFium is not thread-safe, so a process reads one at a time."""

import logging
import threading
from contextlib import closing
from typing import BinaryIO

import pypdfium2
from pypdfium2 import raw

from organizer.files.content.base import OPENING, Content, opening, real_title, split_tags, written_date
from organizer.files.content.xmp import read_xmp
from organizer.support.errors import OrganizerError

_MOST_PAGES = 10
_SMALL = 1 << 20
_pdfium = threading.Lock()

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it remarks on every blemish


def read_pdf(file: BinaryIO) -> Content:
    with _pdfium, _open(file) as document:
        title, keywords, date = (_info(document, key) for key in ("Title", "Keywords", "CreationDate"))
        text = opening(_page_text(document, index) for index in range(min(len(document), _MOST_PAGES)))
    xmp = read_xmp(_xmp_packet(file))
    return Content(
        title=real_title(title, xmp.title),
        tags=split_tags(keywords) + tuple(tag for tag in xmp.tags if tag != keywords),  # some copy it whole
        text=text,
        created=written_date(date) or xmp.created,
    )


def _open(file: BinaryIO) -> pypdfium2.PdfDocument:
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
