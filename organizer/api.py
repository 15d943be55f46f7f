"""Load, organize, save: what the window, the command line and Python programs all call.

The engine is imported on first use, because numpy would double the time that the window takes to show.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from organizer import formats
from organizer.collection.model import Collection
from organizer.collection.progress import QUIET, Progress
from organizer.engine.options import DEFAULTS, Options

if TYPE_CHECKING:
    from organizer.engine.proposal import Proposal


def load(*paths: Path | str, progress: Progress = QUIET) -> Collection:
    """Read bookmark files into one collection."""
    return Collection(formats.read_all([Path(path) for path in paths], progress))


def propose(collection: Collection, options: Options = DEFAULTS, progress: Progress = QUIET) -> "Proposal":
    """Cluster the items once. The result can be cut into a tree as often as needed."""
    from organizer.engine.proposal import Proposal

    return Proposal(collection, options, progress)


def organize(collection: Collection, options: Options = DEFAULTS, progress: Progress = QUIET) -> Collection:
    """The same items in a new, named folder tree."""
    return propose(collection, options, progress).cut()


def save(
    collection: Collection, path: Path | str, *, overwrite: bool = False, progress: Progress = QUIET
) -> None:
    """Write the collection in the format that the file's ending names."""
    formats.write(collection.root, Path(path), overwrite=overwrite, progress=progress)
