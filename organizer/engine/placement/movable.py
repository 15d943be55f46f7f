"""Which items Organize may move."""

from collections.abc import Sequence

from msgspec.structs import replace

from organizer.collection import decisions, edits
from organizer.collection.model import Collection, Folder, Item, Node, Role
from organizer.support.errors import OrganizerError

TOOLBAR_LINKS = 12


def find_inboxes(root: Folder, names: Sequence[str]) -> list[Folder]:
    """Each by its name, or by the end of its path."""
    paths = (
        [("/".join(("", *path)).casefold(), folder) for path, folder in root.walk() if path] if names else []
    )
    found = []
    for name in names:
        wanted = f"/{name.strip('/').casefold()}"
        fitting = [(path, folder) for path, folder in paths if path.endswith(wanted)]
        fitting = [pair for pair in fitting if pair[0] == wanted] or fitting
        if not fitting:
            raise OrganizerError(f"There is no folder named {name} to take as the inbox.")
        if len({path for path, _ in fitting}) > 1:
            raise OrganizerError(
                f"Several folders are named {name}. Give the inbox's path, as in Work/{name}."
            )
        found += [folder for _, folder in fitting]
    return found


def take_loose(
    collection: Collection, keep_folders: bool, inboxes: Sequence[Folder]
) -> tuple[Folder, list[Item]]:
    """The tree of what stays where it is, and the items to place."""
    root = collection.root
    if keep_folders:
        loose = []
        for folder in [root, *(folder for _, folder in root.walk() if folder.role)]:
            staying = {node.id for node in _staying(folder)}
            loose += [item for item in folder.own_items() if item.id not in staying]
        ours = [folder for folder in root.subfolders() if folder.unsorted]
        loose += [item for folder in ours for item in folder.own_items() if item.id in collection.placements]
        loose = list({item.id: item for item in (*loose, *(i for f in inboxes for i in f.items()))}.values())
        held = decisions.held(collection)
        loose = [item for item in loose if item.id not in held and not _reaches_into_folders(item)]
        return edits.delete(root, {item.id for item in loose}), loose
    kept = [replace(f, children=nodes) for f in _browser_roots(root) if (nodes := _staying(f))]
    rest = replace(root, children=tuple(kept))
    staying = {item.id for item in rest.items()}
    return rest, [item for item in root.items() if item.id not in staying]


def _reaches_into_folders(item: Item) -> bool:
    """A playlist would take its songs along, out of the folders that are to be kept."""
    folders = {part.url.rpartition("/")[0] for part in item.file.parts} if item.file else set()
    return len({folder.removesuffix("/.ts") for folder in folders}) > 1


def _browser_roots(folder: Folder) -> list[Folder]:
    if folder.role is Role.READING_LIST:
        return [folder]
    return [folder] * bool(folder.role) + [
        root for child in folder.subfolders() for root in _browser_roots(child)
    ]


def _staying(folder: Folder) -> tuple[Node, ...]:
    """A reading list is a queue, and a toolbar's first links, icons and bookmarklets are found by place."""
    if folder.role is not Role.TOOLBAR:
        return folder.children if folder.role is Role.READING_LIST else ()
    staying: list[Node] = []
    links = 0
    for child in folder.children:
        if isinstance(child, Item):
            links += 1
            if (
                links <= TOOLBAR_LINKS
                or not child.title.strip()
                or child.url.lower().startswith("javascript:")
            ):
                staying.append(child)
        elif not isinstance(child, Folder) and 0 < links < TOOLBAR_LINKS:
            staying.append(child)
    return tuple(staying)
