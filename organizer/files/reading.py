"""The contents of many files: from the cache, read here, or read by workers that run this module."""

import contextlib
import os
from collections.abc import Generator, Sequence
from pathlib import Path

import msgspec

from organizer.collection.urls import path_of
from organizer.files import workers
from organizer.files.content import Content, has_reader, is_heavy, read_content
from organizer.files.forgetting import forget_gone
from organizer.files.survey.entries import Entry, readable
from organizer.support.cache import Cache, mention_if_unusable
from organizer.support.errors import OrganizerError
from organizer.support.progress import Progress

SECONDS_PER_FILE = 20
FEW = 200  # light files that are read sooner than a worker starts
BATCH = 500  # cached as they come, so that a cancelled scan was not in vain
CACHE = Cache("file-contents-2", most_bytes=300_000_000, listed=True)

# An answer is JSON: the content, or the reason why there is none.
_decoder: msgspec.json.Decoder[Content | str] = msgspec.json.Decoder(Content | str)


def read_contents(
    files: Sequence[Entry], progress: Progress, unreadable: dict[Path, str]
) -> dict[Path, Content]:
    wanted = []
    for file in progress.part(0, 0.02).track(files):
        if not os.access(file.path, os.R_OK):
            unreadable[file.path] = "it cannot be opened (permission denied)"
        elif file.size and has_reader(file.path):
            wanted.append(file)

    mention_if_unusable(progress)
    forget_gone(CACHE, [file.key for file in wanted])
    contents = {}
    missing = []
    for start in progress.part(0.02, 0.05).track(range(0, len(wanted), BATCH)):
        batch = wanted[start : start + BATCH]
        cached = CACHE.get([file.key for file in batch])
        for file in batch:
            try:
                contents[file.path] = msgspec.json.decode(cached[file.key], type=Content)
            except (KeyError, msgspec.DecodeError):
                missing.append(file)

    fresh = {}
    with contextlib.closing(_answers(missing, progress)) as answers:
        for _, (file, answer) in zip(progress.part(0.05, 1).track(missing), answers, strict=True):
            found = _decoder.decode(answer)
            if isinstance(found, str):  # not cached, because the cause may pass
                unreadable[file.path] = found
            else:
                contents[file.path], fresh[file.key] = found, answer
            if len(fresh) == BATCH:
                CACHE.put(fresh)
                fresh.clear()
    CACHE.put(fresh)
    return contents


def _answers(files: Sequence[Entry], progress: Progress) -> Generator[tuple[Entry, bytes], None, None]:
    sent = []
    for file in files:
        if len(files) > FEW or is_heavy(file.path):
            sent.append(file)
        else:
            yield file, _read(file.path)
    urls = [file.path.as_uri().encode() for file in sent]
    with contextlib.closing(workers.ask(__name__, urls, SECONDS_PER_FILE, progress)) as answers:
        for index, answer in answers:
            if isinstance(answer, workers.Failure):
                answer = msgspec.json.encode(answer.value)
            yield sent[index], answer


def _read(path: Path) -> bytes:
    try:
        return msgspec.json.encode(read_content(path))
    except OrganizerError as error:
        return msgspec.json.encode(readable(str(error)))
    except UnicodeEncodeError:
        return msgspec.json.encode("its text is damaged")


def _read_url(url: bytes) -> bytes:
    path = path_of(url.decode())
    assert path
    return _read(path)


if __name__ == "__main__":
    workers.serve(_read_url)
