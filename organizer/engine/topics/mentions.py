"""What the ontology recognizes in each item before any encoding: its language, its cues and its site."""

import functools
import re
from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from organizer.engine.numeric.arrays import Ints
from organizer.engine.numeric.sparse import Table, table_of
from organizer.engine.text.item_text import Text
from organizer.engine.topics.catalogue import lexicon, topics
from organizer.engine.topics.cues import find_cues, tokens_of
from organizer.engine.topics.languages import ENGLISH, languages_of
from organizer.support.progress import Progress

# Of a cue there, beside 1 for one in the title or a tag. They differ, so a weight also tells the place.
DESCRIPTION_WEIGHT, ADDRESS_WEIGHT = 0.6, 0.59
OPENING = 600  # characters of a document
GLOSSES = 4

_FRONT_PAGE = re.compile(r"\w+://[^/]+/*")
_SEGMENTS = re.compile(r"(\s+[-–—|·:•/]+\s+|\s*[|_]\s*)")

Cue = tuple[str, int]  # a language, and the cue's number in its lexicon


@dataclass(frozen=True)
class Mentions:
    language: str  # the collection's
    languages: list[str]  # each item's
    cues: list[dict[Cue, float]]  # each item's, with the weight of the place where it stands

    def take(self, rows: Ints) -> "Mentions":
        return Mentions(
            self.language, [self.languages[row] for row in rows], [self.cues[row] for row in rows]
        )

    def table(self) -> Table:
        """(items, topics): the weight of the cues for each."""
        total = Table((len(self.cues), len(topics())), dtype=np.float32)
        for language in sorted({ENGLISH, *self.languages}):
            rows = [
                [(cue, weight) for (of, cue), weight in own.items() if of == language] for own in self.cues
            ]
            cues, weights = np.array([pair for row in rows for pair in row]).reshape(-1, 2).T
            points_to = lexicon(language).points_to
            total += table_of(np.cumsum([0, *map(len, rows)]), cues, points_to.shape[0], weights) @ points_to
        return total


def find_mentions(texts: Sequence[Text], progress: Progress) -> Mentions:
    titles = [tokens_of(" , ".join([text.title, *text.tags])) for text in progress.silent().track(texts)]
    notes = [tokens_of(text.body[:OPENING] or text.description) for text in texts]
    languages, main = languages_of([title + note for title, note in zip(titles, notes, strict=True)])
    cues = []
    for text, title, note, language in zip(progress.track(texts), titles, notes, languages, strict=True):
        address = tokens_of(f"{text.host.rpartition('.')[0]} {text.path}")
        cues.append(
            {
                (of, cue): weight
                for tokens, weight in ((address, ADDRESS_WEIGHT), (note, DESCRIPTION_WEIGHT), (title, 1.0))
                for of in dict.fromkeys((ENGLISH, language))
                for cue in find_cues(tokens, lexicon(of))
            }
        )
    return Mentions(main, languages, cues)


def gloss(cues: dict[Cue, float]) -> str:
    """What an item's cues in other languages mean, in English, which is all that the encoder reads well."""
    foreign = sorted((cue for cue in cues if cue[0] != ENGLISH), key=cues.__getitem__, reverse=True)
    return ", ".join(list(dict.fromkeys(map(_meaning, foreign)))[:GLOSSES])


@functools.lru_cache(50_000)
def _meaning(cue: Cue) -> str:
    points_to = lexicon(cue[0]).points_to
    return topics().names[points_to.indices[points_to.indptr[cue[1]]]].lower()


def off_platform(text: Text, url: str) -> Text:
    """A page on a general platform is not about that platform, though its title and host name it."""
    known = topics()
    platform = _listed(text.host, known.platforms)
    if not platform or len(_listed(text.host, known.sites)) > len(platform):
        return text
    name, section = max(platform.split(".")[:-1], key=len), text.host.removesuffix(platform).strip(".")
    if len(section) < 3 and _FRONT_PAGE.fullmatch(url):  # a short section is a language, as in `pt.`
        return text
    parts = _SEGMENTS.split(text.title)[::2]
    kept = [part for part in parts if name not in part.lower().replace(" ", "") or len(part) > len(name) + 24]
    path = [
        word
        for word in [section, *text.path.split()]
        if len(word) > 2 and word.lower() not in lexicon(ENGLISH).generic
    ]
    title = " - ".join(kept) if kept else text.title
    return text._replace(title=title, host="", path=" ".join(path), platform=platform)


def site_table(texts: Sequence[Text]) -> Table:
    """(items, topics): the topics that the item's site is listed for, or its platform if it says nothing."""
    sites = topics().sites
    hosts = [text.host or text.platform * (not text.title and not text.path) for text in texts]
    rows = [sites.get(_listed(host, sites), ()) for host in hosts]
    sizes = np.array([len(row) for row in rows])
    columns = np.array([topic for row in rows for topic in row], int)
    return table_of(
        np.r_[0, np.cumsum(sizes)], columns, len(topics()), np.repeat(np.maximum(sizes, 1.0) ** -0.5, sizes)
    )


def _listed(host: str, domains: Container[str]) -> str:
    """The longest of the domains that the host is, or lies under."""
    while host and host not in domains:
        host = host.partition(".")[2]
    return host
