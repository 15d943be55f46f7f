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
from organizer.support.progress import Progress

LONGEST = 24
# What pages say of themselves, whatever they are about.
BOILERPLATE = frozenset(
    """
    home homepage welcome page site website official online free new best top main untitled login sign
    part post article list awesome intro introduction overview faq thing stuff misc miscellaneous
    way tip use using user link item view watch detail content thread topic question answer comment file
    folder bookmark favorite unsorted imported temp tmp old later year day time one two first com
    blob master tree wiki amp accueil startseite inicio главная 首页 官网 官方
    """.split()  # noqa: SIM905
)
OPENERS = ("home", "file", "time")
# Where one phrase cannot run on into the next.
_BREAK = re.compile(rf"[^\w{words.MARKS}\s+#.'’-]+|[.-]+(?:\s|$)|\s[.-]+|['’]\w*")
_PARTICLES = re.compile(
    r"如何|一个|怎么|什么|[的了是和与及或之吗\u3040-\u309f]"
)  # grammar, in scripts without spaces
_TOKEN = re.compile(rf"{words.WORD.pattern}(?:\.js\b)?")


@functools.lru_cache(200_000)
def stem(word: str) -> str:
    """One key for a word's singular and plural, in any letter case."""
    word = word.casefold()
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if len(word) > 4 and word.endswith("ie"):
        return word[:-2] + "y"
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "news")) else word


def key_of(phrase: str) -> str:
    return " ".join(map(stem, _TOKEN.findall(phrase)))


def may_name(key: str) -> bool:
    """Not boilerplate, though some of its words start good names, such as `Home Theater`."""
    parts = key.split()
    return (
        bool(parts) and parts[-1] not in BOILERPLATE and (parts[0] not in BOILERPLATE or parts[0] in OPENERS)
    )


class Phrases:
    """`of_item` holds the keys of each item's phrases."""

    def __init__(self, texts: Sequence[Text], progress: Progress) -> None:
        self._usable = functools.cache(_usable)
        self._key = functools.cache(lambda phrase: " ".join(map(stem, phrase.split())))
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

        return capitalized(max((form for form in forms if form.casefold() == usual), key=standing))

    def _read(self, text: Text) -> list[str]:
        found = dict.fromkeys(
            self._phrases(" | ".join(map(_lowered, [text.title, *text.tags, text.description])))
        )
        self._seen.update(found.keys())
        return list(dict.fromkeys(map(self._key, found)))

    def _phrases(self, text: str) -> Iterator[str]:
        if not text.isascii():
            for run in words.UNSPACED.findall(
                _PARTICLES.sub(" ", text)
            ):  # no spaces to go by: try every short stretch
                yield from (run[at : at + size] for size in (2, 3, 4) for at in range(len(run) - size + 1))
            text = words.UNSPACED.sub("|", text)
        tokens = list(map(self._usable, _TOKEN.findall(_BREAK.sub(" a ", text))))
        yield from filter(None, tokens)
        yield from (f"{first} {second}" for first, second in pairwise(tokens) if first and second)


def _lowered(text: str) -> str:
    """Capitals tell `NASA` from `nasa` only where the rest has none."""
    return text.lower() if text.isupper() and " " in text else text


def _usable(token: str) -> str:
    sound = words.is_content(token.casefold()) and len(token) <= LONGEST and sum(map(str.isdigit, token)) <= 3
    return token if sound else ""
