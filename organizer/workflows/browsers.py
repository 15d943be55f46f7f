"""The browsers on this machine: their profiles, our backups of them, and Verify."""

from pathlib import Path

from organizer import workflows
from organizer.browsers import backups
from organizer.browsers import verify as verifying
from organizer.browsers.backups import HTML_NAME as HTML_NAME
from organizer.browsers.profiles import Profile as Profile
from organizer.browsers.profiles import find_profiles as find_profiles
from organizer.browsers.verify import Verification as Verification
from organizer.collection.model import Folder
from organizer.support.progress import Progress


def caption(profile: Profile) -> str:
    return f"{profile.browser} · {profile.name}" if profile.name else profile.browser


def backup_folder() -> Path:
    return backups.folder(create=False)


def kept_backups() -> list[Path]:
    """The newest first."""
    return sorted((path.parent for path in backups.folder().glob(f"*/{HTML_NAME}")), reverse=True)


def verify(
    export: Folder | Path, fresh: Path, before: Folder | Path | None, progress: Progress
) -> Verification:
    """Compare an export with what the browser holds now and, if known, held before the import."""

    def tree(source: Folder | Path) -> Folder:
        if isinstance(source, Folder):
            return source
        return workflows.importing.load(source, progress=progress, backup=False).root

    return verifying.verify(tree(export), tree(fresh), None if before is None else tree(before))
