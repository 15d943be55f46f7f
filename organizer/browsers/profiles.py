"""The browser profiles on this machine. They are only ever read."""

import configparser
import json
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from organizer.collection.model import Folder
from organizer.support.errors import OrganizerError
from organizer.support.progress import QUIET, Progress

FIREFOX_FILE = "places.sqlite"
_SAFARI_FILE = "Bookmarks.plist"
_CHROMIUM_FILES = {"Bookmarks": "EncryptedBookmarks2", "AccountBookmarks": "EncryptedAccountBookmarks2"}
_BOOKMARK_NAMES = (*_CHROMIUM_FILES, *_CHROMIUM_FILES.values(), FIREFOX_FILE, "favicons.sqlite", ".")
_PROFILE_SIGNS = {"Preferences", "History", "prefs.js", "times.json", "History.db"}

_ENCRYPTED = (
    "{} keeps these bookmarks encrypted: open its bookmark manager, choose Export bookmarks, "
    "and drop that file here."
)
_NO_DISK_ACCESS = (
    "To read Safari's bookmarks, give Organizer Full Disk Access in System Settings, "
    "or export them from Safari's File menu and drop that file here."
)

_WINDOWS = {
    "Chrome": ["{local}/Google/Chrome/User Data"],
    "Chromium": ["{local}/Chromium/User Data"],
    "Edge": ["{local}/Microsoft/Edge/User Data"],
    "Brave": ["{local}/BraveSoftware/Brave-Browser/User Data"],
    "Vivaldi": ["{local}/Vivaldi/User Data"],
    "Opera": ["{roaming}/Opera Software/Opera Stable", "{roaming}/Opera Software/Opera GX Stable"],
    "Firefox": [
        "{roaming}/Mozilla/Firefox",
        "{local}/Packages/Mozilla.Firefox_*/LocalCache/Roaming/Mozilla/Firefox",
    ],
}
_MACOS = {
    "Safari": ["{home}/Library/Safari"],
    "Chrome": ["{support}/Google/Chrome"],
    "Chromium": ["{support}/Chromium"],
    "Edge": ["{support}/Microsoft Edge"],
    "Brave": ["{support}/BraveSoftware/Brave-Browser"],
    "Vivaldi": ["{support}/Vivaldi"],
    "Opera": ["{support}/com.operasoftware.Opera"],
    "Firefox": ["{support}/Firefox"],
}
_LINUX = {
    "Chrome": ["{config}/google-chrome", "{flatpak}/com.google.Chrome/config/google-chrome"],
    "Chromium": [
        "{config}/chromium",
        "{flatpak}/org.chromium.Chromium/config/chromium",
        "{home}/snap/chromium/common/chromium",
    ],
    "Edge": ["{config}/microsoft-edge", "{flatpak}/com.microsoft.Edge/config/microsoft-edge"],
    "Brave": [
        "{config}/BraveSoftware/Brave-Browser",
        "{flatpak}/com.brave.Browser/config/BraveSoftware/Brave-Browser",
        "{home}/snap/brave/current/.config/BraveSoftware/Brave-Browser",
    ],
    "Vivaldi": ["{config}/vivaldi", "{flatpak}/com.vivaldi.Vivaldi/config/vivaldi"],
    "Opera": [
        "{config}/opera",
        "{flatpak}/com.opera.Opera/config/opera",
        "{home}/snap/opera/current/.config/opera",
    ],
    "Firefox": [
        "{home}/.mozilla/firefox",
        "{config}/mozilla/firefox",
        "{flatpak}/org.mozilla.firefox/.mozilla/firefox",
        "{flatpak}/org.mozilla.firefox/config/mozilla/firefox",
        "{home}/snap/firefox/common/.mozilla/firefox",
    ],
}


@dataclass(frozen=True)
class Profile:
    browser: str
    name: str
    path: Path  # its folder
    problem: str = ""  # why it cannot be read, and what to do instead

    def files(self) -> list[Path]:
        """Those that hold its bookmarks in a form that can be read."""
        paths = [self.path / name for name in (*_CHROMIUM_FILES, FIREFOX_FILE, _SAFARI_FILE)]
        return [path for path in paths if path.is_file()]


