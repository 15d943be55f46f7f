"""The browsers' own files: Chrome's JSON, Firefox's JSON and database, Safari's plist."""

import contextlib
import json
import plistlib
import random
import sqlite3
from datetime import datetime

import lz4.block
import pytest

from organizer import formats
from organizer.collection.model import MAX_DEPTH, Folder, Item, Role, Separator
from organizer.support.errors import OrganizerError
from organizer.support.progress import Progress

URL = "https://example.org/"
FOLDER = "text/x-moz-place-container"

CHROME = {
    "roots": {
        "bookmark_bar": {
            "name": "Barre",
            "children": [
                {"name": "Thé", "children": [{"name": "A", "url": URL, "date_added": "13244473600000000"}]},
                {"type": "url", "name": "No address"},
            ],
        },
        "other": {"name": "Autres", "children": []},
        "custom_root": {"speedDial": {"name": "Speed Dial", "children": [{"url": URL + "opera"}]}},
        "sync_transaction_version": "1",
    }
}
FIREFOX = {
    "type": FOLDER,
    "children": [
        {
            "guid": "toolbar_____",
            "title": "toolbar",
            "children": [
                {"title": "Thé", "children": [{"uri": URL, "title": "A", "dateAdded": 16 * 10**14}]},
                {"title": "No address"},
            ],
        },
        {"root": "tagsFolder", "children": [{"title": "green", "children": [{"uri": URL}]}]},
    ],
}
LEAF = {
    "URLString": URL,
    "URIDictionary": {"title": "A"},
    "ReadingList": {"DateAdded": datetime(2020, 9, 13, 12, 26, 40)},
}
SAFARI = {
    "WebBookmarkType": "WebBookmarkTypeList",
    "Children": [
        {"WebBookmarkType": "WebBookmarkTypeProxy", "Title": "History"},
        {
            "Title": "BookmarksBar",
            "Children": [{"Title": "Thé", "Children": [LEAF]}, {"Title": "No address"}],
        },
    ],
}


def compressed(document):
    return b"mozLz40\0" + lz4.block.compress(json.dumps(document).encode())


def fill_places(database, more=()):
    database.executescript(
        f"""CREATE TABLE moz_places (id INTEGER PRIMARY KEY, url);
        CREATE TABLE moz_bookmarks (id INTEGER PRIMARY KEY, type, fk, parent, title, guid,
            position, dateAdded DEFAULT {16 * 10**14}, lastModified);
        INSERT INTO moz_places VALUES (1, '{URL}'), (2, '{URL}2');"""
    )
    rows = [
        (1, 2, None, 0, "", "root________"),
        (2, 2, None, 1, "toolbar", "toolbar_____"),
        (3, 2, None, 2, "Thé", ""),
        (4, 1, 1, 3, "A", ""),
        (5, 1, 99, 2, "No address", ""),
        (6, 2, None, 1, "tags", "tags________"),
        (7, 2, None, 6, "green", ""),
        (8, 1, 1, 7, None, ""),
    ]
    insert = "INSERT INTO moz_bookmarks (id, type, fk, parent, title, guid) VALUES (?, ?, ?, ?, ?, ?)"
    database.executemany(insert, [*rows, *more])
    database.commit()


def places(more=()):
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.execute("PRAGMA page_size = 512")
        fill_places(database, more)
        return database.serialize()


SAMPLES = {
    "chrome": json.dumps(CHROME).encode(),
    "firefox": json.dumps(FIREFOX).encode(),
    "jsonlz4": compressed(FIREFOX),
    "places": places(),
    "binary plist": plistlib.dumps(SAFARI, fmt=plistlib.FMT_BINARY),
    "xml plist": plistlib.dumps(SAFARI),
}


@pytest.fixture
def notes():
    return []


@pytest.fixture
def read(tmp_path, notes):
    def read(data):
        (tmp_path / "input").write_bytes(data)
        return formats.read(tmp_path / "input", Progress(note=notes.append))

    return read


@pytest.mark.parametrize("name", SAMPLES)
def test_each_is_recognized_by_content(read, notes, name):
    toolbar = read(SAMPLES[name]).children[0]
    (item,) = toolbar.items()
    assert toolbar.role is Role.TOOLBAR
    assert (item.url, item.title, item.added, item.former_folder) == (URL, "A", 16 * 10**8, ("Thé",))
    assert item.tags == (("green",) if name in ("firefox", "jsonlz4", "places") else ())
    assert notes == ["Left out 1 entry that could not be read in input."]


def test_operas_own_roots_are_read_and_unused_roots_are_not(read):
    assert [folder.name for folder in read(SAMPLES["chrome"]).children] == ["Barre", "Speed Dial"]


@pytest.mark.parametrize("name", SAMPLES)
def test_bookmarked_markup_does_not_mislead_detection(read, name):
    title = "<DT><A HREF=x>"
    data = {
        "chrome": json.dumps({"roots": {"other": {"children": [{"url": URL, "name": title}]}}}).encode(),
        "firefox": json.dumps({"type": FOLDER, "children": [{"uri": URL, "title": title}]}).encode(),
        "jsonlz4": compressed({"type": FOLDER, "children": [{"uri": URL, "title": title}]}),
        "places": places([(9, 1, 2, 2, title, "")]),
    }.get(name) or plistlib.dumps(
        SAFARI | {"Children": [{"URLString": URL, "Title": title}]},
        fmt=plistlib.FMT_XML if name == "xml plist" else plistlib.FMT_BINARY,
    )
    assert read(data).items()[-1].title == title


