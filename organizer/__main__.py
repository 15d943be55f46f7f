"""`python -m organizer`, and `organizer-gui`, which opens no console on Windows."""

import os
import sys
from pathlib import Path

from organizer.cli import main
from organizer.cli.base import FAILED
from organizer.cli.terminal import say
from organizer.support.errors import OrganizerError
from organizer.ui import desktop_entry


def gui() -> int:
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:  # as it is without a console
            setattr(sys, stream, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    if sys.argv[1:] not in (["--add-to-menu"], ["--remove-from-menu"]):
        return main()
    try:
        if sys.argv[1] == "--add-to-menu":
            desktop_entry.add(
                Path(sys.executable if getattr(sys, "frozen", False) else sys.argv[0]).absolute()
            )
            say("Organizer is in the applications menu.")
        else:
            desktop_entry.remove()
            say("Organizer is not in the applications menu any more.")
    except OrganizerError as error:
        say(f"organizer: {error}")
        return FAILED
    return 0


if __name__ == "__main__":
    sys.exit(main())
