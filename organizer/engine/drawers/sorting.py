"""Which drawer a file belongs in. Files without one go by their topic."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from organizer.collection.model import Item
from organizer.engine.drawers.likeness import closest
from organizer.engine.drawers.papers import AMONG_PAPERS, Finding, recognize
from organizer.engine.text import words

BY_TOPIC = ("Documents", "Spreadsheets", "Presentations", "Web Pages", "Emails", "Books", "Folders")
MAY_BE_PAPERS = (*BY_TOPIC[:2], "Web Pages", "Emails", "Images", "Photos", "Other Files")
LIBRARY = 30  # books or articles, from which they go by topic
PLAIN = 0.95  # confidence
SAME_FORM = 0.6  # likeness of two papers' wording
HOUSEHOLD, MOSTLY = 0.1, 0.4  # of the documents being papers
# What cameras, phones, scanners and editors call a file or a folder when nobody names it.
AUTOMATIC_WORDS = frozenset(
    """
    img image dsc dscn dscf dcim pxl pict pic picture photo foto gopr dji mvi mvimg mov vid video pano burst
    screenshot screen shot capture recording rec audio voice memo track scan scanned whatsapp signal camera
    untitled unnamed document doc file download new copy final edited edit export output temp tmp data archive
    """.split()  # noqa: SIM905
)
_CODE = re.compile(r"(?=[a-z]*\d)(?=\d*[a-z])[0-9a-f]{4,}|(?:[a-z]*\d+[a-z]+){2,}\d*|1\d\d[a-z]{5}")
_LETTERS = re.compile(r"[a-z]{3,}|[^\W\d_a-z]+")


class Sorted(NamedTuple):
    drawer: str
    confidence: float = 0.99
    reason: str = "It goes by its kind"
    quoted: Item | None = None  # the paper that it is worded like


def sort_into_drawers(items: Sequence[Item]) -> dict[int, Sorted]:
    """By item id."""
    files = [item for item in items if item.file]
    is_library = sum(kind_of(item) == "Books" for item in files) >= LIBRARY
    found = {item.id: own for item in files if (own := _alone(item, is_library))}
    documents = [item for item in files if item.text and _may_be_paper(item)]
    known = [item for item in documents if item.id in found and found[item.id].drawer != kind_of(item)]
    if len(known) > HOUSEHOLD * len(documents):
        others = [item for item in documents if item.id not in found]
        for item, (twin, likeness) in zip(others, closest(others, known), strict=True):
            if likeness >= SAME_FORM:
                found[item.id] = Sorted(found[twin.id].drawer, 0.8, "", twin)
            elif len(known) > MOSTLY * len(documents) and (finding := recognize(item, AMONG_PAPERS)):
                found[item.id] = _as_paper(finding)
    elif len(documents) > LIBRARY:  # of articles, some of which are merely about such papers
        for item in known:
            if found[item.id].confidence < PLAIN:
                del found[item.id]
    return found


def _alone(item: Item, is_library: bool) -> Sorted | None:
    assert item.file
    if _may_be_paper(item) and (finding := recognize(item)):
        return _as_paper(finding)
    kind = item.file.kind
    if set(words.topic_tags(item)).difference(item.file.stock_tags) and kind != "Books":
        return None
    has_topic = kind in BY_TOPIC and (item.text.strip() or item.description or not is_automatic(item.title))
    return None if has_topic and (kind != "Books" or is_library) else Sorted(kind)


def _as_paper(finding: Finding) -> Sorted:
    confidence = round(min(0.55 + finding.points / 15, 0.97), 2)
    return Sorted(finding.paper, confidence, f"It says “{finding.phrase}”, as such papers do")


def kind_of(item: Item) -> str:
    return item.file.kind if item.file else ""


def _may_be_paper(item: Item) -> bool:
    """A tagged note is about something; it is not that thing."""
    is_note = bool(item.tags) and item.url.lower().endswith((".md", ".markdown", ".txt", ".org"))
    return kind_of(item) in MAY_BE_PAPERS and not is_note and not (item.file and item.file.files_inside)


def is_automatic(name: str) -> bool:
    tokens = [token for token in words.WORD.findall(name.casefold()) if not _CODE.fullmatch(token)]
    return all(
        word in AUTOMATIC_WORDS or not words.is_content(word) for word in _LETTERS.findall(" ".join(tokens))
    )
