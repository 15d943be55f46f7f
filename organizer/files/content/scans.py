"""What OCR adds to a PDF without text or to a picture of a page."""

from typing import BinaryIO

from organizer.files.content import ocr, paper, pdf
from organizer.files.content.base import Content
from organizer.files.survey import kinds

_FEWEST_LINES, _FEWEST_LETTERS = 3, 60  # more than a sign or a caption has


def read_scan(file: BinaryIO) -> Content:
    if b"%PDF" in file.read(1024):
        picture = pdf.first_printed_page(file, ocr.SIDE)
        return Content(text=ocr.recognize(picture) if picture else "")
    text = ocr.recognize(paper.page_picture(file, ocr.SIDE))
    is_paper = len(text.splitlines()) >= _FEWEST_LINES and sum(map(str.isalpha, text)) >= _FEWEST_LETTERS
    return Content(text=text, kind=kinds.DOCUMENTS) if is_paper else Content()
