"""Whatever Organize did, the user's own tree comes back, with their decisions since."""

import random
from pathlib import Path

import pytest
from msgspec.structs import replace

import organizer
from organizer import Folder, Item, Options, Role, RuleKind, Separator, organize, own_tree
from organizer.collection import decisions
from organizer.collection.index import FolderIndex
from organizer.collection.model import Choice, OwnFolder
from tests.engine.samples import collection, homes, links, sample

pytestmark = pytest.mark.usefixtures("model")
KEEP = Options(keep_folders=True)


@pytest.fixture
def mine():
    baking, guitar = links("baking"), links("guitar")
    toolbar = Folder("Bar", (guitar[0], Folder("Zebra", tuple(baking[:5]))), Role.TOOLBAR)
    mixed = Folder("Mixed", (*guitar[1:4], Separator(), Folder("Empty"), baking[5]), description="Mine")
    return collection(toolbar, mixed, *baking[6:], *guitar[4:], *links("postgres"))


def named(organized, name):
    return next(folder for _, folder in organized.root.walk() if folder.name == name)


def home(organized, item):
    return FolderIndex(organized.root).home_of(item.id)


@pytest.mark.parametrize("options", [Options(), KEEP, Options(categories="Food\nMusic")])
def test_it_comes_back_exactly_from_a_saved_project(mine, options, tmp_path):
    organizer.save(organize(organize(mine, options), options), tmp_path / "p.organizer")
    organized = organizer.load(tmp_path / "p.organizer")
    assert organized.root != mine.root
    back = own_tree(organized)
    assert (back.root, back.placements) == (mine.root, {})


def test_keep_folders_keeps_the_tree_as_it_is_and_the_choice(mine):
    afresh = organize(mine)
    kept = organize(afresh, KEEP)
    assert (homes(kept), kept.approach.choice) == (homes(afresh), Choice.AFRESH)
    assert organize(own_tree(afresh), KEEP).approach.choice is Choice.KEEP


def test_later_decisions_are_applied(mine):
    cake, sql, other_sql = named(mine, "Zebra").items()[0], *mine.root.items()[-2:]
    edited, new = organize(mine), Folder("New")
    edited = organizer.rename(edited, home(edited, sql).id, "Queries")
    edited = organizer.add_folder(edited, new, edited.root.id)
    edited = organizer.move(edited, cake.id, new.id)
    edited = organizer.set_rules(edited, [organizer.make_rule(RuleKind.NAME, sql.title, new.id)])
    back = own_tree(edited)
    assert named(back, "New").items() == [cake, sql]
    assert named(back, "Queries").items() == []
    assert homes(back)[other_sql.id] == ()
    assert named(back, "Mixed") == named(mine, "Mixed")


def test_a_move_into_a_namesake_is_a_move_into_the_users_folder():
    mine = collection(Folder("Guitar", tuple(links("guitar"))), *links("baking"), *links("postgres"))
    organized, stray = organize(mine), mine.root.items()[-1]
    back = own_tree(organizer.move(organized, stray.id, named(organized, "Guitar").id))
    (guitar,) = back.root.subfolders()
    assert guitar.items() == [*mine.root.items()[:8], stray]


def test_own_folders_that_were_renamed_merged_or_split_stay_so(mine):
    edited = organize(mine, KEEP)
    zebra, mixed = named(mine, "Zebra"), named(mine, "Mixed")
    edited = decisions.merge_folders(organizer.rename(edited, mixed.id, "Both"), {zebra.id}, mixed.id)
    back = own_tree(organize(edited))
    assert set(named(back, "Both").items()) >= {*zebra.items(), *mixed.items()}
    assert not {"Zebra", "Mixed"} & {folder.name for _, folder in back.root.walk()}

    both = Folder("Both", (*links("baking"), *links("guitar")))
    kept = organize(collection(both), KEEP)
    split = organizer.organize_part(kept, [item.id for item in both.items()], both.id)
    assert homes(own_tree(split)) == homes(split) != homes(kept)


def test_what_left_an_inbox_does_not_return():
    inbox = Folder("Inbox", tuple(links("baking")[5:]))
    mine = collection(
        Folder("Baking", tuple(links("baking")[:5])), Folder("DB", tuple(links("postgres"))), inbox
    )
    filed = organize(mine, Options(keep_folders=True, inbox=("Inbox",)))
    assert own_tree(filed).root.own_items() == inbox.items()


def test_a_folder_of_deleted_items_is_forgotten(tmp_path):
    secret = Item("https://example.org/", "Lawyers")
    organized = organize(collection(Folder("Divorce", (secret,)), *links("baking"), *links("guitar")))
    organized = replace(organized, root=replace(organized.root, children=tuple(organized.root.items())))
    organizer.save(organizer.delete(organized, secret.id), tmp_path / "p.organizer")
    assert b"Divorce" not in (tmp_path / "p.organizer").read_bytes()


def test_a_released_project_rebuilds_it_from_the_former_folders():
    project = organizer.load(Path(__file__).with_name("version-1.organizer"))
    assert (project.approach.choice, project.approach.is_chosen) == (Choice.AFRESH, False)
    places, placed = homes(own_tree(project)), [i for i in project.root.items() if i.id in project.placements]
    assert any(item.former_folder for item in placed)
    assert [places[item.id] for item in placed] == [item.former_folder for item in placed]


def test_a_project_with_an_item_twice_in_it_is_damaged(mine, tmp_path):
    twice = OwnFolder(Folder(), (mine.root.items()[0].id,) * 2)
    organizer.save(replace(mine, own=twice), tmp_path / "p.organizer")
    with pytest.raises(organizer.OrganizerError, match="damaged"):
        organizer.load(tmp_path / "p.organizer")


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_lost_and_every_decision_holds(seed):
    chance = random.Random(seed)
    organized = organize(sample(), KEEP if seed % 2 else Options())
    for _ in range(25):
        edited = organized
        for step in range(12):
            index = FolderIndex(edited.root)
            one, other = chance.sample(list(index.parents), 2)
            items = {item.id for item in chance.sample(edited.root.items(), 3)}
            match chance.randrange(8):
                case 0:
                    edited = decisions.move(edited, items, one)
                case 1 if one not in index.lineage(other):
                    edited = decisions.move(edited, {one}, other)
                case 2:
                    edited = decisions.rename(edited, one, f"Name {step}")
                case 3:
                    edited = decisions.merge_folders(edited, {one}, other)
                case 4:
                    edited = decisions.lock(edited, {one})
                case 5:
                    edited = decisions.delete(edited, items)
                case 6:
                    edited = decisions.add_folder(edited, Folder(f"New {step}"), one)
                case 7:
                    edited = decisions.release(edited, {one, *items})
        back = own_tree(edited)
        was, now = FolderIndex(edited.root), FolderIndex(back.root)
        assert sorted(i.id for i in back.root.items()) == sorted(i.id for i in edited.root.items())
        assert len(now.folders) == len(list(back.root.walk()))
        assert back.constraints.named | back.constraints.locked <= now.folders.keys()
        for key in edited.constraints.pinned - was.folders.keys():
            assert now.homes[key].name.casefold() == was.homes[key].name.casefold()
        for key in edited.constraints.locked:
            assert now.folders[key].items() == was.folders[key].items()
