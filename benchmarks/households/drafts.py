"""Files that are made up but not yet written, and the blanks in their wording."""

import os
import random
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.households.labels import Label, Labels

LAST_DAY = datetime(2026, 12, 20, tzinfo=UTC)
DATES = {"uk": "%d %B %Y", "us": "%B %d, %Y", "de": "%d.%m.%Y", "fr": "%d/%m/%Y"}
SHORT_DATES = DATES | {"uk": "%d/%m/%Y", "us": "%m/%d/%Y"}


@dataclass(frozen=True)
class Draft:
    name: str  # may start with folders
    data: bytes
    when: datetime
    label: Label


def some_time(chance: random.Random, years: int = 1) -> datetime:
    return LAST_DAY - timedelta(chance.randrange(350 * years), hours=-chance.randrange(9, 18))


def days(*times: datetime) -> list[str]:
    return [f"{time:%Y-%m-%d}" for time in times]


class Blanks:
    """Fills in the {blanks} of one file. The reference and the total are the same wherever they occur."""

    def __init__(self, chance: random.Random, when: datetime, country: str = "uk") -> None:
        self.chance, self.when, self.country = chance, when, country
        self.fixed = {
            "date": f"{when:{DATES[country]}}",
            "due": f"{when + timedelta(10):{DATES[country]}}",
            "month": f"{when:%B %Y}",
            "year": f"{when:%Y}",
            "iso": f"{when:%Y-%m-%d}",
            "ymd": f"{when:%Y%m%d}",
            "hex": chance.randbytes(8).hex(),
            "ref": self.value("n6"),
            "total": self.value("m3"),
        }

    def fill(self, wording: str) -> str:
        return re.sub(r"\{(.+?)\}", lambda match: self.fixed.get(match[1]) or self.value(match[1]), wording)

    def value(self, blank: str) -> str:
        if blank.startswith("one:"):
            return self.chance.choice(blank[4:].split(","))
        if blank == "day":
            return (
                f"{self.when.replace(day=self.chance.randint(1, self.when.day)):{SHORT_DATES[self.country]}}"
            )
        digits = int(blank[1])
        number = self.chance.randrange(10 ** (digits - 1), 10**digits)
        amount = number + self.chance.randrange(100) / 100
        money = {"uk": f"£{amount:,.2f}", "us": f"${amount:,.2f}"}.get(self.country)
        return {
            "n": str(number),
            "z": str(number // 100).zfill(digits),
            "x": f"{amount:.2f}",
            "m": money or f"{amount:.2f} €".replace(".", ","),
        }[blank[0]]


def write(folder: Path, drafts: Iterable[Draft]) -> Labels:
    """A name that is taken gets a number, as it would from a browser."""
    labels = {}
    for draft in drafts:
        path = wanted = folder / draft.name
        copies = 0
        while path.exists():
            path = wanted.with_stem(f"{wanted.stem} ({(copies := copies + 1)})")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(draft.data)
        os.utime(path, (draft.when.timestamp(),) * 2)
        labels[path.relative_to(folder).as_posix()] = draft.label
    return labels
