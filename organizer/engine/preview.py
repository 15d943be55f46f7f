"""A rough tree to show while a large collection is organized: a sample in full, the rest by words."""

import numpy as np

from organizer.collection.model import Collection, Folder, Item, Node
from organizer.engine.numeric.sparse import incidence, membership, tf_idf, unit_rows
from organizer.engine.options import Options, Shape
from organizer.engine.proposal import Proposal
from organizer.engine.text import words
from organizer.support.progress import Progress

SAMPLE = 700
DOCUMENT_SAMPLE = 250
WAITING = "Still to sort"


def provisional(collection: Collection, options: Options, progress: Progress) -> Collection:
    """Only for show: it holds every item, but keeps to none of the user's decisions."""
    items = collection.root.items()
    step = len(items) // (DOCUMENT_SAMPLE if items and items[len(items) // 2].text else SAMPLE) + 1
    sample = Collection(Folder(children=tuple(items[::step])))
    rough = Options(shape=Shape(detail=-0.3, depth=2), model=options.model)
    root = Proposal(sample, rough, progress.part(0, 0.7)).cut().root
    folders = [folder for _, folder in root.walk()]
    home_of = {item.id: number for number, folder in enumerate(folders) for item in folder.own_items()}
    homes = np.array([home_of.get(item.id, -1) for item in items])

    said = (
        f"{item.title[:100]} {item.description[:100]} {' '.join(item.tags[:5])}".lower().split()
        for item in progress.part(0.7, 1).track(items)
    )
    counts, vocabulary = incidence(said)
    vectors = tf_idf(counts[:, np.flatnonzero([word not in words.STOP_WORDS for word in vocabulary])])
    scores = (vectors @ unit_rows(membership(homes, len(folders)) @ vectors).T).toarray()
    homes = np.where(homes >= 0, homes, np.where(scores.any(axis=1), scores.argmax(axis=1), len(folders)))
    members: list[list[Item]] = [[] for _ in range(len(folders) + 1)]
    for item, home in zip(items, homes.tolist(), strict=True):
        members[home].append(item)
    number_of = {folder.id: number for number, folder in enumerate(folders)}

    def filled(folder: Folder) -> Folder:
        children: tuple[Node, ...] = (*map(filled, folder.subfolders()), *members[number_of[folder.id]])
        return Folder(folder.name, children)

    waiting = [Folder(WAITING, tuple(members[-1]))] if members[-1] else []
    return Collection(Folder(children=(*filled(root).children, *waiting), id=collection.root.id))
