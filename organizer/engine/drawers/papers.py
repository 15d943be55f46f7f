"""What a household paper is, from the words by which it names itself and those that are printed on it."""

import functools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from organizer.collection.model import Item
from organizer.engine.drawers.catalogue import listed, rows_of
from organizer.engine.options import LANGUAGES
from organizer.engine.text import words
from organizer.engine.topics.languages import ENGLISH

READ = 2500  # characters
HEAD = 12  # lines
LONGEST_HEADING = 9  # words; a longer line is prose
LONGEST_PHRASE = 4
# Points for a paper's own name, by where it stands. A mark has one, shared by the types that have it.
IN_FILE_NAME, AS_HEADING, IN_HEADING, IN_TEXT = 3.0, 3.0, 1.5, 0.5
SINGLE_WORD, IN_PROSE = 0.6, 0.5  # factors for a mark
ENOUGH, AMONG_PAPERS = 3.0, 1.7  # points

_JOINTS = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|(?<=[a-zA-Z]{2})(?=\d)|(?<=\d)(?=[a-zA-Z]{3})")
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")


class Finding(NamedTuple):
    paper: str
    points: float
    phrase: str  # that told most


class _Phrases(NamedTuple):
    titles: dict[str, set[str]]  # the papers of each
    marks: dict[str, set[str]]
    openings: frozenset[str]  # first words
    unspaced: re.Pattern[str]


def recognize(item: Item, enough: float = ENOUGH) -> Finding | None:
    opening = set(_WORD.findall(item.text[:600].lower()))
    is_english = len(opening & words.ENGLISH_STOP_WORDS) > 1 + 2 * len(opening & words.OTHER_STOP_WORDS)
    known, points = (
        _phrases((ENGLISH,) if is_english else tuple(LANGUAGES)),
        defaultdict[str, dict[str, float]](dict),
    )

    def award(phrase: str, papers: set[str], worth: float) -> None:
        for paper in papers:
            points[paper][phrase] = max(points[paper].get(phrase, 0), worth / len(papers) ** 0.5)

    named = [_JOINTS.sub(" ", words.file_name(item.url)), *words.topic_tags(item)]
    lines = [item.title, *item.text[:READ].splitlines()]
    for number, line in enumerate([*named, *lines], -len(named)):
        tokens = _tokens(line)
        n_words = sum(token.isalpha() * (1 + len(token) // 3 * (token > "\u3000")) for token in tokens)
        for phrase in _phrases_in(tokens, known):
            if papers := known.titles.get(phrase):
                fills = 2 * (phrase.count(" ") + 1) >= n_words or (phrase > "\u3000" and n_words < 5)
                if number < 0:
                    award(f"{phrase} ", papers, IN_FILE_NAME if fills or n_words < 6 else IN_HEADING)
                elif number <= HEAD and n_words <= LONGEST_HEADING:
                    award(phrase, papers, AS_HEADING if fills else IN_HEADING)
                else:
                    award(phrase, papers, IN_TEXT)
            if papers := known.marks.get(phrase):
                worth = 1 if " " in phrase or phrase > "\u3000" else SINGLE_WORD
                award(phrase, papers, worth * (IN_PROSE if n_words > 2 * LONGEST_HEADING else 1))
    findings = [
        Finding(paper, sum(own.values()), max(own, key=own.__getitem__).strip())
        for paper, own in sorted(points.items())
    ]
    best = max(findings, key=lambda finding: finding.points, default=None)
    return best if best and best.points >= enough else None


def is_form_wording(line: str) -> bool:
    """Whether half of it or more is what any such paper says."""
    tokens = _tokens(line)
    return 2 * sum(len(phrase.split()) for phrase in _phrases_in(tokens, _phrases(tuple(LANGUAGES)))) >= len(
        tokens
    )


def _tokens(text: str) -> list[str]:
    """Without accents, which file names and scans often lack."""
    text = text.casefold()
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
        text = words.UNSPACED.sub(r" \g<0> ", text)
    return _WORD.findall(text)


def _phrases_in(tokens: list[str], known: _Phrases) -> Iterator[str]:
    """The longest at each place, so that a `tax invoice` says nothing of tax."""
    end = 0
    for at, token in enumerate(tokens):
        if at >= end and token in known.openings:
            for length in range(min(LONGEST_PHRASE, len(tokens) - at), 0, -1):
                if (phrase := " ".join(tokens[at : at + length])) in known.titles or phrase in known.marks:
                    end = at + length
                    yield phrase
                    break
        if at >= end and token > "\u3000":
            yield from known.unspaced.findall(token)


@functools.cache
def _phrases(languages: tuple[str, ...]) -> _Phrases:
    titles, marks = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for row in (row for language in languages for row in rows_of(language)):
        for column, papers_of in (("titles", titles), ("marks", marks)):
            for phrase in listed(row[column]):
                papers_of[" ".join(_tokens(phrase))].add(row["type"])
    everything = sorted({*titles, *marks} - {""}, key=lambda phrase: (-len(phrase), phrase))
    unspaced = re.compile("|".join(filter(words.UNSPACED.fullmatch, everything)) or "(?!)")
    return _Phrases(dict(titles), dict(marks), frozenset(p.split()[0] for p in everything), unspaced)
