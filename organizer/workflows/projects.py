"""The file that an open collection belongs to."""

import hashlib
from collections.abc import Sequence
from importlib import resources
from pathlib import Path

from organizer import workflows
from organizer.collection import project_file
from organizer.collection.model import Approach, Collection
from organizer.collection.project_file import ENDING, MAX_BYTES, is_project
from organizer.support.errors import OrganizerError
from organizer.support.progress import QUIET, Progress
from organizer.workflows.settings import Versioned

SAMPLE = Path(str(resources.files("organizer.resources") / "sample.html"))


class Origin(Versioned, frozen=True):
    version: int = 1
    name: str = "Untitled"
    path: Path | None = None  # of the project file, once there is one
    fingerprint: str = ""  # of that file, as it was opened or last saved


def fingerprint(path: Path) -> str:
    """Of the content, since sync programs change a file's date alone. Empty if there is no file."""
    try:
        if path.stat().st_size > MAX_BYTES:
            return "too large"
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise OrganizerError(f"Cannot read {path}: {error.strerror or error}.") from error


SAMPLE_ORIGIN = Origin(name="Sample")


def origin_of(paths: Sequence[Path]) -> Origin:
    """Ask before reading them, so that a change during the reading counts as a later one."""
    if list(paths) == [SAMPLE]:
        return SAMPLE_ORIGIN
    for path in paths:
        if path.suffix.lower() == ENDING and is_project(path):
            return Origin(name=_name(path), path=path.absolute(), fingerprint=fingerprint(path))
    return Origin(name=_name(paths[0].absolute()) or "Untitled")


def approach_in(paths: Sequence[Path]) -> Approach:
    """That of the project among these inputs, if there is one."""
    return next((project_file.read(path, QUIET).approach for path in paths if is_project(path)), Approach())


def save_project(
    collection: Collection, path: Path, expected: str | None, progress: Progress
) -> Origin | None:
    """`expected` is the fingerprint of what may be replaced, or None for anything. None if it is another."""
    if expected is not None and fingerprint(path) not in (expected, ""):
        return None
    workflows.exporting.save(collection, path, overwrite=True, progress=progress)
    return Origin(name=_name(path), path=path, fingerprint=fingerprint(path))


def project_only(collection: Collection) -> list[str]:
    """The kinds of decision in the collection that no export holds."""
    decided = collection.constraints
    kinds = {
        "locks": decided.locked,
        "rules": decided.rules,
        "corrected meanings": decided.senses or any(decided.item_senses.values()),
    }
    return [kind for kind, present in kinds.items() if present]


def _name(path: Path) -> str:
    return path.stem.encode(errors="replace").decode()
