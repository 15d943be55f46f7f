"""The phrases of each document that may be titles of articles."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from organizer.engine.text import words
from organizer.support.progress import Progress

LONGEST = 4
BREAK = "."
_TOKEN = re.compile(rf"{words.WORD.pattern}|[^\w\s-]+|\n\n")


class Mention(NamedTuple):
    phrase: str
    size: int  # words
    frequency: int
    first: int  # the number of words before its first occurrence


def tokens_of(text: str) -> list[str]:
    """Words as they are spelled, with BREAK for punctuation."""
    return [token if token[0].isalnum() else BREAK for token in _TOKEN.findall(text)]


def candidates(documents: Sequence[list[str]], least: int, progress: Progress) -> dict[str, str]:
    """The phrases that at least so many documents hold, from lower case to their usual spelling.

    A phrase starts and ends with a content word, as a noun phrase would, and grows only while it is frequent.
    """
    spellings: Counter[str] = Counter()
    counts: Counter[str] = Counter()
    for document in progress.part(0, 0.3).track(documents):
        spellings.update(set(document))
        counts.update({token.lower() for token in document})
    frequent = {word for word, count in counts.items() if count >= least} - {BREAK}
    edges = set(filter(words.is_content, frequent))
    counts = Counter({word: counts[word] for word in edges})
    for document in progress.part(0.3, 1).track(documents):
        found = set(_runs(document, frequent, edges))
        spellings.update(found)
        counts.update({phrase.lower() for phrase in found})
    usual: dict[str, str] = {}
    for spelling in sorted(
        (s for s in spellings if counts[s.lower()] >= least), key=lambda s: (spellings[s], s)
    ):
        usual[spelling.lower()] = spelling
    return dict(sorted(usual.items()))


def _runs(document: list[str], frequent: Container[str], edges: Container[str]) -> Iterator[str]:
    lower = [token.lower() for token in document]
    for start, word in enumerate(lower):
        if word in edges:
            for end in range(start + 1, min(start + LONGEST, len(lower))):
                if lower[end] not in frequent:
                    break
                if lower[end] in edges:
                    yield " ".join(document[start : end + 1])


def mentions(document: list[str], titles: Container[str], openers: Container[str]) -> list[Mention]:
    """The longest known phrase at each place. `openers` are the first words of the lower-case `titles`."""
    lower = [token.lower() for token in document]
    found: dict[str, Mention] = {}
    position = resume = 0
    for start, word in enumerate(lower):
        if start >= resume and word in openers:
            for size in range(min(LONGEST, len(lower) - start), 0, -1):
                if (phrase := " ".join(lower[start : start + size])) in titles:
                    seen = found.get(phrase) or Mention(phrase, size, 0, position)
                    found[phrase], resume = seen._replace(frequency=seen.frequency + 1), start + size
                    break
        position += word != BREAK
    return list(found.values())
