"""The user's own categories, and what corrections teach."""

import pytest

from organizer import (
    Folder,
    Item,
    Options,
    OrganizerError,
    Shape,
    add,
    delete,
    load,
    move,
    organize,
    propose,
    rename,
    save,
)
from organizer.cli import main
from organizer.collection import teaching
from organizer.collection.index import FolderIndex
from organizer.collection.model import Role
from organizer.engine.outline import Category, parse_outline
from tests.engine.samples import collection, homes, links, sample

pytestmark = pytest.mark.usefixtures("model")

FIVE = "Work\nHome\nLearning\nShopping\nFun"
ANIMALS = "fox owl panda otter koala sloth llama whale tiger bunny frog corgi duck seal moose gecko".split()  # noqa: SIM905


def stickers():
    return [Item(f"https://redbubble.example/works/{n}", f"Cute {a} sticker") for n, a in enumerate(ANIMALS)]


def tops(organized):
    return {folder.name: folder for folder in organized.root.subfolders() if not folder.role}


def home_of(organized, words):
    return next(homes(organized)[item.id] for item in organized.root.items() if words in item.title)


def test_an_outline_as_people_type_it():
    typed = "\ufeff- Work: clients, invoices\r\n\r\n\t* C++\r\n\t* 10:30 meetings\n2. Fun:\n"
    assert parse_outline(typed) == [
        Category(("Work",), "clients, invoices"),
        Category(("Work", "C++")),
        Category(("Work", "10:30 meetings")),
        Category(("Fun",)),
    ]


@pytest.mark.parametrize(
    ("outline", "message"),
    [
        ("A\n    B\n  C", "Line 3 .* indented"),
        ("A\n\n: things", "Line 3 .* no name"),
        ("A\nB\na", "Line 3 .* line 1"),
        ("A" * 200, "Line 1 .* 100 characters"),
        (" \n", "empty"),
        ("Work, Food, Fun", "Line 1 .* several names"),
    ],
)
def test_a_malformed_outline_is_refused_with_its_line(outline, message):
    with pytest.raises(OrganizerError, match=message):
        Options(categories=outline)


@pytest.mark.parametrize("detail", [-1, 0, 1])
def test_only_the_categories_are_made_and_they_match_by_meaning(detail):
    organized = organize(sample(), Options(categories=FIVE + "\nZorp", shape=Shape(detail)))
    assert set(tops(organized)) == {*FIVE.split(), "Zorp", "Unsorted"}
    assert not tops(organized)["Zorp"].children
    assert [home_of(organized, title)[0] for title in ("GOG", "Coursera", "Allrecipes")] == [
        "Fun",
        "Learning",
        "Home",
    ]
    assert bool(tops(organized)["Fun"].subfolders()) == (detail >= 0)


def test_a_meaning_and_a_subfolder_are_kept_to_and_misfits_stay_out():
    organized = organize(sample(), Options(categories="Zorp: astronomy, rockets\nAway: travel\n  Hotels"))
    assert home_of(organized, "NASA")[0] == "Zorp"
    assert home_of(organized, "Hostelworld") == ("Away", "Hotels")
    assert home_of(organized, "Allrecipes") == home_of(organized, "NBA") == ("Unsorted",)


def test_empty_folders_work_the_same_way_and_the_rest_gets_its_own():
    loose = (Item(item.url, item.title) for item in sample().root.items())
    organized = organize(
        collection(Folder("Fun"), Folder("Work"), *loose, *stickers()), Options(keep_folders=True)
    )
    assert home_of(organized, "GOG")[0] == "Fun"
    assert tops(organized)["Fun"].subfolders()
    assert home_of(organized, "Allrecipes")[0] not in ("Fun", "Work", "Unsorted")
    assert not any("sticker" in item.title for item in tops(organized)["Work"].items())


@pytest.mark.parametrize("options", [Options(), Options(categories=FIVE)])
def test_moved_items_take_their_like_along_now_and_at_the_next_organize(options):
    new, *old = stickers()
    first = organize(collection(*sample().root.items(), *old), options)
    target = next(f for f in tops(first).values() if not f.unsorted and not set(old) & set(f.items()))
    moved, rest = {item.id for item in old[:5]}, {item.id for item in old[5:]}
    edited = move(first, moved, target.id)
    assert {item.id for item, _ in teaching.offer(edited, FolderIndex(edited.root), moved, target.id)} >= rest
    again = organize(add(edited, collection(new)), options)
    assert {homes(again)[key][0] for key in (*moved, *rest, new.id)} == {target.name}


