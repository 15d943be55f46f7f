"""The words and pairs of words that a collection itself uses, with their usual spelling."""

import copy
import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from organizer.engine.groups import capitalized
from organizer.engine.text import words
from organizer.engine.text.item_text import Text
from organizer.engine.text.lemmas import singular
from organizer.support.progress import Progress

LONGEST = 24
# Where one phrase cannot run on into the next.
_BREAK = re.compile(rf"[^\w{words.MARKS}\s+#.'’-]+|[.-]+(?:\s|$)|\s[.-]+|['’]\w*")
_TOKEN = re.compile(rf"{words.WORD.pattern}(?:\.js\b)?")


def key_of(phrase: str) -> str:
    return " ".join(map(singular, _TOKEN.findall(phrase)))


class Phrases:
    """`of_item` holds the keys of each item's phrases."""

    def __init__(self, texts: Sequence[Text], progress: Progress) -> None:
        self._usable = functools.cache(_usable)
        self._key = functools.cache(lambda phrase: " ".join(map(singular, phrase.split())))
        self._seen: Counter[str] = Counter()
        self.of_item = [self._read(text) for text in progress.track(texts)]
        self._spellings: dict[str, list[str]] = defaultdict(list)
        for phrase in self._seen:
            self._spellings[self._key(phrase)].append(phrase)

    def take(self, items: Sequence[int]) -> "Phrases":
        part = copy.copy(self)
        part.of_item = [self.of_item[item] for item in items]
        return part

    def __contains__(self, key: str) -> bool:
        return key in self._spellings

    def spelling(self, key: str) -> str:
        """The usual form, by preference the plural, with capitals as the writers have them."""
        forms = self._spellings[key]
        weights: Counter[str] = Counter()
        for form in forms:
            weights[form.casefold()] += self._seen[form] * (2 if form.endswith("s") else 1)
        usual = weights.most_common(1)[0][0]

        def standing(form: str) -> float:
            shouted = any(word.isupper() and len(word) > 5 for word in form.split())
            return self._seen[form] * (0.01 if form.islower() else 0.3 if shouted else 1)

        best = max((form for form in forms if form.casefold() == usual), key=standing)
        in_lower_case = sum(self._seen[form] for form in forms if form.islower())
        is_shouted = (
            best.isupper() and len(best) > 3 and (len(best) > 5 or 4 * in_lower_case > self._seen[best])
        )
        return capitalized(best.lower() if is_shouted else best)

    def is_always_capitalized(self, key: str) -> bool:
        return not any(map(str.islower, self._spellings[key]))

    def _read(self, text: Text) -> list[str]:
        found = dict.fromkeys(
            self._phrases(" | ".join(map(_lowered, [text.title, *text.tags, text.description])))
        )
        self._seen.update(found.keys())
        return list(dict.fromkeys(map(self._key, found)))

    def _phrases(self, text: str) -> Iterator[str]:
        text = text if text.isascii() else words.UNSPACED.sub("|", text)  # only cues tell their words apart
        tokens = list(map(self._usable, _TOKEN.findall(_BREAK.sub(" a ", text))))
        yield from filter(None, tokens)
        yield from (f"{first} {second}" for first, second in pairwise(tokens) if first and second)


def _lowered(text: str) -> str:
    """Capitals tell `NASA` from `nasa` only where the rest has none."""
    return text.lower() if text.isupper() and " " in text else text


def _usable(token: str) -> str:
    sound = words.is_content(token.casefold()) and len(token) <= LONGEST and sum(map(str.isdigit, token)) <= 3
    return token if sound else ""
