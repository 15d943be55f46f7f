"""The items that should follow those which the user has moved."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Set

from organizer.collection.index import FolderIndex
from organizer.collection.model import Collection, Item
from organizer.collection.review import undecided

MOST_OFFERED = 100
MOST_MOVED = 500  # more at once is a rearrangement, not a correction
MAJORITY = 0.5  # of an item's most similar ones
ROUNDS = 5
GROWTH = 4  # followers for each example, at most
SOURCE_SHARE = 0.2  # of a site's, artist's or sender's items, for the others to follow


class Lessons:
    """What the engine found alike, without running it again."""

    def __init__(self, collection: Collection, items: Iterable[Item]) -> None:
        self._readings, self._pinned = collection.readings, collection.constraints.pinned
        self._items = {item.id: item for item in items}
        self._admirers: dict[int, list[int]] = defaultdict(list)
        for key, reading in collection.readings.items():
            for other in reading.similar:
                self._admirers[other].append(key)
        self._sources = {key: _source(item) for key, item in self._items.items()}
        self._sizes = Counter(self._sources.values())

    def followers(self, examples: Set[int], *, least: int) -> list[int]:
        """The likeliest first. An item must be linked to `least` examples, or be mostly like followers."""
        votes = Counter(
            other for key in examples for other in dict.fromkeys((*self._similar(key), *self._admirers[key]))
        )
        found = dict.fromkeys(
            key for key, count in votes.most_common() if count >= least and key not in examples
        )
        found |= dict.fromkeys(self._of_their_sources(examples, least))
        latest = [*examples, *found]
        for _ in range(ROUNDS):
            near = dict.fromkeys(other for key in latest for other in self._admirers[key])
            latest = [
                key
                for key in near
                if key not in found and key not in examples and self._is_amid(key, examples, found.keys())
            ]
            found |= dict.fromkeys(latest)
        return [key for key in found if key in self._items and key not in self._pinned]

    def _similar(self, key: int) -> tuple[int, ...]:
        return self._readings[key].similar if key in self._readings else ()

    def _is_amid(self, key: int, examples: Set[int], followers: Set[int]) -> bool:
        similar = self._similar(key)
        return sum(other in examples or other in followers for other in similar) >= max(
            MAJORITY * len(similar), 2
        )

    def _of_their_sources(self, examples: Set[int], least: int) -> list[int]:
        """A few links of a large platform say nothing of the rest."""
        counts = Counter(self._sources.get(key, "") for key in examples)
        taught = {
            source
            for source, n in counts.items()
            if source and n >= max(least, SOURCE_SHARE * self._sizes[source])
        }
        return (
            [key for key, source in self._sources.items() if source in taught and key not in examples]
            if taught
            else []
        )


def _source(item: Item) -> str:
    """A link's host is cut out as it is spelled, since parsing 100,000 addresses would hold up a move."""
    return item.file.maker if item.file else item.url.partition("://")[2].partition("/")[0]


def offer(
    collection: Collection, index: FolderIndex, moved: Set[int], folder_id: int
) -> list[tuple[Item, int]]:
    """Undecided items that should follow these into a folder, each with the id of its present one."""
    if folder_id not in index.folders or len(moved) > MOST_MOVED:
        return []
    items = {item.id: item for own in index.items.values() for item in own}
    lessons = Lessons(collection, items.values())
    earlier = collection.constraints.pinned.intersection(item.id for item in index.items[folder_id])
    inside = (
        {folder_id}
        if folder_id == index.root.id
        else {folder.id for _, folder in index.folders[folder_id].walk()}
    )
    found = lessons.followers(moved, least=1)
    if found and earlier - moved:  # with the earlier ones, this move may complete a pattern
        known = set(lessons.followers(earlier - moved, least=3))
        found += [key for key in lessons.followers(earlier | moved, least=3) if key not in known]
    elsewhere = (items[key] for key in dict.fromkeys(found) if index.homes[key].id not in inside)
    return [(item, index.homes[item.id].id) for item in undecided(collection, elsewhere)[:MOST_OFFERED]]
