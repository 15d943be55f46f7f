"""The user's categories as typed: a name on each line, indented for subfolders, with what it means."""

import re
from typing import NamedTuple

from organizer.collection.model import FolderPath
from organizer.support.errors import OrganizerError

MOST_CATEGORIES, MOST_LEVELS, LONGEST_NAME = 1000, 10, 100

_LINE = re.compile(r"(\s*)(?:(?:[-*+•]|#+)\s+|\d{1,3}[.)]\s+)?(.*?)\s*(?:(?::\s|:$|：)\s*(.*))?")


class Category(NamedTuple):
    path: FolderPath
    meaning: str = ""


def parse_outline(text: str) -> list[Category]:
    """Parents first. Bullets and empty lines are passed over."""
    found: list[Category] = []
    indents: list[int] = []
    lines: dict[FolderPath, int] = {}
    for number, line in enumerate(text.lstrip("\ufeff").splitlines(), 1):
        if not line.strip():
            continue
        parts = _LINE.fullmatch(line[:2000].rstrip().expandtabs(4))
        assert parts
        indent, name = len(parts[1]), " ".join(parts[2].split())
        is_outdented = bool(indents) and indent < indents[-1]
        indents = [known for known in indents if known <= indent]
        if is_outdented and indent not in indents:
            raise _refusal(number, "is indented like no line above it")
        indents += [indent] * (indent not in indents)
        path = (*(found[-1].path[: len(indents) - 1] if found else ()), name)
        key = tuple(map(str.casefold, path))
        if not name:
            raise _refusal(number, "has no name")
        if len(name) > LONGEST_NAME:
            raise _refusal(
                number, f"has a name of over {LONGEST_NAME} characters. Put its meaning after a colon"
            )
        if key in lines:
            raise _refusal(number, f"repeats “{name}” from line {lines[key]}")
        if len(path) > MOST_LEVELS or len(found) >= MOST_CATEGORIES:
            raise _refusal(
                number, f"is past the limit of {MOST_CATEGORIES:,} categories in {MOST_LEVELS} levels"
            )
        lines[key] = number
        found.append(Category(path, parts[3] or ""))
    if len(found) == 1 and found[0].path[0].count(",") > 1:
        raise _refusal(max(lines.values()), "holds several names. Put each on a line of its own")
    if not found:
        raise OrganizerError("The categories are empty. Give a name on each line.")
    return found


def _refusal(number: int, fault: str) -> OrganizerError:
    return OrganizerError(f"Line {number} of the categories {fault}.")
