"""The little that CHC asks of Wikipedia."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from organizer.support.progress import Progress

MOST_SENSES = 8


class Article(NamedTuple):
    text: str  # plain; its opening is enough
    links: tuple[str, ...]  # titles of the articles that it links to


class Counts(NamedTuple):
    backlinks: int  # articles that link to it
    hits: int  # articles whose text holds its title, linked or not


class Wikipedia(Protocol):
    """Each call takes everything at once, so that a source can batch. What is unknown is left out."""

    def senses(self, phrases: Sequence[str], progress: Progress) -> dict[str, list[str]]:
        """The articles that each phrase, as a document spells it, may mean; the primary one first."""

    def articles(self, titles: Sequence[str], progress: Progress) -> dict[str, Article]: ...

    def counts(self, titles: Sequence[str], progress: Progress) -> dict[str, Counts]: ...
