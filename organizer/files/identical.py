"""Files with the same bytes. Only files of equal size are read, and in full only if they start alike."""

import contextlib
import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from pathlib import Path

from organizer.files.survey.entries import Entry
from organizer.support.cache import Cache
from organizer.support.progress import Progress

BLOCK = 1 << 16
CACHE = Cache("file-digests-1", most_bytes=50_000_000)


def find_identical(files: Sequence[Entry], progress: Progress, *, afresh: bool = False) -> list[list[Path]]:
    """`afresh` reads even the files whose size and time say that they have not changed."""
    sets = _alike((file for file in files if file.size), lambda file: file.size)
    sets = _same_up_to(sets, lambda file: min(file.size, BLOCK), progress.part(0, 0.3), afresh)
    sets = _same_up_to(sets, lambda file: file.size, progress.part(0.3, 1), afresh)
    return [[file.path for file in copies] for copies in sets]


def _alike(files: Iterable[Entry], key: Callable[[Entry], Hashable]) -> list[list[Entry]]:
    sets = defaultdict(list)
    for file in files:
        sets[key(file)].append(file)
    return [alike for alike in sets.values() if len(alike) > 1]


def _same_up_to(
    sets: list[list[Entry]], length: Callable[[Entry], int], progress: Progress, afresh: bool
) -> list[list[Entry]]:
    keys = {file: f"{file.key}\0{length(file)}" for alike in sets for file in alike}
    digests = {} if afresh else CACHE.get(list(keys.values()))
    fresh = {}
    for file in progress.track([file for file, key in keys.items() if key not in digests]):
        with contextlib.suppress(OSError):  # a file that cannot be read is like no other
            fresh[keys[file]] = _digest(file.path, length(file), progress)
    CACHE.put(fresh)
    digests |= fresh
    return _alike((file for file in keys if keys[file] in digests), lambda f: (f.size, digests[keys[f]]))


def _digest(path: Path, length: int, progress: Progress) -> bytes:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        for _ in range(0, length, BLOCK):
            progress.check()
            digest.update(file.read(BLOCK))
    return digest.digest()
