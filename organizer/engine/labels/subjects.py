"""Subfolders for a person's own subjects, such as a car make or a town, named in their own words."""

import functools
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from organizer.engine.concepts.ontology import word_key, wordnet
from organizer.engine.evidence.blend import Evidence
from organizer.engine.groups import SMALLEST, capitalized
from organizer.engine.labels.label import Clusters, Label, Source
from organizer.engine.labels.parameters import SubjectParameters
from organizer.engine.numeric.arrays import Floats
from organizer.engine.text.item_text import document_share
from organizer.engine.text.lemmas import dictionary_form
from organizer.engine.text.phrases import key_of
from organizer.engine.text.sites import site_of
from organizer.engine.topics.catalogue import ROOT, lexicon, names_in, topics
from organizer.engine.topics.languages import ENGLISH
from organizer.engine.topics.mentions import Cue
from organizer.support.progress import Progress

MOST_CANDIDATES = 60  # for one folder


class _Candidate(NamedTuple):
    key: str
    name: str
    members: list[int]
    is_known: bool  # a cue or a tag, rather than any word
    is_name: bool  # of one thing, such as a town or a make


class Subjects:
    def __init__(self, evidence: Evidence, clusters: Clusters, language: str, p: SubjectParameters) -> None:
        self._evidence, self._clusters, self._language, self._p = evidence, clusters, language, p
        self._cues: dict[str, Cue] = {}
        cue_key = functools.cache(self._key_of_cue)
        self._keys = [
            {*own, *map(cue_key, cues)}
            for own, cues in zip(evidence.phrases.of_item, evidence.mentions.cues, strict=True)
        ]
        self._counts = Counter(key for keys in self._keys for key in keys)
        self._tags = {key_of(tag) for text in evidence.texts for tag in text.tags}
        self._generic = frozenset().union(
            *(lexicon(code).generic for code in {ENGLISH, *evidence.mentions.languages})
        )
        self._topics = {key_of(name): topic for topic, name in enumerate(names_in(language)[:-1])}
        self._platforms = {part for site in topics().platforms for part in site.split(".")[:-1]}

    def _key_of_cue(self, cue: Cue) -> str:
        key = key_of(lexicon(cue[0]).spellings[cue[1]])
        self._cues.setdefault(key, cue)
        return key

    def divide(self, root: Label, progress: Progress) -> None:
        """Give each folder the subfolders that its items' own words bear out."""
        used = {key_of(name) for label in root.walk() for name in _names_of(label)}
        crowded = [pair for pair in _with_paths(root, ()) if len(pair[0].members) >= SMALLEST]
        crowded.sort(key=lambda pair: (pair[0] is root, -len(pair[0].members)))
        found = [list(self._candidates(label, used)) for label, _ in progress.part(0, 0.5).track(crowded)]
        names = sorted(
            {c.name for own in found for c in own} | {n for _, path in crowded for n in _names_of(*path)}
        )
        vectors = dict(
            zip(names, self._evidence.encode([n.lower() for n in names], progress.part(0.5, 1)), strict=True)
        )
        for (label, path), candidates in zip(crowded, found, strict=True):
            said = [vectors[name] for name in _names_of(*path[1:]) if name.isascii()]
            if self._is_of_documents(label):
                self._name_clusters(label, candidates, vectors, said, used)
                continue
            for candidate in candidates:
                vector = vectors[candidate.name] * candidate.name.isascii()
                is_synonym = any(vector @ other > self._p.synonym for other in said)
                if not is_synonym and candidate.key not in used and self._split_off(label, candidate, vector):
                    used.add(candidate.key)
                    said.append(vector)
                    if candidate.is_name and not label.children[-1].is_extra:
                        self._gather(
                            candidate.key,
                            [*path[:-1], *label.walk()[1:] * (label is not root)],
                            label.children[-1],
                        )
        root.drop_small()

    def _gather(self, key: str, near: Sequence[Label], subject: Label) -> None:
        """Items in the topics above and beside a subject join it if they name it."""
        for label in (label for label in near if label.source is Source.TOPIC):
            subject.members += [member for member in label.members if key in self._keys[member]]
            label.members = [member for member in label.members if key not in self._keys[member]]

    def _is_of_documents(self, label: Label) -> bool:
        texts = [self._evidence.texts[member] for member in label.members]
        return len(texts) > 2 * self._p.piece and document_share(texts) > 0.5

    def _name_clusters(
        self,
        label: Label,
        candidates: list[_Candidate],
        vectors: dict[str, Floats],
        said: list[Floats],
        used: set[str],
    ) -> None:
        """A long text says much in passing, so here a cluster comes first, and then a word that fits it."""
        p, sentences = self._p, self._evidence.sentences
        free = [
            c for c in candidates if c.key not in used and all(vectors[c.name] @ v <= p.synonym for v in said)
        ]
        if not free:
            return
        members, names = np.array(label.members), np.array([vectors[candidate.name] for candidate in free])
        says = np.array([np.isin(members, candidate.members) for candidate in free]).T
        scores = (
            sentences[members] @ names.T
            + p.said * says
            + p.cue_bonus * np.array([c.key in self._cues for c in free])
        )
        levels = [
            level[members] for level in (self._clusters.themes, self._clusters.regions, self._clusters.groups)
        ]
        parts = next(
            (level for level in levels if np.bincount(level).max() < p.most * len(members)), levels[-1]
        )
        subjects: dict[int, Label] = {}
        for part in np.flatnonzero(np.bincount(parts) >= p.piece):
            inside = parts == part
            fits = np.where(says[inside].mean(axis=0) >= p.least_said, scores[inside].mean(axis=0), -1)
            best = int((fits - 0.5 * scores.mean(axis=0)).argmax())
            if fits[best] >= p.fit and not inside.all():
                subject = subjects.setdefault(
                    best, Label(free[best].name, label.topic, source=Source.SUBJECT)
                )
                subject.members += members[inside].tolist()
                subject.followers += members[inside & ~says[:, best]].tolist()
                used.add(free[best].key)
        label.children += subjects.values()
        label.members = sorted(
            set(label.members).difference(*(subject.members for subject in subjects.values()))
        )

    def _candidates(self, label: Label, used: set[str]) -> Iterator[_Candidate]:
        """The commonest first, and of equals the longer phrase."""
        holders: dict[str, list[int]] = defaultdict(list)
        for member in label.members:
            for key in self._keys[member]:
                holders[key].append(member)
        is_crowded = len(label.members) >= self._p.crowded and bool(label.name)
        most = self._p.most * label.size() * is_crowded
        keys = [key for key, members in holders.items() if len(members) >= 2 and key not in used]
        parts = {
            word
            for key in keys
            if " " in key
            for word in key.split()
            if len(holders[key]) >= 0.8 * len(holders.get(word, ()))
        }
        n_found = 0
        for key in sorted(set(keys) - parts, key=lambda key: (-len(holders[key]), -len(key), key)):
            candidate = self._as_candidate(key, holders[key], label)
            if candidate and (len(candidate.members) <= most or candidate.is_name):
                yield candidate
                if (n_found := n_found + 1) >= MOST_CANDIDATES:
                    return

    def _as_candidate(self, key: str, members: list[int], label: Label) -> _Candidate | None:
        if not key or any(word in self._generic for word in (key, key.split()[-1])) or len(key) < 2:
            return None
        if key in self._topics and label.topic not in (ROOT, *topics().lineages[self._topics[key]]):
            return None  # the ontology has it elsewhere
        if not self._is_worded_anew(key, members, label):
            return None
        phrases, cue = self._evidence.phrases, self._cues.get(key)
        is_own = len(members) >= self._p.own * self._counts[key]
        if cue and _is_near(cue, label.topic):
            spelled = lexicon(cue[0]).spellings[cue[1]]
            if (
                cue[0] != self._language
                and spelled.islower()
                and (cue[0] != ENGLISH or wordnet().word(word_key(key)))
            ):
                return None  # an ordinary word of another language than the folders'
            is_plain = cue[0] == ENGLISH and spelled.islower() and key in phrases
            name = phrases.spelling(key) if is_plain else capitalized(spelled, cue[0])
            is_name = not spelled.islower() and (
                cue[0] != "de" or _is_place(key)
            )  # German nouns have capitals
            return _Candidate(key, name, members, True, is_name)
        if not self._platforms.isdisjoint(key.split()):
            return None
        if cue and key not in self._tags and not _is_place(key):
            return None  # it belongs to another area, so it is no kind or part of this one
        is_legible = max(key) < "\u0250" or self._language == "ru"
        if key not in phrases or not (is_own and is_legible) or key.split()[0] in self._generic:
            return None
        name = phrases.spelling(key)
        is_name = _is_name(key, phrases.is_always_capitalized(key))
        if is_name or key in self._tags:
            languages = Counter(self._evidence.mentions.languages[member] for member in members)
            name = dictionary_form(name, languages.most_common(1)[0][0])
            return _Candidate(key, name, members, key in self._tags or bool(cue), is_name)
        if (
            self._language == ENGLISH
            and len(members) >= self._p.noun_least
            and _is_concrete_noun(key, self._p.specific)
        ):
            return _Candidate(key, name, members, False, False)
        return None

    def _is_worded_anew(self, key: str, members: list[int], label: Label) -> bool:
        """Not a piece of its folder's name, nor the slogan that one site puts on all its pages."""
        if any(set(key.split()) <= set(key_of(name).split()) for name in _names_of(label)):
            return False
        texts = [self._evidence.texts[member] for member in members]
        sites = Counter(text.platform or site_of(text.host) for text in texts)
        [(site, count)] = sites.most_common(1)
        is_one_site = bool(site) and count >= 0.8 * len(members)
        return (
            not is_one_site
            or key in self._cues
            or key in self._tags
            or word_key(key).rstrip("s") in word_key(site)
        )

    def _split_off(self, label: Label, candidate: _Candidate, name_vector: Floats) -> bool:
        free = set(label.members)
        members = [member for member in candidate.members if member in free]
        least = SMALLEST if candidate.is_known else self._p.noun_least
        if len(members) < least and not label.name:
            return False
        if len(members) < least - candidate.is_known or 2 * len(members) < len(candidate.members):
            return False
        total = self._evidence.vectors[members].sum(axis=0)
        coherence = (total @ total - len(members)) / (len(members) * (len(members) - 1))
        needed = self._p.coherence * (1 + 3 / len(members)) * min(1, self._p.large / len(free)) ** 0.5
        if coherence < needed:
            return False
        rest = sorted(free.difference(members))
        followers: list[int] = []
        # They do not say it, but their neighbours do. For a name that is no proof: Prague is not Lisbon.
        if rest and len(members) >= least and not candidate.is_name:
            followers = np.array(rest)[
                self._clusters.graph[rest][:, members].sum(axis=1) >= self._p.follows
            ].tolist()
            groups = self._clusters.groups
            saying, sizes = Counter(groups[members].tolist()), Counter(groups[list(free)].tolist())
            carried = [m for m in rest if saying[groups[m]] >= max(self._p.carries * sizes[groups[m]], 2)]
            sentences = self._evidence.sentences
            followers = [
                m for m in sorted({*followers, *carried}) if sentences[m] @ name_vector >= self._p.resembles
            ]
        label.members = sorted(free.difference(members, followers))
        subject = Label(candidate.name, label.topic, members + followers, source=Source.SUBJECT)
        subject.is_extra, subject.followers = len(members) < least, followers
        label.children.append(subject)
        return True


