"""A loose item that is plainly about something else than its likeliest folder goes beside that, not in it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from organizer.collection.model import FolderPath
from organizer.engine.concepts.ontology import word_key, wordnet
from organizer.engine.evidence.blend import Evidence
from organizer.engine.filing.existing_folders import NO_FIT, Choice, Target
from organizer.engine.groups import capitalized
from organizer.engine.labels.choice import mass_at, narrowest
from organizer.engine.labels.parameters import CATEGORIES, ChoiceParameters
from organizer.engine.labels.steered import divided
from organizer.engine.numeric.sparse import Table, membership, scale_rows
from organizer.engine.text.phrases import key_of
from organizer.engine.topics.catalogue import ROOT, names_in, topics

SURE, SURE_BY_TAGS = 0.75, 0.2  # of an item's own topic
ABOUT = 0.6  # the mean belief of a folder's items in its topic
STRANGER = 0.05  # an item's belief in that
PLACES = ("country.n.02", "city.n.01")


class Newcomer(NamedTuple):
    row: int
    path: FolderPath  # its last folder may be new
    reason: str
    is_last_resort: bool = False  # if it gets no folder along with other leftovers


def second_thoughts(
    evidence: Evidence,
    folders: Sequence[Target],
    choices: dict[int, Choice],
    beliefs: Table,
    language: str,
) -> list[Newcomer]:
    """Takes the strangers out of `choices`, which are by row, and looks for their kin.

    Only files and tagged items say enough for this: a link's title is often about less than its folder.
    """
    rows = [row for row in choices if evidence.texts[row].tags or evidence.items[row].file]
    if not rows:
        return []
    mass, names = (beliefs @ topics().within).tocsr(), names_in(language)
    about = _topics_of(folders, evidence, mass, names)
    by_text, by_tags = _narrowest(mass, SURE), _narrowest(mass, SURE_BY_TAGS)
    tags_of = {
        i.id: set(map(key_of, text.tags)) for i, text in zip(evidence.items, evidence.texts, strict=True)
    }
    words_of = [
        {key_of(target.path[-1])}.union(*(tags_of.get(item.id, ()) for item in target.folder.own_items()))
        for target in folders
    ]
    beside: dict[tuple[FolderPath, int], list[int]] = defaultdict(list)
    found = []
    for row in rows:
        chosen, tags = choices[row].folder, tags_of[evidence.items[row].id]
        if chosen is not None and (other := _other_place(evidence, row, folders[chosen].path[-1])):
            choices[row] = choices[row]._replace(folder=None)
            found.append(Newcomer(row, (*folders[chosen].path[:-1], other), "It is about another place"))
            continue
        if (own := (by_tags if tags else by_text)[row]) == ROOT:
            continue
        is_stranger = chosen is None or (
            about[chosen] != ROOT
            and mass[row, about[chosen]] < STRANGER
            and words_of[chosen].isdisjoint((*tags, *evidence.phrases.of_item[row]))
        )
        is_between = (
            chosen is not None
            and folders[chosen].folder.subfolders()
            and not folders[chosen].folder.own_items()
        )
        place = _among_kin(own, folders, about) if is_stranger or is_between else None
        if chosen is not None and (place or is_stranger):
            choices[row] = choices[row]._replace(folder=None, confidence=0.0, reason=NO_FIT)
        if place and place[1] == ROOT:
            found.append(Newcomer(row, place[0], f"Its topic is that of “{place[0][-1]}”"))
        elif place:
            beside[place].append(row)
        elif is_stranger:
            area = names[topics().lineages[own][:2][-1]]
            found.append(Newcomer(row, (area,), f"Its words read like “{area}”", is_last_resort=True))
    for (parent, topic), new in beside.items():
        name = _name(evidence, new, names[topic], {key_of(t.path[-1]) for t in folders})
        found += [Newcomer(row, (*parent, name), "It is akin to the folders beside it") for row in new]
    return found


def into_subfolders(
    folders: Sequence[Target], choices: dict[int, Choice], beliefs: Table, language: str
) -> list[Newcomer]:
    """Takes out of `choices` those who go below a folder that was empty and has become large."""
    arrivals = defaultdict(list)
    for row, choice in choices.items():
        if choice.folder is not None and not folders[choice.folder].folder.children:
            arrivals[folders[choice.folder].path].append(row)
    large = {path: rows for path, rows in arrivals.items() if len(rows) >= CATEGORIES.large}
    if not large:
        return []
    chosen, found = np.array(_narrowest((beliefs @ topics().within).tocsr(), ABOUT)), []
    for path, rows in large.items():
        for label, below in divided(
            np.array(rows), chosen, names_in(language), set(map(key_of, path))
        ).paths():
            for row in label.members if below and not label.is_extra else ():
                choices[row] = choices[row]._replace(folder=None)
                found.append(Newcomer(row, path + below, f"Its words read like “{label.name}”"))
    return found


def _other_place(evidence: Evidence, row: int, folder_name: str) -> str:
    """The country or town that the item is tagged with, if the folder is another one's."""
    if not (rank := _rank_of_place(folder_name)):
        return ""
    said = evidence.texts[row].tags
    if key_of(folder_name) in (*map(key_of, said), *evidence.phrases.of_item[row]):
        return ""
    return next((capitalized(word) for word in said if _rank_of_place(word) == rank), "")


