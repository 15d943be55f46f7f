"""Whether an export has arrived in a browser, and whether the old bookmarks can go.

A link's presence proves nothing while the old bookmarks are there, so copies are counted, and the
imported one is told from the old by the folder that it is in.
"""

import enum
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from organizer.collection.addresses import key, normal
from organizer.collection.model import Folder, FolderPath, Item
from organizer.collection.wording import count


class Stage(enum.StrEnum):
    NOT_IMPORTED = "not imported"
    BOTH = "old and new"
    REPLACED = "new only"


@dataclass
class Verification:
    stage: Stage
    expected: int
    knows_old: bool
    missing: list[Item] = field(default_factory=list)  # of the export
    doubled: list[Item] = field(default_factory=list)  # the browser's copies beyond those due at this stage
    new: list[Item] = field(default_factory=list)  # in the browser alone
    left_out: list[Item] = field(default_factory=list)  # old ones that the export has no equal of

    @property
    def safe_to_delete(self) -> bool:
        return self.stage is Stage.BOTH and not self.missing and not self.new

    @property
    def ok(self) -> bool:
        return self.safe_to_delete or (self.stage is Stage.REPLACED and not self.missing and not self.doubled)

    def summary(self) -> str:
        counts = f"{len(self.missing):,} missing, {len(self.doubled):,} doubled, {len(self.new):,} new."
        counts = f"{count(self.expected, 'link')} exported: {counts}"
        if self.stage is Stage.NOT_IMPORTED:
            return f"The browser does not show the exported folders. {counts} Import first; delete nothing."
        if self.stage is Stage.REPLACED:
            advice = "Delete nothing more."
            if self.missing:
                advice += " The missing links are in the export; keep it."
            elif self.doubled:
                advice = "The doubled links are extra copies; delete only those."
            return f"The browser holds one set of bookmarks, in the exported folders. {counts} {advice}"
        return f"The browser holds both the old and the imported bookmarks. {counts} {self._advice()}"

    def _advice(self) -> str:
        if self.safe_to_delete:
            left_out = count(len(self.left_out), "link")
            loss = f" With them go {left_out} that the export does not have." if self.left_out else ""
            return f"It is safe to delete the old ones.{loss}"
        advice = ["Do not delete the old ones yet."]
        if self.missing:
            advice.append("The missing links have no imported copy: add them to the new folders.")
        if self.new:
            advice.append("The new links are not in the export: move those you want to the new folders.")
        if not self.knows_old:
            advice.append("Without the backup to compare, links that you added or deleted are listed too.")
        return " ".join(advice)


class _Copy(NamedTuple):
    item: Item
    path: FolderPath


def verify(expected: Folder, found: Folder, before: Folder | None = None) -> Verification:
    """Compare an export with what the browser holds now and, if known, held before the import."""
    wanted, present, old = _copies(expected), _copies(found), _copies(before or Folder())
    stage = _stage(wanted, present, old if before else None)
    result = Verification(stage, len(expected.items()), knows_old=before is not None)
    for url, copies in wanted.items():
        here, earlier = present.get(url, []), old.get(url, [])
        placed = _among(here, copies)
        arrived, due = len(here), len(copies)
        if stage is Stage.BOTH:
            if before:
                stayed = min(len(earlier), len(_among(here, earlier)))
            else:
                stayed = max(len(here) - len(placed), len(copies))
            arrived = max(0, min(len(placed), len(here) - stayed))
            due += len(earlier) if before else stayed
        result.missing += [copy.item for copy in copies[arrived:]]
        right = {copy.item.id for copy in placed}
        result.doubled += [copy.item for copy in sorted(here, key=lambda c: c.item.id not in right)[due:]]
    pages = set(map(key, wanted))
    for url, copies in present.items():
        if url in wanted:
            continue
        items = [copy.item for copy in copies]
        if key(url) not in pages:
            (result.left_out if url in old else result.new).extend(items)
        elif stage is Stage.REPLACED:
            result.doubled += items
    return result


def _stage(
    wanted: dict[str, list[_Copy]], present: dict[str, list[_Copy]], old: dict[str, list[_Copy]] | None
) -> Stage:
    """By majority, since a browser drops some links and its user goes on bookmarking."""
    filed = [url for url, copies in wanted.items() if all(copy.path for copy in copies)] or list(wanted)
    moved = [url for url in filed if not old or not _among(old.get(url, []), wanted[url])] or filed
    if not _most([bool(_among(present.get(url, []), wanted[url])) for url in moved]):
        return Stage.NOT_IMPORTED
    if old is None:
        both = [len(present.get(url, ())) >= 2 * len(copies) for url, copies in wanted.items()]
    else:
        both = [len(present.get(url, ())) >= len(c) + len(wanted.get(url, ())) for url, c in old.items()]
    return Stage.BOTH if _most(both) else Stage.REPLACED


def _most(votes: list[bool]) -> bool:
    return bool(votes) and 2 * sum(votes) >= len(votes)


def _among(copies: list[_Copy], models: list[_Copy]) -> list[_Copy]:
    """Those in a model's folder, under whatever folders the browser or the user put around it."""
    paths = {model.path for model in models}
    return [c for c in copies if any(c.path[start:] in paths for start in range(len(c.path) + 1))]


def _copies(root: Folder) -> dict[str, list[_Copy]]:
    found = defaultdict(list)

    def visit(folder: Folder, path: FolderPath) -> None:
        for item in folder.own_items():
            found[normal(item.url)].append(_Copy(item, path))
        for child in folder.subfolders():
            name = " ".join(child.name.split())
            visit(child, path if child.role or not name else (*path, name))

    visit(root, ())
    return dict(found)
