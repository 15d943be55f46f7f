"""The ontology's cues in a text."""

import re

from organizer.engine.text import words
from organizer.engine.topics.catalogue import Lexicon

LONGEST = 3  # words
LONGEST_UNSPACED = 8  # characters

_TOKEN = re.compile(rf"{words.UNSPACED.pattern}|{words.WORD.pattern}")


def tokens_of(text: str) -> list[str]:
    """Words in lower case, and stretches of the scripts that have no spaces."""
    text = text.casefold()
    if text.isascii():
        return words.WORD.findall(text)
    return _TOKEN.findall(words.UNSPACED.sub(r" \g<0> ", text.replace("ё", "е")))


def find_cues(tokens: list[str], lexicon: Lexicon) -> list[int]:
    """The longest cue at each place, so that `machine learning` is not also `learning`."""
    numbers, openings = lexicon.numbers, lexicon.openings
    if lexicon.skipped:
        tokens = [token for token in tokens if token not in lexicon.skipped]
    bases = list(map(lexicon.bases.get, tokens, tokens))
    found, end = [], 0
    for at, base in enumerate(bases):
        if at < end:
            continue
        cue = numbers.get(base)
        if base in openings:
            for length in range(min(LONGEST, len(bases) - at), 1, -1):
                if (longer := numbers.get(" ".join(bases[at : at + length]))) is not None:
                    cue, end = longer, at + length
                    break
        if cue is not None:
            found.append(cue)
        elif base > "\u0e00" and words.UNSPACED.match(base):
            found += _in_stretch(base, numbers)
    return found


def _in_stretch(text: str, numbers: dict[str, int]) -> list[int]:
    found, at = [], 0
    while at < len(text) - 1:
        sizes = range(min(LONGEST_UNSPACED, len(text) - at), 1, -1)
        size = next((size for size in sizes if text[at : at + size] in numbers), 1)
        if size > 1:
            found.append(numbers[text[at : at + size]])
        at += size
    return found
