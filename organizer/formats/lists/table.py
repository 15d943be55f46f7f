"""CSV and TSV lists of links or files, which include the exports of Pocket, Raindrop and Instapaper."""

import contextlib
import re
from collections.abc import Sequence
from itertools import islice

import msgspec
from msgspec.structs import replace

from organizer.collection.model import Folder, FolderPath, Item, Node
from organizer.collection.urls import path_of
from organizer.formats.base import JSON_START, MAX_ENTRIES, Format, Source
from organizer.formats.dates import parse_dates
from organizer.formats.lists import markdown
from organizer.formats.lists.entries import URL, clean_tags, doi_url, file_item, finish, locate, pubmed_url
from organizer.formats.lists.table_layout import SAMPLE_ROWS, Row, TableLayout, find_layout, read_rows
from organizer.formats.lists.table_writer import FOLDER_SEPARATOR, HEADER, LACKS, unguard, write
from organizer.support.progress import Progress

_NO_FOLDER = {"unread", "archive", "starred", "unsorted"}  # Instapaper's states and Raindrop's inbox
_LIST_ITEM = re.compile(r"(?:[-*+•]|#+|[0-9]+[.)]) |\[[^\[\]]*+\]: ")
_HOST = re.compile(r"www\.\S+|(?:[\w-]+\.)+(?:(?:[a-z]{2}|com|org|net|edu|gov|info|dev|app)(?:[/:?]\S*)?)")
_PATH = re.compile(r"[/\\].*\w.|\.[A-Za-z]\w{0,4}$")
_STRONG_SEPARATOR = re.compile(r"[|;\n]")


def opens_with_header(source: Source) -> bool:
    """Then it is a table, even if its cells quote another format."""
    layout = find_layout(source.text[:2000].partition("\n")[0])
    return bool(layout and layout.header and len(layout.columns) > 1) and detect(source)


def detect(source: Source) -> bool:
    """Addresses among headings, bullets or words are a list of links, not a table."""
    layout = find_layout(source.text)
    if layout is None or JSON_START.match(source.text):
        return False
    rows = list(islice(read_rows(source.text[:500_000], layout.separator), SAMPLE_ROWS))
    marked = sum(bool(_LIST_ITEM.match(row.cells[0]) or "](" in row.cells[0]) for row in rows)
    header = layout.header.cells if layout.header else []
    if (
        len(header) > 1
        and not _LIST_ITEM.match(header[0])
        and (header == rows[0].cells or 2 * marked < len(rows))
    ):
        return layout.separator != "|" or "](" not in source.text
    addresses = [row.cell(column) for row in rows for column in layout.columns.get("url", ())]
    is_prose = any("://" in cell and " " in cell and not path_of(cell) for cell in addresses)
    return not ((is_prose or marked) and markdown.detect(source))


def read(source: Source, progress: Progress) -> Folder:
    layout = find_layout(source.text)
    assert layout
    rows = list(islice(read_rows(source.text, layout.separator), MAX_ENTRIES + 1))
    source.check_limits(depth=0, entries=len(rows))
    header = layout.header.cells if layout.header else []
    rows = [row for row in rows if row.line >= layout.first_line and row.cells != header]
    if not header and len(layout.columns) > 1:
        progress.note(f"{source.path.name} has no header, so its columns were told apart by their content.")

    is_ours = header == HEADER  # then addresses and folder names mean just what they say

    def cells(row: Row, meaning: str) -> list[str]:
        columns = layout.columns.get(meaning, [])
        if meaning == "tags" and len(header) - 1 in columns:  # tags typed without quotes spill over
            columns = [*columns, *range(len(header), len(row.cells))]
        return [unguard(cell) for cell in map(row.cell, columns) if cell]

    tag_cells = [cell for row in rows for cell in cells(row, "tags")]
    strong = sum(1 for cell in tag_cells if _STRONG_SEPARATOR.search(cell))
    commas_split = strong < sum("," in cell and not _STRONG_SEPARATOR.search(cell) for cell in tag_cells)
    added, modified = (_dates(source, rows, layout, meaning, progress) for meaning in ("added", "modified"))
    items, unread = [], []
    for index, row in enumerate(progress.track(rows)):
        identifiers = [*map(doi_url, cells(row, "doi")), *map(pubmed_url, cells(row, "pmid"))]
        links = cells(row, "url")
        is_exact = is_ours and links and len(row.cells) == len(HEADER) and not _HOST.fullmatch(links[0])
        item = Item(links[0]) if is_exact else _locate(source, links, cells(row, "path"), identifiers)
        if item is None:
            unread.append(row.line)
            continue
        place = next(iter(cells(row, "folder")), "")
        folder = _folder_path(place) if is_ours or place.casefold() not in _NO_FOLDER else ()
        source.check_limits(depth=len(folder), entries=len(rows))
        title = next(iter(cells(row, "title")), item.title)
        items.append(
            replace(
                item,
                title=title if is_ours and "\n" not in title else " ".join(title.split()),
                tags=clean_tags(tag for cell in cells(row, "tags") for tag in _tags(cell, commas_split)),
                description="\n".join(cells(row, "description")),
                text="\n".join(cells(row, "text")),
                added=added[index],
                modified=modified[index],
                former_folder=folder,
            )
        )
    return replace(finish(source, items, unread, progress), children=_nest(items, 0))


