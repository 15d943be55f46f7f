import contextlib
import random

import pytest
from msgspec.structs import replace

from organizer import Cancelled, Folder, Item, OrganizerError, Progress, Role, Separator, formats
from organizer.formats import base

EXPORT = """<!DOCTYPE NETSCAPE-Bookmark-file-1>
<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=UTF-8">
<TITLE>Bookmarks</TITLE>
<H1>Bookmarks Menu</H1>
<DL><p>
    <DT><H3 ADD_DATE="1600000000" PERSONAL_TOOLBAR_FOLDER="true">Barre personnelle</H3>
    <DL><p>
        <DT><H3 SPEEDDIAL="true">Café &amp; thé</H3>
        <DD>Boissons chaudes à préparer
        <DL><p>
            <DT><A HREF="https://a.example/?q=%s&amp;x=1" ADD_DATE="1600000001" LAST_MODIFIED="1600000002" \
ICON="data:image/png;base64,AAAA" SHORTCUTURL="tea" TAGS="green tea,drink" PRIVATE="1">L&#39;été</A>
            <DD>Première ligne
  deuxième &lt;ligne&gt;
        </DL><p>
        <HR>
        <DT><H3>Empty</H3>
        <DL><p>
        </DL><p>
    </DL><p>
    <DT><A HREF="https://b.example/" ADD_DATE="never">Loose</A>
</DL><p>
"""


def without_ids(node):
    if isinstance(node, Folder):
        node = replace(node, children=tuple(map(without_ids, node.children)))
    return replace(node, id=0)


def link(number):
    return f'<DT><A HREF="https://example.org/{number}">Link {number}</A>\n'


@pytest.fixture
def notes():
    return []


@pytest.fixture
def read(tmp_path, notes):
    def read(text, encoding="utf-8"):
        path = tmp_path / "in"
        path.write_bytes(text.encode(encoding))
        return formats.read(path, Progress(note=notes.append))

    return read


@pytest.fixture
def write(tmp_path):
    def write(root):
        formats.write(root, tmp_path / "out.html", overwrite=True)
        return (tmp_path / "out.html").read_bytes().decode()

    return write


def test_every_field_is_read(read, notes):
    toolbar, loose = read(EXPORT).children
    drinks, separator, empty = toolbar.children
    assert (toolbar.role, toolbar.added, toolbar.attributes) == (Role.TOOLBAR, 1600000000, ())
    assert (drinks.name, drinks.description) == ("Café & thé", "Boissons chaudes à préparer")
    assert without_ids(drinks.children[0]) == Item(
        url="https://a.example/?q=%s&x=1",
        title="L'été",
        tags=("green tea", "drink"),
        description="Première ligne\n  deuxième <ligne>",
        added=1600000001,
        modified=1600000002,
        icon="data:image/png;base64,AAAA",
        keyword="tea",
        former_folder=("Café & thé",),
        attributes=(("PRIVATE", "1"),),
        id=0,
    )
    assert isinstance(separator, Separator)
    assert (empty.children, loose.former_folder, loose.added, notes) == ((), (), None, [])


def test_a_tidy_export_is_written_back_exactly(read, write):
    assert write(read(EXPORT)) == EXPORT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(read, encoding, line_end):
    text = EXPORT.replace("UTF-8", "windows-1252") if encoding == "cp1252" else EXPORT
    assert without_ids(read(text.replace("\n", line_end), encoding)) == without_ids(read(EXPORT))


def test_valid_utf8_wins_over_a_wrong_declaration(read):
    assert read(EXPORT.replace("UTF-8", "iso-8859-1")).items()[0].title == "L'été"


@pytest.mark.parametrize(
    "anchor",
    [
        '<dt><a href="{}">T</a>',
        "<DT><A HREF='{}'>T</A>",
        "<DT>\n <A\n HREF = {} >T</A >",
        "<DT><A HREF=\"{}'>T</A>",
    ],
)
def test_spellings_of_a_link(read, anchor):
    url = "https://example.org/?a=1&region=3&copy=4&notanentity;"
    first, second = read(anchor.format(url) + "\n" + link(2)).items()
    assert (first.url, first.title, second.title) == (url, "T", "Link 2")


def test_a_bookmarklet_keeps_its_raw_markup(read):
    url = "javascript:document.write('<dl><dt><a href=x>y</a></dl>')"
    assert [item.url for item in read(f'<DT><A HREF="{url}">T</A>').items()] == [url]


@pytest.mark.parametrize(
    "markup",
    [
        "<script>",
        "<!--",
        "<textarea>",
        '<a href="https://other.example/">see</a>',
        '<a href="',
        "<h3>Heading</h3>",
        "above<hr>below",
        "<dl><dt>term</dt><dd>meaning</dd></dl>",
    ],
)
def test_raw_markup_stays_in_its_description(read, markup):
    root = read(f"<DL><DT><H3>F</H3><DL>{link(1)}<DD>{markup}\n<HR>{link(2)}</DL></DL>")
    [(first, separator, second)] = [folder.children for folder in root.children]
    assert (first.description, type(separator), second.title) == (markup, Separator, "Link 2")


