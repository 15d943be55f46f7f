"""What is fair to call a file's folders. All labels are model-written."""

import json
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Label:
    fair: list[str]
    about: str  # what the file is, for someone who judges its path
    days: list[str]  # ISO dates that are right for it
    by_subject: bool = False  # a household paper or a note, whose path must say more than its format and date
    top: str = ""  # the existing top folder that a note belongs in
    original: str = ""  # the paper that a scan shows


Labels = dict[str, Label]  # by path inside the folder


@cache
def wording(name: str) -> Any:
    return yaml.safe_load((DATA / f"{name}.yaml").read_text("utf-8"))


def blocks(name: str) -> list[list[str]]:
    """The lines of each paragraph of a text file, after its opening comment."""
    return [block.splitlines() for block in (DATA / f"{name}.txt").read_text("utf-8").split("\n\n")[1:]]


def names(*lists: str) -> list[str]:
    """The names in comma-separated lists, with each @set spelt out."""
    found: set[str] = set()
    for name in filter(None, map(str.strip, ",".join(lists).split(","))):
        found.update(names(wording("names")[name[1:]]) if name.startswith("@") else [name])
    return sorted(found)


def save(labels: dict[str, Labels], path: Path) -> None:
    path.write_text(json.dumps(labels, default=asdict, ensure_ascii=False, indent=1), "utf-8")
