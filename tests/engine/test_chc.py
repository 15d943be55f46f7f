"""Each equation of the CHC paper on an example small enough to work out by hand."""

import math
from itertools import combinations

import numpy as np
import pytest

from organizer import Item, Options, OrganizerError, Progress, Shape
from organizer.collection.model import Constraints
from organizer.engine.methods.chc import mining, tree, weights
from organizer.engine.methods.chc.method import ChcClustering
from organizer.engine.numeric.sparse import Table
from organizer.engine.options import ChcOptions
from organizer.engine.wikipedia.source import Article, Counts
from organizer.support.progress import QUIET


class Encyclopedia:
    def __init__(self, articles, counts=None):
        self._articles, self._counts = articles, counts or {}

    def senses(self, phrases, progress):
        return {p: [t for t in self._articles if t.split(" (")[0].lower() == p.lower()] for p in phrases}

    def articles(self, titles, progress):
        return {title: self._articles[title] for title in titles}

    def counts(self, titles, progress):
        return {title: self._counts.get(title, Counts(1, 1)) for title in titles}


SMALL = Encyclopedia(
    {
        "Solar wind": Article("solar wind", ("Sun", "Plasma", "Aurora")),
        "Comet": Article("comet", ("Sun", "Ice")),
    }
)
TEXT = "The comet meets solar wind. Solar wind bends"  # eight words


@pytest.mark.parametrize(
    ("mix", "comet", "solar_wind"),
    [
        pytest.param((1, 0, 0), 1 / 4, 4 / 4, id="1: one word once, two words twice"),
        pytest.param((0, 1, 0), 2 / 4, 3 / 4, id="2: of the links Sun, Plasma, Aurora and Ice"),
        pytest.param((0, 0, 1), 1 - 1 / 8, 1 - 3 / 8, id="4: after one word and after three"),
    ],
)
def test_frequency_link_rank_and_order(mix, comet, solar_wind):
    found = weights.weigh([TEXT, TEXT], SMALL, ChcOptions(*mix), QUIET)
    assert found.titles == ["Comet", "Solar wind"]
    assert found.weights.toarray()[0] == pytest.approx([comet, solar_wind])


def test_3_and_6_concept_similarity_and_the_weighted_sum():
    # Of four texts, three hold each of comet, solar and wind, and two hold meets and bends.
    common, rare, twice = math.log1p(4 / 3), math.log1p(4 / 2), 1 + math.log(2)
    cosine = common / math.sqrt(common**2 + 2 * (twice * common) ** 2 + 2 * rare**2)
    alone, mixed = (
        weights.weigh([TEXT, TEXT], SMALL, mix, QUIET) for mix in (ChcOptions(0, 0, 0), ChcOptions())
    )
    assert alone.weights[0, 0] == pytest.approx(cosine)
    assert mixed.weights[0, 0] == pytest.approx(0.2 / 4 + 0.4 * 2 / 4 + 0.1 * 7 / 8 + 0.3 * cosine)


def test_5_keyphraseness_runs_from_the_lowest_ratio_to_the_highest():
    counts = [Counts(1, 10), Counts(30, 10), Counts(2, 10), None]
    assert weights.keyphraseness(counts).tolist() == [0, 1, 0.5, 0]


def test_the_sense_closest_to_the_document_wins():
    senses = {"Mercury (planet)": Article("orbit sun", ()), "Mercury (element)": Article("toxic metal", ())}
    found = weights.weigh(["Mercury in orbit", "Mercury is toxic"], Encyclopedia(senses), ChcOptions(), QUIET)
    assert [found.titles[c] for c in found.weights.indices] == ["Mercury (planet)", "Mercury (element)"]


def cluster(label, size, counts, sums):
    return tree.Cluster(label, [label[0]], size, np.array(counts), np.array(sums))


SCORING = tree.Scoring(keyphraseness=np.array([0.6, 0.7, 0.8]), least_support=0.25)


