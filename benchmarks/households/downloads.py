"""A year of mixed downloads."""

import gzip
import random
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from benchmarks.households import papers, writers
from benchmarks.households.drafts import LAST_DAY, Blanks, Draft, days, some_time
from benchmarks.households.labels import Label, names, wording

PAPERS = 48
COPIES = 6


def plain(chance: random.Random, share: float) -> Iterator[Draft]:
    for count, fair, patterns in wording("downloads")["plain"]:
        for number in range(round(count * share)):
            when = some_time(chance)
            name = Blanks(chance, when).fill(patterns[number % len(patterns)])
            label = Label(names(fair), "", days(when))
            # A date in the name is the true one; the file's own is that of the download.
            saved = LAST_DAY if f"{when:%Y%m%d}" in name.replace("-", "") else when
            yield Draft(name, writers.by_ending(chance, name, when), saved, label)


def real(chance: random.Random, share: float) -> Iterator[Draft]:
    """Files from this machine's Debian packages, as far as it has any."""
    for count, fair, largest, patterns in wording("downloads")["real"]:
        found = sorted(path for pattern in patterns for path in Path("/").glob(pattern) if path.is_file())
        found = [path for path in found if 0 < path.stat().st_size <= largest]
        for path in chance.sample(found, min(round(count * share), len(found))):
            when, data = some_time(chance), path.read_bytes()
            data = gzip.decompress(data) if path.suffix == ".gz" else data
            yield Draft(path.name.removesuffix(".gz"), data, when, Label(names(fair), str(path), days(when)))


def music(chance: random.Random, share: float) -> Iterator[Draft]:
    for artist, album, genre, ending, titles in wording("downloads")["albums"]:
        when = some_time(chance)
        label = Label(names("@music", artist, album, genre), f"{artist}: {album}", days(when))
        pattern = chance.choice(("{0:02} {1}", "{2} - {1}", "track{0:02}"))
        for number, title in enumerate(titles[: round(len(titles) * share)], 1):
            tags = {"title": title, "artist": artist, "album": album, "genre": genre}
            data = writers.song(chance, ending, tracknumber=str(number), **tags)
            yield Draft(f"{pattern.format(number, title, artist)}.{ending}", data, when, label)


def photos(chance: random.Random, share: float) -> Iterator[Draft]:
    events = wording("downloads")["events"]
    for week, (count, length, position, fair) in zip(
        chance.sample(range(2, 48, 3), len(events)), events, strict=True
    ):
        start = LAST_DAY - timedelta(weeks=week, hours=-10)
        label = Label(
            names("@photo", fair), fair.split(",")[0], days(*(start + timedelta(n) for n in range(length)))
        )
        pattern = chance.choice(("IMG_{0}.JPG", "DSC0{0}.jpg", "PXL_{1:%Y%m%d_%H%M%S}.jpg"))
        first = chance.randrange(1000, 9000)
        for number in range(round(count * share)):
            when = start + timedelta(number * length // count, chance.randrange(8 * 3600))
            name = pattern.format(first + number, when)
            yield Draft(name, writers.photo(chance, when, position), LAST_DAY, label)


def texts(chance: random.Random, share: float) -> Iterator[Draft]:
    for fair, entries in wording("downloads")["texts"].items():
        for pattern, title, opening in entries[: round(len(entries) * share)]:
            when = some_time(chance)
            name = Blanks(chance, when).fill(pattern)
            ending = name.rpartition(".")[2]
            body = opening.split(". ") if ending in ("csv", "pptx") else [opening]
            data = writers.DOCUMENTS[ending](writers.Text([title, *body], when))
            yield Draft(name, data, when, Label(names(fair), title, days(when)))


def damaged(chance: random.Random, share: float) -> Iterator[Draft]:
    starts = {"pdf": b"%PDF-1.7\n", "zip": b"PK\3\4", "jpg": b"\xff\xd8\xff\xe1", "crdownload": b"\0"}
    for name, fair in wording("downloads")["damaged"]:
        if chance.random() < share:
            when, start = some_time(chance), starts.get(name.rpartition(".")[2])
            data = start + chance.randbytes(300) if start else b""
            yield Draft(name, data, when, Label(names("@damaged", fair), "damaged", days(when)))


def downloads(chance: random.Random, share: float) -> list[Draft]:
    drafts = [draft for make in (plain, real, music, photos, texts, damaged) for draft in make(chance, share)]
    chosen = chance.sample(papers.wordings(), round(PAPERS * share))
    drafts += [papers.paper(chance, block, years=1) for block in chosen]
    for index in chance.sample(range(len(drafts)), round(COPIES * share)):
        label = drafts[index].label
        drafts[index] = replace(drafts[index], label=replace(label, fair=[*label.fair, "Duplicates"]))
        drafts.append(drafts[index])
    return drafts
