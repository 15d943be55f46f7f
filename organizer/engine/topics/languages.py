"""Which language each item is in, and which one the collection is."""

import re
from collections import Counter
from collections.abc import Sequence

from organizer.engine.concepts.ontology import wordnet
from organizer.engine.text import words
from organizer.engine.topics.catalogue import lexicon

ENGLISH = "en"
LATIN = ("fr", "es", "de", "pt", "it")
LEAST_SHARE = 0.22  # of all items
OWN_LANGUAGE = 0.6  # its items for each English one: whoever keeps that many reads it best
SAMPLE = 1000

_KANA, _HAN, _CYRILLIC = map(re.compile, ("[\u3041-\u30fa]", "[\u3400-\u9fff]", "[а-я]{3}"))


def languages_of(texts: Sequence[Sequence[str]]) -> tuple[list[str], str]:
    """For texts as their tokens. A bare name, which could be in any language, is given the collection's."""
    found = [_by_script_or_grammar(tokens) for tokens in texts]
    counts = Counter(found)
    if counts["ja"] > counts["zh"]:  # a Japanese title can do without kana
        found = ["ja" if language == "zh" else language for language in found]
    is_english = counts[ENGLISH] >= max(0.2 * len(texts), 10 * sum(counts[language] for language in LATIN))
    if not is_english and (other := _likeliest_latin(texts, found)):
        found = [
            language or other * bool(_native_words(tokens, other))
            for tokens, language in zip(texts, found, strict=True)
        ]
    counts = Counter(found)
    english = counts.pop(ENGLISH, 0)
    bare = counts.pop("", 0)
    language, count = max(sorted(counts.items()), key=lambda pair: pair[1], default=(ENGLISH, 0))
    main = (
        language if count > max(OWN_LANGUAGE * english, LEAST_SHARE * (count + english + bare)) else ENGLISH
    )
    return [language or (main if main in LATIN else ENGLISH) for language in found], main


def _by_script_or_grammar(tokens: Sequence[str]) -> str:
    text = " ".join(tokens)
    if not text.isascii():
        for language, script in (("ja", _KANA), ("zh", _HAN), ("ru", _CYRILLIC)):
            if script.search(text):
                return language
    english = len(words.ENGLISH_STOP_WORDS.intersection(tokens))
    if words.OTHER_STOP_WORDS.isdisjoint(tokens):
        is_worded = len(tokens) > 1 and all(_is_english_noun(token) for token in tokens)
        return ENGLISH if english > (not text.isascii()) or is_worded else ""
    votes = {language: len(words.STOP_WORDS_OF[language].intersection(tokens)) for language in LATIN}
    best, second = sorted(votes, key=votes.__getitem__, reverse=True)[:2]
    if votes[best] <= english:
        return ENGLISH if english > 1 else ""
    return best if votes[best] > votes[second] else ""


def are_english(names: Sequence[str]) -> bool:
    """Whether most of these names are made of English words."""
    worded = [tokens for name in names if (tokens := words.WORD.findall(name.casefold()))]
    return 2 * sum(all(map(_is_english_noun, tokens)) for tokens in worded) > len(worded)


def _is_english_noun(token: str) -> bool:
    return any(wordnet().word(form) is not None for form in (token, token.removesuffix("s")))


def _likeliest_latin(texts: Sequence[Sequence[str]], found: Sequence[str]) -> str:
    step = len(texts) // SAMPLE + 1
    sample = [tokens for tokens, language in zip(texts[::step], found[::step], strict=True) if not language]
    votes = Counter(language for language in found[::step] if language in LATIN)
    strange = {token for tokens in sample for token in tokens if wordnet().word(token) is None}
    if votes or strange:
        for language in LATIN:
            votes[language] += sum(
                bool(_native_words(list(strange.intersection(t)), language)) for t in sample
            )
    return next((language for language, count in votes.most_common(1) if count), "")


def _native_words(tokens: Sequence[str], language: str) -> list[str]:
    own, english = lexicon(language), lexicon(ENGLISH)
    known = (t for t in tokens if t in own.bases or t in own.numbers or t in words.STOP_WORDS_OF[language])
    return [
        t for t in known if t not in english.numbers and t not in english.bases and wordnet().word(t) is None
    ]
