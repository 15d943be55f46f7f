"""Where an export lies among a browser's bookmarks.

A browser puts an import at its top level, or in one folder there. The same folders anywhere deeper
may be old ones that the user has moved, so they never count.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from typing import NamedTuple

from organizer.collection.model import Folder, FolderPath, Item, Role
from organizer.collection.urls import normal

OLD = "Old"  # the folder that the steps ask for

# What browsers call the folder that they make, perhaps with a number or a date.
_IMPORTED = re.compile(
    r"(?:imported|importiert|importés?|importad[oa]s?|importat[ieos]?|geïmporteerd|importer[ae]t|importerade?"
    r"|importert|tuotu|tuodut|zaimportowane|importováno|importované|importált|içe aktarılan(?:lar)?"
    r"|импортированные|импортировано|імпортовано|імпортовані|已导入|已匯入|インポートしたブックマーク"
    r"|インポート済み|가져온 북마크)[\W\d]*",
    re.IGNORECASE,
)
_SAFARI_ROOTS = {"Favorites", "Favourites", "Bookmarks Menu"}  # its export does not mark them


class Copy(NamedTuple):
    item: Item
    url: str
    path: FolderPath  # below the browser's root
    root: Folder | None  # such as the toolbar
    top: Folder | None  # the first folder below that root


class Import(NamedTuple):
    wrapper: str | None  # the folder around the exported ones
    copies: list[Copy]  # whatever lies in the exported folders
    placed: int  # how many of the exported links are in their own folder

    @property
    def is_where_browsers_import(self) -> bool:
        return self.wrapper is None or bool(_IMPORTED.fullmatch(self.wrapper))


def is_called_old(name: str) -> bool:
    return name.strip().casefold() == OLD.casefold()


def copies_in(tree: Folder, unmarked_roots: Set[str] = frozenset()) -> list[Copy]:
    def below(folder: Folder, path: FolderPath, root: Folder | None, top: Folder | None) -> Iterator[Copy]:
        for item in folder.own_items():
            yield Copy(item, normal(item.url), path, root, top)
        for child in folder.subfolders():
            if not top and (child.role or (folder is tree and child.name in unmarked_roots)):
                yield from below(child, path, child, None)
            else:
                yield from below(child, (*path, *_step(child)), root, top or child)

    return list(below(tree, (), None, None))


def copies_in_browser(tree: Folder, export: Folder) -> list[Copy]:
    return copies_in(tree, _SAFARI_ROOTS - {folder.name for _, folder in export.walk()})


def find_import(wanted: list[Copy], present: list[Copy]) -> Import:
    """The likeliest place. It may hold only part of the export, or none."""
    # Most imports turn the export's toolbar and other roots into plain folders.
    spellings = {copy.path: copy.path for copy in wanted}
    spellings |= {(*_step(copy.root), *copy.path): copy.path for copy in wanted if copy.root}
    due = Counter((copy.url, spellings[copy.path]) for copy in wanted)
    toolbar_paths = {copy.path for copy in wanted if _is_on_toolbar(copy)}
    toolbar_names = {_step(copy.root) for copy in wanted if copy.root and _is_on_toolbar(copy)}
    on_toolbar = [copy for copy in present if _is_on_toolbar(copy) and copy.path in toolbar_paths]

    def at(wrapper: str | None, held: list[Copy]) -> Import:
        depth = 0 if wrapper is None else 1
        found = {c.item.id: (c, spellings[c.path[depth:]]) for c in held if c.path[depth:] in spellings}
        if wrapper and _IMPORTED.fullmatch(wrapper) and all(c.path[1:2] not in toolbar_names for c in held):
            found |= {c.item.id: (c, spellings[c.path]) for c in on_toolbar}  # Chrome fills an empty toolbar
        placed = due & Counter((copy.url, path) for copy, path in found.values())
        return Import(wrapper, [copy for copy, _ in found.values()], placed.total())

    wrapped = defaultdict(list)
    for copy in present:
        if copy.path and not is_called_old(copy.path[0]):
            wrapped[copy.path[0]].append(copy)
    exported_names = {path[0] for path in spellings if path}

    def rank(found: Import) -> tuple[bool, bool, int]:
        """The old bookmarks may fit better than an import that dropped some, so the place comes first."""
        is_likely = found.is_where_browsers_import and 2 * found.placed >= len(wanted)
        is_made = found.wrapper is not None and found.wrapper not in exported_names
        return is_likely, is_likely and is_made, found.placed

    return max([at(None, present), *(at(name, held) for name, held in wrapped.items())], key=rank)


def _is_on_toolbar(copy: Copy) -> bool:
    return copy.root is not None and copy.root.role is Role.TOOLBAR


def _step(folder: Folder) -> FolderPath:
    name = " ".join(folder.name.split())
    return (name,) if name else ()
