"""RTF documents."""

import re
from typing import BinaryIO

from striprtf.striprtf import rtf_to_text

from organizer.files.content.base import Content, real_title, split_tags, written_date
from organizer.support.errors import OrganizerError

_MOST_BYTES = 4 << 20  # a letterhead's picture comes before the text
_MOST_MARKUP = 200_000
_PICTURE = re.compile(r"(?:[0-9a-fA-F]{64,}+\s*+)++")
_FONT = re.compile(r"(\\f\d{1,9})[^;{}]{0,80}?(\\fcharset\d{1,3})")
_CODE_PAGE = re.compile(r"\\ansicpg\d+")
_CREATED = re.compile(
    r"\\creatim\s*\\yr(\d{4})\s*\\mo(\d\d?)\s*\\dy(\d\d?)(?:\s*\\hr(\d\d?)\s*\\min(\d\d?))?"
)


def read_rtf(file: BinaryIO) -> Content:
    markup = _PICTURE.sub("", file.read(_MOST_BYTES).decode("cp1252", "ignore"))[:_MOST_MARKUP]
    if "{\\rtf" not in markup[:20]:
        raise OrganizerError("it is damaged")
    created = _CREATED.search(markup)
    return Content(
        title=real_title(_field(markup, "title")),
        tags=split_tags(_field(markup, "keywords")),
        text=_text(markup),
        created=written_date("".join(part.zfill(2) for part in created.groups(""))) if created else None,
    )


def _field(markup: str, name: str) -> str:
    found = re.search(r"\{\\" + name + r" ([^{}]*+)\}", markup)
    code_page = _CODE_PAGE.search(markup)
    return _text(f"{{{code_page[0] if code_page else ''} {found[1]}}}") if found else ""


def _text(markup: str) -> str:
    """striprtf's search for fonts and links can take minutes, so it gets plain fonts and no links."""
    fonts = "".join(f"{{{font}{charset} x;}}" for font, charset in _FONT.findall(markup))
    body = markup.partition("{")[2].replace("\\fonttbl", "\\*\\fonts").replace("\\field", "\\link")
    text: str = rtf_to_text(f"{{{{\\fonttbl{fonts}}}{body}", errors="ignore")  # type: ignore[no-untyped-call]
    return text.replace("|", " ")  # between the cells of a table
