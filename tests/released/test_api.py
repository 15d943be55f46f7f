"""The Python of the first release's manual: its snippets, its example, and each name in its reference."""

import runpy
import sys
from pathlib import Path

import pytest

import organizer
from organizer import Collection, Folder, Item, Options, Progress, Role, Separator, Shape
from tests.released.samples import (
    ONTOLOGY,
    STORED,
    assert_named_after_articles,
    contents,
    copy_model,
    outline,
    urls,
    write,
    write_documents,
)

NAMES = """Cancelled ChcOptions Collection Folder Item Options OrganizerError PaperOptions Placement
Progress Report Role Separator Shape add find_duplicates load merge_duplicates organize plan_folders propose
save undo_folders write_folders"""


def links(*names):
    return Collection(Folder(children=tuple(Item(f"https://example.org/{name}", name) for name in names)))


def titles(items):
    return [item.title for item in items]


@pytest.mark.parametrize("name", NAMES.split())
def test_a_public_name_stays(name):
    assert name in organizer.__all__
    assert callable(getattr(organizer, name))


def test_the_snippet_of_the_reference(bookmarks, model):
    collection = organizer.load("bookmarks.html")
    organizer.save(organizer.organize(collection), "organized.html")

    assert urls(organizer.load("organized.html")) == bookmarks
    assert not organizer.load("organized.html").root.own_items()
    assert len(collection.root.own_items()) == 4


def test_the_snippet_on_unreadable_and_identical_files(home, capsys):
    damaged = write(home / "Downloads/damaged.docx", "no document")
    same = [write(home / "Downloads" / name, "the same") for name in ("a.txt", "b.txt")]

    from organizer.files.report import Report

    report = Report()
    collection = organizer.load("Downloads", report=report)
    print(report.text())

    printed = capsys.readouterr().out
    assert all(str(path) in printed for path in (damaged, *same))
    assert (list(report.unreadable), [sorted(group) for group in report.identical]) == ([damaged], [same])
    assert urls(collection) == sorted(path.as_uri() for path in (damaged, *same))
    assert Report is organizer.Report


def test_the_example_program(home, bookmarks, model, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["organize_bookmarks.py", "bookmarks.html", "NEW_FOLDER"])
    runpy.run_path(str(STORED / "organize_bookmarks.py"), run_name="__main__")
    assert "Pages saved more than once: 0\nAll 12\n" in capsys.readouterr().out
    for name in ("organized.html", "flat.md", "tidied.html"):
        assert urls(organizer.load(home / "NEW_FOLDER" / name)) == bookmarks
    assert len(contents(home / "NEW_FOLDER/shortcuts")) == 12
    with pytest.raises(SystemExit, match="already exists"):
        runpy.run_path(str(STORED / "organize_bookmarks.py"), run_name="__main__")
    assert organizer.undo_folders().count == 12
    assert not (home / "NEW_FOLDER/shortcuts").exists()


def test_the_tree():
    item = Item(url="https://example.org/a", title="a", tags=("t",), description="d", added=1_600_000_000)
    other = Item("https://example.org/b", "b")
    inner = Folder(name="Bar", children=(item, Separator()), role=Role.TOOLBAR)
    collection = Collection(root=Folder(children=(inner, other)))
    root = collection.root
    assert (item.url, item.title, item.tags, item.description, item.added) == (
        "https://example.org/a",
        "a",
        ("t",),
        "d",
        1_600_000_000,
    )
    assert item.id != other.id
    assert (root.items(), root.own_items(), root.subfolders()) == ([item, other], [other], [inner])
    assert list(root.walk()) == [((), root), (("Bar",), inner)]
    assert {"TOOLBAR", "MENU", "OTHER", "MOBILE", "READING_LIST"} <= set(Role.__members__)
    assert not collection.placements
    for value, name in ((collection, "root"), (root, "name"), (item, "title")):
        with pytest.raises(AttributeError):
            setattr(value, name, None)


def test_your_own_data_gets_a_placement_for_each_item(model):
    mine = links("dog", "cat", "horse", "guitar", "piano", "violin")
    organized = organizer.organize(collection=mine, options=Options())
    assert urls(organized) == urls(mine)
    assert set(organized.placements) == {item.id for item in mine.root.items()}
    for placement in organized.placements.values():
        assert isinstance(placement, organizer.Placement)
        assert 0 <= placement.confidence <= 1
        assert placement.reason
    added = organizer.add(organized, links("dog", "flute"))
    assert titles(added.root.own_items()) == ["flute"]
    assert len(added.root.items()) == 7


def test_add_and_duplicates():
    both = organizer.add(collection=links("a", "b"), more=links("b", "c"))
    assert titles(both.root.items()) == ["a", "b", "b", "c"]
    assert titles(organizer.add(links("a", "b"), links("b", "c"), only_new=True).root.items()) == [
        "a",
        "b",
        "c",
    ]
    assert [titles(group) for group in organizer.find_duplicates(collection=both)] == [["b", "b"]]
    assert titles(organizer.merge_duplicates(collection=both).root.items()) == ["a", "b", "c"]


