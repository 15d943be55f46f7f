"""Files that say nothing of a topic, such as IMG_2041.jpg, are grouped by kind and date instead."""

import re
import time
from collections import defaultdict
from collections.abc import Callable, Sequence

from organizer.collection.model import Item
from organizer.engine.groups import Group, Grouping, Verdict
from organizer.engine.options import Shape
from organizer.engine.text import words

CROWDED = 30  # a folder with more files than this is divided by year, then by month
NEVER_TOPICAL = ("Installers",)
# What cameras, phones, scanners and editors call a file when nobody names it.
AUTOMATIC_WORDS = frozenset(
    """
    img image dsc dscn dscf dcim pxl pict pic picture photo foto gopr dji mvi mvimg mov vid video pano burst
    screenshot screen shot capture recording rec audio voice memo track scan scanned whatsapp signal
    untitled unnamed document doc file download new copy final edited edit export output temp tmp data archive
    """.split()  # noqa: SIM905
)
_CODE = re.compile(r"(?=[a-z]*\d)(?=\d*[a-z])[0-9a-f]{4,}|(?:[a-z]*\d+[a-z]+){2,}\d*")  # hashes and ids
_LETTERS = re.compile(r"[a-z]{3,}|[^\W\d_a-z]+")


def names_no_topic(item: Item) -> bool:
    if item.file is None or words.topic_tags(item):
        return False
    if item.file.kind in NEVER_TOPICAL:
        return True
    if item.text.strip() or item.description:
        return False
    tokens = [token for token in words.WORD.findall(item.title.casefold()) if not _CODE.fullmatch(token)]
    return all(
        word in AUTOMATIC_WORDS or not words.is_content(word) for word in _LETTERS.findall(" ".join(tokens))
    )


def by_kind_and_date(items: Sequence[Item], shape: Shape) -> Grouping:
    kinds = [item.file.kind if item.file else "" for item in items]

    def dated(form: str) -> Callable[[int], str]:
        return lambda n: (
            time.strftime(form, time.localtime(max(items[n].added or 0, 0))) if items[n].added else ""
        )

    root = Group(list(range(len(items))))
    _divide(root, kinds.__getitem__)
    levels = (shape.depth or 3) - 1
    for kind in root.children:
        _divide_by_date(kind, [dated("%Y"), dated("%Y-%m")][:levels], CROWDED * 3**-shape.detail)
    root.tidy(2)
    return Grouping(root, [Verdict(1.0, "It names no topic, so it goes by kind and date")] * len(items))


def _divide_by_date(group: Group, keys: Sequence[Callable[[int], str]], most: float) -> None:
    if keys and len(group.members) > most:
        if len(set(map(keys[0], group.members))) > 1:
            _divide(group, keys[0])
        for part in group.children or [group]:
            _divide_by_date(part, keys[1:], most)


def _divide(group: Group, key: Callable[[int], str]) -> None:
    parts = defaultdict(list)
    for member in group.members:
        parts[key(member)].append(member)
    group.members = parts.pop("", [])
    group.children = [Group(members, name=name) for name, members in parts.items()]
