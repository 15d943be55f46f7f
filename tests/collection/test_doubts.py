import random

import pytest

import organizer
from organizer.collection import decisions, doubts, review
from organizer.collection.index import FolderIndex
from organizer.collection.model import Collection, Folder, Item, Placement, Rule, RuleKind
from organizer.workflows.reviewing import broad_names
from tests.engine.samples import sample


def made(name, size, *inner, **fields):
    items = (Item(f"https://{name.lower()}.example/{n}", f"{name} {n}") for n in range(size))
    return Folder(name, (*inner, *items), **{"alternatives": ("Other",), **fields})


def organized(*rated, suggestions=()):
    placements = {
        item.id: Placement(share, "A guess.", suggestions)
        for folder, share in rated
        for item in folder.items()
    }
    return Collection(Folder(children=tuple(folder for folder, _ in rated)), placements)


def listed(collection):
    index = FolderIndex(collection.root)
    return [index.name(id_) for id_ in doubts.doubtful_folders(collection, index, broad_names())]


def test_unsure_and_vague_folders_are_listed_with_the_largest_first():
    collection = organized(
        (made("Weak", 4), 0.1),
        (made("Knowledge", 12), 0.95),
        (made("Shaky", 20), 0.6),
        (made("Sure", 30), 0.9),
        (made("Leisure", 4, made("Chess", 20)), 0.9),
        (made("Tiny", 2), 0.1),
        (made("Mine", 9, alternatives=()), 0.1),
        (made("Typed", 9, alternatives=("Typed",)), 0.1),
        (made("Unsorted", 9, unsorted=True), 0.0),
    )
    assert listed(collection) == ["Shaky", "Knowledge", "Weak"]


def test_broad_names_are_known_in_other_languages():
    assert {"Knowledge", "Gesellschaft"} <= broad_names()
    assert "Python" not in broad_names()


def test_the_list_is_short():
    collection = organized(*((made(f"F{size}", size), 0.2) for size in range(3, 30)))
    assert listed(collection) == [f"F{size}" for size in range(29, 19, -1)]


@pytest.mark.parametrize(
    "decide",
    [
        lambda collection, folder: doubts.keep(collection, folder.id),
        lambda collection, folder: decisions.rename(collection, folder.id, "Better"),
        lambda collection, folder: decisions.lock(collection, {folder.id}),
        lambda collection, folder: decisions.pin(collection, {item.id for item in folder.items()}),
        lambda collection, folder: decisions.set_rules(collection, [Rule(RuleKind.TAG, "x", folder.id)]),
    ],
)
def test_a_decided_folder_is_not_doubted(decide):
    weak = made("Weak", 4)
    assert listed(decide(organized((weak, 0.1)), weak)) == []


def test_the_suggested_merge_is_never_inside_above_or_locked():
    inner, locked, good = made("Inner", 1), made("Locked", 1), made("Good", 1)
    weak = made("Weak", 5, inner)
    parent = made("Parent", 0, weak)
    rated = (parent, 0.2), (locked, 0.9), (good, 0.9)
    for first in (inner, parent, locked, Folder("Gone")):
        for offered, expected in (((first.id, good.id), good.id), ((first.id,), None)):
            collection = decisions.lock(organized(*rated, suggestions=offered), {locked.id})
            index = FolderIndex(collection.root)
            (doubt,) = doubts.about(collection, index, [weak.id], set())
            assert doubts.favoured_folder(collection, index, doubt) == expected


def test_other_names_make_no_twins():
    weak = made("Weak", 3, made("Inner", 1), alternatives=("parent", "Beside", "Inner", "Weak", "Fresh"))
    index = FolderIndex(Folder(children=(made("Parent", 0, weak, made("Beside", 1)),)))
    assert doubts.other_names(index, weak) == ["Fresh"]


@pytest.mark.parametrize("size", range(3, 15))
def test_the_sample_spans_the_best_and_the_worst(size):
    folder = made("Weak", size)
    shown = doubts.Doubt(folder, folder.items(), "").sample()
    assert len(set(shown)) == min(size, doubts.MOST_SAMPLES)
    assert (shown[0], shown[-1]) == (folder.children[-1], folder.children[0])


@pytest.mark.parametrize("seed", range(2))
def test_a_kept_folder_outlasts_organize_and_its_items_stay_open(model, seed):
    collection = organizer.organize(sample())
    before = FolderIndex(collection.root)
    kept = random.Random(seed).sample([key for key in before.parents if len(before.lineage(key)) > 2], 3)
    for folder_id in kept:
        collection = doubts.keep(collection, folder_id)
    assert review.undecided(collection, collection.root.items()) == collection.root.items()
    after = FolderIndex(organizer.propose(collection).cut(organizer.Shape(detail=-1)).root)
    assert [after.path(key) for key in kept] == [before.path(key) for key in kept]
