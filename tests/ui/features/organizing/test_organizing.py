"""The slider, and the engine's other commands, together with the user's edits."""

import gc
import random

import pytest
from PySide6.QtCore import Qt

import organizer
from organizer.collection import decisions
from organizer.collection.model import Choice, Folder
from tests.engine.samples import collection, homes, links, sample

pytestmark = pytest.mark.usefixtures("model")


@pytest.fixture
def organized(user):
    user.document.apply("Open", sample())
    assert not user.panes.sidebar.slider.isVisible()
    user.organize()
    return user


def drag(user, *notches):
    slider = user.panes.sidebar.slider
    assert slider.isVisible()
    slider.setSliderDown(True)
    for notch in notches:
        slider.setSliderPosition(notch)
        if notch % 2:
            user.settle()
    slider.setSliderDown(False)
    user.settle()


def folder_count(user):
    return len(user.document.index.parents)


def reopen(user, path):
    organizer.save(user.document.collection, path, overwrite=True)
    user.document.history.setClean()
    with user.job():
        user.drop_files(path)


def test_a_drag_reshapes_as_it_goes_and_is_one_step_of_undo(organized):
    user, slider = organized, organized.panes.sidebar.slider
    first, middle = user.document.root, folder_count(user)
    with user.qtbot.assertNotEmitted(user.jobs.started):
        drag(user, 3, 5, -2, -6, -10)
        fewest = folder_count(user)
        drag(user, 10)
    assert fewest < middle < folder_count(user)
    user.command("undo")
    assert (slider.value(), folder_count(user)) == (-10, fewest)
    user.command("undo")
    assert (slider.value(), user.document.root) == (0, first)


def test_the_slider_reads_edited_tags(organized):
    user, document = organized, organized.document
    before = user.window.organizing.slider.clustered
    item = document.root.items()[0]
    document.change("Edit Tags", decisions.set_tags(document.collection, item.id, ["guitar", "chords"]))
    drag(user, 3)
    after = user.window.organizing.slider.clustered
    assert after is not before
    drag(user, 5)
    assert user.window.organizing.slider.clustered is after


def test_the_slider_goes_back_when_its_clustering_is_cancelled(organized):
    user, slider = organized, organized.panes.sidebar.slider
    user.document.rename(user.document.root.items()[0].id, "Other words")
    before = user.document.collection
    user.jobs.busy_changed.connect(user.jobs.cancel)
    with user.job():
        slider.setValue(6)
        assert slider.isEnabled()
    assert (slider.value(), user.jobs.busy) == (0, False)
    assert user.document.collection is before


def test_the_collector_rests_only_while_the_engine_runs(user):
    user.start_with(*links("baking"), *links("guitar"))
    seen = set()
    user.jobs.progressed.connect(lambda: seen.add(gc.isenabled()), Qt.ConnectionType.DirectConnection)
    user.organize()
    assert (seen, gc.isenabled()) == ({False}, True)


def test_undo_outranks_a_cut_under_way(organized):
    organized.panes.sidebar.slider.setValue(8)
    organized.command("undo")
    organized.settle()
    assert not organized.document.collection.placements
    assert organized.document.history.canRedo()


def test_edits_survive_the_slider_after_reopening_and_a_new_import(organized, tmp_path):
    user = organized
    folder, *_, other = user.document.root.subfolders()[1:]
    item = other.items()[0]
    user.document.rename(folder.id, "Mine")
    user.document.move({item.id}, folder.id)
    reopen(user, tmp_path / "mine.organizer")
    drag(user, -10)
    more = links("postgres")
    user.document.apply("Add", organizer.add(user.document.collection, collection(*more)))
    drag(user, 6)
    places = homes(user.document.collection)
    assert places[item.id][-1] == "Mine"
    assert all(places[new.id] for new in more)


def test_the_slider_leaves_kept_folders_alone_after_reopening(user, tmp_path):
    mixed = Folder("Mixed", (*links("baking")[:4], *links("guitar")[:4]))
    user.start_with(mixed, *links("postgres"))
    user.organize(Choice.KEEP)
    reopen(user, tmp_path / "kept.organizer")
    drag(user, 10)
    assert user.document.collection.approach.detail == 1
    assert set(mixed.children) <= set(user.document.index.folders[mixed.id].children)


def test_split_and_organize_a_selection(user):
    mixed = Folder("Mixed", (*links("baking"), *links("guitar"), *links("postgres")))
    user.start_with(mixed)
    user.click_folder(mixed)
    with user.job():
        user.choose("split")
    assert [len(folder.items()) for folder in user.panes.current_folder().subfolders()] == [8, 8, 8]
    user.command("undo")
    user.click_row(0)
    user.click_row(15, Qt.KeyboardModifier.ShiftModifier)
    with user.job():
        user.choose("organize-selection")
    assert user.panes.current_folder().own_items() == list(mixed.children[16:])
    assert len(user.panes.current_folder().subfolders()) == 2


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_ever_lost_or_doubled(organized, tmp_path, seed):
    user, document, chance = organized, organized.document, random.Random(seed)
    everything = sorted(item.id for item in document.root.items())
    document.history.setClean()
    for _ in range(40):
        index, now = document.index, document.collection
        one, other = chance.sample(list(index.parents), 2)
        match chance.choice("move move nest rename merge dissolve lock cut cut undo redo reopen".split()):  # noqa: SIM905
            case "move":
                document.move(set(chance.sample(everything, 6)), one)
            case "nest" if one not in index.lineage(other):
                document.move({one}, other)
            case "rename":
                document.rename(one, index.name(other))
            case "merge":
                document.change("Merge", decisions.merge_folders(now, {one}, other))
            case "dissolve":
                document.change("Dissolve", decisions.dissolve(now, one))
            case "lock":
                document.change("Lock", decisions.lock(now, {one}, one not in now.constraints.locked))
            case "cut":
                drag(user, chance.randint(-10, 10))
            case "undo" if document.history.undoText() != "Organize" and document.history.index() > 1:
                document.undo()
            case "redo":
                document.redo()
            case "reopen":
                reopen(user, tmp_path / "random.organizer")
                assert document.collection == now
        assert sorted(item.id for item in document.root.items()) == everything
        assert len(document.index.folders) == len(list(document.root.walk()))
        assert "went wrong" not in user.banner.text()


def test_a_large_collection_shows_a_provisional_tree_that_is_never_the_documents(user, model, monkeypatch):
    monkeypatch.setattr("organizer.workflows.organizing.PREVIEW_FROM", (10, 10))
    monkeypatch.setattr("organizer.engine.preview.SAMPLE", 80)
    user.start_with(*sample().root.children)
    before, seen = user.document.collection, []

    def look():
        page = user.window.preview
        seen.append((page.isVisible(), page.document.root, user.document.collection))

    user.window.organizing.previewed.connect(look)
    with user.job():
        user.press_organize()
    [(visible, rough, meanwhile)] = seen
    assert visible
    assert meanwhile is before
    assert len(rough.subfolders()) > 3
    assert sorted(item.id for item in rough.items()) == sorted(item.id for item in before.root.items())
    assert user.window.preview is None
    assert user.folders.isVisible()