def _locate(source: Source, links: list[str], files: list[str], identifiers: list[str]) -> Item | None:
    """Either kind of column may hold the other kind of address."""
    paths, urls = [], []
    for cell in (*links, *files):
        if URL.match(cell) and not path_of(cell):
            urls.append(cell)
        elif cell in files:
            paths += [cell, *map(str.strip, cell.split(";"))] if ";" in cell else [cell]
        elif (item := file_item(cell, source)).file and item.file.parts:
            paths.append(cell)
        elif _HOST.fullmatch(cell) and not cell.endswith(".md"):
            urls.append("https://" + cell)
        elif _PATH.search(cell[-1000:]):
            paths.append(cell)
    return locate(source, paths, [*urls, *identifiers])


def _tags(cell: str, commas_split: bool) -> list[str]:
    """Where a list separates its tags otherwise, a comma is part of a tag, as in MeSH's headings."""
    if (listed := _json_list(cell)) is not None:
        return listed
    if _STRONG_SEPARATOR.search(cell):
        return _STRONG_SEPARATOR.split(cell)
    if all(word.startswith("#") for word in cell.split()):
        return [word.strip("#,") for word in cell.split()]
    return cell.split(",") if commas_split else [cell]


def _json_list(cell: str) -> list[str] | None:
    if cell.startswith("["):
        with contextlib.suppress(msgspec.DecodeError):
            return msgspec.json.decode(cell, type=list[str])
    return None


def _dates(
    source: Source, rows: Sequence[Row], layout: TableLayout, meaning: str, progress: Progress
) -> list[int | None]:
    if meaning not in layout.columns:
        return [None] * len(rows)
    cells = [row.cell(layout.columns[meaning][0]) for row in rows]
    dates, unclear = parse_dates(cells)
    if unclear:
        count = "1 date is" if len(unclear) == 1 else f"{len(unclear):,} dates are"
        progress.note(
            f"In {source.path.name}, {count} ambiguous or unreadable and left out, such as "
            f"“{cells[unclear[0]][:40]}” in line {rows[unclear[0]].line}: write dates as 2024-01-31."
        )
    return dates


def _folder_path(cell: str) -> FolderPath:
    return tuple(_json_list(cell) or filter(None, map(str.strip, FOLDER_SEPARATOR.split(cell))))


def _nest(items: Sequence[Item], depth: int) -> tuple[Node, ...]:
    """Each folder takes the place of its first item."""
    groups: dict[str | int, list[Item]] = {}
    for index, item in enumerate(items):
        key = item.former_folder[depth] if depth < len(item.former_folder) else index
        groups.setdefault(key, []).append(item)
    return tuple(
        Folder(key, _nest(group, depth + 1)) if isinstance(key, str) else group[0]
        for key, group in groups.items()
    )


FORMAT = Format("CSV", (".csv",), opens_with_header, read, write, LACKS)
OTHER = Format("TSV or another table", (".tsv",), detect, read)
