"""Turn bookmarks and files into a well-named folder tree.

    organizer.save(organizer.organize(organizer.load("bookmarks.html")), "organized.html")

Names are imported on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from organizer.api import load, organize, propose, save
    from organizer.collection.errors import Cancelled, OrganizerError
    from organizer.collection.model import Collection, Folder, Item, Placement, Role, Separator
    from organizer.collection.progress import Progress
    from organizer.engine.options import Options, PaperOptions, Shape

__all__ = [
    "Cancelled",
    "Collection",
    "Folder",
    "Item",
    "Options",
    "OrganizerError",
    "PaperOptions",
    "Placement",
    "Progress",
    "Role",
    "Separator",
    "Shape",
    "load",
    "organize",
    "propose",
    "save",
]

_MODULES = ("collection.errors", "collection.model", "collection.progress", "engine.options", "api")

if not TYPE_CHECKING:  # type checkers would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name in __all__:
            for module in _MODULES:
                if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                    return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
