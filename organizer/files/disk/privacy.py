"""Keep a file from becoming more readable when it leaves the folders that guarded it.

Only the folders below the ancestor that source and target share count, since those above guard both alike.
A new folder shuts out whoever was shut out from all that it receives. Where the target's folders still let
in more people than the source's did, the file itself, or the top of a whole folder, loses their bits.
"""

import contextlib
import functools
import os
import stat
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from organizer.files.disk import system
from organizer.files.disk.model import Step

OTHERS, ALL_BUT_OWNER = 0o007, 0o077


class Guarded(NamedTuple):
    """A source that its folders guarded."""

    mode: int  # its own permissions
    closed: int  # the bits that those folders made useless: OTHERS or ALL_BUT_OWNER


def survey(steps: Iterable[Step]) -> dict[str, Guarded]:
    """The guarded sources, by the target of their step."""
    found, look = {}, functools.cache(os.stat)
    for step in (step for step in steps if not step.shortcut):
        with contextlib.suppress(FileNotFoundError, NotADirectoryError, PermissionError):  # the step will say
            status = os.lstat(step.source)
            if closed := _closed_at_source(step, status.st_gid, look):
                found[step.target] = Guarded(status.st_mode & 0o777, closed)
    return found


def closed_folders(steps: Iterable[Step], guarded: Mapping[str, Guarded]) -> dict[str, int]:
    """For each folder on the way to a target, the bits to leave out if it has to be made."""
    closed: dict[str, int] = {}
    for step in steps:
        bits = guarded[step.target].closed if step.target in guarded else 0
        for folder in system.folders_above(step.target):
            closed[folder] = closed.get(folder, bits) & bits
    return closed


def to_close_at_target(step: Step, guarded: Guarded | None) -> int:
    """The bits that the file must lose, given the target's folders as they are now."""
    if guarded is None:
        return 0
    for folder in _own_folders(step.target, step.source):
        status = Path(folder).stat()
        same_group = guarded.closed == OTHERS and _is_our_group(status.st_gid)
        if not status.st_mode & (stat.S_IXOTH if same_group else stat.S_IXOTH | stat.S_IXGRP):
            return 0
    return guarded.closed


def to_close_at_source(step: Step, guarded: Guarded | None, group: int) -> int:
    """The same for the way back: none, unless the source's folders were opened up since."""
    if guarded is None or _closed_at_source(step, group, os.stat) >= guarded.closed:
        return 0
    return guarded.closed


def close(path: Path, bits: int) -> bool:
    """Whether it now lacks these bits. A link has none of its own."""
    if not bits or stat.S_ISLNK(mode := path.lstat().st_mode) or not mode & bits:
        return True
    with contextlib.suppress(OSError):  # it is someone else's, or its disk keeps no permissions
        path.chmod(stat.S_IMODE(mode) & ~bits)
    return not path.lstat().st_mode & bits


def reopen(step: Step, guarded: Guarded | None) -> None:
    """Give a source that is back in place the bits that it lost, unless the user has set others since."""
    source = Path(step.source)
    if guarded is None or not guarded.mode & guarded.closed or not system.exists(source):
        return
    status = source.lstat()
    as_we_left_it = status.st_mode & 0o777 == guarded.mode & ~guarded.closed and not source.is_symlink()
    if as_we_left_it and not to_close_at_source(step, guarded, status.st_gid):
        source.chmod(stat.S_IMODE(status.st_mode) | guarded.mode)


def _closed_at_source(step: Step, group: int, look: Callable[[str], os.stat_result]) -> int:
    closed = 0
    for status in map(look, _own_folders(step.source, step.target)):
        if status.st_mode & 0o050 != 0o050:
            return ALL_BUT_OWNER
        if status.st_mode & 0o005 != 0o005:
            # Its group may stay only if the file and the new folders have that very group.
            closed |= OTHERS if status.st_gid == group and _is_our_group(group) else ALL_BUT_OWNER
    return closed


def _own_folders(path: str, other: str) -> list[str]:
    shared = system.folders_above(other)
    return [folder for folder in system.folders_above(path) if folder not in shared]


def _is_our_group(group: int) -> bool:
    return sys.platform != "win32" and group == os.getegid()