def test_7_support_rewards_and_keyphraseness_penalizes():
    worth = SCORING.worth(np.array([[10, 5, 1]]), np.array([10]))
    assert worth @ [0.5, 0.4, 0.2] == pytest.approx(0.5 * 1.0 + 0.4 * 0.5 - 0.2 * 0.8)


def test_8_and_9_similarity_of_clusters():
    a, b = cluster((0,), 10, [10, 5, 1], [6, 3, 1]), cluster((1,), 4, [2, 4, 0], [1, 3, 0])
    b_to_a = (1 * 1.0 + 3 * 0.5) / 4 + 1
    a_to_b = (6 * 0.5 + 3 * 1.0 - 1 * 0.8) / 10 + 1
    assert SCORING.similarities([a], [b]) == pytest.approx(math.sqrt(b_to_a * a_to_b))


def test_similar_children_are_pruned_and_similar_siblings_merged():
    def three():
        counts = [(10, [10, 5, 0]), (4, [2, 4, 0]), (5, [0, 0, 5])]
        return [cluster((n,), size, held, held) for n, (size, held) in enumerate(counts)]

    assert [top.members for top in tree.merge_siblings(three(), SCORING, 1)] == [[0, 1], [2]]
    parent, *parent.children = three()
    tree.prune_children(parent, SCORING, 1)
    assert (parent.members, [child.label for child in parent.children]) == ([0, 1], [(2,)])


def test_documents_go_to_their_best_cluster_and_clusters_under_their_best_subset():
    table = Table(
        np.array([[1, 0, 0], [1, 0, 0], [0.9, 0.1, 0], [0.9, 0.1, 0], [0, 1, 0], [0, 0, 0]], np.float32)
    )
    labels = mining.frequent_sets(table.sign(), 2, QUIET)
    members = tree.assign(labels, table, SCORING, QUIET)
    assert dict(zip(labels, members, strict=True)) == {(0,): [0, 1], (1,): [4], (0, 1): [2, 3]}
    tops = tree.build(labels, members, table, SCORING)
    assert [(top.size, [child.label for child in top.children]) for top in tops] == [(4, [(0, 1)]), (1, [])]


@pytest.mark.parametrize("seed", range(5))
def test_mining_finds_exactly_the_frequent_sets(seed):
    holds = np.random.default_rng(seed).random((40, 7)) < 0.55
    sets = (label for size in range(1, mining.LARGEST_SET + 1) for label in combinations(range(7), size))
    expected = [label for label in sets if holds[:, label].all(axis=1).sum() >= 5]
    assert mining.frequent_sets(Table(holds.astype(np.float32)), 5, QUIET) == expected


def test_mining_is_bounded_on_repetitive_text():
    found = mining.frequent_sets(Table(np.ones((50, 200), np.float32)), 2, QUIET)
    assert 200 < len(found) <= mining.LARGEST_SET * mining.MOST_SETS_OF_A_SIZE


def test_items_without_a_concept_are_filed_and_counted(model):
    texts = [
        *(f"A comet has a tail of ice, no. {n}" for n in range(5)),
        "Meteors and asteroids in the night sky",
    ]
    texts += [*(f"Bread is baked from flour, no. {n}" for n in range(4))]
    source = Encyclopedia({"Comet": Article("comet ice", ()), "Bread": Article("bread flour", ())})
    items, notes = [Item(f"file:///{n}.txt", text=text) for n, text in enumerate(texts)], []
    clustering = ChcClustering(items, source, Options("chc"), QUIET)
    clustering.file_uncovered(Constraints(), Progress(note=notes.append))
    root, verdicts, *_ = clustering.cut(Shape())
    assert {group.name: group.members for group in root.children} == {
        "Comet": [*range(6)],
        "Bread": [*range(6, 10)],
    }
    assert verdicts[0].reason == "It is about “Comet”"
    assert notes[0].startswith("10% of the items")


def test_without_any_concept_it_says_so():
    with pytest.raises(OrganizerError, match="no important Wikipedia concept"):
        ChcClustering([Item("", "Hello there")] * 5, SMALL, Options("chc"), QUIET)
