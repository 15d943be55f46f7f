"""What a format may be unable to hold, and how much of it a collection has."""

import enum
from collections import Counter
from collections.abc import Collection, Iterator, Set

from organizer.collection.model import Folder, Item, Separator
from organizer.collection.wording import count


class Loss(enum.Enum):
    """Each value names what is counted, and says what becomes of it."""

    TAGS = "link", "The tags of {} are left out."
    COMMAS_IN_TAGS = "link", "Commas in the tags of {} become spaces."
    DESCRIPTIONS = "link", "The descriptions of {} are left out."
    LINES_IN_DESCRIPTIONS = "link", "Line breaks in the descriptions of {} become spaces."
    LINES_IN_TITLES = "link", "Line breaks in the titles of {} become spaces."
    DATES = "link", "The dates of {} are left out."
    ICONS = "link", "The icons of {} are left out."
    KEYWORDS = "link", "The address-bar keywords of {} are left out."
    ATTRIBUTES = "link", "Further details of {}, such as the last visit or a private mark, are left out."
    SEPARATORS = "separator", "The file leaves out {}."
    EMPTY_FOLDERS = "empty folder", "The file leaves out {}."
    SAME_NAMES = "folder", "The links of {} join another folder of the same name."
    FOLDER_DESCRIPTIONS = "folder", "The descriptions of {} are left out."
    FOLDER_DATES = "folder", "The dates of {} are left out."
    ROLES = "folder", "The browser's own mark, such as the toolbar's, is left off {}."


def describe(root: Folder, lacks: Collection[Loss], kept_attributes: Set[str]) -> list[str]:
    counts = Counter(_at_stake(root, kept_attributes))
    sentences = []
    for loss in Loss:
        if loss in lacks and (number := counts[loss]):
            noun, sentence = loss.value
            sentences.append(sentence.format(count(number, noun)))
    return sentences


def _at_stake(folder: Folder, kept: Set[str]) -> Iterator[Loss]:
    names = set()
    for child in folder.children:
        if isinstance(child, Separator):
            yield Loss.SEPARATORS
        elif isinstance(child, Item):
            yield from (loss for loss, present in _of_item(child, kept) if present)
        else:
            held = (
                (Loss.EMPTY_FOLDERS, not child.items()),
                (Loss.SAME_NAMES, child.name in names),
                (Loss.FOLDER_DESCRIPTIONS, child.description),
                (Loss.FOLDER_DATES, child.added or child.modified),
                (Loss.ROLES, child.role),
            )
            names.add(child.name)
            yield from (loss for loss, present in held if present)
            yield from _at_stake(child, kept)


def _of_item(item: Item, kept: Set[str]) -> tuple[tuple[Loss, object], ...]:
    return (
        (Loss.TAGS, item.tags),
        (Loss.COMMAS_IN_TAGS, "," in "".join(item.tags)),
        (Loss.DESCRIPTIONS, item.description),
        (Loss.LINES_IN_DESCRIPTIONS, "\n" in item.description),
        (Loss.LINES_IN_TITLES, "\n" in item.title),
        (Loss.DATES, item.added or item.modified),
        (Loss.ICONS, item.icon),
        (Loss.KEYWORDS, item.keyword),
        (Loss.ATTRIBUTES, item.attributes and any(name not in kept for name, _ in item.attributes)),
    )
