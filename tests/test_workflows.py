"""What holds for Python programs because it holds for every front end."""

import gc
import sys

import pytest
from msgspec.structs import replace

import organizer
from organizer import Folder, OrganizerError, Progress, RuleKind
from tests.engine.samples import collection, homes, links


def test_no_export_is_short_of_links(tmp_path):
    organizer.save(collection(*links("baking")), tmp_path / "in.html")
    loaded = organizer.load(tmp_path / "in.html")
    short = replace(loaded, root=Folder(children=tuple(loaded.root.items()[1:])))
    with pytest.raises(OrganizerError, match="1 link LOST"):
        organizer.save(short, tmp_path / "out.html")
    with pytest.raises(OrganizerError, match="1 link LOST"):
        organizer.plan_folders(short, tmp_path / "out")
    organizer.save(short, tmp_path / "work.organizer")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.html", "work.organizer"]


def test_what_a_format_loses_can_be_asked():
    assert organizer.formats.losses(Folder(children=(Folder("A"),)), ".csv") == [
        "The file leaves out 1 empty folder."
    ]


def test_organizing_a_part_leaves_a_locked_folder_full_and_drops_an_emptied_one(model):
    safe, heap = (
        Folder("Safe", tuple(links("guitar"))),
        Folder("Heap", (*links("baking"), *links("postgres"))),
    )
    source = organizer.lock(collection(safe, heap), {safe.id})
    everything = {item.id for item in source.root.items()}
    result = organizer.organize_part(source, everything, source.root.id)
    assert safe in result.root.children
    assert heap.id not in {folder.id for folder in result.root.subfolders()}
    with pytest.raises(OrganizerError, match="locked"):
        organizer.organize_part(source, everything, safe.id)


def test_a_program_can_pin_rename_move_and_make_rules(model):
    stray, ruled, mine = links("guitar")[0], replace(links("guitar")[1], tags=("keep",)), Folder("A")
    source = collection(stray, ruled, *links("baking"), *links("postgres"))
    source = organizer.rename(organizer.add_folder(source, mine, source.root.id), mine.id, "Mine")
    source = organizer.set_rules(source, [organizer.make_rule(RuleKind.TAG, "Keep", mine.id)])
    loose = source.root.own_items()[-1]
    found = homes(organizer.organize(organizer.pin(organizer.move(source, {stray.id}, mine.id), {loose.id})))
    assert (found[stray.id], found[ruled.id], found[loose.id]) == (("Mine",), ("Mine",), ())


def test_a_library_call_leaves_the_interpreter_alone(model):
    before, seen = (gc.isenabled(), sys.getswitchinterval()), set()
    progress = Progress(lambda stage, done: seen.add((gc.isenabled(), sys.getswitchinterval())))
    organizer.organize(collection(*links("baking"), *links("postgres")), progress=progress)
    assert seen == {before}


@pytest.mark.parametrize("edit", [organizer.lock, organizer.pin, organizer.release, organizer.delete])
def test_an_edit_takes_ids_and_nothing_else(edit):
    folder = Folder("A")
    source = collection(folder)
    assert edit(source, folder.id) == edit(source, iter([folder.id]))
    for wrong in ({folder}, {"A"}, 7):
        with pytest.raises(OrganizerError, match="not the id"):
            edit(source, wrong)
