"""The subfolders of a drawer: by artist and album, by event, by sender, or by date."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from organizer.collection.model import FolderPath, Item
from organizer.engine.drawers import events
from organizer.engine.drawers.catalogue import papers
from organizer.engine.drawers.papers import is_form_wording
from organizer.engine.groups import SMALLEST, capitalized
from organizer.engine.text import words

BY_EVENT = ("Photos", "Videos")
BY_MAKER = ("Music", "Audiobooks", "Recordings")
CROWDED = 30  # files in a folder, past which it is divided
CROWDED_PAPERS = 15
MOST_EVENTS = 15  # past which they go under their years
FROM_SENDERS = 0.7  # of the papers, for a division by sender
LETTERHEAD = 3  # lines

_YEAR = re.compile(
    r"(?<![\d#,])(?<!\d\d\d[-./])20[0-4]\d(?![\d,]|\.\d\d\b(?!\.))|(?<!\d)20[0-4]\d(?=[01]\d[0-3]\d\b)"
)
_PARTS = re.compile(r"\s*[|·•—–:,]\s*|\s+-\s+|\s{2,}")

Paths = dict[int, FolderPath]  # by item id; one that is missing stays in the drawer itself


def divide(drawer: str, items: Sequence[Item], detail: float) -> Paths:
    """More `detail` divides smaller folders."""
    scale = 3**-detail
    if drawer in BY_MAKER:
        return by_maker(items, max(round(2 * scale), 1))
    if drawer in BY_EVENT:
        return _by_event(items, scale)
    if drawer not in papers():
        return _by_date(items, [year_of, month_of], CROWDED * scale)
    if len(items) <= CROWDED_PAPERS * scale:
        return {}
    senders = _groups(items, sender_of, SMALLEST)
    if len(senders) < 2 or sum(map(len, senders.values())) < FROM_SENDERS * len(items):
        return _by_date(items, [year_of], CROWDED_PAPERS * scale)
    return _below(senders, lambda own: _by_date(own, [year_of], CROWDED * scale))


def by_maker(items: Sequence[Item], least: int) -> Paths:
    return _below(_groups(items, maker_of, least), lambda own: _below(_groups(own, album_of, least)))


def by_event(items: Iterable[Item], least: int) -> Paths:
    return {
        item.id: (name,)
        for event in events.events(items)
        if len(event) >= least and (name := events.name_of(event))
        for item in event
    }


def _by_event(items: Sequence[Item], scale: float) -> Paths:
    paths = by_event(items, max(round(SMALLEST * scale), 2))
    rest = [item for item in items if item.id not in paths]
    is_crowded = len(set(paths.values())) > MOST_EVENTS or len(rest) > CROWDED * scale
    if is_crowded and len(set(map(year_of, items))) > 1:
        return {
            i.id: (paths[i.id][0][:4], *paths[i.id]) if i.id in paths else _named(year_of(i)) for i in items
        }
    return paths | _by_date(rest, [month_of], CROWDED * scale)


def _by_date(items: Sequence[Item], keys: Sequence[Callable[[Item], str]], most: float) -> Paths:
    if not keys or len(items) <= most:
        return {}
    if len(parts := _groups(items, keys[0], 2)) < 2:
        return _by_date(items, keys[1:], most)
    return _below(parts, lambda own: _by_date(own, keys[1:], most))


def _groups(items: Iterable[Item], key: Callable[[Item], str], least: int) -> dict[str, list[Item]]:
    """Each under its first spelling."""
    found, names = defaultdict[str, list[Item]](list), dict[str, str]()
    for item in items:
        if name := key(item):
            found[names.setdefault(name.casefold(), name)].append(item)
    return {name: own for name, own in found.items() if len(own) >= least}


def _below(groups: dict[str, list[Item]], further: Callable[[list[Item]], Paths] = lambda _: {}) -> Paths:
    paths: Paths = {}
    for name, items in groups.items():
        below = further(items)
        paths |= {item.id: (name, *below.get(item.id, ())) for item in items}
    return paths


def _named(name: str) -> FolderPath:
    return (name,) if name else ()


def maker_of(item: Item) -> str:
    return item.file.maker if item.file else ""


def album_of(item: Item) -> str:
    return item.file.album if item.file else ""


def month_of(item: Item) -> str:
    return events.dated(item, "%Y-%m")


def year_of(item: Item) -> str:
    """A paper is often saved or scanned long after, so the year that it names comes first."""
    saved = events.dated(item, "%Y")
    for text in (words.file_name(item.url), item.text[:1000]) if item.text else ():
        if years := Counter(year for year in _YEAR.findall(text) if not saved or year <= saved):
            return str(max(years, key=lambda year: (years[year], year)))
    return saved


def sender_of(item: Item) -> str:
    """A message's, or the name in the letterhead."""
    if maker := maker_of(item):
        return maker
    for line in item.text.splitlines()[:LETTERHEAD]:
        name, *others = _PARTS.split(line)
        if len(others) >= 2 and not any(map(str.isdigit, line)):  # the head of a table
            break
        is_name = 2 < len(name) < 50 and len(name.split()) <= 6 and not any(map(str.isdigit, name))
        if is_name and not name[0].islower() and not is_form_wording(name):
            return capitalized(name.lower()) if name.isupper() and len(name) > 5 else name
    return ""
