"""The source of Wikipedia that the options name."""

import contextlib
import os
from pathlib import Path

from organizer.engine.options import Options
from organizer.engine.wikipedia.index import Index
from organizer.engine.wikipedia.live import LiveWikipedia
from organizer.engine.wikipedia.pages import PageStore
from organizer.support.errors import OrganizerError
from organizer.support.storage import app_dir


class NoSource(OrganizerError):
    """Each front end has its own way to set one up."""

    def __init__(self) -> None:
        super().__init__(
            "CHC needs Wikipedia. Set it up in the window's settings, or download the Simple English dump, "
            "run 'organizer wikipedia index DUMP -o INDEX' and pass '--wikipedia INDEX'."
        )


def default_index(*, to_write: bool = False) -> Path:
    return app_dir("data", create=to_write) / "wikipedia.sqlite"


def has_default_index() -> bool:
    return os.path.exists(default_index())  # noqa: PTH110 (Path.exists can raise)


def is_live(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def open_wikipedia(options: Options) -> "contextlib.closing[PageStore]":
    if is_live(options.wikipedia):
        return contextlib.closing(LiveWikipedia(options.wikipedia, options.contact))
    if not options.wikipedia and not has_default_index():
        default_index(to_write=True)  # an unusable folder is the better thing to say
        raise NoSource
    return contextlib.closing(Index(Path(options.wikipedia) if options.wikipedia else default_index()))
