"""Photos and videos that were taken on one occasion."""

import re
import time
from collections import Counter
from collections.abc import Iterable, Sequence

from organizer.collection.model import Item
from organizer.engine.drawers.towns import distance, town_at

HOUR = 3600
PAUSE = 20 * HOUR  # ends an event,
PAUSE_AWAY = 60 * HOUR  # or this, if it goes on in the same place and that is not home
JOURNEY = 80  # km between two pictures that end one
LONGEST = 16 * 24 * HOUR

YEAR = re.compile(r"(19|20)\d\d")
MONTH = re.compile(r"(19|20)\d\d-[01]\d")
DATED = re.compile(r"(19|20)\d\d([-_. ].*)?")


def dated(item: Item, form: str) -> str:
    """In UTC, which is how a camera's time without a zone was read."""
    return time.strftime(form, time.gmtime(max(item.added, 0))) if item.added else ""


def events(items: Iterable[Item]) -> list[list[Item]]:
    """In the order of time. A file that has only its time of change belongs to none."""
    taken = sorted((i for i in items if i.added and i.added != i.modified), key=lambda i: (i.added, i.url))
    home = _home(taken)
    found: list[list[Item]] = []
    start, latest, place = 0, 0, None
    for item in taken:
        now, here = item.added or 0, _position(item)
        has_moved = bool(here and place and distance(*here, place) > JOURNEY)
        is_away = bool(here and place and (not home or distance(*here, home) > JOURNEY))
        if (
            not found
            or has_moved
            or now - latest > (PAUSE_AWAY if is_away else PAUSE)
            or now - start > LONGEST
        ):
            found.append([])
            start, place = now, None
        found[-1].append(item)
        latest, place = now, here or place
    return found


def name_of(event: Sequence[Item]) -> str:
    """`2026-09-10 Lisbon` for one day, and `2026-09 Lisbon` for several."""
    days = {dated(item, "%Y-%m-%d") for item in event}
    date = days.pop() if len(days) == 1 else dated(event[len(event) // 2], "%Y-%m")
    towns = Counter(map(town_at, filter(None, map(_position, event))))
    return " ".join([date, *(town for town, _ in towns.most_common(1) if town)])


def _position(item: Item) -> tuple[float, float] | None:
    return item.file.position if item.file else None


def _home(items: Sequence[Item]) -> tuple[float, float] | None:
    """Where pictures were taken in the most months, if that is three or more."""
    visits = {
        ((round(here[0], 1), round(here[1], 1)), dated(item, "%Y-%m"))
        for item in items
        if (here := _position(item))
    }
    months = Counter(place for place, _ in sorted(visits))
    return next((place for place, count in months.most_common(1) if count >= 3), None)