def _with_paths(label: Label, above: tuple[Label, ...]) -> Iterator[tuple[Label, tuple[Label, ...]]]:
    path = (*above, label)
    yield label, path
    for child in label.children:
        yield from _with_paths(child, path)


def _names_of(*labels: Label) -> Sequence[str]:
    """With the English names of their topics, which the items may use."""
    return [
        n
        for label in labels
        for n in (label.name, *([topics().names[label.topic]] if label.topic != ROOT else []))
    ]


def _is_near(cue: Cue, topic: int) -> bool:
    """Whether the cue is one of this topic's area, or of this family."""
    points_to, lineages = lexicon(cue[0]).points_to, topics().lineages
    targets = points_to.indices[points_to.indptr[cue[1]] : points_to.indptr[cue[1] + 1]].tolist()
    return topic == ROOT or any(lineages[topic][:2][-1] in lineages[target] for target in targets)


def _is_place(key: str) -> bool:
    """Restaurants, flats and much else divide by place."""
    ontology = wordnet()
    entry = ontology.word(word_key(key))
    return (
        entry is not None
        and ontology.concept("location.n.01") in ontology.ancestors[ontology.senses[entry][0]]
    )


def _is_name(key: str, always_capitalized: bool) -> bool:
    """Titles capitalize any word, so only one that the dictionary lacks, or knows as a name, counts."""
    ontology = wordnet()
    entries = [ontology.word(word_key(dictionary_form(word, ENGLISH))) for word in key.split()]
    if (whole := ontology.word(word_key(key))) is not None:
        return always_capitalized and ontology.titles[ontology.senses[whole][0]][0].isupper()
    return always_capitalized and len(key) > 3 and entries[0] is None


def _is_concrete_noun(key: str, specific: float) -> bool:
    ontology = wordnet()
    entry = ontology.word(word_key(key))
    if entry is None:
        entries = [ontology.word(word) for word in key.split()]
        return len(entries) > 1 and all(e is not None and ontology.noun_share[e] > 0.5 for e in entries)
    return bool(
        ontology.noun_share[entry] > 0.7 and ontology.information[ontology.senses[entry][0]] > specific
    )
