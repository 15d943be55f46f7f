"""Documents as weighted Wikipedia concepts (equations 1 to 6)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from organizer.engine.methods.chc import mentions
from organizer.engine.numeric.arrays import Floats, Ints, Ragged, best_of_each
from organizer.engine.numeric.parallel import in_blocks
from organizer.engine.numeric.sparse import Table, incidence, tf_idf
from organizer.engine.options import ChcOptions
from organizer.engine.text import words
from organizer.engine.wikipedia.source import Counts, Wikipedia
from organizer.support.progress import Progress

RARE = 0.1  # of MinFreq: a rarer phrase is not looked up
NO_SENSE_FITS = 0.035  # with a lower ConceptSim, the document only mentions the concept in passing


class Concepts(NamedTuple):
    titles: list[str]
    weights: Table  # (documents, concepts): equation 6
    keyphraseness: Floats  # equation 5; 0 for a concept too rare to matter


def weigh(texts: Sequence[str], source: Wikipedia, options: ChcOptions, progress: Progress) -> Concepts:
    documents = [mentions.tokens_of(text) for text in progress.part(0, 0.05, "Finding phrases").track(texts)]
    least = options.least_documents(len(texts))
    spelled = mentions.candidates(
        documents, max(round(RARE * least), 2), progress.part(0.05, 0.3, "Finding phrases")
    )
    found = source.senses(list(spelled.values()), progress.part(0.3, 0.5, "Looking up phrases"))
    wanted = sorted({title for titles in found.values() for title in titles})
    articles = source.articles(wanted, progress.part(0.5, 0.7, "Reading articles"))
    titles = [title for title in wanted if title in articles]
    number = {title: index for index, title in enumerate(titles)}
    senses = {phrase.lower(): [number[t] for t in meant if t in number] for phrase, meant in found.items()}
    senses = {phrase: meant for phrase, meant in senses.items() if meant}
    openers = {phrase.split()[0] for phrase in senses}
    weighing = progress.part(0.7, 0.9, "Weighing concepts")
    said = [
        mentions.mentions(document, senses, openers) for document in weighing.part(0, 0.5).track(documents)
    ]
    if not any(said):
        return Concepts([], Table((len(texts), 0), dtype=np.float32), np.zeros(0))

    flat = [mention for found_here in said for mention in found_here]
    owner = np.repeat(np.arange(len(said)), list(map(len, said)))
    offers = Ragged.of([senses[mention.phrase] for mention in flat])
    similarity = concept_similarity(
        texts,
        [articles[t].text for t in titles],
        owner[offers.owners()],
        offers.values,
        weighing.part(0.5, 1),
    )
    best = best_of_each(offers.owners(), similarity)
    kept = similarity[best] > NO_SENSE_FITS
    size, frequency, first = np.array([mention[1:] for mention in flat])[kept].T
    document, concept, similarity = owner[kept], offers.values[best][kept], similarity[best][kept]

    # Two phrases of a document may mean one concept.
    _, leader, pair = np.unique(document * len(titles) + concept, return_index=True, return_inverse=True)
    earliest = np.full(len(leader), np.inf)
    np.minimum.at(earliest, pair, first)
    document, concept = document[leader], concept[leader]
    lengths = np.array([len(tokens) - tokens.count(mentions.BREAK) for tokens in documents])
    links, _ = incidence(dict.fromkeys(articles[title].links) for title in titles)
    weight = (
        options.alpha * weighted_frequency(document, np.bincount(pair, size * frequency))
        + options.beta * link_rank(document, concept, links)
        + options.gamma * (1 - earliest / lengths[document])
        + (1 - options.alpha - options.beta - options.gamma) * similarity[leader]
    )
    frequent = [titles[c] for c in np.flatnonzero(np.bincount(concept) >= least)]
    counts = source.counts(frequent, progress.part(0.9, 1, "Counting links"))
    table = Table((weight.astype(np.float32), (document, concept)), (len(texts), len(titles)))
    return Concepts(titles, table, keyphraseness([counts.get(title) for title in titles]))


def weighted_frequency(document: Ints, words_said: Floats) -> Floats:
    """Equation 1, scaled by the document's largest, or it would outweigh the other terms."""
    largest = np.zeros(document.max(initial=0) + 1)
    np.maximum.at(largest, document, words_said)
    return words_said / largest[document]


def link_rank(document: Ints, concept: Ints, links: Table) -> Floats:
    """Equation 2. A document's links are those of its concepts, so they include each concept's own."""
    holds = Table(
        (np.ones(len(document), np.float32), (document, concept)),
        (document.max(initial=0) + 1, links.shape[0]),
    )
    blocks = (
        np.diff((holds[start : start + 1024] @ links).indptr) for start in range(0, holds.shape[0], 1024)
    )
    return np.diff(links.indptr)[concept] / np.maximum(np.concatenate(list(blocks))[document], 1)


def concept_similarity(
    texts: Sequence[str], articles: Sequence[str], document: Ints, concept: Ints, progress: Progress
) -> Floats:
    """Equation 3 for each pair, given in the order of `document`."""
    every = progress.part(0, 0.6).track([*texts, *articles])
    counts, terms = incidence(words.WORD.findall(text.lower()) for text in every)
    vectors = tf_idf(counts[:, np.flatnonzero([words.is_content(term) for term in terms])])
    concepts, cosines = vectors[len(texts) :].T.tocsr(), np.zeros(len(document))

    def compare(rows: slice) -> None:
        pairs = slice(*np.searchsorted(document, [rows.start, rows.stop]))
        cosines[pairs] = (vectors[rows] @ concepts).toarray()[document[pairs] - rows.start, concept[pairs]]

    in_blocks(compare, len(texts), progress.part(0.6, 1), step=256)
    return cosines


def keyphraseness(counts: Sequence[Counts | None]) -> Floats:
    """Equation 5, scaled from 0 to 1 by rank: by value, a few names that are always linked sink the rest.

    Piped links can outnumber the hits, so the ratio is capped at 1.
    """
    ratios = np.array([min(c.backlinks / max(c.hits, 1), 1) if c else np.nan for c in counts])
    known = ~np.isnan(ratios)
    levels = np.unique(ratios[known])
    if len(levels) > 1:
        ratios = np.searchsorted(levels, ratios) / (len(levels) - 1)
    return np.where(known, ratios, 0)
