import pytest

from organizer import Cancelled, Folder, Item, OrganizerError, Progress, Role, formats, load
from organizer.formats.base import MAX_BYTES

TREE = Folder(children=(Item("https://example.org/"),))


def test_inputs_merge_and_roots_of_one_role_combine(tmp_path):
    paths = [tmp_path / f"{name}.html" for name in "abc"]
    for path in paths:
        toolbar = Folder(f"Bar {path.stem}", (Item(path.stem),), Role.TOOLBAR)
        formats.write(Folder(children=(Folder("Plain"), toolbar)), path)
    shares = []
    root = load(*paths, progress=Progress(lambda stage, done: shares.append(done))).root
    assert [folder.name for folder in root.children] == ["Plain", "Bar a", "Plain", "Plain"]
    assert [item.url for item in root.children[1].children] == ["a", "b", "c"]
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize("data", [b"", b"hello", bytes(range(256)), b"<DL><DT><H3>Empty</H3><DL></DL></DL>"])
def test_a_file_without_bookmarks_says_so(tmp_path, data):
    (tmp_path / "in.html").write_bytes(data)
    with pytest.raises(OrganizerError, match=r"in\.html holds no bookmarks"):
        formats.read(tmp_path / "in.html")


def test_an_oversized_file_is_refused(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(OrganizerError, match="500 MB"):
        formats.read(tmp_path / "huge")


@pytest.mark.parametrize(
    ("name", "message"),
    [("out.xyz", "end its name"), ("no/out.html", "does not exist"), ("x" * 300 + ".html", "Cannot write")],
)
def test_bad_outputs(tmp_path, name, message):
    with pytest.raises(OrganizerError, match=message):
        formats.write(TREE, tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_bookmark_html_is_offered_first():
    assert next(iter(formats.writers())) == ".html"


def test_a_file_that_appears_during_the_write_is_kept(tmp_path):
    path = tmp_path / "out.html"
    with pytest.raises(formats.OutputExists):
        formats.write(TREE, path, progress=Progress(lambda *_: path.write_text("mine")))
    assert path.read_text() == "mine"


def test_a_cancelled_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "out.HTML"
    path.write_text("old")
    progress = Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        formats.write(TREE, path, overwrite=True, progress=progress)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
