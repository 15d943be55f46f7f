"""Every name that a folder of this collection might get."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from organizer.engine.concepts.ontology import word_key, wordnet
from organizer.engine.concepts.terms import TermFinder
from organizer.engine.evidence.blend import Evidence
from organizer.engine.groups import capitalized
from organizer.engine.labels.topics import topic_vectors, topics
from organizer.engine.numeric.arrays import Floats, Ints, unit
from organizer.engine.numeric.sparse import Table, incidence
from organizer.engine.text import words
from organizer.engine.text.item_text import Text
from organizer.engine.text.phrases import key_of, may_name
from organizer.support.progress import Progress

PHRASES_FACTOR = 10
TOPIC_BONUS = 0.05
FORMER_BONUS = 0.1
PAIR_PENALTY = 0.05
SITE_PENALTY = 0.13
ABSTRACT_PENALTY = 0.1
NOT_NOUN_PENALTY = 0.2
FOREIGN_PENALTY = 0.3
PERSON_PENALTY = 0.25
GIVEN_NAMES = ("john", "mary", "david", "anna", "peter", "laura", "tom", "maria", "james smith", "андрей")
ABSTRACT = 0.35  # information content


@dataclass(frozen=True)
class Candidates:
    """The shipped topics come first, in their own order."""

    names: list[str]
    keys: list[str]
    vectors: Floats  # (candidates, WIDTH)
    merits: Floats  # how good a name each is, whatever the folder
    mentions: Table  # (items, candidates), 0 or 1: the item says it, or says a kind of it


def find_candidates(evidence: Evidence, progress: Progress) -> Candidates:
    topic_keys = [key_of(name) for name in topics().names]
    n_topics = len(topic_keys)
    phrases = evidence.phrases
    former_keys = {
        name: key_of(name) for name in sorted({n for item in evidence.items for n in item.former_folder})
    }
    formers = {key: name for name, key in former_keys.items() if len(key.split()) <= 3 and len(name) <= 30}
    rows = (
        dict.fromkeys([*own, *kinds, *map(former_keys.__getitem__, item.former_folder)])
        for own, kinds, item in zip(
            phrases.of_item,
            _kinds(evidence, topic_keys),
            progress.part(0, 0.5).track(evidence.items),
            strict=True,
        )
    )
    table, keys = incidence([topic_keys, *rows])
    mentions = table[1:].tocsc()
    counts = np.diff(mentions.indptr)
    repeated = (n_topics + np.flatnonzero(counts[n_topics:] > 1)).tolist()
    usable = [c for c in repeated if may_name(keys[c]) and (keys[c] in formers or keys[c] in phrases)]
    progress.report(0.5)
    columns = _most_coherent(np.array(_whole_words(usable, keys, counts), int), mentions, evidence.vectors)
    own = [
        capitalized(formers[keys[c]]) if keys[c] in formers else phrases.spelling(keys[c]) for c in columns
    ]
    vectors = evidence.encode([name.lower() for name in own], progress.part(0.6, 1))

    finder = TermFinder(wordnet())
    own_merits = np.array([_merit(name, finder) for name in own])
    own_merits -= SITE_PENALTY * _site_bound(mentions[:, columns], evidence.texts)
    own_merits -= PERSON_PENALTY * _like_a_person(vectors, evidence, progress.silent())
    topic_merits = np.full(n_topics, TOPIC_BONUS)
    if not _is_english(evidence.texts):
        topic_merits = -FOREIGN_PENALTY * np.array([key not in phrases for key in topic_keys])
    columns = np.r_[np.arange(n_topics), columns]
    keys, merits = [keys[c] for c in columns], np.r_[topic_merits, own_merits].astype(np.float32)
    merits = np.where([key in formers for key in keys], np.maximum(merits, 0) + FORMER_BONUS, merits)
    return Candidates(
        topics().names + own, keys, np.r_[topic_vectors(), vectors], merits, mentions[:, columns].tocsr()
    )


def _kinds(evidence: Evidence, topic_keys: Sequence[str]) -> list[list[str]]:
    """Per item, the topics that its concepts are kinds of: `animal` for `horse`."""
    annotation = evidence.annotation
    ontology, topic_of = annotation.ontology, np.full(len(annotation.ontology), -1)
    for topic, key in enumerate(topic_keys):
        if (word := ontology.word(word_key(key))) is not None and ontology.noun_share[word] > 0.5:
            concept = ontology.senses[word][0]
            if word_key(ontology.titles[concept]) == word_key(key):
                topic_of[concept] = topic
    known = np.flatnonzero(annotation.concepts < len(ontology))
    use, places = ontology.ancestors.expand(annotation.concepts[known])
    found = topic_of[ontology.ancestors.values[places]]
    items = annotation.uses.owners()[known[use]]
    kinds: list[list[str]] = [[] for _ in evidence.items]
    for item, topic in zip(items[found >= 0].tolist(), found[found >= 0].tolist(), strict=True):
        kinds[item].append(topic_keys[topic])
    return kinds


def _whole_words(columns: list[int], keys: Sequence[str], counts: Ints) -> list[int]:
    """Without stretches of unspaced script that mostly occur inside one longer stretch."""
    within: Counter[str] = Counter()
    for column in columns:
        if words.UNSPACED.match(key := keys[column]):
            for part in (key[1:], key[:-1]):
                within[part] = max(within[part], counts[column])
    return [column for column in columns if within[keys[column]] < 0.8 * counts[column]]


def _most_coherent(columns: Ints, mentions: Table, vectors: Floats) -> Ints:
    """The phrases whose items have most in common. Only these are worth the time of encoding."""
    budget = round(PHRASES_FACTOR * len(vectors) ** 0.6)
    if len(columns) <= budget:
        return columns
    scores = []
    for block in np.array_split(columns, len(columns) // 4096 + 1):
        holders = mentions[:, block].T
        sums, sizes = holders @ vectors, holders.sum(axis=1)
        scores.append((np.einsum("ij,ij->i", sums, sums) - sizes) / (sizes * (sizes + 6)))
    return np.sort(columns[np.argsort(-np.concatenate(scores), kind="stable")[:budget]])


def _merit(name: str, finder: TermFinder) -> float:
    ontology, parts = wordnet(), name.casefold().split()
    terms = finder.in_words(parts)
    merit = -PAIR_PENALTY * (len(terms) > 1) - 0.1 * (len(name) < 3 and name.isascii())
    for position, term in enumerate(terms):
        if term.entries:
            noun_share = max(ontology.noun_share[entry] for entry in term.entries)
            weight = 1 if position == len(terms) - 1 else 0.4
            merit -= NOT_NOUN_PENALTY * weight * max(0, 1 - 2 * noun_share)
    if len(terms) == 1 and terms[0].entries:
        merit -= ABSTRACT_PENALTY * (ontology.information[ontology.senses[terms[0].entries[0]][0]] < ABSTRACT)
    return merit


def _like_a_person(vectors: Floats, evidence: Evidence, progress: Progress) -> Floats:
    """Authors sign their pages, but rarely make a good folder."""
    person = evidence.encode(GIVEN_NAMES, progress.silent()).mean(axis=0) - topic_vectors().mean(axis=0)
    person = unit(person[None])[0]
    return np.clip((vectors @ person - 0.14) * 8, 0, 1)


def _site_bound(mentions: Table, texts: Sequence[Text]) -> Floats:
    """1 for a phrase that only one site uses, as it does its own name and slogan."""
    hosts, _ = incidence(
        [text.host.rpartition(".")[0].rpartition(".")[2]] if text.host else [] for text in texts
    )
    if hosts.shape[1] < 2:
        return np.zeros(mentions.shape[1])
    most = (mentions.T @ hosts).max(axis=1).toarray().ravel()
    return np.clip(most / np.maximum(mentions.sum(axis=0), 1) * 2.5 - 1.5, 0, 1)


def _is_english(texts: Sequence[Text]) -> bool:
    # A bare name, which could be in any language, leans a little to English.
    return sum(text.foreignness() - 0.1 for text in texts[:: len(texts) // 2000 + 1]) < 0