def test_save_and_load(home):
    organizer.save(collection=links("a"), path="a.html")
    organizer.save(links("b"), Path("b.csv"))
    with pytest.raises(organizer.OrganizerError, match=r"a\.html"):
        organizer.save(links("c"), "a.html")
    assert titles(organizer.load("a.html", Path("b.csv"), report=None, backup=True).root.items()) == [
        "a",
        "b",
    ]
    organizer.save(links("c"), "a.html", overwrite=True)
    assert titles(organizer.load("a.html").root.items()) == ["c"]
    with pytest.raises(organizer.OrganizerError, match=r"missing\.html"):
        organizer.load("missing.html")


def test_a_proposal_is_cut_as_organize_would(bookmarks, model):
    collection, shape = organizer.load("bookmarks.html"), Shape(detail=1, depth=1)
    proposal = organizer.propose(collection=collection, options=Options(method="lsc-wordnet"))
    cut = proposal.cut(shape=shape)
    assert outline(cut) == outline(organizer.organize(collection, Options(method="lsc-wordnet", shape=shape)))
    assert (urls(cut), max(map(len, outline(cut)))) == (bookmarks, 1)
    assert (shape.detail, shape.depth) == (1, 1)


def test_every_option_at_once(home, model):
    copy_model(model, home / "model")
    chosen = {
        "method": "chc",
        "keep_folders": False,
        "shape": Shape(detail=0, depth=1),
        "model": home / "model",
        "ontology": write(home / "terms.obo", ONTOLOGY),
        "wikipedia": str(STORED / "wikipedia.sqlite"),
        "contact": "me@example.org",
        "paper": organizer.PaperOptions(mu=0.075, max_label=12, hypernyms=7, low=0.2, high=0.8),
        "chc": organizer.ChcOptions(
            alpha=0.3, beta=0.3, gamma=0.2, min_keyphraseness=0.1, min_frequency=0.1, min_support=0.25
        ),
    }
    options = Options(**chosen)
    assert {name: getattr(options, name) for name in chosen} == chosen
    assert_named_after_articles(organizer.organize(organizer.load(write_documents(home / "Papers")), options))
    assert (Options().method, Options().keep_folders) == ("lsc", False)


def test_plan_write_and_undo(home, downloads):
    root = organizer.load(downloads).root
    (downloads / "dog.md").unlink()
    before = contents(downloads)
    plan = organizer.plan_folders(root, destination="Copies")
    assert (len(plan.steps), len(plan.skipped)) == (11, 1)
    assert "11" in plan.summary()
    assert not (home / "Copies").exists()
    written = organizer.write_folders(plan=plan)
    assert (written.count, list(written.problems)) == (11, [])
    assert "11" in written.summary()
    assert contents(home / "Copies") == contents(downloads) == before

    organizer.write_folders(organizer.plan_folders(root, home / "Moved", action="move"))
    assert (contents(downloads), contents(home / "Moved")) == ({}, before)
    assert organizer.undo_folders(run=None).count == 11
    assert contents(downloads) == before
    next(home.glob("Copies/**/cat.md")).write_text("Edited")
    undone = organizer.undo_folders(run=1)
    assert (undone.count, len(undone.problems)) == (10, 1)
    assert "10" in undone.summary()
    assert contents(home / "Copies") == {"cat.md": b"Edited"}


@pytest.mark.parametrize(
    "name", ["load", "organize", "propose", "save", "plan_folders", "write_folders", "undo_folders"]
)
def test_long_work_reports_progress_and_can_be_cancelled(downloads, model, name):
    collection = organizer.load(downloads)
    organizer.write_folders(organizer.plan_folders(collection.root, "First"))
    arguments = {
        "load": [downloads],
        "organize": [collection],
        "propose": [collection],
        "save": [collection, "out.html"],
        "plan_folders": [collection.root, "Second"],
        "write_folders": [organizer.plan_folders(collection.root, "Second")],
        "undo_folders": [],
    }[name]
    heard, notes = [], []
    progress = Progress(lambda stage, done: heard.append((stage, done)), notes.append)
    getattr(organizer, name)(*arguments, progress=progress)
    assert heard
    assert all(isinstance(stage, str) and 0 <= done <= 1 for stage, done in heard)
    assert name != "load" or any("12 files" in note for note in notes)

    organizer.write_folders(organizer.plan_folders(collection.root, "Third"))
    again = {
        "save": [collection, "again.html"],
        "write_folders": [organizer.plan_folders(collection.root, "Fourth")],
    }
    progress = Progress(listener=lambda stage, done: None, note=notes.append)
    progress.cancel()
    with pytest.raises(organizer.Cancelled):
        getattr(organizer, name)(*again.get(name, arguments), progress=progress)
