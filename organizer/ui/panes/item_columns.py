"""What the table says about an item."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass

from organizer.collection.index import FolderIndex
from organizer.collection.model import Collection, Folder, Item
from organizer.collection.review import Confidence
from organizer.collection.urls import host_of, path_of
from organizer.ui.kit import messages

SHARES = (0.43, 0.15, 0.13, 0.13, 0.115, 0.045)  # of the table's width
FIRST_RELEASE_SHARES = [0.33, 0.17, 0.15, 0.15, 0.14, 0.06]  # stored though nobody chose them
SOURCE, FOLDER, FORMER, DATE = 1, 2, 3, 4
FIT = len(SHARES) - 1  # the column that shows a mark in place of text
DISPENSABLE = (FORMER, DATE, FOLDER)  # in the order in which they leave a narrow table
NARROWEST, ROOMY = 900, 1050  # widths that all the shares together may stand for
LONGEST_SCHEME = 40
_FITS = {
    Confidence.SURE: ("fit-good", "Fits well here"),
    Confidence.FAIR: ("fit-fair", "Probably fits here"),
    Confidence.UNSURE: ("fit-poor", "May not fit here"),
}


@dataclass(frozen=True)
class Column:
    title: str
    text: Callable[[Item], str]
    order: Callable[[Item], float] | None = None  # for a column that does not sort by its text


def columns(index: FolderIndex, collection: Collection) -> tuple[Column, ...]:
    """For files, the type says more than the former folder."""
    files = index.only_files

    def source(item: Item) -> str:
        return index.locate(item) if item.file else _site(item)

    def certainty(item: Item) -> float:
        placement = collection.placements.get(item.id)
        return 2 if item.id in collection.constraints.pinned else placement.confidence if placement else 3

    return (
        Column("Title", lambda item: item.title or address(item)),
        Column("Path" if files else "Site or path" if index.n_files else "Site", source),
        Column("Folder", lambda item: index.homes[item.id].name),
        Column("Type", lambda item: item.file.kind if item.file else "")
        if files
        else Column("Former folder", lambda item: " › ".join(item.former_folder)),
        Column("Date" if files else "Added", lambda item: messages.date(_seconds(item)), _seconds),
        Column("Fit", lambda item: "", certainty),
    )


def idle_columns(folders: list[Folder], index: FolderIndex, *, organized: bool) -> set[int]:
    """Those that would be blank for these folders' items, or only repeat the heading or the folder."""
    ids = [folder.id for folder in folders]
    for key in ids:
        ids += (child.id for child in index.subfolders[key])
    tallies = [index.tallies[key] for key in ids]
    useful = {
        FOLDER: len(folders) != 1 or index.subfolders[folders[0].id],
        FORMER: index.only_files or (organized and any(tally.filed_before for tally in tallies)),
        DATE: any(tally.dated for tally in tallies),
    }
    return {column for column, says_something in useful.items() if not says_something}


def widths(shares: Sequence[float], idle: Set[int], room: int) -> dict[int, int]:
    """Of the columns that show. The title takes all that the others can spare."""
    shown = {column: share for column, share in enumerate(shares) if column not in idle}
    for column in DISPENSABLE:
        if room < NARROWEST * sum(shown.values()):
            shown.pop(column, None)
    scale = min(room / sum(shown.values()), ROOMY)
    found = {column: round(scale * share) for column, share in shown.items() if column}
    return {0: room - sum(found.values()), **found}


def fit(item: Item, collection: Collection) -> tuple[str, str] | None:
    """The name of the item's mark, and what that means."""
    if item.id in collection.constraints.pinned:
        return "pin", "You placed it here, and here it stays"
    if placement := collection.placements.get(item.id):
        return _FITS[Confidence.of(placement.confidence)]
    return None


def address(item: Item) -> str:
    return messages.shown((item.file and path_of(item.url)) or item.url)


def _site(item: Item) -> str:
    scheme, colon, _ = item.url[:LONGEST_SCHEME].partition(":")
    return host_of(item.url) or (scheme + colon if colon else "")


def _seconds(item: Item) -> int:
    return item.added or (item.file and item.modified) or 0
