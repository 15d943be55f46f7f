"""Results that are slow to compute, kept by content in the platform's cache folder."""

import contextlib
import hashlib
import logging
import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence

from organizer.collection.storage import app_dir

BATCH = 500
DAY = 86_400


class Cache:
    """Past `most_bytes`, the entries that were used longest ago go. A cache that fails is only empty.

    The name carries the version of what is stored. Keys are stored as digests.
    """

    def __init__(self, name: str, most_bytes: int) -> None:
        self._name, self._most_bytes = name, most_bytes

    def get(self, keys: Sequence[str]) -> dict[str, bytes]:
        found: dict[str, bytes] = {}
        today = _today()
        with self._open() as database:
            for start in range(0, len(keys), BATCH):
                wanted = {_digest(key): key for key in keys[start : start + BATCH]}
                among = f"key IN ({','.join('?' * len(wanted))})"
                rows = database.execute(f"SELECT key, value FROM entries WHERE {among}", list(wanted))
                found |= {wanted[digest]: value for digest, value in rows}
                database.execute(
                    f"UPDATE entries SET used = ?1 WHERE used < ?1 AND {among}", [today, *wanted]
                )
        return found

    def put(self, values: Mapping[str, bytes]) -> None:
        if not values:
            return
        today = _today()
        with self._open() as database:
            rows = ((_digest(key), today, value) for key, value in values.items())
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
            while (size := _bytes_used(database)) > self._most_bytes:
                (count,) = database.execute("SELECT count(*) FROM entries").fetchone()
                if not count:
                    break
                surplus = int(count * (1 - 0.9 * self._most_bytes / size)) + 1
                oldest = "SELECT rowid FROM entries ORDER BY used, rowid LIMIT ?"
                database.execute(f"DELETE FROM entries WHERE rowid IN ({oldest})", [surplus])

    @contextlib.contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            database = self._connect()
        except (OSError, sqlite3.Error) as error:
            logging.getLogger(__name__).info("Working without the cache %s: %s", self._name, error)
            database = _prepare(sqlite3.connect(":memory:"))
        with contextlib.closing(database), contextlib.suppress(sqlite3.Error), database:
            yield database

    def _connect(self) -> sqlite3.Connection:
        path = app_dir("cache") / f"{self._name}.sqlite"
        database = sqlite3.connect(path, timeout=2)
        try:
            return _prepare(database)
        except sqlite3.Error as error:
            database.close()
            if error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                path.unlink()
            raise


def _prepare(database: sqlite3.Connection) -> sqlite3.Connection:
    database.execute("PRAGMA auto_vacuum = FULL")
    database.execute("CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, used INTEGER, value BLOB)")
    return database


def _bytes_used(database: sqlite3.Connection) -> int:
    names = ("page_count", "freelist_count", "page_size")
    pages, free, size = (database.execute(f"PRAGMA {name}").fetchone()[0] for name in names)
    return int((pages - free) * size)


def _digest(key: str) -> bytes:
    return hashlib.blake2b(key.encode(errors="surrogatepass"), digest_size=16).digest()


def _today() -> int:
    return int(time.time() // DAY)
