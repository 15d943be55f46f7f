"""Setting identical files aside in the tree. Nothing on disk changes."""

from organizer.collection import decisions
from organizer.collection.index import FolderIndex
from organizer.collection.model import DUPLICATES, Collection, Folder
from organizer.collection.wording import count
from organizer.files.copies import duplicates_folder
from organizer.files.copies import find_copies as find_copies
from organizer.support.progress import QUIET, Progress

NO_COPIES = "There are no identical copies to set aside."


def set_aside_copies(collection: Collection, progress: Progress = QUIET) -> Collection:
    """All but the best of each set of identical files go into a locked folder, Duplicates."""
    ids = {copy.id for _, *copies in find_copies(collection, progress) for copy in copies}
    if not ids:
        progress.note(NO_COPIES)
        return collection
    before = FolderIndex(collection.root)
    if (folder := duplicates_folder(collection.root)) is None:
        folder = Folder(DUPLICATES)
        collection = decisions.add_folder(collection, folder, collection.root.id)
    collection = decisions.lock(decisions.move(collection, ids, folder.id), {folder.id})
    progress.note(f"Set aside {count(len(ids), 'identical file')} in “{folder.name}”. Nothing is deleted.")
    return decisions.without_emptied(collection, before)
