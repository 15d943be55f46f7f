"""What each item says, in the forms that the engine reads."""

from collections.abc import Sequence
from typing import NamedTuple

from organizer.collection.model import Item
from organizer.engine.text import words

PATH_WORDS = 10
BODY_LIMIT = 2000
ENCODED_BODY = 800


def document_share(texts: "Sequence[Text]") -> float:
    """Long texts give steadier evidence than titles, which several steps make use of."""
    return sum(bool(text.body) for text in texts) / len(texts)


class Text(NamedTuple):
    title: str
    tags: list[str]
    description: str
    host: str
    path: str
    body: str = ""  # how a document opens
    platform: str = ""  # the general site that it is on, in place of a host that would say nothing

    @classmethod
    def of(cls, item: Item) -> "Text":
        host, path = words.split_address(item.url)
        title = item.title[: words.TITLE_LIMIT].strip()
        return cls(
            title="" if title == item.url[: words.TITLE_LIMIT] else title,
            tags=[words.plain_tag(tag) for tag in words.topic_tags(item)],
            description=(item.description or item.text)[: words.DESCRIPTION_LIMIT],
            host=host,
            path=" ".join(path[:PATH_WORDS]),
            body=item.text[:BODY_LIMIT],
        )

    def sentence(self, gloss: str = "") -> str:
        """For the encoder. In brackets, the host counts as a source more than as a topic."""
        path = self.path.split()
        if self.title.isascii():  # in another script, the path may hold all that the encoder can read
            said = set(words.WORD.findall(self.title.lower()))
            path = [word for word in path if word.lower() not in said and words.is_content(word.lower())]
        title = f"{gloss}: {self.title}." if gloss else f"{self.title}."
        if self.body:
            return " ".join([title, *path, *self.body[:ENCODED_BODY].split()])
        return " ".join(filter(None, [title, self.description, *path, self.host and f"({self.host})"]))

    def content_words(self) -> list[str]:
        text = " ".join(
            [self.title, *self.tags, self.body or self.description, self.host.rpartition(".")[0], self.path]
        )
        return list(filter(words.is_content, words.WORD.findall(text.casefold())))

    def foreignness(self) -> float:
        """From 1, surely not in English, to -1, surely in English."""
        found = set(words.WORD.findall(f"{self.title} {self.description}".casefold()))
        signs = len(found & words.OTHER_STOP_WORDS) + sum(not word.isascii() for word in found)
        english = len(found & words.ENGLISH_STOP_WORDS)
        return (signs - english) / (signs + english + 0.5)
