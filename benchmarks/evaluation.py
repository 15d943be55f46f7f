"""The evaluation kit, which lies beside the checkout: collections that people filed, and their scorer."""

import sys

from benchmarks import DATA, KIT
from organizer.collection.model import Collection, Folder, Item

if not DATA.is_dir():
    sys.exit(f"No evaluation kit at {KIT}. Set ORGANIZER_EVALUATION to its folder.")
sys.dont_write_bytecode = True  # the kit is read-only
sys.path.append(str(KIT / "eval"))

import bookmarkfile  # noqa: E402
import measures  # noqa: E402
import score  # noqa: E402

__all__ = ["DATA", "KIT", "as_collection", "bookmarkfile", "measures", "paths_of", "score"]


def as_collection(records: list[dict]) -> Collection:
    """Loose items, each with its record's number as its id."""
    items = [
        Item(r["url"], r["title"], tuple(r["tags"]), r["description"], r.get("added"), id=number)
        for number, r in enumerate(records)
    ]
    return Collection(Folder(children=tuple(items)))


def paths_of(collection: Collection) -> list[tuple[str, ...]]:
    """Each item's folder, in the order of their ids."""
    found = {item.id: path for path, folder in collection.root.walk() for item in folder.own_items()}
    return [found[number] for number in sorted(found)]
