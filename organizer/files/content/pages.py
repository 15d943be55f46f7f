"""Web pages, and the chapters of a book."""

from html.parser import HTMLParser
from typing import BinaryIO

from organizer.files.content.base import OPENING, Content, read_start, real_title, split_tags, written_date

_MOST_BYTES = 1 << 20  # a saved page can open with a great deal of script and style
_UNSEEN = {"script", "style", "noscript", "template", "svg", "nav", "footer", "aside", "select", "button"}
_INLINE = {
    "a",
    "abbr",
    "b",
    "cite",
    "code",
    "em",
    "font",
    "i",
    "mark",
    "small",
    "span",
    "strong",
    "sub",
    "sup",
    "u",
}


def read_html(file: BinaryIO) -> Content:
    markup, page = read_start(file, _MOST_BYTES), _Page()
    position = 0
    while position < len(markup) and page.length < OPENING:
        step = max(8192, position // 2)  # growing, as an unfinished tag is parsed anew each time
        page.feed(markup[position : position + step])
        position += step
    page.feed("<p>")  # lets go of the last text; `close` would let go of half a tag as well
    return Content(
        title=real_title(page.title, page.meta.get("og:title", "")),
        tags=split_tags(page.meta.get("keywords", "")),
        text="".join(page.pieces),
        created=written_date(page.meta.get("article:published_time", "")),
    )


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.title = ""
        self.meta: dict[str, str] = {}
        self.pieces: list[str] = []
        self.length = 0
        self._within = ""  # the outermost element whose text is not the page's
        self._depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._within:
            self._depth += tag == self._within
        elif tag in _UNSEEN or tag == "title":
            self._within, self._depth = tag, 1
        elif tag == "meta":
            values = dict(attrs)
            name = values.get("name") or values.get("property") or ""
            self.meta.setdefault(name.lower(), values.get("content") or "")
        elif tag not in _INLINE:
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._within:
            self._depth -= 1
            if not self._depth:
                self._within = ""
        elif not self._within and tag not in _INLINE:
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if self._within == "title":
            self.title += data
        elif not self._within:
            self.pieces.append(data.replace("\n", " "))
            self.length += len(" ".join(data.split()))