@pytest.mark.parametrize("options", [Options(), Options(categories=FIVE)])
def test_a_renamed_folder_attracts_by_its_new_name(options):
    first = organize(sample(), options)
    folder = tops(first)[home_of(first, "Etsy")[0]]
    again = organize(rename(first, folder.id, "Stargazing and rockets"), options)
    assert home_of(again, "Astronomy Picture")[0] == "Stargazing and rockets"
    assert not options.categories or folder.name not in tops(again)


def test_categories_outlast_edits_and_the_slider():
    proposal = propose(sample(), Options(categories=FIVE + "\nZorp"))
    first = proposal.cut()
    edited = move(first, tops(first)["Fun"].items()[0].id, tops(first)["Work"].id)
    assert set(tops(proposal.cut(Shape(-1), edited))) == set(tops(first))


def test_new_folders_go_on_the_toolbar_if_the_users_are_there():
    own = Folder("Databases", tuple(links("postgres")))
    before = collection(Folder("Bar", (own,), role=Role.TOOLBAR), *links("baking"))
    assert {path[0] for path in homes(organize(before, Options(keep_folders=True))).values()} == {"Bar"}


def test_the_command_line_reads_categories_in_any_encoding(tmp_path):
    save(sample(), tmp_path / "in.html")
    (tmp_path / "c.txt").write_text("Küche: recipes\nSport\n", encoding="utf-16")
    command = [
        "organize",
        tmp_path / "in.html",
        "-o",
        tmp_path / "out.html",
        "--categories",
        tmp_path / "c.txt",
    ]
    assert main(list(map(str, command))) == 0
    assert "Küche" in home_of(load(tmp_path / "out.html"), "Allrecipes")


def test_categories_come_in_the_typed_order_and_one_that_was_deleted_stays_away():
    first = organize(sample(), Options(categories=FIVE))
    assert list(tops(first))[:5] == FIVE.split()
    again = organize(delete(first, tops(first)["Shopping"].id), Options(categories=FIVE))
    assert "Shopping" not in tops(again)


def test_a_folder_from_another_choice_does_not_take_over_a_category():
    first = organize(sample())
    gardening = next(f for _, f in first.root.walk() if f.name == "Gardening")
    stray = next(item for item in first.root.items() if "NASA" in item.title)
    again = organize(move(first, stray.id, gardening.id), Options(categories="House\n  Garden"))
    assert homes(again)[stray.id][-1] == "Gardening"
    assert home_of(again, "Epic Gardening") == ("House", "Garden")


def test_an_empty_folder_among_full_ones_takes_only_what_belongs_and_gets_subfolders():
    loose = (Item(item.url, item.title) for item in sample().root.items())
    own = Folder("Databases", tuple(links("postgres"))), Folder("Fun"), Folder("Payslips")
    organized = organize(collection(*own, *loose), Options(keep_folders=True))
    assert tops(organized)["Fun"].subfolders()
    assert not tops(organized)["Payslips"].children


def test_english_categories_get_english_subfolders_and_others_the_collections():
    titles = [
        "Receita de bolo de cenoura",
        "Como fazer pão em casa",
        "Os melhores jogos do ano",
        "Uma viagem para Lisboa",
    ]
    items = collection(*(Item(f"https://s{n}.example/", title) for n, title in enumerate(titles)))
    assert "Unsorted" in tops(organize(items, Options(categories="Cooking")))
    assert "Unsorted" not in tops(organize(items, Options(categories="Cozinha")))


def test_a_renamed_category_and_its_example_outlast_a_fresh_start():
    first = organize(sample(), Options(categories="Fun\nHealth\nLearning"))
    game = next(item for item in first.root.items() if "GOG" in item.title)
    edited = rename(move(first, game.id, tops(first)["Fun"].id), tops(first)["Health"].id, "Body")
    afresh = organize(edited)
    assert homes(afresh)[game.id] == ("Fun",)
    again = tops(organize(afresh, Options(categories="Fun\nHealth\nLearning")))
    assert ("Body" in again, "Health" in again) == (True, False)
