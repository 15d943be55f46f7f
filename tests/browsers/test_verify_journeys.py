"""Random bookmarks, exports, browsers and mistakes, where the test knows which copy is which."""

import random
from collections import Counter
from typing import NamedTuple

import pytest

from organizer.browsers.verify import Stage, verify
from organizer.collection.model import Folder, Item, Role

BAR, MENU, OTHER = Role.TOOLBAR, Role.MENU, Role.OTHER
MISTAKES = [
    *("no import", "twice", "backup", "older export", "partial", "into old", "partly moved", "not moved"),
    *("copied", "two olds", "sync", "new link", "old deleted"),
]


class Link(NamedTuple):
    root: Role | None
    path: tuple[str, ...]  # what follows a # tells folders of one name apart
    page: int
    origin: str = "old"


def tree(links):
    def folder(name, links, depth, role=None):
        names = dict.fromkeys(link.path[depth] for link in links if len(link.path) > depth)
        below = [folder(n, [x for x in links if x.path[depth : depth + 1] == (n,)], depth + 1) for n in names]
        own = [Item(f"https://example.org/{x.page}", x.origin) for x in links if len(x.path) == depth]
        return Folder(name.partition("#")[0], (*own, *below), role)

    roots = {root: [link for link in links if link.root is root] for root in (BAR, MENU, OTHER, None)}
    marked = [folder(root.value, held, 0, root) for root, held in roots.items() if root and held]
    return Folder(children=(*marked, *folder("", roots[None], 0).children))


def some_path(chance, names):
    return tuple(chance.choices(names, k=chance.choice([0, 1, 1, 1, 2])))


def old_bookmarks(chance):
    names = chance.choice(["ABC", "ABC", "A"])
    pages = range(chance.choice([1, 2, 5, 12]))
    links = [Link(chance.choice([BAR, BAR, OTHER]), some_path(chance, names), page) for page in pages]
    if chance.random() < 0.5:
        around = chance.choice([(), ("Copy",), ("Imported",)])
        share, root = chance.choice([0.3, 1]), chance.choice([BAR, OTHER])
        links += [Link(root, (*around, *x.path), x.page) for x in links if chance.random() < share]
    return links


def export_of(chance, old):
    links = list({x.page: x for x in reversed(old)}.values()) if chance.random() < 0.5 else old
    style = chance.choice(["keep", "keep", "organize", "flat"])
    if style == "keep":
        return links
    return [Link(None, some_path(chance, "CDE") if style == "organize" else (), x.page) for x in links]


def import_into(held, links, browser, origin, wrapper):
    def plain(link):
        return (link.root.value, *link.path) if link.root else link.path

    def apart(path):
        return (f"{path[0]}#{origin}", *path[1:]) if path else ()

    if browser == "Firefox":
        return [Link(MENU, apart(plain(x)), x.page, origin) for x in links]
    if browser == "Firefox JSON":
        return [Link(x.root or MENU, apart(x.path), x.page, origin) for x in links]
    if browser == "Safari":
        return [Link(None, (f"Imported 5/6/24#{origin}", *plain(x)), x.page, origin) for x in links]
    while any(x.path[:1] == (wrapper,) for x in held + links):
        wrapper += " (1)"
    is_empty = all(x.root is not BAR for x in held)
    around = () if is_empty and all(x.root is not BAR for x in links) else (wrapper,)
    return [
        Link(BAR, x.path if is_empty and x.root is BAR else (*around, *plain(x)), x.page, origin)
        for x in links
    ]


