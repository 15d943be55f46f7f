"""Adding items and folders to a tree by their names."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from organizer.collection.model import Folder, FolderPath, Item, Role
from organizer.engine.groups import Verdict


class Put(NamedTuple):
    item: Item
    path: FolderPath
    verdict: Verdict


def put_all(
    folder: Folder, puts: Iterable[Put], ids: Mapping[FolderPath, int], path: FolderPath = ()
) -> Folder:
    """Folders that are missing on the way are made, with their `ids`. `folder` lies at `path`."""
    own, below = [], defaultdict(list)
    for put in puts:
        if len(put.path) == len(path):
            own.append(put.item)
        else:
            below[put.path[len(path)]].append(put)
    for name in sorted(below, key=str.casefold):
        inner = (*path, name)
        folder = graft_beside_own(folder, put_all(Folder(name, id=ids[inner]), below[name], ids, inner))
    return replace(folder, children=(*folder.children, *own))


def graft_beside_own(root: Folder, new: Folder) -> Folder:
    """Add a top folder where its namesake is, or else most of the user's are, which may be on the toolbar."""

    def claim(host: Folder) -> tuple[bool, int, int]:
        names = [child.name.casefold() for child in host.subfolders() if not child.role]
        n_own = sum(not (child.role or child.alternatives or child.unsorted) for child in host.subfolders())
        return new.name.casefold() in names, n_own, len(names)

    hosts = (child for child in root.subfolders() if child.role not in (None, Role.READING_LIST))
    host = max((root, *hosts), key=claim)
    if host is root:
        return graft(root, new)
    return replace(
        root, children=tuple(graft(host, new) if child is host else child for child in root.children)
    )


def graft(parent: Folder, new: Folder) -> Folder:
    """Add a folder. If the parent has one of that name, the two become one, as they would in Chrome."""
    twins = [f for f in parent.subfolders() if f.name.casefold() == new.name.casefold() and not f.role]
    twin = min(twins, key=lambda folder: folder.name != new.name, default=None)
    if twin is None:
        return replace(parent, children=(*parent.children, new))
    joined = replace(
        twin, children=(*twin.children, *new.own_items()), unsorted=twin.unsorted or new.unsorted
    )
    for folder in new.subfolders():
        joined = graft(joined, folder)
    return replace(parent, children=tuple(joined if child is twin else child for child in parent.children))
