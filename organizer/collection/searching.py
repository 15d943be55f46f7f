"""The items that hold every word of a filter."""

from collections.abc import Iterator, Sequence

from organizer.collection.file_names import locator
from organizer.collection.model import Item, Scan

BATCH = 2_000_000  # characters of text to search between two pauses


def labels(items: Sequence[Item], scans: Sequence[Scan]) -> list[str]:
    """For each item, what the filter looks in before it turns to the text."""
    path = locator(scans)
    return [
        f"{i.title}\n{path(i) if i.file else i.url}\n{' '.join(i.tags)}\n{i.description}".casefold()
        for i in items
    ]


class Search:
    """Texts can come to hundreds of megabytes, so it pauses, and remembers what it found in each."""

    def __init__(self) -> None:
        self._holds: dict[str, dict[str, bool]] = {}  # by word, then by text
        self._folded: dict[str, bytes] = {}

    @property
    def words(self) -> list[str]:
        return list(self._holds)

    def look_for(self, typed: str) -> None:
        self._holds = {word: self._known(word) for word in typed.casefold().split()}
        if not self._holds:
            self._folded = {}

    def _known(self, word: str) -> dict[str, bool]:
        """A text that lacks `inv` lacks `invoice` too."""
        if word in self._holds:
            return self._holds[word]
        shorter = next((holds for part, holds in self._holds.items() if part in word), {})
        return {text: False for text, found in shorter.items() if not found}

    def batches(self, items: Sequence[Item], labels: Sequence[str]) -> Iterator[tuple[list[Item], bool]]:
        """The matches in their order, some at a time, and whether more may follow."""
        words = [(word, _bytes(word), holds) for word, holds in self._holds.items()]
        found: list[Item] = []
        searched = 0
        for item, label in zip(items, labels, strict=True):
            if searched > BATCH:
                yield found, True
                found, searched = [], 0
            for word, encoded, holds in words:
                if word in label:
                    continue
                if (text := item.text) and text not in holds:
                    if text not in self._folded:
                        self._folded[text] = _bytes(text.casefold())
                    holds[text] = encoded in self._folded[text]
                    searched += len(text)
                if not (text and holds[text]):
                    break
            else:
                found.append(item)
        yield found, False


def _bytes(text: str) -> bytes:
    """One curly quote would double the size of a string."""
    return text.encode(errors="surrogatepass")
