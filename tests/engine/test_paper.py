import random

import pytest

from organizer import Cancelled, Collection, Folder, Item, Options, OrganizerError, Progress, organize
from organizer.engine.concepts.ontology import Concept, Ontology
from organizer.engine.methods.paper.flatten import branch_lengths, flatten
from organizer.engine.methods.paper.similarity import ConceptSpace
from organizer.engine.methods.paper.summaries import SUMMARIES
from organizer.engine.numeric.agglomerate import agglomerate
from organizer.engine.options import PaperOptions
from organizer.support.progress import QUIET
from tests.engine.paper_reference import Reference
from tests.engine.samples import outline

TAGS = ["dog", "cat", "horse", "bread", "cheese", "guitar", "violin", "kubernetes", "physics", "chemistry"]


def random_ontology(rng, size=30):
    parents = {c: rng.sample(range(c), min(c, rng.choice([1, 1, 1, 2]))) for c in range(size)}
    concepts = [Concept(f"{c:02}", "", [f"{p:02}" for p in above]) for c, above in parents.items()]
    return parents, Ontology.build(concepts, {})


@pytest.mark.parametrize("method", SUMMARIES)
@pytest.mark.parametrize("seed", range(12))
def test_matches_the_equations(method, seed):
    rng = random.Random(seed)
    parents, ontology = random_ontology(rng)
    options = PaperOptions(
        mu=rng.choice([0.01, 0.075]), max_label=rng.choice([2, 20]), hypernyms=rng.choice([1, 20])
    )
    items = [sorted(rng.sample(range(1, 30), rng.randint(1, 3))) for _ in range(12)]
    items += rng.sample(items, 2)
    space, reference = ConceptSpace(ontology, parents), Reference(parents, options)
    summaries = SUMMARIES[method](space, items, options)

    merges = agglomerate(summaries, len(items), QUIET)

    assert (merges, summaries.labels) == reference.cluster(items, method)
    parent, child = summaries.labels[-1], merges[-1][0]
    expected = 1 - reference.bma(parent, summaries.labels[child])
    assert branch_lengths(space, summaries.labels, merges)[child] == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize(
    ("lengths", "labels", "expected"),
    [
        ([0, 0, 0.5, 1, 0, 0.5], "abcdefg", {5: [0, 1, 2], 6: [5, 3]}),  # short below short
        ([1, 1, 0.5, 0, 1, 0.5], "abcdefg", {5: [0, 1, 2], 6: [5, 3]}),  # long below long
        ([0, 0, 0.5, 1, 1, 0.5], "abcdefg", {4: [0, 1], 5: [4, 2], 6: [5, 3]}),
        ([0, 0, 0.5, 1, 1, 0.5], "abcdeff", {4: [0, 1], 6: [4, 2, 3]}),  # labelled like its parent
    ],
)
def test_flattening(lengths, labels, expected):
    assert flatten(labels, [(0, 1), (4, 2), (5, 3)], lengths, low=0, high=1) == expected


@pytest.mark.parametrize("method", SUMMARIES)
def test_any_input_order_gives_the_same_tree_with_every_item(method):
    rng = random.Random(0)
    items = [Item(f"https://example.org/{n}", tags=tuple(rng.sample(TAGS, 2))) for n in range(60)] + [
        Item("?")
    ]
    trees = [
        organize(Collection(Folder(children=tuple(rng.sample(items, 61)))), Options(method)) for _ in "ab"
    ]
    assert outline(trees[0]) == outline(trees[1])
    assert sorted(item.id for item in trees[0].root.items()) == sorted(item.id for item in items)
    assert trees[0].root.subfolders()


@pytest.mark.parametrize("count", [0, 1, 2])
def test_tiny_collections(count):
    items = tuple(Item(f"https://example.org/{n}", "Dogs") for n in range(count))
    assert organize(Collection(Folder(children=items)), Options("lsc-wordnet")).root.items() == list(items)


def test_refuses_a_size_that_it_cannot_handle():
    items = tuple(Item(f"https://example.org/{n}", f"Dog {n}") for n in range(1001))
    with pytest.raises(OrganizerError, match="at most 1,000 items"):
        organize(Collection(Folder(children=items)), Options("hsc"))


def test_cancel_stops_the_loop():
    items = tuple(Item(str(n), TAGS[n % 10]) for n in range(50))
    progress = Progress(lambda stage, done: done > 0.5 and progress.cancel())
    with pytest.raises(Cancelled):
        organize(Collection(Folder(children=items)), Options("lsc-wordnet"), progress)
