"""The drawers as `resources/drawers/` lists them. Each goes by its English name."""

import csv
import functools
from importlib import resources
from typing import NamedTuple

from organizer.collection.model import FolderPath
from organizer.engine.options import LANGUAGES
from organizer.engine.topics.cues import tokens_of
from organizer.engine.topics.languages import ENGLISH


class Paper(NamedTuple):
    parent: str  # the drawer that it lies in, if any
    topics: tuple[str, ...]  # those of the ontology whose documents may lie with it


@functools.cache
def papers() -> dict[str, Paper]:
    return {row["type"]: Paper(row["parent"], tuple(listed(row["topics"]))) for row in rows_of("papers")}


@functools.cache
def rows_of(name: str) -> list[dict[str, str]]:
    text = resources.files("organizer.resources").joinpath(f"drawers/{name}.tsv").read_text("utf-8")
    return list(csv.DictReader(text.splitlines(), restval="", delimiter="\t", quoting=csv.QUOTE_NONE))


def listed(cell: str) -> list[str]:
    return [part.strip() for part in cell.split(",") if part.strip()]


def parent_of(drawer: str) -> str:
    return papers()[drawer].parent if drawer in papers() else ""


@functools.cache
def usual_path(drawer: str, language: str) -> FolderPath:
    name = next((row["name"] for row in rows_of(language) if row["type"] == drawer), drawer)
    return (*usual_path(parent, language), name) if (parent := parent_of(drawer)) else (name,)


@functools.lru_cache(20_000)
def drawers_named(name: str) -> frozenset[str]:
    """Those that a folder of this name is for, in any language. `03 Invoices` is one too."""
    return frozenset(_by_name().get(_key(name), ()))


@functools.cache
def _by_name() -> dict[str, set[str]]:
    """Our own names outrank what else people call a folder, and English outranks other languages."""
    found: dict[str, set[str]] = {}
    for column in ("aliases", "name"):
        for language in sorted(LANGUAGES, key=ENGLISH.__eq__):
            own: dict[str, set[str]] = {}
            for row in rows_of(language):
                for name in listed(row[column]):
                    own.setdefault(_key(name), set()).add(row["type"])
            found |= own
    return found


def _key(name: str) -> str:
    return "".join(token.removesuffix("s") for token in tokens_of(name) if not token.isdigit())