def _rank_of_place(name: str) -> str:
    ontology = wordnet()
    if (entry := ontology.word(word_key(name))) is None:
        return ""
    places = (s for s in ontology.senses[entry][:2] if ontology.titles[s][0].isupper())
    above = {ontology.names[concept] for place in places for concept in ontology.ancestors[place]}
    return next((rank for rank in PLACES if rank in above), "")


def _narrowest(mass: Table, least: float) -> list[int]:
    """Each row's, by steps that all have at least this belief."""
    found: list[int] = narrowest(mass, least, least, ChoiceParameters(family=least, guess=least)).tolist()
    return found


def _topics_of(folders: Sequence[Target], evidence: Evidence, mass: Table, names: Sequence[str]) -> list[int]:
    """What all in and below each folder is about, or the broader topic that it is named after."""
    number = {target.folder.id: place for place, target in enumerate(folders)}
    home = {item.id: number[target.folder.id] for target in folders for item in target.folder.own_items()}
    direct = membership(np.array([home.get(item.id, -1) for item in evidence.items]), len(folders))
    pairs = [
        (number[above], place) for place, t in enumerate(folders) for above in t.lineage if above in number
    ]
    inside = (
        Table((np.ones(len(pairs)), tuple(zip(*pairs, strict=True))), (len(folders),) * 2) @ direct
    ).tocsr()
    means = scale_rows((inside @ mass).tocsr(), 1 / np.maximum(inside.sum(axis=1), 1))
    by_name = {key_of(name): topic for topic, name in enumerate(names[:-1])}
    named = np.array([by_name.get(key_of(target.path[-1]), ROOT) for target in folders])
    is_apt = (named != ROOT) & ((mass_at(means, named) >= ABOUT / 2) | (inside.sum(axis=1) == 0))
    found: list[int] = np.where(is_apt, named, _narrowest(means, ABOUT)).tolist()
    return found


def _among_kin(topic: int, folders: Sequence[Target], about: Sequence[int]) -> tuple[FolderPath, int] | None:
    """A folder, and the topic of a new one in it, or ROOT to go into the folder itself."""
    lineages, best = topics().lineages, None
    line = lineages[topic]
    for target, theirs in zip(folders, about, strict=True):
        if theirs == ROOT:
            continue
        shared = sum(ours == other for ours, other in zip(line, lineages[theirs], strict=False))
        narrower, is_above = line[min(shared, len(line) - 1)], shared == len(lineages[theirs])
        is_full = bool(target.folder.own_items()) or not target.folder.subfolders()
        if is_above and (shared > 1 or not is_full):
            option = (
                (shared, is_full, len(target.path)),
                (target.path, ROOT if is_full or theirs == topic else narrower),
            )
        elif shared > 1 and shared < len(line):
            option = (shared, False, len(target.path) - 1), (target.path[:-1], narrower)
        else:
            continue
        best = max(best or option, option)
    return best[1] if best else None


def _name(evidence: Evidence, rows: Sequence[int], of_topic: str, taken: set[str]) -> str:
    """The one tag that they all have, or else their topic's name."""
    tags = Counter(tag.casefold() for row in rows for tag in evidence.texts[row].tags)
    shared = [tag for tag, count in tags.items() if count == len(rows) and key_of(tag) not in taken]
    return capitalized(shared[0]) if len(shared) == 1 and key_of(shared[0]) != key_of(of_topic) else of_topic
