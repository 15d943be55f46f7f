"""Turn bookmarks and files into a well-named folder tree.

    organizer.save(organizer.organize(organizer.load("bookmarks.html")), "organized.html")

Names are imported on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from organizer.api import (
        add,
        find_duplicates,
        load,
        merge_duplicates,
        organize,
        plan_folders,
        propose,
        save,
        undo_folders,
        write_folders,
    )
    from organizer.collection.model import Collection, Folder, Item, Placement, Role, Separator
    from organizer.engine.options import ChcOptions, Options, PaperOptions, Shape
    from organizer.files.report import Report
    from organizer.support.errors import Cancelled, OrganizerError
    from organizer.support.progress import Progress

__all__ = [
    "Cancelled",
    "ChcOptions",
    "Collection",
    "Folder",
    "Item",
    "Options",
    "OrganizerError",
    "PaperOptions",
    "Placement",
    "Progress",
    "Report",
    "Role",
    "Separator",
    "Shape",
    "add",
    "find_duplicates",
    "load",
    "merge_duplicates",
    "organize",
    "plan_folders",
    "propose",
    "save",
    "undo_folders",
    "write_folders",
]

_MODULES = ("support.errors", "collection.model", "support.progress", "engine.options", "api")

if not TYPE_CHECKING:  # type checkers would accept any misspelt name

    def __getattr__(name: str) -> object:
        if name in __all__:
            for module in _MODULES:
                if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                    return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
