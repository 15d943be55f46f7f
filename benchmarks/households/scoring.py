"""Whether a file can be found again under a path."""

import calendar
import re
import unicodedata
from pathlib import PurePath

from benchmarks.households.labels import Label, Labels, names, wording

Paths = dict[str, tuple[str, ...]]  # the folders that each file ends up in
Words = tuple[str, ...]

MONTHS = {
    name.lower(): f"{number:02}"
    for number in range(1, 13)
    for name in (calendar.month_name[number], calendar.month_abbr[number])
}
MONTH = "|".join(MONTHS)
DAY_RANGE = r"(?P<day>\d\d?)(?:[-–]\d\d?)?"
DATE_FORMS = (
    r"(?P<year>20\d\d)-(?P<month>\d\d)(?:-(?P<day>\d\d)(?:(?:–| to )[\d-]+)?)?",
    rf"(?:{DAY_RANGE} )?(?P<month>{MONTH})",
    r"(?P<year>20\d\d)",
)


def words(name: str) -> Words:
    """Without case, accents and plural endings."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return tuple(re.sub(r"(ies|es|s|e|y)$", "", word) or word for word in re.findall(r"\w+", plain))


def without_dates(name: str, days: list[str]) -> str | None:
    """What else the name says, or None if it has a date that is wrong."""
    name = name.lower()
    for form in DATE_FORMS:
        if match := re.search(rf"\b{form}\b", name):
            year, month, day = (match.groupdict().get(part) or ".." for part in ("year", "month", "day"))
            date = f"{year}-{MONTHS.get(month, month)}-{day.zfill(2)}$"
            if not any(re.search(date, right) for right in days):
                return None
            name = name.replace(match[0], " ")
    return name


def _made_of(name: Words, fair: set[Words]) -> bool:
    return not name or any(name[:n] in fair and _made_of(name[n:], fair) for n in range(1, len(name) + 1))


def is_fair(name: str, fair: list[str], days: list[str]) -> bool:
    """Fair names may be joined, as in "Car Insurance". Of "Banking & Taxes", one half is enough."""
    rest, known = without_dates(name, days), set(map(words, fair))
    if rest is None:
        return False
    halves = [words(half) for half in re.split(r"&| and ", rest)]
    return _made_of(words(rest), known) or any(half and _made_of(half, known) for half in halves)


def format_names(file: str) -> list[str]:
    """Names that say only what format a file has, the usual one first."""
    ending = PurePath(file).suffix[1:].lower()
    for fair, endings in wording("formats").items():
        if ending in endings.split():
            return [*fair.split(", "), ending, f"{ending} files"]
    return []


def findable(file: str, label: Label, path: tuple[str, ...]) -> bool:
    formats = format_names(label.original or file)
    fair = label.fair + formats + (["Scans"] if label.original else [])
    vague = [*names("@paperwork"), *formats, "Scans"]
    if label.by_subject and all(is_fair(name, vague, label.days) for name in path):
        return False
    return bool(path) and all(is_fair(name, fair, label.days) for name in path)


def reaches_top(label: Label, path: tuple[str, ...], tops: set[str]) -> bool:
    """A note that fits none of the existing `tops` needs a new one with a fair name."""
    if label.top:
        return path[:1] == (label.top,)
    return bool(path) and path[0] not in tops and is_fair(path[0], label.fair, [])


def by_extension(labels: Labels) -> Paths:
    return {file: tuple(format_names(file)[:1]) for file in labels}


def lost(labels: Labels, paths: Paths) -> list[str]:
    return [file for file, label in labels.items() if not findable(file, label, paths.get(file, ()))]
