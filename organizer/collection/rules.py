"""Which items a rule of the user's applies to."""

import fnmatch
import functools
import re
import unicodedata
from collections.abc import Sequence

from organizer.collection import file_names
from organizer.collection.model import Item, Rule, RuleKind
from organizer.collection.urls import host_and_path, host_of
from organizer.support.errors import OrganizerError

_SPACED_LETTER = r"[^\W\d_\u0e00-\u0eff\u2e80-\ud7ff]"  # not Thai, Chinese, Japanese or Korean


def make_rule(kind: RuleKind, typed: str, folder_id: int) -> Rule:
    """From what a person types: `https://www.Example.org/page` for a site, `*.PDF` for an ending."""
    kind, value = RuleKind(kind), typed.strip().casefold()
    if kind is RuleKind.SITE:
        value = host_of(value if "://" in value else f"https://{value}")
    elif kind is RuleKind.ENDING:
        value = value.lstrip("*.")
    elif kind in (RuleKind.NAME, RuleKind.TEXT):
        value = " ".join(_folded(value).split())
    if not value:
        raise OrganizerError("A rule needs a site, a tag, a file type or a word.")
    return Rule(kind, value, folder_id)


def matches(rule: Rule, item: Item) -> bool:
    if rule.kind is RuleKind.SITE:
        return f".{host_of(item.url)}".endswith(f".{rule.value}")
    if rule.kind is RuleKind.TAG:
        return any(tag.casefold() == rule.value for tag in item.tags)
    if rule.kind is RuleKind.NAME:
        name = _folded(file_names.wanted_name(item) if item.file else item.title)
        if "*" not in rule.value:
            return _has_words(name, rule.value)
        pattern = re.sub(r"[\[?]", r"[\g<0>]", rule.value)  # only the star is special
        names = (name, name.rpartition(".")[0] or name) if item.file else (name,)
        return any(fnmatch.fnmatchcase(each, pattern) for each in names)
    if rule.kind is RuleKind.TEXT:
        return _has_words(_folded(f"{item.text}\n{item.description}"), rule.value)
    return host_and_path(item.url)[1].casefold().endswith(f".{rule.value}")


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text.casefold())


def _has_words(text: str, words: str) -> bool:
    return all(_whole(word).search(text) for word in words.split())


@functools.lru_cache(1000)
def _whole(word: str) -> re.Pattern[str]:
    """`tax` is in `tax_2026` but not in `taxi`, and `26` is not in `2026`."""

    def neighbour(edge: str) -> str:
        return r"\d" if edge.isdigit() else _SPACED_LETTER if re.match(_SPACED_LETTER, edge) else "(?!)."

    # The word comes first, which lets the search skip ahead to it.
    return re.compile(f"{re.escape(word)}(?<!{neighbour(word[0])}{re.escape(word)})(?!{neighbour(word[-1])})")


def first_match(rules: Sequence[Rule], item: Item) -> Rule | None:
    return next((rule for rule in rules if matches(rule, item)), None)
