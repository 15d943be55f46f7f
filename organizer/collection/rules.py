"""Which items a rule of the user's applies to."""

from collections.abc import Sequence

from organizer.collection.model import Item, Rule, RuleKind
from organizer.collection.urls import host_and_path, host_of
from organizer.support.errors import OrganizerError


def make_rule(kind: RuleKind, typed: str, folder_id: int) -> Rule:
    """From what a person types: `https://www.Example.org/page` for a site, `*.PDF` for an ending."""
    kind, value = RuleKind(kind), typed.strip().casefold()
    if kind is RuleKind.SITE:
        value = host_of(value if "://" in value else f"https://{value}")
    elif kind is RuleKind.ENDING:
        value = value.lstrip("*.")
    if not value:
        raise OrganizerError("A rule needs a site, a tag or a file type.")
    return Rule(kind, value, folder_id)


def matches(rule: Rule, item: Item) -> bool:
    if rule.kind is RuleKind.SITE:
        return f".{host_of(item.url)}".endswith(f".{rule.value}")
    if rule.kind is RuleKind.TAG:
        return any(tag.casefold() == rule.value for tag in item.tags)
    return host_and_path(item.url)[1].casefold().endswith(f".{rule.value}")


def first_match(rules: Sequence[Rule], item: Item) -> Rule | None:
    return next((rule for rule in rules if matches(rule, item)), None)
