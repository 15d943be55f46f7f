"""The binary Word, Excel and PowerPoint files of Office 97 to 2003."""

import contextlib
import re
import struct
from collections.abc import Iterator
from datetime import datetime
from io import BytesIO
from typing import BinaryIO

from olefile import MAGIC, OleFileIO

from organizer.files.content import office, tables
from organizer.files.content.base import (
    OPENING,
    Content,
    opening,
    read_start,
    real_title,
    split_tags,
    written_date,
)
from organizer.files.content.pages import read_html
from organizer.files.content.rich_text import read_rtf
from organizer.formats.lists.table_passwords import holds_passwords
from organizer.support.errors import OrganizerError

_LARGEST_STREAM = 64 << 20  # olefile loads one whole
_SUMMARY = "\x05SummaryInformation"
_CODE_PAGE, _TITLE, _KEYWORDS, _CREATED = 1, 2, 5, 12

_WORD_97, _ENCRYPTED, _SECOND_TABLE, _ONE_BYTE = 0xC1, 0x100, 0x200, 1 << 30
_FIELD_CODE = re.compile("\x13[^\x13-\x15]*+")  # such as the address of a link
_SLIDE, _SLIDE_LIST, _WIDE_TEXT, _NARROW_TEXT = 1006, 4080, 4000, 4008
_DOCUMENT = 1000


def read_old_office(file: BinaryIO) -> Content:
    """Banks and other programs give these endings to RTF, HTML, text and the new formats too."""
    start = file.read(512)
    file.seek(0)
    if start.startswith(MAGIC):
        with OleFileIO(file) as container:
            return _described(container, _text(container))
    if start.startswith(b"{\\rtf"):
        return read_rtf(file)
    if start.startswith(b"PK"):
        readers = {"d": office.read_word, "x": office.read_workbook, "p": office.read_slides}
        return readers[file.name.rpartition(".")[2][:1].lower()](file)
    text = read_start(file, 256 << 10)
    if text.lstrip().startswith("<"):
        return Content() if holds_passwords(text) else read_html(BytesIO(text.encode()))
    if "\t" not in text[:512] or "\0" in text:
        raise OrganizerError("it is damaged")
    file.seek(0)
    return tables.read_table(file)


def _described(container: OleFileIO, text: str) -> Content:
    fits = container.exists(_SUMMARY) and container.get_size(_SUMMARY) <= _LARGEST_STREAM
    fields = container.getproperties(_SUMMARY, convert_time=True) if fits else {}

    def words(field: int) -> str:
        value = fields.get(field, "")
        if isinstance(value, bytes):
            with contextlib.suppress(LookupError, TypeError):
                return value.decode(f"cp{fields.get(_CODE_PAGE, 1252) & 0xFFFF}", "ignore")
            return value.decode("cp1252", "ignore")
        return value if isinstance(value, str) else ""

    created = fields.get(_CREATED)
    return Content(
        title=real_title(words(_TITLE)),
        tags=split_tags(words(_KEYWORDS)),
        text=text,
        created=written_date(created.isoformat()) if isinstance(created, datetime) else None,
    )


def _text(container: OleFileIO) -> str:
    if container.exists("EncryptedPackage") or container.exists("EncryptedSummary"):
        raise OrganizerError("it is encrypted")
    if document := _stream(container, "WordDocument"):
        return _FIELD_CODE.sub("", _word_text(container, document)).replace("\x07", "\n")
    if slides := _stream(container, "PowerPoint Document"):
        return opening(_slide_texts(memoryview(slides), is_shown=False))
    if workbook := _stream(container, "Workbook") or _stream(container, "Book"):
        return tables.workbook_text(workbook)
    return ""


def _stream(container: OleFileIO, name: str) -> bytes:
    fits = container.exists(name) and container.get_size(name) <= _LARGEST_STREAM
    return bytes(container.openstream(name).read()) if fits else b""


def _word_text(container: OleFileIO, document: bytes) -> str:
    """The text lies in pieces, which a table in another stream lists ([MS-DOC] 2.4.1)."""
    version, flags = struct.unpack_from("<2xH6xH", document)
    if flags & _ENCRYPTED:
        raise OrganizerError("it is encrypted")
    if version < _WORD_97:
        return ""
    table = _stream(container, "1Table" if flags & _SECOND_TABLE else "0Table")
    (at,) = struct.unpack_from("<I", document, 0x1A2)
    while table[at] == 1:  # formatting comes first
        at += 3 + int.from_bytes(table[at + 1 : at + 3], "little")
    n_pieces = (int.from_bytes(table[at + 1 : at + 5], "little") - 4) // 12
    text = ""
    for index in range(min(n_pieces, OPENING)):
        first, last = struct.unpack_from("<II", table, at + 5 + 4 * index)
        (place,) = struct.unpack_from("<I", table, at + 11 + 4 * n_pieces + 8 * index)
        length = max(min(last - first, 4 * OPENING - len(text)), 0)
        if place & _ONE_BYTE:
            place = (place - _ONE_BYTE) // 2
            text += document[place : place + length].decode("cp1252", "replace")
        else:
            text += document[place : place + 2 * length].decode("utf-16-le", "replace")
    return text


def _slide_texts(records: memoryview, *, is_shown: bool) -> Iterator[str]:
    """Of the slides and their outline, without the masters' placeholders ([MS-PPT] 2.3.1)."""
    while len(records) >= 8:
        options, kind, size = struct.unpack_from("<HHI", records)
        body, records = records[8 : 8 + size], records[8 + size :]
        if options & 0xF == 0xF:  # it holds other records
            shows = is_shown or kind == _SLIDE or (kind == _SLIDE_LIST and not options >> 4)
            if shows or kind == _DOCUMENT:
                yield from _slide_texts(body, is_shown=shows)
        elif is_shown and kind in (_WIDE_TEXT, _NARROW_TEXT):
            yield str(body[: 2 * OPENING], "utf-16-le" if kind == _WIDE_TEXT else "latin-1", "ignore")
