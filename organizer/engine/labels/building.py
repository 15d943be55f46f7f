"""From evidence and groups to the whole tree of labels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from organizer.collection.model import FolderPath
from organizer.engine.evidence.blend import Evidence
from organizer.engine.filing.former_folders import Priors
from organizer.engine.labels import parameters
from organizer.engine.labels.beliefs import Beliefs, topic_beliefs
from organizer.engine.labels.categories import category_odds
from organizer.engine.labels.choice import choose_topics, mass_at
from organizer.engine.labels.former import adopt_strays, former_tree, graft
from organizer.engine.labels.label import Clusters, Label
from organizer.engine.labels.meanings import meanings_of
from organizer.engine.labels.settled import agreement, settle
from organizer.engine.labels.steered import Steering, category_tree, choose_categories, spare_small
from organizer.engine.labels.subjects import Subjects
from organizer.engine.labels.tree import topic_tree
from organizer.engine.numeric.arrays import Floats, Ints
from organizer.engine.text.item_text import document_share
from organizer.engine.topics.catalogue import names_in, topics
from organizer.support.progress import Progress


class Labelled(NamedTuple):
    root: Label
    beliefs: Beliefs
    chosen: Ints  # each item's topic, whether or not that has a folder
    filed: Floats  # how surely each item belongs in the former folder or the category that it was given


def label_tree(
    evidence: Evidence,
    clusters: Clusters,
    priors: Priors | None,
    earlier: Sequence[FolderPath],
    steering: Steering,
    language: str,
    progress: Progress,
) -> Labelled:
    beliefs = topic_beliefs(evidence, clusters, parameters.BELIEFS, progress.part(0, 0.5))
    # Long texts cluster so cleanly that what shares a theme is one subject. Titles do not.
    themes = clusters.themes if document_share(evidence.texts) > 0.5 else None
    if themes is not None and len(themes) >= parameters.BELIEFS.many_documents:
        chosen = choose_topics(beliefs.in_context, clusters.regions, parameters.DOCUMENT_CHOICE)
    else:
        chosen = choose_topics(beliefs.in_context, clusters.groups, parameters.CHOICE)
    if steering.categories:
        root, filed = _under_categories(
            evidence, clusters, beliefs, chosen, steering, language, progress.part(0.5, 1)
        )
        return Labelled(root, beliefs, chosen, filed)
    names, formers, p = names_in(language), [item.former_folder for item in evidence.items], parameters.FORMER
    root = topic_tree(np.arange(len(chosen)), chosen, themes, names, parameters.TREE.menu, parameters.TREE)
    is_ours = bool(priors) and agreement(root, formers, allow_deeper=True) >= p.ours
    filed = mass_at(priors.beliefs, priors.homes) if priors else np.zeros(len(chosen))
    if priors and not is_ours:
        sureness = mass_at(beliefs.alone, topics().at_level(chosen, 1))
        root, filed = former_tree(evidence, priors, chosen, sureness, p)
        rest, room = np.array(root.members, int), parameters.TREE.menu - len(root.children)
        graft(root, topic_tree(rest, chosen, themes, names, room, parameters.TREE))
        adopt_strays(root, chosen)
    Subjects(evidence, clusters, language, parameters.SUBJECTS).divide(root, progress.part(0.5, 1))
    if any(earlier) and agreement(root, earlier) >= p.ours:
        settle(root, earlier)
    elif priors and (is_ours or agreement(root, formers) >= p.settled):
        settle(root, formers)
    return Labelled(root, beliefs, chosen, filed)


def _under_categories(
    evidence: Evidence,
    clusters: Clusters,
    beliefs: Beliefs,
    chosen: Ints,
    steering: Steering,
    language: str,
    progress: Progress,
) -> tuple[Label, Floats]:
    p, categories = (
        parameters.OPEN_CATEGORIES if steering.is_open else parameters.CATEGORIES,
        steering.categories,
    )
    meanings = meanings_of(categories, evidence, parameters.MEANINGS, progress.silent())
    examples = np.array([steering.examples.get(item.id, -1) for item in evidence.items])
    odds = category_odds(evidence, clusters.graph, beliefs.narrowest, categories, meanings, examples, p)
    homes, sureness = choose_categories(odds, categories, p.subfolder)
    root = category_tree(
        steering, homes, chosen, (meanings.vectors @ topics().weights).argmax(axis=1), names_in(language)
    )
    unsorted, root.members = root.members, []  # or their own words would make top folders
    Subjects(evidence, clusters, language, parameters.SUBJECTS).divide(root, progress)
    root.members += unsorted
    spare_small(root, p.large)
    # However likely beside the others, a category is sure only if it takes the item's topic.
    fit = (beliefs.narrowest @ meanings.fits.T)[np.arange(len(homes)), homes]
    return root, np.where(homes >= 0, sureness * np.minimum(p.least_sure + fit, 0.97), 1)
