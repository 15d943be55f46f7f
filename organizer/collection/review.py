"""What can be said about where items are: why, how surely, and what else would fit."""

import enum
from collections.abc import Iterable
from typing import NamedTuple

from organizer.collection import decisions, rules
from organizer.collection.index import FolderIndex
from organizer.collection.model import Collection, Item, Placement, Rule, RuleKind

SURE, UNSURE = 0.8, 0.5  # below the second, a placement is worth a look
MOST_SUGGESTIONS = 3


class Confidence(enum.StrEnum):
    """The one scale on which a placement's confidence is shown."""

    SURE = "Sure"
    FAIR = "Fairly sure"
    UNSURE = "Unsure"

    @classmethod
    def of(cls, share: float) -> "Confidence":
        return cls.SURE if share >= SURE else cls.FAIR if share >= UNSURE else cls.UNSURE


class Explanation(NamedTuple):
    folder: int
    reason: str
    confidence: float | None  # None where it was not the engine that decided
    suggestions: list[int]


def rule_subject(rule: Rule) -> str:
    return {
        RuleKind.SITE: f"Everything from {rule.value}",
        RuleKind.TAG: f"Everything tagged “{rule.value}”",
        RuleKind.ENDING: f"Every .{rule.value} file",
        RuleKind.NAME: f"Everything {'named' if '*' in rule.value else 'whose name has'} “{rule.value}”",
        RuleKind.TEXT: f"Everything whose text has “{rule.value}”",
    }[rule.kind]


def with_first(rule: Rule, others: Iterable[Rule]) -> list[Rule]:
    """The newest rule wins, and replaces any about the same thing."""
    return [rule, *(other for other in others if (other.kind, other.value) != (rule.kind, rule.value))]


def split_tags(typed: str, before: Iterable[str]) -> list[str]:
    """At commas. A tag that came with a comma in it stays whole for as long as it is left as it was."""
    parts = [part.strip() for part in typed.split(",")]
    for tag in before:
        pieces = [piece.strip() for piece in tag.split(",")]
        for at in range(len(parts)):
            if parts[at : at + len(pieces)] == pieces:
                parts[at : at + len(pieces)] = [tag]
    return parts


def explanation(collection: Collection, index: FolderIndex, item: Item) -> Explanation:
    home = index.home_of(item.id).id
    placement, constraints = collection.placements.get(item.id), collection.constraints
    offered = dict.fromkeys(placement.suggestions if placement else ())
    others = [id_ for id_ in offered if id_ in index.folders and id_ != home][:MOST_SUGGESTIONS]
    rule = rules.first_match(constraints.rules, item)
    if item.id in constraints.pinned:
        return Explanation(home, "You put it here, or accepted it here. It will stay.", None, others)
    if rule and rule.folder == home:
        return Explanation(home, f"Your rule: {rule_subject(rule)} goes here.", None, others)
    if constraints.locked.intersection(index.lineage(home)):
        return Explanation(home, "Its folder is locked, so it stays.", None, others)
    if placement:
        return Explanation(home, placement.reason, placement.confidence, others)
    return Explanation(home, "It is where it was when you imported it.", None, others)


def is_same_run(placements: dict[int, Placement], earlier: dict[int, Placement]) -> bool:
    """Whether nothing but deleting has changed them since."""
    return placements is earlier or (
        0 < len(placements) < len(earlier)
        and all(id_ in earlier and earlier[id_].confidence == p.confidence for id_, p in placements.items())
    )


def doubtful(collection: Collection) -> list[int]:
    """The ids of the items that the engine is unsure of, least certain first."""
    placements = collection.placements
    ids = [id_ for id_, placement in placements.items() if placement.confidence < UNSURE]
    return sorted(ids, key=lambda id_: placements[id_].confidence)


def undecided(collection: Collection, items: Iterable[Item]) -> list[Item]:
    """Those that the user has not placed, locked in or covered by a rule."""
    held = decisions.held(collection)
    own_rules = collection.constraints.rules
    free = [item for item in items if item.id not in held]
    return [item for item in free if not rules.first_match(own_rules, item)] if own_rules else free
