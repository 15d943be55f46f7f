"""The user's patterns for files and folders to leave alone."""

import fnmatch
import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path


class Exclusions:
    """A pattern matches a name at any depth or, if it has a slash, the end of a path. Case never counts."""

    def __init__(self, patterns: Sequence[str], top: Path) -> None:
        self._top = _plain(str(top)).rstrip("/") + "/"
        self._patterns = [(typed, self._compile(typed)) for typed in patterns if typed.strip()]

    def __bool__(self) -> bool:
        return bool(self._patterns)

    def _compile(self, typed: str) -> tuple[str, re.Pattern[str]]:
        pattern = _plain(os.path.expanduser(typed.strip())).rstrip("/")  # noqa: PTH111 (Path's can raise)
        pattern = pattern.removeprefix(self._top).removeprefix("./").removeprefix("**/")
        return pattern, re.compile(fnmatch.translate(pattern))

    def match(self, path: Path | str) -> str:
        """The first pattern that matches this very path, as it was typed."""
        if not self._patterns:
            return ""
        full = _plain(str(path))
        names = full.removeprefix(self._top).split("/")
        tails = [*("/".join(names[start:]) for start in range(len(names))), self._top.split("/")[-2] + "/"]
        tails[-1] += tails[0]  # as typed in a shell, from the folder above
        for typed, (literal, pattern) in self._patterns:
            if any(
                text == literal or pattern.match(text) for text in (tails if "/" in literal else names[-1:])
            ):
                return typed
        return ""


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace(os.sep, "/").lower()
