"""Firefox's bookmark backups: JSON, plain or compressed as `jsonlz4`."""

from collections import defaultdict
from typing import BinaryIO

import lz4.block
import msgspec

from organizer.collection.model import Folder, FolderPath, Item, Node, Role, Separator
from organizer.formats.base import MAX_BYTES, Format, Source
from organizer.formats.browser.browser_tree import (
    ROOT_NAMES,
    Record,
    damaged,
    date_in,
    read_tree,
    records_in,
    text_in,
)
from organizer.formats.loss import Loss
from organizer.support.progress import Progress

LINK, FOLDER, SEPARATOR = "text/x-moz-place", "text/x-moz-place-container", "text/x-moz-place-separator"
TOP_GUID = "root________"

# Without its padding, a root's guid is also the title that Firefox stores for it.
_ROOTS = {
    Role.MENU: ("menu________", "bookmarksMenuFolder"),
    Role.TOOLBAR: ("toolbar_____", "toolbarFolder"),
    Role.OTHER: ("unfiled_____", "unfiledBookmarksFolder"),
    Role.MOBILE: ("mobile______", "mobileFolder"),
}
_TAGS_ROOT = ("tags________", "tagsFolder")
_ATTRIBUTES = {"iconUri": "ICON_URI", "postData": "POST_DATA", "charset": "LAST_CHARSET"}
_DESCRIPTION = "bookmarkProperties/description"
_COMPRESSED = b"mozLz40\0"
_LZ4_BEST_RATIO = 255


def detect(source: Source) -> bool:
    return source.data.startswith(_COMPRESSED) or _is_backup(source.json)


def _is_backup(document: object) -> bool:
    return text_in(document, "type") == FOLDER or (
        isinstance(document, dict) and any(map(_role, records_in(document, "children")))
    )


def read(source: Source, progress: Progress) -> Folder:
    document = _unpacked(source).json if source.data.startswith(_COMPRESSED) else source.json
    if not isinstance(document, dict):
        raise damaged(source)
    return read_document(document, source, progress) if _is_backup(document) else Folder()


def _unpacked(source: Source) -> Source:

    size = int.from_bytes(source.data[8:12], "little")
    if size > MAX_BYTES:
        raise source.past_limit(f"{MAX_BYTES // 10**6} MB")
    if size > len(source.data) * _LZ4_BEST_RATIO:
        raise damaged(source)
    unpacked = Source(source.path)
    try:
        unpacked.data = lz4.block.decompress(source.data[12:], uncompressed_size=size)
    except (lz4.block.LZ4BlockError, ValueError) as error:
        raise damaged(source) from error
    return unpacked


def read_document(document: Record, source: Source, progress: Progress) -> Folder:
    records = document.get("children")
    if not isinstance(records, list):
        return Folder()
    # Each folder under the tags root is a tag, and what it holds are not bookmarks.
    tags_by_url: defaultdict[str, list[str]] = defaultdict(list)
    for tags_root in (record for record in records if _is_root(record, _TAGS_ROOT)):
        for tag in records_in(tags_root, "children"):
            for tagged in records_in(tag, "children"):
                tags_by_url[text_in(tagged, "uri")].append(text_in(tag, "title"))

    def convert(record: Record, path: FolderPath, at_top: bool) -> Node | None:
        if "children" in record or record.get("type") == FOLDER:
            return _folder(record, _role(record) if at_top else None)
        if record.get("type") == SEPARATOR:
            return Separator()
        url = text_in(record, "uri")
        return _item(record, path, tags_by_url.get(url, [])) if url.strip() else None

    records = [record for record in records if not _is_root(record, _TAGS_ROOT)]
    return read_tree(records, "children", convert, source, progress)


def _is_root(record: object, names: tuple[str, str]) -> bool:
    return text_in(record, "guid") == names[0] or text_in(record, "root") == names[1]


def _role(record: Record) -> Role | None:
    return next((role for role, names in _ROOTS.items() if _is_root(record, names)), None)


def _folder(record: Record, role: Role | None) -> Folder:
    name = text_in(record, "title")
    return Folder(
        name=ROOT_NAMES[role] if role and name in ("", _ROOTS[role][0].rstrip("_")) else name,
        role=role,
        description=_description(record),
        added=date_in(record, "dateAdded"),
        modified=date_in(record, "lastModified"),
    )


def _item(record: Record, path: FolderPath, more_tags: list[str]) -> Item:
    tags = [*text_in(record, "tags").split(","), *more_tags]
    return Item(
        url=record["uri"].strip(),
        title=text_in(record, "title"),
        tags=tuple(dict.fromkeys(filter(None, map(str.strip, tags)))),
        description=_description(record),
        added=date_in(record, "dateAdded"),
        modified=date_in(record, "lastModified"),
        icon=text_in(record, "icon"),
        keyword=text_in(record, "keyword"),
        former_folder=path,
        attributes=tuple(
            [(name, value) for key, name in _ATTRIBUTES.items() if (value := text_in(record, key))]
        ),
    )


def _description(record: Record) -> str:
    for annotation in records_in(record, "annos"):
        if annotation.get("name") == _DESCRIPTION:
            return text_in(annotation, "value")
    return ""


def write(root: Folder, file: BinaryIO, progress: Progress) -> None:
    """Only roots get a guid: one that Firefox already knows would make it refuse the file."""
    roots = {
        role: {"guid": guid, "root": name, "type": FOLDER, "title": ROOT_NAMES[role]}
        for role, (guid, name) in _ROOTS.items()
    }
    children: dict[Role, list[Record]] = {role: [] for role in _ROOTS}
    for child in progress.track(root.children):
        record = _record(child, progress)
        if isinstance(child, Folder) and child.role in _ROOTS:
            children[child.role] += record.pop("children")
            roots[child.role] |= record
        else:
            children[Role.MENU].append(record)
    records = [roots[role] | {"children": children[role]} for role in _ROOTS]
    document = {"guid": TOP_GUID, "root": "placesRoot", "type": FOLDER, "title": "", "children": records}
    file.write(msgspec.json.encode(document))


def _record(node: Node, progress: Progress) -> Record:
    if isinstance(node, Separator):
        return {"type": SEPARATOR}
    record: Record
    if isinstance(node, Folder):
        progress.check()
        children = [_record(child, progress) for child in node.children]
        record = {"type": FOLDER, "title": node.name, "children": children}
    else:
        record = {"type": LINK, "title": node.title, "uri": node.url}
        if node.tags:
            record["tags"] = ",".join([tag.replace(",", " ") for tag in node.tags])
        if node.keyword:
            record["keyword"] = node.keyword
        if node.icon:
            record["icon"] = node.icon
        if attributes := dict(node.attributes):
            record |= {key: attributes[name] for key, name in _ATTRIBUTES.items() if name in attributes}
    if node.added:
        record["dateAdded"] = node.added * 10**6
    if node.modified:
        record["lastModified"] = node.modified * 10**6
    if node.description:
        record["annos"] = [{"name": _DESCRIPTION, "value": node.description}]
    return record


FORMAT = Format(
    "Firefox JSON",
    (".json",),
    detect,
    read,
    write,
    frozenset({Loss.COMMAS_IN_TAGS, Loss.ATTRIBUTES}),
    frozenset(_ATTRIBUTES.values()),
)
