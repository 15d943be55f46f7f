"""What the first release stored opens whole. Its settings and autosave are in tests/ui/test_released.py."""

import json
import os
import shutil
import sys

import pytest

import organizer
from tests.released.samples import (
    STORED,
    assert_holds,
    assert_named_after_articles,
    contents,
    held_project,
    outline,
    read,
    urls,
    write,
    write_documents,
)

PROJECT = STORED / "project.organizer"


def test_every_field_of_a_project_is_read_and_saved_again(run, home):
    old = shutil.copy(PROJECT, home / "old.organizer")
    project = organizer.load(old)
    assert_holds(project, held_project())
    organizer.save(project, "saved.organizer")
    assert_holds(organizer.load("saved.organizer"), held_project())
    said = run("organizer convert old.organizer -o converted.organizer")
    assert_holds(organizer.load("converted.organizer"), held_project())
    assert "17 items in = 15 items out + 1 duplicate merged + 1 item deleted." in said.err
    assert old.read_bytes() == PROJECT.read_bytes()


def test_a_projects_decisions_still_outrank_the_engine(model):
    tree = outline(organizer.organize(organizer.load(PROJECT), organizer.Options(shape=organizer.Shape(-1))))
    assert {"Piano scales", "Dog training", "Guitar chords", "film"} <= set(tree["Mine / Größe",])
    assert tree["Mine / Größe", "Locked"] == ["Horse care"]


def test_a_project_still_knows_the_link_that_was_deleted(tmp_path):
    new = "https://example.org/new"
    later = write(tmp_path / "later.md", f"http://www.drum.example.org/deleted-drums/\n{new}\n")
    assert urls(organizer.load(PROJECT, later)) == sorted([*urls(organizer.load(PROJECT)), new])


@pytest.mark.skipif(sys.platform != "linux", reason="the stored journals were written on Linux")
def test_every_kind_of_run_in_a_journal_is_listed_and_taken_back(run, home, private_dirs):
    data, disk = home / "data", json.loads(read("journals.disk.json", home / "data"))
    for name, entry in reversed(disk.items()):  # a folder gets its date once it is filled
        path = data / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if "link" in entry:
            path.symlink_to(entry["link"])
            continue
        write(path, entry["text"]) if "text" in entry else path.mkdir(exist_ok=True)
        path.chmod(entry["mode"])
        os.utime(path, ns=(entry["modified_ns"],) * 2)
    for path in (STORED / "journals").iterdir():
        write(private_dirs / "data/journals" / path.name, read(f"journals/{path.name}", data))

    assert [
        (line.split()[0], line.partition(", ")[2]) for line in run("organizer history").out.splitlines()
    ] == [
        ("4", f"move 2 items to {data}/moved (done)"),
        ("3", f"copy 2 items to {data}/shortcuts (done)"),
        ("2", f"link 1 item to {data}/links (done)"),
        ("1", f"copy 2 items to {data}/copied (undone)"),
    ]
    run("organizer undo 3")
    assert sorted(path.name for path in data.iterdir()) == ["in", "linked from", "links", "moved"]
    run("organizer undo")
    run("organizer undo")
    assert run("organizer history").out.count("(undone)") == 4
    assert {path.name: contents(path) for path in data.iterdir()} == {
        "in": {"film.mkv": b"film", "film.en.srt": b"subtitles", "é.txt": b"accent"},
        "linked from": {"a.txt": b"a"},
        "moved": {"film.mkv": b"another film"},
    }
    films = data / "in/Films"
    assert films.stat().st_mode & 0o777 == 0o750
    assert [path.stat().st_mtime_ns for path in (films, *films.iterdir())] == [1_700_000_000_123_456_700] * 3


@pytest.mark.parametrize("named", [True, False], ids=["named", "in the data folder"])
def test_a_wikipedia_index_serves_like_a_new_one(run, home, private_dirs, model, named):
    index = (home if named else private_dirs / "data") / "wikipedia.sqlite"
    index.parent.mkdir(exist_ok=True)
    shutil.copy(STORED / index.name, index)
    shutil.copy(STORED / "wikipedia.xml", home)
    run("organizer wikipedia index wikipedia.xml -o new.sqlite")
    papers = organizer.load(write_documents(home / "Papers"))
    old, new = (
        organizer.organize(papers, organizer.Options("chc", wikipedia=source))
        for source in (str(index) if named else "", "new.sqlite")
    )
    assert_named_after_articles(old)
    assert {key: (p.confidence, p.reason) for key, p in old.placements.items()} == {
        key: (p.confidence, p.reason) for key, p in new.placements.items()
    }
    assert index.read_bytes() == (STORED / index.name).read_bytes()