def journey(chance, mistakes):
    """The export, the browser afterwards, the backup, and the name of the user's folder of old ones."""
    old = old_bookmarks(chance)
    export = export_of(chance, old)
    place = chance.choice([("Old",), ("Old",), ("Alt",), ("Before import",), ("古い",), ("Archive", "Old")])
    root = chance.choice([BAR, OTHER])
    share = 0 if "not moved" in mistakes else 0.6 if "partly moved" in mistakes else 1
    moves = {(x.root, x.path[:1]): chance.random() < share for x in old}
    moved = [x for x in old if moves[x.root, x.path[:1]]]
    held = [Link(x.root if "two olds" in mistakes else root, (*place, *x.path), x.page) for x in moved]
    held += [x for x in old if "copied" in mistakes or x not in moved]

    file = old if "backup" in mistakes else export
    if "older export" in mistakes:
        file = export_of(chance, old)[1:]
    if "partial" in mistakes:
        file = [x for x in file if chance.random() < 0.8]
    browser = chance.choice(["Chrome", "Chrome", "Firefox", "Firefox JSON", "Safari"])
    wrapper = chance.choice(["Imported", "Importiert", *(["Innflutt"] if place == ("Old",) else [])])
    if wrapper == "Innflutt" and not mistakes and root is OTHER:
        wrapper = "Imported"  # an import that also fills the toolbar is known only by its name
    for origin in [] if "no import" in mistakes else ["first", "second"][: 1 + ("twice" in mistakes)]:
        arrived = import_into(held, file, browser, origin, wrapper)
        if "into old" in mistakes:
            skip = chance.choice([0, browser in ("Chrome", "Safari")])
            arrived = [x._replace(root=root, path=(*place, *x.path[skip:])) for x in arrived]
        held += arrived
    if "old deleted" in mistakes:
        held = [x for x in held if x.origin != "old" or chance.random() < 0.2] or held
    if "sync" in mistakes:
        mark = chance.choice(["", "#sync"])
        held += [x._replace(path=tuple(name + mark for name in x.path)) for x in held]
    if "new link" in mistakes:
        held.append(chance.choice(held)._replace(page=99, origin="new"))
    return tree(export), tree(held), tree(old), place[-1]


def urls(items):
    return {item.url for item in items}


def left(found, folders=(), items=()):
    gone = {item.id for folder in folders for item in folder.items()} | {item.id for item in items}
    return [item for item in found.items() if item.id not in gone]


@pytest.mark.parametrize("with_backup", [False, True])
def test_whatever_verify_allows_leaves_every_exported_link(with_backup):
    seen = Counter()
    for seed in range(4000):
        chance = random.Random(seed)
        mistakes = chance.sample(MISTAKES, chance.choice([1, 1, 2, 3]))
        export, found, backup, name = journey(chance, mistakes)
        result = verify(export, found, backup if with_backup else None)
        wanted, summary, case = urls(export.items()), result.summary(), (seed, mistakes)
        users_old = [folder for _, folder in found.walk() if folder.name == name]
        assert result.safe_to_delete is ("is safe" in summary)
        if result.ok:
            assert wanted <= urls(left(found, users_old)), case
        if result.safe_to_delete:
            assert all(f"“{folder.name}”" in summary for folder in result.deletable)
            remaining = left(found, [*result.deletable, *users_old])
            assert wanted <= urls(remaining), case
            assert sum(i.title == "new" for i in remaining) == sum(i.title == "new" for i in found.items())
            # A further copy of the old bookmarks, in the exported folders, is the same tree as an import.
            is_doubled = len(backup.items()) > len(urls(backup.items()))
            if not {"copied", "sync"} & {*mistakes} and (with_backup or not is_doubled):
                assert wanted <= urls(item for item in found.items() if item.title != "old"), case
        if "Keep one copy" in summary:
            assert wanted <= urls(left(found, items=result.doubled)), case
            assert wanted <= urls(left(found, users_old)), case
        seen[result.stage, result.ok, "Keep one copy" in summary] += 1
    assert len(seen) == 6
    assert min(seen.values()) > 20


@pytest.mark.parametrize("with_backup", [False, True])
def test_a_correct_journey_is_safe_and_then_done(with_backup):
    for seed in range(1500):
        export, found, backup, name = journey(random.Random(seed), [])
        before = backup if with_backup else None
        result = verify(export, found, before)
        assert [folder.name for folder in result.deletable] in ([name], ["Archive"]), (seed, result.summary())
        assert {item.title for item in left(found, result.deletable)} == {"first"}
        if all(folder.name != "Innflutt" for _, folder in found.walk()):
            after = verify(export, without(found, result.deletable[0]), before)
            assert (after.stage, after.ok) == (Stage.REPLACED, True), (seed, after.summary())


def without(folder, gone):
    children = (without(c, gone) if isinstance(c, Folder) else c for c in folder.children if c is not gone)
    return Folder(folder.name, tuple(children), folder.role)