def test_a_long_list_is_whole_and_in_order(read):
    items = read("<DL>" + "".join(map(link, range(20_000)))).items()
    assert [item.title for item in items] == [f"Link {number}" for number in range(20_000)]


def test_headings_that_hold_their_children(read):
    root = read(
        '<!DOCTYPE NETSCAPE-Bookmark-file-1><H3 TITLE="F"><A HREF="a" TITLE="A"></A></H3><A HREF="b"></A>'
    )
    assert [(item.title, item.former_folder) for item in root.items()] == [("A", ("F",)), ("", ())]


def test_an_entry_without_an_address_is_reported(read, notes):
    [item] = read(link(1) + '<DT><A FEEDURL="x">Feed</A><DD>About the feed').items()
    assert (item.description, notes) == ("", ["Left out 1 entry that has no address in in."])


def test_a_shortfall_is_reported(read, notes):
    read('<DT><A HREF="a <DT><A HREF="b">B</A>')
    assert notes == ["in is damaged: only 1 of 2 links were read."]


def test_what_chrome_cannot_parse_is_not_written(write):
    item = Item("file:///C:\\", "two\nlines", tags=("a,b",), attributes=(('X">', "1"), ("NOTE", "a\nb")))
    assert '<DT><A HREF="file:///C:\\ " TAGS="a b," NOTE="a&#10;b">two lines</A>\n' in write(
        Folder("", (item,))
    )


def test_limits(read, write, monkeypatch):
    level = "<DT><H3>F</H3><DL>"
    assert len(read(write(read(level * base.MAX_DEPTH + link(1)))).items()[0].former_folder) == base.MAX_DEPTH
    with pytest.raises(OrganizerError, match="100 levels"):
        read(level * (base.MAX_DEPTH + 1) + link(1))
    monkeypatch.setattr(base, "MAX_ENTRIES", 3)
    with pytest.raises(OrganizerError, match="3 entries"):
        read(link(1) * 4)


def test_reading_can_be_cancelled_midway(tmp_path):
    (tmp_path / "in").write_text("".join(map(link, range(2000))))
    shares = []

    def cancel_once_started(stage, done):
        shares.append(done)
        if done:
            progress.cancel()

    progress = Progress(cancel_once_started)
    with pytest.raises(Cancelled):
        formats.read(tmp_path / "in", progress)
    assert 0 < max(shares) < 0.5


PIECES = [
    "a",
    "é",
    "日本",
    "😀",
    " x",
    "&",
    "&amp;",
    "&copy=",
    "<",
    ">",
    '"',
    "'",
    "</A>",
    "<DT><A ",
    "</DL>",
    "\\",
    "=",
]


def random_folder(rng, path=()):
    def text():
        return "".join(rng.choices(PIECES, k=rng.randint(1, 5))).strip()

    def child():
        kind = rng.random()
        if kind < 0.25 and len(path) < 4:
            name = text()
            return replace(random_folder(rng, (*path, name)), name=name, description=rng.choice(["", text()]))
        if kind < 0.35:
            return Separator()
        return Item(
            url=text(),
            title=text(),
            tags=(text(), text()),
            description=rng.choice(["", f"{text()}\n{text()}"]),
            added=rng.choice([None, rng.randrange(1, 2**32)]),
            keyword=text(),
            former_folder=path,
            attributes=(("X:NOTE", f"{text()}\n{text()}"),),
        )

    return Folder("Bookmarks", tuple(child() for _ in range(rng.randint(0, 6))))


@pytest.mark.parametrize("seed", range(30))
def test_any_tree_survives_a_round_trip(read, write, notes, seed):
    root = random_folder(random.Random(seed))
    root = replace(root, children=(*root.children, Item("last"), *(Folder("R", role=role) for role in Role)))
    assert without_ids(read(write(root))) == without_ids(root)
    assert notes == []


def test_damage_ends_in_a_result_that_converts_or_a_clear_error(read, write):
    rng = random.Random(0)
    results = 0
    for _ in range(200):
        text = EXPORT
        for _ in range(rng.randint(1, 6)):
            at = rng.randrange(len(text))
            junk = rng.choice([*PIECES, "<DL>", "<DD>", "<H3>", "</H3>", "<H1>", "&#0;", "&#9999999;", ""])
            text = text[:at] + junk + text[at + rng.randrange(20) :]
        root = None
        with contextlib.suppress(OrganizerError):
            root = read(text)
        if root:
            results += 1
            assert [item.url for item in read(write(root)).items()] == [item.url for item in root.items()]
    assert results > 150
