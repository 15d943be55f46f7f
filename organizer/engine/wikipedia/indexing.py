"""Stream a MediaWiki XML dump into an index, one page in memory at a time."""

import bz2
import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from defusedxml import DefusedXmlException, ElementTree

from organizer.engine.wikipedia import wikitext
from organizer.engine.wikipedia.index import SCHEMA
from organizer.support.errors import OrganizerError
from organizer.support.progress import QUIET, Progress
from organizer.support.storage import atomic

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
    except (ElementTree.ParseError, DefusedXmlException, EOFError) as error:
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


class _Metered:
    """Refuses a page that would fill the memory, as a small compressed file can hold."""

    def __init__(self, file: IO[bytes] | bz2.BZ2File) -> None:
        self._file, self.since_page = file, 0

    def read(self, size: int = -1) -> bytes:
        try:
            data = self._file.read(size)
        except OSError as error:
            if error.errno is None:  # how bz2 reports damage
                raise EOFError from error
            raise
        self.since_page += len(data)
        if self.since_page > MOST_PAGE_BYTES:
            raise OrganizerError(
                f"A page is past the limit of {MOST_PAGE_BYTES // 10**6} MB. Use a dump without history."
            )
        return data


def _pages(dump: Path, progress: Progress) -> Iterator[tuple[str, str | None, str]]:
    """The title, redirect target and latest source of each page in the articles' namespace."""
    size = max(dump.stat().st_size, 1)
    with dump.open("rb") as file:
        stream = _Metered(bz2.BZ2File(file) if file.peek(3).startswith(b"BZh") else file)
        root = None
        for event, element in ElementTree.iterparse(stream, ("start", "end")):
            root = element if root is None else root
            if event == "end" and element.tag.rpartition("}")[2] == "page":
                progress.report(file.tell() / size)
                title, texts = element.findtext("{*}title"), element.findall("{*}revision/{*}text")
                if title and element.findtext("{*}ns", "0") == "0":
                    redirect = element.find("{*}redirect")
                    yield (
                        title,
                        None if redirect is None else redirect.get("title", ""),
                        (texts[-1].text or "") if texts else "",
                    )
                root.clear()
                stream.since_page = 0
