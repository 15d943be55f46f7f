"""Household papers, and scans of them."""

import random
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.households import writers
from benchmarks.households.drafts import Blanks, Draft, days, some_time
from benchmarks.households.labels import Label, Labels, blocks, names, wording

ADDRESSES = {
    "uk": ("{n2} Mill Lane, Exampleton EX{n1} 4AB | Tel 01632 960{n3}", "A. Customer, 12 Example Street"),
    "us": ("PO Box {n4}, Sampleville, OR 97{n3} | (555) 555-01{n2}", "A. Customer, 12 Example Street"),
    "de": ("Musterweg {n2}, {n5} Musterstadt", "A. Kunde, Beispielstraße 12"),
    "fr": ("{n2} rue de l'Exemple, {n5} Valmont", "A. Client, 12 avenue du Modèle"),
}


def wordings() -> list[list[str]]:
    """Each wording, as often as the household has it."""
    return [block for block in blocks("papers") for _ in range(int(block[0].split("; ")[4]))]


def paper(chance: random.Random, block: list[str], years: int = 3, ending: str = "") -> Draft:
    sender, country, endings, telling_name, _, fair = block[0].split("; ")
    sender, ending = sender.strip("-"), ending or chance.choice(endings.split())
    when = some_time(chance, years)
    blanks = Blanks(chance, when, country)
    letterhead = [sender, *ADDRESSES[country]] if sender and ending not in ("csv", "eml") else []
    lines = [blanks.fill(line) for line in letterhead + block[1:]]
    text = writers.Text(lines, when, sender, chance.choice(("Helvetica", "Times-Roman")))
    name = telling_name if chance.random() < 0.5 else chance.choice(wording("downloads")["useless"])
    words = sender.split()
    short_senders = [" ".join(words[:count]) for count in range(1 + (words[:1] == ["The"]), len(words) + 1)]
    about = " / ".join(filter(None, [sender, *lines[len(letterhead) :][:3]]))
    label = Label(names("@paperwork", fair, *short_senders), about, days(when), by_subject=True)
    return Draft(f"{blanks.fill(name)}.{ending}", writers.DOCUMENTS[ending](text), when, label)


def household(chance: random.Random, share: float) -> Iterator[Draft]:
    return (paper(chance, block) for block in wordings() if chance.random() < share)


def scans(chance: random.Random, folder: Path, labels: Labels, count: int) -> Iterator[Draft]:
    """Scans of PDFs in `folder`, made on the day of each paper."""
    originals = [name for name in labels if name.endswith(".pdf")]
    for number, name in enumerate(chance.sample(originals, min(count, len(originals)))):
        when, ending = (
            datetime.fromtimestamp((folder / name).stat().st_mtime, UTC),
            ("pdf", "jpg")[number % 2],
        )
        stem = Blanks(chance, when).fill(chance.choice(wording("downloads")["scanned"]))
        data = writers.scan((folder / name).read_bytes(), ending, when)
        yield Draft(f"{stem}.{ending}", data, when, replace(labels[name], original=name))
