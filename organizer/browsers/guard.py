"""Tells a browser's profile from a folder that only holds a copy of a bookmarks file."""

import os
from pathlib import Path

from organizer.browsers.profiles import Profile, find_profiles, profile_at
from organizer.support.errors import OrganizerError

_SETTINGS = ("Preferences", "prefs.js", "compatibility.ini")
_BROWSER_FILES = (".", "bookmarks", "accountbookmarks", "encrypted", "places.sqlite", "favicons")


def as_profile(folder: Path) -> Profile | None:
    """None for a folder of the user's own files, even with a stray `Bookmarks` among them."""
    profile = profile_at(folder)
    if profile is None or _in_use(profile):
        return profile
    try:
        only_those = all(path.name.lower().startswith(_BROWSER_FILES) for path in folder.iterdir())
    except OSError:
        return None
    return profile if only_those else None


def refuse_profile(path: Path) -> None:
    """Raises if writing here would write into a browser's profile."""
    real = Path(os.path.realpath(path))
    for folder in (real, *real.parents):
        if (profile := profile_at(folder)) and _in_use(profile):
            raise OrganizerError(
                f"{path} is in a {profile.browser} profile, which Organizer never changes: "
                "choose another folder."
            )


def _in_use(profile: Profile) -> bool:
    return any(os.path.lexists(profile.path / name) for name in _SETTINGS) or profile in find_profiles()
