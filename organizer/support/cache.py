"""Results that are slow to compute, kept by content in the platform's cache folder."""

import contextlib
import hashlib
import logging
import sqlite3
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from organizer.support.progress import Progress
from organizer.support.storage import UnusableFolder, app_dir, make_private_file, stored

BATCH = 500
DAY = 86_400

_SCHEMA = [
    "CREATE TABLE entries (key BLOB PRIMARY KEY, used INTEGER, checksum INTEGER, label BLOB, value BLOB)",
    "CREATE INDEX labels ON entries (label) WHERE label NOT NULL",
]
_PASSING = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_FULL")  # any other error means a damaged file
_mentioned: set[str] = set()


class Cache:
    """Past `most_bytes`, the entries that were used longest ago go. What is damaged is only missing.

    The name ends in the version of what is stored, and the files of other versions are removed.
    Keys are stored as digests, and in full only if the cache is `listed`.
    """

    def __init__(self, name: str, most_bytes: int, *, listed: bool = False) -> None:
        self._name, self._most_bytes, self._listed = name, most_bytes, listed

    def get(self, keys: Sequence[str]) -> dict[str, bytes]:
        found: dict[str, bytes] = {}
        today = _today()
        with self._open() as database:
            for start in range(0, len(keys), BATCH):
                wanted = {_digest(key): key for key in keys[start : start + BATCH]}
                among = f"key IN ({','.join('?' * len(wanted))})"
                rows = database.execute(
                    f"SELECT key, checksum, value FROM entries WHERE typeof(value) = 'blob' AND {among}",
                    list(wanted),
                )
                found |= {
                    wanted[digest]: value
                    for digest, checksum, value in rows
                    if digest in wanted and checksum == _checksum(digest, value)
                }
                database.execute(
                    f"UPDATE entries SET used = ?1 WHERE used < ?1 AND {among}", [today, *wanted]
                )
        return found

    def put(self, values: Mapping[str, bytes]) -> None:
        if not values:
            return
        today = _today()

        def row(key: str, value: bytes) -> tuple[object, ...]:
            digest = _digest(key)
            return digest, today, _checksum(digest, value), _encoded(key) if self._listed else None, value

        with self._open() as database:
            rows = map(row, values, values.values())
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", rows)
            while (size := _bytes_used(database)) > self._most_bytes:
                (count,) = database.execute("SELECT count(*) FROM entries").fetchone()
                if not count:
                    break
                surplus = int(count * (1 - 0.9 * self._most_bytes / size)) + 1
                oldest = "SELECT rowid FROM entries ORDER BY used, rowid LIMIT ?"
                database.execute(f"DELETE FROM entries WHERE rowid IN ({oldest})", [surplus])

    def listed_keys(self) -> list[str]:
        keys = []
        with self._open() as database:
            rows = database.execute("SELECT CAST(label AS BLOB) FROM entries WHERE label NOT NULL")
            keys = [label.decode(errors="surrogatepass") for (label,) in rows if label]
        return keys

    def remove(self, keys: Sequence[str]) -> None:
        """From a `listed` cache. Their bytes leave the file."""
        if keys:
            with self._open() as database:
                database.executemany("DELETE FROM entries WHERE label = ?", ([_encoded(k)] for k in keys))
                database.commit()
                database.execute("VACUUM")  # secure_delete misses the copies left where a row once was

    @contextlib.contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        try:
            database = self._connect()
        except (UnusableFolder, OSError, sqlite3.Error) as error:
            logging.getLogger(__name__).info("Working without the cache %s: %s", self._name, error)
            database = _prepared(":memory:")
        try:
            with contextlib.closing(database), database:
                yield database
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if _is_damage(error):
                self._discard()

    def _connect(self) -> sqlite3.Connection:
        path = app_dir("cache") / f"{self._name}.sqlite"
        if path.exists():
            try:
                return _prepared(path)
            except (sqlite3.Error, UnicodeDecodeError) as error:
                if not _is_damage(error):
                    raise
                self._discard()
        for other in stored("cache"):
            if other.stem != self._name and other.stem.rpartition("-")[0] == self._name.rpartition("-")[0]:
                other.unlink(missing_ok=True)
        make_private_file(path)  # SQLite gives its journal the same mode
        return _prepared(path)

    def _discard(self) -> None:
        with contextlib.suppress(OSError):
            for ending in (".sqlite", ".sqlite-journal"):
                (app_dir("cache", create=False) / f"{self._name}{ending}").unlink(missing_ok=True)


def mention_if_unusable(progress: Progress) -> None:
    """Once, since the work goes on all the same."""
    try:
        app_dir("cache")
    except UnusableFolder as error:
        if str(error) not in _mentioned:
            _mentioned.add(str(error))
            progress.note(f"{error} Until then, repeated work is slower.")


def _prepared(path: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=2)

    def schema() -> list[str]:
        return [sql for (sql,) in database.execute("SELECT sql FROM sqlite_master WHERE sql NOT NULL")]

    try:
        database.execute("PRAGMA secure_delete = ON")
        if not schema():
            database.execute("PRAGMA auto_vacuum = FULL")
            with database:
                database.execute("BEGIN IMMEDIATE")
                for statement in [] if schema() else _SCHEMA:  # another process may have been quicker
                    database.execute(statement)
        if schema() != _SCHEMA:
            raise sqlite3.DatabaseError("another schema")
    except BaseException:
        database.close()
        raise
    return database


def _is_damage(error: Exception) -> bool:
    return not getattr(error, "sqlite_errorname", "").startswith(_PASSING)


def _bytes_used(database: sqlite3.Connection) -> int:
    names = ("page_count", "freelist_count", "page_size")
    pages, free, size = (database.execute(f"PRAGMA {name}").fetchone()[0] for name in names)
    return int((pages - free) * size)


def _encoded(key: str) -> bytes:
    return key.encode(errors="surrogatepass")


def _digest(key: str) -> bytes:
    return hashlib.blake2b(_encoded(key), digest_size=16).digest()


def _checksum(digest: bytes, value: bytes) -> int:
    """Of the key too, so that one entry's value cannot pass for another's."""
    return zlib.crc32(value, zlib.crc32(digest))


def _today() -> int:
    return int(time.time() // DAY)
