"""The first rows of CSV, TSV and old Excel files. A table of passwords gives nothing."""

import io
from collections.abc import Iterable
from itertools import islice
from typing import BinaryIO

from organizer.files.content.base import Content, read_start
from organizer.formats.lists.table_layout import read_rows
from organizer.formats.lists.table_passwords import holds_passwords

_MOST_BYTES = 32 << 10
_MOST_ROWS = 30
_MOST_SHEETS = 3


def read_table(file: BinaryIO) -> Content:
    text = read_start(file, _MOST_BYTES)
    file.seek(0)
    if holds_passwords(text, file.read(_MOST_BYTES)):
        return Content()
    tables = ([row.cells for row in islice(read_rows(text, mark), _MOST_ROWS)] for mark in "\t;|,")
    return Content(text=_lines(max(tables, key=_fit)))


def workbook_text(stream: bytes) -> str:
    """The words in the cells, as for a new workbook."""
    import xlrd

    texts = []
    with xlrd.open_workbook(
        file_contents=stream, on_demand=True, ragged_rows=True, logfile=io.StringIO()
    ) as book:
        for sheet in islice(book, _MOST_SHEETS):
            rows = [sheet.row_values(index) for index in range(min(sheet.nrows, _MOST_ROWS))]
            if holds_passwords("\n".join("\t".join(map(str, row)) for row in rows)):
                return ""
            texts.append(_lines([cell for cell in row if isinstance(cell, str)] for row in rows))
    return "\n".join(texts)


def _fit(rows: list[list[str]]) -> int:
    """The right separator gives many rows the same number of cells."""
    widths = [len(row) for row in rows if len(row) > 1]
    return max(map(widths.count, widths), default=0)


def _lines(rows: Iterable[list[str]]) -> str:
    return "\n".join(", ".join(filter(None, row)) for row in rows)
