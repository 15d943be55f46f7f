"""The `Bookmarks` file of Chrome, Edge, Brave, Vivaldi, Opera and other Chromium browsers."""

from organizer.collection.model import Folder, FolderPath, Item, Node, Role, Separator
from organizer.formats.base import Format, Source
from organizer.formats.browser.browser_tree import ROOT_NAMES, Record, date_in, read_tree, text_in
from organizer.support.progress import Progress

_ROLES = {"bookmark_bar": Role.TOOLBAR, "other": Role.OTHER, "synced": Role.MOBILE}
_VIVALDI_SEPARATOR = "http://bookmark.placeholder.url/"


def detect(source: Source) -> bool:
    document = source.json
    return isinstance(document, dict) and isinstance(document.get("roots"), dict)


def read(source: Source, progress: Progress) -> Folder:
    document = source.json
    assert isinstance(document, dict)
    roots = list(document["roots"].items())
    if isinstance(opera_roots := document["roots"].get("custom_root"), dict):
        roots += opera_roots.items()
    records = []
    for key, root in roots:
        if not isinstance(root, dict) or not root.get("children"):
            continue
        if key == "trash":
            progress.note(f"Left out the browser's trash in {source.path.name}.")
        else:
            records.append(root | {"root": key})
    return read_tree(records, "children", _node, source, progress)


def _node(record: Record, path: FolderPath, at_top: bool) -> Node | None:
    name, url = text_in(record, "name"), text_in(record, "url").strip()
    extras = record.get("meta_info")  # Vivaldi's notes and keywords
    if "children" in record or record.get("type") == "folder":
        role = _ROLES.get(record["root"]) if at_top else None
        return Folder(
            name=name or (ROOT_NAMES[role] if role else ""),
            role=role,
            description=text_in(extras, "Description"),
            added=date_in(record, "date_added"),
            modified=date_in(record, "date_modified"),
        )
    if not url:
        return None
    if url == _VIVALDI_SEPARATOR:
        return Separator()
    return Item(
        url=url,
        title=name,
        description=text_in(extras, "Description"),
        added=date_in(record, "date_added"),
        keyword=text_in(extras, "Nickname"),
        former_folder=path,
    )


FORMAT = Format("Chrome bookmarks", (), detect, read)
