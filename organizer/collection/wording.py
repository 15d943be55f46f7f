"""Counts in sentences."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the command line imports this module before it needs the model
    from organizer.collection.model import Item


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def size(n_bytes: int) -> str:
    for unit, worth in (("TB", 10**12), ("GB", 10**9), ("MB", 10**6), ("kB", 10**3)):
        if n_bytes >= worth:
            return f"{n_bytes / worth:.1f} {unit}"
    return count(n_bytes, "byte")


def noun(items: "Sequence[Item]") -> str:
    """What to call one of these."""
    files = sum(item.file is not None for item in items)
    return "link" if not files else "file" if files == len(items) else "item"


def count_items(items: "Sequence[Item]") -> str:
    return count(len(items), noun(items))