def test_firefox_json_has_all_roots_and_no_other_guid(tmp_path):
    item = Item(URL, "A", tags=("x", "y z"), keyword="k", description="Note", added=10**9)
    root = Folder(children=(Folder("Phone", (item, Separator()), Role.MOBILE), Item(URL + "loose")))
    formats.write(root, tmp_path / "out.json")
    assert (tmp_path / "out.json").read_text().count('"guid"') == 5
    menu, mobile = formats.read(tmp_path / "out.json").children
    assert (menu.role, menu.items()[0].url) == (Role.MENU, URL + "loose")
    back, separator = mobile.children
    assert (mobile.role, back.tags, back.keyword, back.description) == (Role.MOBILE, item.tags, "k", "Note")
    assert isinstance(separator, Separator)


def test_orphans_and_folders_that_hold_each_other_are_recovered(read, notes):
    rows = [(20, 1, 2, 77, "Orphan", ""), (21, 2, None, 22, "X", ""), (22, 2, None, 21, "Y", "")]
    recovered = read(places([*rows, (10, 1, 2, 22, "In a ring", "")])).children[-1]
    assert [item.title for item in recovered.items()] == ["Orphan", "In a ring"]
    assert "4 entries without a folder" in notes[0]


def test_a_locked_database_is_read_with_its_log_and_left_as_it_was(tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "places.sqlite")) as database:
        database.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL")
        fill_places(database)
        before = {file: file.read_bytes() for file in tmp_path.iterdir()}
        assert URL.encode() not in before[tmp_path / "places.sqlite"]
        assert [item.url for item in formats.read(tmp_path / "places.sqlite").items()] == [URL]
        assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_damaged_icons_cost_no_link(read, notes, tmp_path):
    (tmp_path / "favicons.sqlite").write_bytes(b"damaged" * 100)
    assert len(read(SAMPLES["places"]).items()) == 1
    assert "icons" in notes[0]


def test_a_huge_compressed_size_is_refused(read):
    with pytest.raises(OrganizerError, match="past the limit"):
        read(b"mozLz40\0\xff\xff\xff\x7f" + SAMPLES["jsonlz4"][12:])


def test_nesting_is_read_up_to_the_limit(read):
    def nested(levels):
        node = {"url": URL}
        for _ in range(levels):
            node = {"children": [node]}
        return json.dumps({"roots": {"other": node}}).encode()

    assert len(read(nested(MAX_DEPTH)).items()) == 1
    with pytest.raises(OrganizerError, match="levels of folders"):
        read(nested(MAX_DEPTH + 1))


def test_a_plist_cannot_multiply_itself(read):
    node = LEAF
    for _ in range(60):
        node = {"Children": [node, node]}
    with pytest.raises(OrganizerError, match="damaged"):
        read(plistlib.dumps(SAFARI | node, fmt=plistlib.FMT_BINARY))


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_bytes_end_in_a_result_or_a_clear_error(read, name):
    chance = random.Random(6)
    refused = 0
    for _ in range(150):
        data = bytearray(SAMPLES[name])
        for _ in range(chance.randint(1, 6)):
            data[chance.randrange(len(data))] = chance.randrange(128)
        try:
            assert read(data).items()
        except OrganizerError:
            refused += 1
    assert refused


@pytest.mark.parametrize("document", [CHROME, FIREFOX, SAFARI], ids=["chrome", "firefox", "safari"])
def test_values_of_the_wrong_type_end_in_a_result_or_a_clear_error(read, document):
    chance = random.Random(6)

    def spoil(value):
        if chance.random() < 0.08:
            return chance.choice([7, -1.5, True, "x", "", [], [[]], ["x"], {}, {"children": 3}])
        if isinstance(value, dict):
            return {key: spoil(inner) for key, inner in value.items()}
        return [spoil(inner) for inner in value] if isinstance(value, list) else value

    dump = plistlib.dumps if document is SAFARI else lambda value: json.dumps(value).encode()
    items = []
    for _ in range(200):
        with contextlib.suppress(OrganizerError):
            items += read(dump(spoil(document))).items()
    assert items
    assert all(isinstance(item.url, str) and isinstance(item.title, str) for item in items)


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("bookmarks-converter/bookmarks_chrome.json", 27),
        ("bookmarks-converter/bookmarks_firefox.json", 32),
        ("bookmarks-converter/bookmarks_firefox_with_separator.json", 32),
        ("bookmarks-converter/bookmarks_firefox.jsonlz4", 32),
        ("buku/Bookmarks", 43),
        ("buku/places.sqlite", 15 + 3 + 34),  # links, saved searches, orphans
        ("wallabag/chrome-bookmarks", 1),
        ("wallabag/firefox-bookmarks.json", 2),
        ("duckduckgo/Bookmarks", 4),
        ("duckduckgo/Bookmarks.plist", 3),
        ("bookie/firefox_backup.json", 13 + 3),  # saved searches are kept, as from Firefox's HTML
    ],
)
def test_other_projects_samples(shared_data, name, count):
    assert len(formats.read(shared_data / "formats" / name).items()) == count
