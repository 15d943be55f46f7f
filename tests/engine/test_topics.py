"""The ontology's source files agree with each other, and with what was compiled from them."""

import numpy as np
import pytest

from organizer.engine.concepts.ontology import wordnet
from organizer.engine.encoder.encode import Encoder
from organizer.engine.options import LANGUAGES
from organizer.engine.text.phrases import key_of
from organizer.engine.topics.catalogue import lexicon, names_in, topics
from organizer.support.progress import QUIET
from scripts import compile_topics
from scripts.compile_topics import listed, rows_of

STALE = "run scripts/compile_topics.py"
ROWS = rows_of("en")
PATHS = [row["path"].split(" > ") for row in ROWS]
NAMES = [path[-1] for path in PATHS]


def test_a_topic_has_a_name_of_its_own_and_follows_its_parent():
    assert len(set(map(key_of, NAMES))) == len(NAMES)
    assert [path for at, path in enumerate(PATHS) if path[:-1] not in ([], *PATHS[:at])] == []


def test_every_language_has_its_common_words():
    assert sorted(row["language"] for row in rows_of("common")) == sorted(LANGUAGES)


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {"en"}))
def test_a_language_names_exactly_the_english_topics_and_no_two_alike(language):
    rows = rows_of(language)
    assert sorted(row["topic"] for row in rows) == sorted(NAMES)
    names = [row["name"].strip().casefold() for row in rows]
    assert [name for name in names if not name or names.count(name) > 1] == []


def test_every_synset_exists():
    assert [name for row in ROWS for name in row["synsets"].split() if wordnet().concept(name) is None] == []


@pytest.fixture(scope="module")
def compiled_afresh(tmp_path_factory):
    """By the script itself, less its two slow parts: the classifier and the inflections."""
    folder = tmp_path_factory.mktemp("topics")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compile_topics, "RESOURCES", folder)
        patch.setattr(compile_topics, "classifier", lambda *_: topics().weights)
        patch.setattr(compile_topics, "inflections", lambda language, *_: lexicon(language).bases)
        compile_topics.main()
    return folder / "topics.npz"


def test_the_compiled_names_cues_sites_and_synsets_are_those_of_the_source(compiled_afresh):
    with np.load(compiled_afresh) as fresh, np.load(compile_topics.RESOURCES / "topics.npz") as shipped:
        assert sorted(fresh) == sorted(shipped), STALE
        assert [name for name in fresh if not np.array_equal(fresh[name], shipped[name])] == [], STALE
    assert names_in("en") == [*NAMES, "Unsorted"]


def test_the_compiled_classifier_knows_the_sources_examples(model):
    examples = {topic: own[0] for topic, row in enumerate(ROWS) if (own := listed(row["examples"], ";"))}
    chosen = list(examples)[::7]
    scores = Encoder(model).encode([examples[topic] for topic in chosen], QUIET) @ topics().weights
    ranks = (scores > scores[np.arange(len(chosen)), chosen, None]).sum(axis=1)
    assert np.mean(ranks < 5) > 0.8, STALE
