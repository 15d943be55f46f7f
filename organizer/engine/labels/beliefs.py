"""How likely each item is to be about each topic, from all that it and its neighbours show."""

import re
from typing import NamedTuple

import numpy as np

from organizer.engine.concepts.annotation import Annotation
from organizer.engine.evidence.blend import Evidence
from organizer.engine.labels.label import Clusters
from organizer.engine.labels.parameters import BeliefParameters
from organizer.engine.numeric.arrays import top
from organizer.engine.numeric.parallel import in_blocks
from organizer.engine.numeric.sparse import Table, as_table, membership, scale_rows
from organizer.engine.text.item_text import Text
from organizer.engine.topics.catalogue import ROOT, topics
from organizer.engine.topics.languages import ENGLISH
from organizer.engine.topics.mentions import site_table
from organizer.support.progress import Progress

_WORD = re.compile("[a-z]{3,}")
LANGUAGE_LEARNING = "Language Learning"
KEPT = 16  # topics for each item; the rest hold next to nothing


class Beliefs(NamedTuple):
    """Each is (items, topics), and counts a topic with all those below it."""

    alone: Table  # by the item itself
    in_context: Table


def topic_beliefs(evidence: Evidence, clusters: Clusters, p: BeliefParameters, progress: Progress) -> Beliefs:
    graph, groups, _, themes = clusters
    known, n = topics(), len(evidence.items)
    kin = _kinship(p.kin)
    cues = evidence.mentions.table()
    cues.data **= p.cue_power
    inner = np.array([p.inner_page if text.path else 1 for text in evidence.texts])
    hints = (
        p.cue * cues + p.site * scale_rows(site_table(evidence.texts), inner) + p.tag * _tag_table(evidence)
    ) @ kin
    leanings = np.array([known.platforms.get(text.platform, ROOT) for text in evidence.texts])
    leanings[np.diff(cues.indptr) > 0] = ROOT  # a page that names its topic needs no such guess
    leans_to = p.leaning * np.c_[known.within.toarray(), np.zeros(len(known), np.float32)].T  # ROOT is last
    # The encoder guesses wildly at a bare name, and reads other scripts letter by letter.
    is_foreign = np.array(evidence.mentions.languages) != ENGLISH
    readable = np.array([_readable_words(text) for text in evidence.texts]) + p.bare
    about_languages = known.within[:, [known.names.index(LANGUAGE_LEARNING)]].nonzero()[0]
    sharpness = (p.sharpness * readable / (readable + p.halfway)).astype(np.float32)
    # A neighbour's topic also speaks for the others of its area, and a little for those of its family.
    lineages = [np.array([line[min(level, len(line) - 1)] for line in known.lineages]) for level in (0, 1)]
    wider = [membership(above, len(known)).T.tocsr() for above in lineages]
    pooling = membership(groups, int(groups.max()) + 1)
    columns, values = np.zeros((n, KEPT), np.int32), np.zeros((n, KEPT), np.float32)
    of_themes = np.zeros(0)
    context, prior = None, np.zeros(len(known), np.float32)

    def weigh(rows: slice) -> None:
        logits = (evidence.sentences[rows] * sharpness[rows, None]) @ known.weights
        # To the encoder, any text in another language looks like a lesson in it.
        logits[np.ix_(is_foreign[rows], about_languages)] = 0
        logits += hints[rows].toarray() + prior
        logits += leans_to[leanings[rows]]
        if context is not None:
            near = context[rows]
            support = near.toarray() + p.doubt
            for above, table, share in zip(lineages, wider, (p.family_share, p.area_share), strict=True):
                support += share * (near @ table).toarray()[:, above]
            logits += trust[rows, None] * np.log(support) + np.minimum(
                pull[rows, None] * of_themes[themes[rows]], p.most_pull
            )
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        columns[rows], best = top(odds, KEPT)
        values[rows] = best / odds.sum(axis=1, keepdims=True)

    trust = np.array([p.document_context if text.body else p.context for text in evidence.texts], np.float32)
    in_themes = membership(themes, int(themes.max()) + 1)
    sizes = in_themes.sum(axis=1)
    pull = np.array([p.theme * bool(text.body) for text in evidence.texts], np.float32)
    pull *= (sizes / (sizes + p.large_theme))[themes]
    rounds = []
    for _ in progress.track(range(p.rounds + 1)):
        in_blocks(weigh, n, progress.silent())
        rounds.append(as_table(columns, values, len(known)))
        in_groups = _strongest(pooling @ rounds[-1])
        mates = scale_rows((pooling.T @ in_groups).tocsr(), 1 / np.maximum(pooling.sum(axis=1)[groups], 4))
        context = (1 - p.group_share) * (graph @ rounds[-1]) + p.group_share * mates
        shares = (in_themes @ rounds[0] @ wider[0]).toarray() / np.maximum(sizes, 1)[:, None]
        of_themes = np.maximum(shares - p.theme_share, 0)[:, lineages[0]]
        prior = (p.collection * np.log(rounds[-1].sum(axis=0) + p.unseen)).astype(np.float32)
    return Beliefs(*((table @ known.within).tocsr() for table in (rounds[0], rounds[-1])))


def _readable_words(text: Text) -> int:
    return len(
        set(_WORD.findall(f"{text.title} {' '.join(text.tags)} {text.description} {text.path}".lower()))
    )


def _strongest(table: Table) -> Table:
    columns, values = top(table.toarray(), KEPT)
    return as_table(columns, values, table.shape[1])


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
