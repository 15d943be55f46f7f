"""The command line goes on the way a project was organized, and says what changed."""

import pytest

import organizer
from organizer import Folder, Item
from organizer.cli import main
from organizer.collection.model import Choice
from tests.engine.samples import collection, homes, links


@pytest.fixture
def run(model, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    odd = Folder("Misc", (*links("baking")[:2], *links("postgres")))
    organizer.save(collection(odd, *links("baking")[2:], *links("guitar")), "in.html")

    def organize(line):
        assert main(["organize", *line.split(), "-o", "p.organizer", "--overwrite"]) == 0
        return organizer.load("p.organizer"), capsys.readouterr().err

    return organize


def test_a_project_is_organized_as_before_unless_told_otherwise(run):
    first, _ = run("in.html --keep-folders --language de --detail 0.5")
    again, said = run("p.organizer")
    assert (again.approach, homes(again)) == (first.approach, homes(first))
    assert "keeping your folders" in said
    assert "Nothing moved." in said

    told, said = run("p.organizer --afresh --depth 1")
    approach = told.approach
    assert (approach.choice, approach.language, approach.detail, approach.depth) == (
        Choice.AFRESH,
        "de",
        0.5,
        1,
    )
    assert f"{len(homes(told).items() - homes(again).items())} links moved." in said
    assert run("p.organizer --no-settings")[0].approach.language == ""


def test_new_links_and_duplicates_are_reported(run):
    first, _ = run("in.html")
    new = [Item("https://new.example/", title) for title in ("Carrot cake recipe", "Carrot cake")]
    organizer.save(collection(*new), "later.html")
    later, said = run("p.organizer later.html --keep-folders")
    assert homes(first).items() <= homes(later).items()
    assert "Filed 2 new links.\n" in said
    assert "1 link is saved more than once. Add --merge-duplicates" in said
