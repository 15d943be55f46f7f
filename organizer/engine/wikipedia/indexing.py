"""Stream a MediaWiki XML dump into an index, one page in memory at a time."""

import bz2
import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import ExpatError

from organizer.engine.wikipedia import wikitext
from organizer.engine.wikipedia.index import SCHEMA
from organizer.support.errors import OrganizerError
from organizer.support.progress import QUIET, Progress
from organizer.support.safe_xml import safe_parser
from organizer.support.storage import atomic

CHUNK = 1 << 16
MOST_PAGE_BYTES = 20_000_000  # of XML; Wikipedia allows a page 2 MB of text


class Indexed(NamedTuple):
    articles: int
    redirects: int


def build_index(dump: Path, index: Path, *, overwrite: bool = False, progress: Progress = QUIET) -> Indexed:
    """The index appears whole or not at all."""
    if index.exists() and (not overwrite or (dump.exists() and index.samefile(dump))):
        raise OrganizerError(f"{index} already exists.")
    try:
        with atomic(index) as temporary, contextlib.closing(sqlite3.connect(temporary)) as database:
            database.executescript(f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; {SCHEMA}")
            database.execute("CREATE TEMP TABLE links (page INTEGER, target TEXT)")
            _fill(database, dump, progress.part(0, 0.95, "Indexing articles"))
            _count_backlinks(database, progress.part(0.95, 1, "Counting links"))
            counts = (
                database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
                for table in ("pages", "redirects")
            )
            indexed = Indexed(*counts)
            if not indexed.articles:
                raise OrganizerError(f"{dump.name} holds no articles. It should be a MediaWiki XML dump.")
            progress.check()
            database.commit()
    except (ExpatError, EOFError) as error:
        raise OrganizerError(
            f"{dump.name} is cut short or damaged, or is not a MediaWiki XML dump."
        ) from error
    except (OSError, sqlite3.Error) as error:
        progress.check()
        raise OrganizerError(
            f"Cannot index {dump} as {index}: {getattr(error, 'strerror', None) or error}."
        ) from error
    return indexed


def _fill(database: sqlite3.Connection, dump: Path, progress: Progress) -> None:
    for number, (title, redirect, source) in enumerate(_pages(dump, progress)):
        if redirect is not None:
            database.execute(
                "INSERT OR REPLACE INTO redirects VALUES (?, ?)", (title, wikitext.title_of(redirect))
            )
            continue
        page = wikitext.parse(source)
        row = title, page.text[: wikitext.OPENING], "\n".join(page.links), page.is_disambiguation
        if database.execute("INSERT OR IGNORE INTO pages VALUES (?, ?, ?, ?)", row).rowcount:
            database.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", (number, page.text))
            database.executemany(
                "INSERT INTO links VALUES (?, ?)", ((number, link) for link in page.links if link != title)
            )


def _count_backlinks(database: sqlite3.Connection, progress: Progress) -> None:
    progress.report(0)
    database.set_progress_handler(progress.cancelled.is_set, 100_000)
    database.execute(
        """INSERT INTO backlinks
           SELECT coalesce(redirects.target, links.target) AS meant, count(DISTINCT page)
           FROM links LEFT JOIN redirects ON redirects.title = links.target
           WHERE meant IN (SELECT title FROM pages) GROUP BY meant"""
    )


def _chunks(file: IO[bytes] | bz2.BZ2File) -> Iterator[bytes]:
    try:
        yield from iter(lambda: file.read(CHUNK), b"")
    except OSError as error:
        if error.errno is None:  # how bz2 reports damage
            raise EOFError from error
        raise


def _pages(dump: Path, progress: Progress) -> Iterator[tuple[str, str | None, str]]:
    """The title, redirect target and latest source of each page in the articles' namespace."""
    parser, builder = safe_parser(dump.name), TreeBuilder()
    pages: list[Element] = []

    def end(tag: str) -> None:
        if (element := builder.end(tag)).tag == "page":
            pages.append(element)

    parser.StartElementHandler, parser.EndElementHandler = builder.start, end
    parser.CharacterDataHandler = builder.data
    root, size, since_page = builder.start("dump", {}), max(dump.stat().st_size, 1), 0
    with dump.open("rb") as file:
        for chunk in _chunks(bz2.BZ2File(file) if file.peek(3).startswith(b"BZh") else file):
            progress.report(file.tell() / size)
            parser.Parse(chunk)
            since_page = 0 if pages else since_page + len(chunk)
            if since_page > MOST_PAGE_BYTES:  # a small compressed file can hold one that fills the memory
                raise OrganizerError(
                    f"A page is past the limit of {MOST_PAGE_BYTES // 10**6} MB. Use a dump without history."
                )
            for page in pages:
                title, texts, redirect = (
                    page.findtext("title"),
                    page.findall("revision/text"),
                    page.find("redirect"),
                )
                if title and page.findtext("ns", "0") == "0":
                    target = None if redirect is None else redirect.get("title", "")
                    yield title, target, (texts[-1].text or "") if texts else ""
            if pages:
                root[0].clear()
                pages.clear()
        parser.Parse(b"", True)
