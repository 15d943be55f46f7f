"""A large folder that is already tidy, and a week's new files, for timing Tidy Again."""

import random
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from pathlib import Path

from benchmarks.households import downloads, papers, writers
from benchmarks.households.drafts import Draft, some_time, write
from benchmarks.households.labels import Label, Labels, wording
from benchmarks.households.scoring import format_names

UNLABELLED = Label([], "", [])
PAPER_FOLDERS = {
    "@invoice": "Finance/Invoices",
    "@bill": "Finance/Bills",
    "@receipt": "Finance/Receipts",
    "@bank": "Finance/Bank Statements",
    "@payslip": "Finance/Payslips",
    "@tax": "Finance/Taxes",
    "@insurance": "Insurance",
    "@travel": "Travel",
    "@health": "Health",
    "@manual": "Manuals",
}


def _filed(chance: random.Random) -> Iterator[Draft]:
    """Without end: an event's photos, an album, some papers and some other downloads."""
    while True:
        start, (*_, position, _) = some_time(chance, 8), chance.choice(wording("downloads")["events"])
        for number in range(40):
            when = start + timedelta(minutes=7 * number)
            name = f"Photos/{start:%Y/%Y-%m-%d}/IMG_{when:%Y%m%d_%H%M%S}.jpg"
            yield Draft(name, writers.photo(chance, when, position, width=320), when, UNLABELLED)
        artist, album, genre, _, titles = chance.choice(wording("downloads")["albums"])
        album = f"{album} {chance.randrange(2, 99)}"
        for title in titles:
            data = writers.song(chance, "mp3", title=title, artist=artist, album=album, genre=genre)
            yield Draft(f"Music/{artist}/{album}/{title}.mp3", data, start, UNLABELLED)
        for block in chance.sample(papers.wordings(), 50):
            if folder := PAPER_FOLDERS.get(block[0].split("; ")[-1].split(",")[0]):
                draft = papers.paper(chance, block)
                yield replace(draft, name=f"{folder}/{draft.when.year}/{draft.name}")
        for draft in downloads.plain(chance, 0.15):
            folder = "Screenshots" if "Screenshots" in draft.label.fair else format_names(draft.name)[0]
            yield replace(draft, name=f"{folder}/{draft.name}")


def build_tidied(folder: Path, seed: int, count: int = 5000) -> None:
    write(folder, islice(_filed(random.Random(f"{seed} tidied")), count))


def add_new(folder: Path, seed: int, count: int = 20) -> Labels:
    """Drop downloads loose into `folder`. Call it once the tidy folder has been scanned."""
    chance = random.Random(f"{seed} new")
    return write(folder, chance.sample(downloads.downloads(chance, 1), count))
