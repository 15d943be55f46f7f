"""Counts in sentences."""

from collections.abc import Sequence

from organizer.collection.model import Item


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def size(n_bytes: int) -> str:
    for unit, worth in (("TB", 10**12), ("GB", 10**9), ("MB", 10**6), ("kB", 10**3)):
        if n_bytes >= worth:
            return f"{n_bytes / worth:.1f} {unit}"
    return count(n_bytes, "byte")


def noun_for(n_items: int, n_files: int, link: str = "link") -> str:
    """What to call one of so many items, of which so many are files."""
    return link if not n_files else "file" if n_files == n_items else "item"


def noun(items: Sequence[Item], link: str = "link") -> str:
    return noun_for(len(items), sum(item.file is not None for item in items), link)


def count_items(items: Sequence[Item], link: str = "link") -> str:
    return count(len(items), noun(items, link))
