"""What the table says about an item."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import unquote

from PySide6.QtCore import QDateTime, QLocale

from organizer.collection.index import FolderIndex
from organizer.collection.model import Collection, Folder, Item
from organizer.collection.urls import path_of

# urlsplit is too slow to sort 100,000 rows by, and raises on addresses that browsers keep.
_SITE = re.compile(r"[\w+.-]+://(?:[^/?#]*@)?(?:www\.)?([^/?#]+)|([\w+.-]+:)")

SHARES = (0.33, 0.17, 0.15, 0.15, 0.14, 0.06)  # of the table's width
FOLDER, FORMER, DATE = 2, 3, 4
FIT = len(SHARES) - 1  # the column that shows a mark in place of text
_FITS = (
    (0.7, "fit-good", "Fits well here"),
    (0.4, "fit-fair", "Probably fits here"),
    (0.0, "fit-poor", "May not fit here"),
)


@dataclass(frozen=True)
class Column:
    title: str
    text: Callable[[Item], str]
    order: Callable[[Item], float] | None = None  # for a column that does not sort by its text


def columns(outline: FolderIndex, collection: Collection) -> tuple[Column, ...]:
    """A file's path already says its former folder, so that column gives its type."""
    files = outline.noun == "file"

    def certainty(item: Item) -> float:
        placement = collection.placements.get(item.id)
        return 2 if item.id in collection.constraints.pinned else placement.confidence if placement else 3

    return (
        Column("Title", lambda item: item.title or address(item)),
        Column({"bookmark": "Site", "file": "Path"}.get(outline.noun, "Site or path"), _source),
        Column("Folder", lambda item: outline.homes[item.id].name),
        Column("Type", lambda item: item.file.kind if item.file else "")
        if files
        else Column("Former folder", lambda item: " › ".join(item.former_folder)),
        Column("Date" if files else "Added", _date, _seconds),
        Column("Fit", lambda item: "", certainty),
    )


def idle_columns(folders: list[Folder], outline: FolderIndex) -> set[int]:
    """Those that would be blank for these folders' items, or only repeat the heading."""
    ids = [folder.id for folder in folders]
    for key in ids:
        ids += (child.id for child in outline.subfolders[key])
    tallies = [outline.tallies[key] for key in ids]
    useful = {
        FOLDER: len(folders) != 1 or outline.subfolders[folders[0].id],
        FORMER: outline.noun == "file" or any(tally.filed_before for tally in tallies),
        DATE: any(tally.dated for tally in tallies),
    }
    return {column for column, says_something in useful.items() if not says_something}


def fit(item: Item, collection: Collection) -> tuple[str, str] | None:
    """The name of the item's mark, and what that means."""
    if item.id in collection.constraints.pinned:
        return "pin", "You placed it here, and here it stays"
    if placement := collection.placements.get(item.id):
        return next((mark, words) for least, mark, words in _FITS if max(placement.confidence, 0) >= least)
    return None


def address(item: Item) -> str:
    return str((item.file and path_of(item.url)) or item.url).encode(errors="replace").decode()


def searchable(items: list[Item]) -> list[str]:
    """For each item, the text that the filter looks in."""
    return [
        f"{i.title}\n{_relative_path(i) if i.file else i.url}\n{' '.join(i.tags)}\n{i.description}".casefold()
        for i in items
    ]


def _relative_path(item: Item) -> str:
    return "/".join((*item.former_folder, unquote(item.url.rpartition("/")[2])))


def _source(item: Item) -> str:
    if item.file:
        return _relative_path(item)
    match = _SITE.match(item.url)
    return match[1] or match[2] if match else ""


def _seconds(item: Item) -> int:
    return item.added or (item.file and item.modified) or 0


def _date(item: Item) -> str:
    seconds = _seconds(item)
    return QLocale().toString(QDateTime.fromSecsSinceEpoch(seconds).date(), "d MMM yyyy") if seconds else ""
