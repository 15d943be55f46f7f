import random

import pytest

from organizer.browsers.steps import BROWSERS, drops, steps
from organizer.browsers.verify import Stage, verify
from organizer.collection.model import Folder, Item, Role


def folder(name, *children):
    return Folder(
        name, tuple(Item(f"https://example.org/{c}") if isinstance(c, str) else c for c in children)
    )


def names(items):
    return "".join(item.url.rpartition("/")[2] for item in items)


def old():
    return folder("Stuff", *"abcdé")


def imported(last=("d", "%C3%A9")):
    return folder("Imported", folder("One", *"abc"), folder("Two", *last))


EXPORT = folder("", folder("One", *"abc"), folder("Two", *"dé"))


@pytest.mark.parametrize("before", [None, folder("", old())])
@pytest.mark.parametrize(
    ("held", "stage", "lists", "safe"),
    [
        ([old()], Stage.NOT_IMPORTED, ("", "", ""), False),
        ([old(), old()], Stage.NOT_IMPORTED, ("", "abcdé", ""), False),
        ([old(), imported()], Stage.BOTH, ("", "", ""), True),
        ([old(), imported("d")], Stage.BOTH, ("é", "", ""), False),
        ([old(), imported(), "z"], Stage.BOTH, ("", "", "z"), False),
        ([imported()], Stage.REPLACED, ("", "", ""), False),
        ([imported("d"), "a", "z"], Stage.REPLACED, ("é", "a", "z"), False),
    ],
)
def test_each_stage(before, held, stage, lists, safe):
    result = verify(EXPORT, folder("", *held), before)
    assert (result.stage, (names(result.missing), names(result.doubled), names(result.new))) == (stage, lists)
    assert result.safe_to_delete is ("is safe" in result.summary()) is safe


def test_links_deleted_on_purpose_do_not_block():
    result = verify(EXPORT, folder("", old(), "x", imported()), folder("", old(), "x"))
    assert (result.safe_to_delete, names(result.left_out)) == (True, "x")


def test_with_the_backup_deleting_is_called_safe_only_if_every_link_arrived():
    chance, verdicts = random.Random(1), set()
    for _ in range(1000):
        was = [(chance.choice("PQR"), link) for link in chance.choices("abcdef", k=8)]
        export = [(chance.choice("QRS"), link) for link in sorted({link for _, link in was})]
        arrived = [entry for entry in export if chance.random() < 0.8]
        trees = [folder("", *(folder(*entry) for entry in part)) for part in (export, was + arrived, was)]
        safe = verify(*trees).safe_to_delete
        assert safe == (arrived == export)
        verdicts.add(safe)
    assert verdicts == {True, False}


@pytest.mark.parametrize("browser", BROWSERS)
def test_steps_verify_before_deleting_and_never_restore(browser):
    text = " ".join(steps(browser, ".html"))
    assert text.index("backup") < text.index("Verify") < text.index("delete")
    assert "restore" not in (text + " ".join(steps(browser, ".json"))).lower()
    assert "does not import" in steps(browser, ".csv")[0]


def test_drops_depend_on_the_browser():
    root = Folder(
        children=(Item("place:sort=8", tags=("a",)), Folder("Empty"), Folder("Bar", role=Role.TOOLBAR))
    )
    assert drops(root, "Firefox", ".html") == []
    assert drops(root, "Chrome", ".html") == [
        "Chrome drops 1 link that only Firefox can open.",
        "Chrome drops the tags of 1 link.",
        "Chrome drops 1 empty folder.",
    ]
