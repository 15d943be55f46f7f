"""A deleted bookmark leaves nothing in a saved project."""

import random
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from organizer import Folder, Item, Options, Shape, load, merge_duplicates, organize, propose, save
from organizer.collection import decisions, edits
from organizer.collection.traces import UNQUOTED, quote
from tests.engine.samples import collection, links, sample

# Saved by the first release: forty links of the sample, organized, and then Gmail deleted.
RELEASED = Path(__file__).with_name("version-1.organizer")


def left_of(items, project, tmp_path):
    save(project, tmp_path / "p.organizer", overwrite=True)
    saved = (tmp_path / "p.organizer").read_bytes()
    staying = msgspec.json.encode([project.root.items(), [path for path, _ in project.root.walk()]])
    marks = (mark for item in items for mark in (item.title[:50], item.url, str(item.id)))
    encoded = (msgspec.json.encode(mark)[1:-1] for mark in marks)
    return [mark for mark in encoded if mark in saved and mark not in staying]


def quoted(project):
    ids = {placement.quoted for placement in project.placements.values()}
    return [item for item in project.root.items() if item.id in ids]


@pytest.mark.parametrize("keep_folders", [False, True])
def test_deleting_leaves_nothing_and_no_later_cut_brings_it_back(model, tmp_path, keep_folders):
    chance, start = random.Random(1), sample()
    untitled = {item.id: replace(item, title="") for item in start.root.items()[::7]}
    start = replace(start, root=edits.update_items(start.root, untitled))
    proposal = propose(start, Options(keep_folders=keep_folders))
    organized = proposal.cut()
    assert keep_folders or quoted(organized)
    for _ in range(10):
        folder = chance.choice([f for _, f in organized.root.walk() if len(f.items()) < 20])
        gone = chance.sample(organized.root.items(), 40) + quoted(organized)[:2]
        edited = decisions.correct_sense(organized, "word", "", gone[0].id)
        edited = decisions.delete(edited, {folder.id, *(item.id for item in gone)})
        gone += folder.items()
        for project in (edited, proposal.cut(Shape(detail=chance.uniform(-1, 1)), edited)):
            assert left_of(gone, project, tmp_path) == []
            assert load(tmp_path / "p.organizer") == project  # so it was gone before the save
            titles = {item.id: quote(item) for item in project.root.items()}
            assert all(titles[p.quoted] in p.reason for p in project.placements.values() if p.quoted)


def test_a_merged_copy_leaves_nothing(model, tmp_path):
    items = sample().root.items()
    copies = [Item(f"{item.url}?utm_source=secret", f"{item.title[:30]} {'secret ' * 9}") for item in items]
    merged = merge_duplicates(organize(collection(*items, *copies)))
    assert UNQUOTED in {placement.reason for placement in merged.placements.values()}
    assert b"secret" not in msgspec.json.encode(merged.placements)
    assert left_of(copies, merged, tmp_path) == []


def test_a_program_may_take_items_out_of_the_tree_itself(tmp_path):
    project = load(RELEASED)
    gone = quoted(project)
    project = replace(project, root=edits.delete(project.root, {item.id for item in gone}))
    assert left_of(gone, project, tmp_path) == []


def test_a_folder_forgets_the_other_names_that_only_deleted_items_gave_it():
    secret = Item("https://example.org/", "Divorce Lawyers on bread")
    names = ("Divorce Lawyers", "Bread", "Food")
    folder = Folder("Baking", (Folder("Inner", (secret,)), *links("baking")), None, alternatives=names)
    (after,) = decisions.delete(collection(replace(folder, concepts=names)), {secret.id}).root.subfolders()
    assert after.alternatives == after.concepts == ("Bread", "Food")


def test_a_released_project_opens_whole_but_for_what_was_deleted(tmp_path):
    header, *lines = map(msgspec.json.decode, RELEASED.read_bytes().splitlines())
    stored = dict(entry for line in lines for entry in line.get("placements", ()))
    project = load(RELEASED)
    assert (header["version"], len(stored), len(project.root.items())) == (1, 40, 39)
    assert b"Gmail" in RELEASED.read_bytes()
    for item in project.root.items():
        (confidence, reason, *_), placement = stored[item.id], project.placements[item.id]
        assert placement.confidence == confidence
        assert placement.reason == (UNQUOTED if "“Gmail”" in reason else reason)

    gone = quoted(project)[::2]
    assert len(gone) > 5
    assert left_of(gone, decisions.delete(project, {item.id for item in gone}), tmp_path) == []
    saved = (tmp_path / "p.organizer").read_bytes()
    assert saved.startswith(b'{"format":"organizer-project","version":2}')
    assert b"Gmail" not in saved
