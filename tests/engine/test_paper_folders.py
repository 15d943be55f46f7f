"""The folders that the paper's methods make of everyday tags."""

import random

import pytest

from organizer import Item, Options, Shape, organize, propose
from organizer.engine.methods.paper import subjects
from organizer.engine.methods.paper.summaries import SUMMARIES
from tests.engine.samples import collection, homes, outline, sample

KINDS = {
    "Animals": "dog cat horse cow rabbit mouse eagle owl parrot salmon shark bee butterfly",
    "Musical Instruments": "piano trumpet violin guitar drum flute",
    "Food": "apple orange banana bread cheese rice pasta carrot potato cake coffee",
    "Transport": "car truck bicycle boat train bus airplane",
    "Astronomy": "comet planet star galaxy moon",
    "Furniture": "chair table sofa bed",
    "Plants": "rose oak tulip pine",
}
KIND_OF = {tag: kind for kind, tags in KINDS.items() for tag in tags.split()}
LSC = Options("lsc-wordnet")


def notes(tags):
    return collection(*(Item(f"https://example.org/{n}", f"Note {n}", (t,)) for n, t in enumerate(tags)))


def paths(tags, options=LSC):
    organized = organize(notes(tags), options)
    found = homes(organized)
    return {item.tags[0]: found[item.id] for item in organized.root.items()}


@pytest.mark.parametrize("method", SUMMARIES)
def test_a_hundred_notes_go_under_their_kinds(method):
    assert {tag: path[0] for tag, path in paths([*KIND_OF] * 2, Options(method)).items()} == KIND_OF


def test_narrower_folders_come_when_there_are_enough():
    found = paths(["dog", "cat", "salmon", "piano", "trumpet", "apple", "bread", "car", "boat", "comet"] * 10)
    assert [found[tag] for tag in ("dog", "cat", "piano", "apple", "bread", "boat")] == [
        ("Animals", "Dogs"),
        ("Animals", "Cats"),
        ("Musical Instruments", "Piano"),
        ("Food", "Fruit"),
        ("Food", "Bread"),
        ("Vehicles", "Boats"),
    ]


@pytest.mark.parametrize("seed", range(8))
def test_unrelated_tags_never_share_a_folder(seed):
    rng = random.Random(seed)
    tags = rng.choices([*KIND_OF, "kubectl"], k=rng.choice([20, 80, 200]))
    kinds = {}
    for tag, path in paths(tags, Options("lsc-wordnet", shape=Shape(detail=rng.uniform(-1, 1)))).items():
        if path not in ((), ("Unsorted",)):
            assert kinds.setdefault(path[0], KIND_OF.get(tag)) == KIND_OF.get(tag)


@pytest.mark.parametrize("source", [sample, lambda: notes([*KIND_OF] * 2)])
def test_more_detail_gives_more_folders_and_no_name_repeats(source):
    proposal = propose(source(), LSC)
    trees = [[path for path, _ in outline(proposal.cut(Shape(detail=d)))] for d in (-1, -0.5, 0, 1)]
    counts = [len(tree) for tree in trees]
    assert counts == sorted(set(counts))
    for tree in trees:
        assert len(set(tree)) == len(tree)
        assert all(len(set(path)) == len(path) for path in tree)


def test_what_says_nothing_is_no_folder_and_an_unknown_word_keeps_its_spelling():
    found = paths(["object", "artifact", "organism", "QGIS"] * 4)
    assert set(found.values()) == {("Unsorted",), ("QGIS",)}


def test_names_come_in_the_chosen_language_or_else_the_collections(monkeypatch):
    english = subjects.names_in("en")
    monkeypatch.setattr(subjects, "names_in", lambda code: [f"{name} {code}" for name in english])
    assert paths(["dog", "piano"] * 3, Options("hsc", language="fr"))["dog"] == ("Dogs fr",)
    russian = collection(*(Item(f"https://example.org/{n}", "Моя собака", ("dog",)) for n in range(4)))
    assert set(homes(organize(russian, LSC)).values()) == {("Dogs ru",)}
