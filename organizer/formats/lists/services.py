"""The JSON exports of Pinboard and Linkwarden."""

from collections.abc import Iterator
from typing import Any

from organizer.collection.model import Folder, FolderPath, Item
from organizer.formats.base import Format, Source
from organizer.formats.dates import parse_date
from organizer.formats.lists.entries import clean_tags, note_unread
from organizer.support.progress import Progress


def _text(entry: object, key: str) -> str:
    value = entry.get(key) if isinstance(entry, dict) else None
    return str(value).strip() if type(value) in (str, int) else ""  # Pinboard has `false` for no title


def _list(entry: object, key: str) -> list[Any]:
    value = entry.get(key) if isinstance(entry, dict) else None
    return value if isinstance(value, list) else []


def _is_pinboard(source: Source) -> bool:
    return isinstance(source.json, list) and any(_text(post, "href") for post in source.json)


def _read_pinboard(source: Source, progress: Progress) -> Folder:
    posts: list[Any] = source.json
    source.check_limits(depth=0, entries=len(posts))
    items = tuple(
        Item(
            url,
            title=_text(post, "description"),
            tags=clean_tags(_text(post, "tags").split() or map(str, _list(post, "tags"))),
            description=_text(post, "extended"),
            added=parse_date(_text(post, "time")),
            attributes=tuple(_marks(post)),
        )
        for post in progress.track(posts)
        if (url := _text(post, "href"))
    )
    note_unread(source, len(posts) - len(items), progress)
    return Folder(children=items)


def _marks(post: object) -> Iterator[tuple[str, str]]:
    """As Pinboard spells them in bookmark HTML."""
    if _text(post, "shared") == "no":
        yield "PRIVATE", "1"
    if _text(post, "toread") == "yes":
        yield "TOREAD", "1"


def _is_linkwarden(source: Source) -> bool:
    return any(isinstance(entry, dict) and "links" in entry for entry in _list(source.json, "collections"))


def _read_linkwarden(source: Source, progress: Progress) -> Folder:
    collections = _list(source.json, "collections")
    total = sum(len(_list(collection, "links")) for collection in collections)
    source.check_limits(depth=0, entries=len(collections) + total)
    below: dict[str, list[int]] = {}
    for index, collection in enumerate(collections):
        below.setdefault(_text(collection, "parentId"), []).append(index)
    ids = {_text(collection, "id") for collection in collections} - {""}
    placed: set[int] = set()

    def folders(indexes: list[int], above: FolderPath) -> Iterator[Folder]:
        for index in indexes:
            if index in placed:
                continue
            placed.add(index)
            progress.report(len(placed) / len(collections))
            entry = collections[index]
            path = (*above, _text(entry, "name"))
            source.check_limits(depth=len(path), entries=0)
            inner = below.pop(_text(entry, "id"), []) if _text(entry, "id") else []
            items = [_link(link, path) for link in _list(entry, "links") if _text(link, "url")]
            yield Folder(
                path[-1],
                (*folders(inner, path), *items),
                description=_text(entry, "description"),
                added=parse_date(_text(entry, "createdAt")),
            )

    tops = [index for index, entry in enumerate(collections) if _text(entry, "parentId") not in ids]
    # The rest follow in case some collections are each other's parents.
    root = Folder(children=tuple(folders([*tops, *range(len(collections))], ())))
    note_unread(source, total - len(root.items()), progress)
    return root


def _link(link: object, path: FolderPath) -> Item:
    return Item(
        _text(link, "url"),
        title=_text(link, "name"),
        tags=clean_tags(_text(tag, "name") for tag in _list(link, "tags")),
        description=_text(link, "description"),
        added=parse_date(_text(link, "importDate") or _text(link, "createdAt")),
        modified=parse_date(_text(link, "updatedAt")),
        former_folder=path,
    )


PINBOARD = Format("Pinboard", (".json",), _is_pinboard, _read_pinboard)
LINKWARDEN = Format("Linkwarden", (".json",), _is_linkwarden, _read_linkwarden)
