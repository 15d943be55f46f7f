"""The user's edits, for programs: what they pass is checked before it can reach a project."""

from collections.abc import Iterable

from organizer.collection import decisions
from organizer.collection.index import FolderIndex
from organizer.collection.model import Collection
from organizer.support.errors import OrganizerError

Ids = Iterable[int] | int


def known_ids(collection: Collection, ids: Ids, *, folders_only: bool = False) -> set[int]:
    index, given = FolderIndex(collection.root), [ids] if isinstance(ids, int) else list(ids)
    for node_id in given:
        if not isinstance(node_id, int) or node_id not in (index.folders if folders_only else index.homes):
            raise OrganizerError(
                f"{node_id!r:.60} is not the id of {'a folder' if folders_only else 'anything'} here."
            )
    return set(given)


def move(collection: Collection, ids: Ids, folder_id: int) -> Collection:
    return decisions.move(collection, known_ids(collection, ids), folder_id)


def delete(collection: Collection, ids: Ids) -> Collection:
    return decisions.delete(collection, known_ids(collection, ids))


def pin(collection: Collection, ids: Ids) -> Collection:
    return decisions.pin(collection, known_ids(collection, ids))


def release(collection: Collection, ids: Ids) -> Collection:
    return decisions.release(collection, known_ids(collection, ids))


def lock(collection: Collection, folder_ids: Ids, locked: bool = True) -> Collection:
    return decisions.lock(collection, known_ids(collection, folder_ids, folders_only=True), locked)
