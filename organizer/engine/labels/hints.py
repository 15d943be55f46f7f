"""What an item's own words, tags and site say of its topic."""

import re

import numpy as np

from organizer.engine.concepts.annotation import Annotation
from organizer.engine.evidence.blend import Evidence
from organizer.engine.labels.parameters import BeliefParameters
from organizer.engine.numeric.arrays import Floats
from organizer.engine.numeric.sparse import Table, membership, scale_rows
from organizer.engine.text.item_text import Text
from organizer.engine.topics.catalogue import ROOT, topics
from organizer.engine.topics.languages import ENGLISH
from organizer.engine.topics.mentions import site_table

LANGUAGE_LEARNING = "Language Learning"
_WORD = re.compile("[a-z]{3,}")


class Hints:
    def __init__(self, evidence: Evidence, p: BeliefParameters) -> None:
        known, texts, cues = topics(), evidence.texts, evidence.mentions.table()
        cues.data **= p.cue_power
        sites = scale_rows(site_table(texts), np.array([p.inner_page if text.path else 1 for text in texts]))
        self._pointers = (p.cue * cues + p.site * sites + p.tag * _tag_table(evidence)) @ _kinship(p.kin)
        self._leanings = np.array([known.platforms.get(text.platform, ROOT) for text in texts])
        self._leanings[np.diff(cues.indptr) > 0] = ROOT  # a page that names its topic needs no such guess
        self._below = (
            p.leaning * np.c_[known.within.toarray(), np.zeros(len(known), np.float32)].T
        )  # ROOT last
        # The encoder guesses wildly at a bare name, and reads other scripts letter by letter.
        readable = np.array([_readable_words(text) for text in texts]) + p.bare
        self._sharpness = (p.sharpness * readable / (readable + p.halfway)).astype(np.float32)
        self._sentences = evidence.sentences
        self._is_foreign = np.array(evidence.mentions.languages) != ENGLISH
        self._lessons = known.within[:, [known.names.index(LANGUAGE_LEARNING)]].nonzero()[0]

    def log_odds(self, rows: slice) -> Floats:
        """(rows, topics)"""
        odds = (self._sentences[rows] * self._sharpness[rows, None]) @ topics().weights
        # To the encoder, any text in another language looks like a lesson in it.
        odds[np.ix_(self._is_foreign[rows], self._lessons)] = 0
        odds += self._pointers[rows].toarray() + self._below[self._leanings[rows]]
        return odds


def _readable_words(text: Text) -> int:
    return len(
        set(_WORD.findall(f"{text.title} {' '.join(text.tags)} {text.description} {text.path}".lower()))
    )


def _kinship(share: float) -> Table:
    """(topics, topics): a hint at one topic counts a little for the others of its area."""
    known = topics()
    areas = membership(np.array([line[min(1, len(line) - 1)] for line in known.lineages]), len(known))
    itself = membership(np.arange(len(known)), len(known))
    return (share * (areas.T @ areas) + (1 - share) * itself).tocsr()


def _tag_table(evidence: Evidence) -> Table:
    """(items, topics): the share of an item's tags that WordNet makes kinds of each."""
    annotation = evidence.annotation
    owners, tagged = annotation.uses.owners(), np.array([bool(text.tags) for text in evidence.texts])
    uses = np.flatnonzero(tagged[owners] & (annotation.concepts < len(annotation.ontology)))
    concepts, which = np.unique(annotation.concepts[uses], return_inverse=True)
    found = np.array([topic_of(concept, annotation) for concept in concepts.tolist()], int)[which]
    items = owners[uses][found != ROOT]
    shares = np.diff(annotation.uses.starts)[items] ** -0.5
    return Table((shares.astype(np.float32), (items, found[found != ROOT])), (len(tagged), len(topics())))


def topic_of(concept: int, annotation: Annotation) -> int:
    """The topic of its narrowest ancestor that has one."""
    ontology, synsets = annotation.ontology, topics().synsets
    linked = [above for above in ontology.ancestors[concept] if ontology.names[above] in synsets]
    return synsets[ontology.names[max(linked, key=ontology.information.__getitem__)]] if linked else ROOT
