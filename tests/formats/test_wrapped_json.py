import pytest

from organizer import formats
from organizer.collection.model import Folder, Item

JSON = '[\n {"href": "https://a.example/x", "description": "A page", "tags": "one"}\n]'


@pytest.mark.parametrize(
    "around",
    [
        "```json\n%s\n```",
        "\n~~~\n%s\n~~~\n",
        "# Export\n\nHere they are:\n\n```json\n%s\n```\n\nEnjoy.",
        "# saved on Monday\n%s",
        "// saved on Monday\n%s",
        "/* saved\non Monday */ %s",
        "<!-- saved -->\n%s",
        "My bookmarks:\n\n%s",
    ],
)
def test_json_is_found_inside_what_people_leave_around_it(tmp_path, around):
    (path := tmp_path / "in.json").write_text(around % JSON)
    assert [(item.title, item.tags) for item in formats.read(path).items()] == [("A page", ("one",))]


@pytest.mark.parametrize(
    "text", ["# Code\n[{x}](https://b.example/)", '# Code\n```\n{"a": 1}\n```\nhttps://b.example/']
)
def test_markdown_that_shows_braces_stays_markdown(tmp_path, text):
    (path := tmp_path / "in.md").write_text(text)
    assert [(i.url, i.former_folder) for i in formats.read(path).items()] == [
        ("https://b.example/", ("Code",))
    ]


def test_firefox_json_states_the_loss_of_only_the_attributes_that_it_drops():
    links = [Item("https://a.example", attributes=((name, "1"),)) for name in ("ICON_URI", "PRIVATE")]
    assert formats.losses(Folder(children=links[:1]), ".json") == []
    assert "of 1 link," in formats.losses(Folder(children=tuple(links)), ".json")[0]
