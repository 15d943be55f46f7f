import os
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest

from organizer.cli import main
from tests.released.samples import write

TOPICS = {"animal": "dog cat horse rabbit sheep goat", "music": "guitar piano violin flute cello trumpet"}


class Said(NamedTuple):
    out: str
    err: str


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The current folder and `~`, so that the manual's lines run as they are written."""
    cache = os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache")
    monkeypatch.setenv("XDG_CACHE_HOME", cache)  # the language model stays where it is
    for name in ("HOME", "USERPROFILE", "LOCALAPPDATA", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / ".config"))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def run(home, capsys):
    """Runs a command line in this process, and checks its exit status."""

    def run(line, status=0):
        program, *words = shlex.split(line)
        assert program == "organizer"
        capsys.readouterr()
        try:
            ended = main(words)
        except SystemExit as stop:
            ended = stop.code
        said = Said(*capsys.readouterr())
        assert ended == status, said.err
        return said

    return run


@pytest.fixture
def bookmarks(home):
    """Writes bookmarks.html, and gives its sorted addresses. Of each topic, two links are loose."""
    urls, filed, loose = [], "", ""
    for topic, words in TOPICS.items():
        links = []
        for word in words.split():
            urls.append(f"https://{word}.example.org/")
            links.append(
                f'<DT><A HREF="{urls[-1]}" ADD_DATE="1600000000" TAGS="{word},{topic}">The {word}</A>\n'
            )
        filed += f"<DT><H3>My {topic}</H3>\n<DL><p>\n{''.join(links[:4])}</DL><p>\n"
        loose += "".join(links[4:])
    write(home / "bookmarks.html", f"<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><p>\n{filed}{loose}</DL><p>\n")
    return sorted(urls)


@pytest.fixture
def downloads(home):
    for topic, words in TOPICS.items():
        for word in words.split():
            write(
                home / "Downloads" / f"{word}.md", f"---\ntags: [{word}, {topic}]\n---\nAll about the {word}."
            )
    return home / "Downloads"