def find_profiles() -> list[Profile]:
    found: dict[Path, Profile] = {}
    for browser, base in _bases():
        names = _firefox_names(base) if browser == "Firefox" else _chromium_names(base)
        for folder in [*names, base, *_matches(base, "*"), *_matches(base, "Profiles/*")]:
            if profile := _profile(folder, browser, names.get(folder, "")):
                found.setdefault(folder.resolve(), profile)
    return list(found.values())


def profile_at(path: Path) -> Profile | None:
    """The profile whose folder this is, wherever it lies."""
    if not (profile := _profile(path)):
        return None
    for known in find_profiles():
        if known.path.resolve() == path.resolve():
            return known
    # A stray bookmark file does not make a profile of a folder of downloads.
    names = {child.name for child in _matches(path, "*")}
    is_profile = names & _PROFILE_SIGNS or all(name.startswith(_BOOKMARK_NAMES) for name in names)
    return profile if is_profile else None


def read_profile(profile: Profile, progress: Progress = QUIET) -> Folder:
    from organizer.collection.edits import merge
    from organizer.formats.base import Source
    from organizer.formats.browser import chrome, places, safari
    from organizer.formats.browser.browser_tree import damaged

    # Look again: access may have been given, or a file encrypted, since the profile was listed.
    if (now := _profile(profile.path, profile.browser)) and now.problem:
        raise OrganizerError(now.problem)
    roots = []
    try:
        files = profile.files()
        for index, path in enumerate(files):
            format = {FIREFOX_FILE: places.FORMAT, _SAFARI_FILE: safari.FORMAT}.get(path.name, chrome.FORMAT)
            if not format.detect(source := Source(path)):
                raise damaged(source)
            roots.append(format.read(source, progress.part(index / len(files), (index + 1) / len(files))))
    except OSError as error:
        raise OrganizerError(f"Cannot read {profile.path}: {error.strerror or error}.") from error
    root = merge(roots)
    if not root.items():
        raise OrganizerError(f"The {profile.browser} profile “{profile.name}” holds no bookmarks.")
    progress.report(1)
    return root


def _profile(folder: Path, browser: str = "", name: str = "") -> Profile | None:

    def has(*names: str) -> bool:
        return any((folder / name).is_file() for name in names)

    name = name or folder.absolute().name
    try:
        if has(FIREFOX_FILE):
            return Profile(browser or "Firefox", name, folder)
        if has(_SAFARI_FILE):
            (folder / _SAFARI_FILE).open("rb").close()
            return Profile("Safari", "Default", folder)
        browser = browser or "Chromium"
        if any(has(encrypted) and not has(clear) for clear, encrypted in _CHROMIUM_FILES.items()):
            return Profile(browser, name, folder, _ENCRYPTED.format(browser))
        return Profile(browser, name, folder) if has(*_CHROMIUM_FILES) else None
    except PermissionError:
        return Profile("Safari", "Default", folder, _NO_DISK_ACCESS) if folder.name == "Safari" else None
    except (OSError, ValueError):
        return None


def _bases() -> Iterator[tuple[str, Path]]:
    """Each browser's folders of profiles."""
    home = Path.home()
    starts = {
        "{home}": home,
        "{local}": Path(os.environ.get("LOCALAPPDATA") or home / "AppData/Local"),
        "{roaming}": Path(os.environ.get("APPDATA") or home / "AppData/Roaming"),
        "{support}": home / "Library/Application Support",
        "{config}": Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config"),
        "{flatpak}": home / ".var/app",
    }
    for browser, patterns in {"win32": _WINDOWS, "darwin": _MACOS}.get(sys.platform, _LINUX).items():
        for pattern in patterns:
            start, _, rest = pattern.partition("/")
            for base in _matches(starts[start], rest) if "*" in rest else [starts[start] / rest]:
                yield browser, base


def _matches(folder: Path, pattern: str) -> list[Path]:
    try:
        return sorted(folder.glob(pattern))
    except OSError:
        return []


def _chromium_names(base: Path) -> dict[Path, str]:
    try:
        profiles = json.loads((base / "Local State").read_bytes())["profile"]["info_cache"]
        return {base / folder: str(facts.get("name", "")) for folder, facts in profiles.items()}
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return {}


def _firefox_names(base: Path) -> dict[Path, str]:
    listing = configparser.ConfigParser(interpolation=None, strict=False)
    try:
        listing.read(base / "profiles.ini", encoding="utf-8-sig")
    except (configparser.Error, ValueError):
        return {}
    return {base / entry["Path"]: entry.get("Name", "") for entry in listing.values() if "Path" in entry}
