"""Roughly how long the live API takes, with nothing cached. Light enough for the window to import."""

import math

SECONDS_PER_REQUEST = 0.5  # the pause that Wikimedia's rate asks for, or a slower answer
REQUESTS_PER_PHRASE = 0.35  # batches of titles and of pages, and two counts for the frequent ones
PHRASES_PER_THOUSAND_DOCUMENTS = 8000  # with the above, 2,800 requests
PLATEAU = 2000  # documents; in more, a phrase must recur more often to be looked up


def expected_seconds(n_documents: int) -> float:
    return seconds_for_phrases(PHRASES_PER_THOUSAND_DOCUMENTS * min(n_documents, PLATEAU) / 1000)


def seconds_for_phrases(n_phrases: float) -> float:
    return n_phrases * REQUESTS_PER_PHRASE * SECONDS_PER_REQUEST


def in_words(seconds: float) -> str:
    minutes = math.ceil(seconds / 60)
    return f"about {minutes} minutes" if minutes > 1 else "about a minute"
