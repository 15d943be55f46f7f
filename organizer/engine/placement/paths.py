"""Adding items and folders to a tree by their names."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from organizer.collection.model import Folder, FolderPath, Item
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
        host = next((root for root in folder.subfolders() if root.role and _has(root, name)), None)
        new = put_all(Folder(name, id=ids[inner]), below[name], ids, inner)
        if host and not _has(folder, name):  # a path does not name the browser's own folders
            folder = replace(
                folder, children=tuple(graft(host, new) if c is host else c for c in folder.children)
            )
        else:
            folder = graft(folder, new)
    return replace(folder, children=(*folder.children, *own))


def _has(folder: Folder, name: str) -> bool:
    return any(child.name == name and not child.role for child in folder.subfolders())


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
