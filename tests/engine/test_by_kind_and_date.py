import calendar

import pytest

from organizer import Item, organize
from organizer.collection.model import FileInfo
from organizer.engine.placement.by_kind_and_date import names_no_topic
from tests.engine.samples import TOPICS, collection, homes


def file(title, kind="Photos", year=2024, **details):
    added = calendar.timegm((year, 6, 15, 0, 0, 0))
    return Item(f"file:///home/{title}", title, added=added, file=FileInfo(kind), **details)


@pytest.mark.parametrize(
    "title",
    [
        "IMG_2041",
        "DSC00012",
        "PXL_20240101_101010",
        "Screenshot 2024-03-01 at 10.11.12",
        "3f9a1c77be",
        "Untitled (2)",
    ],
)
def test_automatic_names_say_nothing(title):
    assert names_no_topic(file(title))
    assert not names_no_topic(file(title, tags=("beach",)))
    assert not names_no_topic(file(title, text="Dear landlord"))


@pytest.mark.parametrize("title", ["beach2024", "Tax return", "IMG_2041 wedding", "猫", "cafe"])
def test_chosen_names_do(title):
    assert not names_no_topic(file(title))


def test_silent_files_go_by_kind_and_date_and_documents_by_topic(model):
    photos = [file(f"IMG_{n}", year=2023 + n % 2) for n in range(40)]
    installers = [file(name, "Installers") for name in ("guitar-pro-setup", "postgresql-16")]
    notes = {
        topic: [file(f"{topic[0]}{n}", "Documents", text=text) for n, text in enumerate(texts.split("|"))]
        for topic, texts in TOPICS.items()
    }
    found = homes(
        organize(collection(*photos, *installers, *(note for group in notes.values() for note in group)))
    )
    assert [found[photo.id] for photo in photos[:2]] == [("Photos", "2023"), ("Photos", "2024")]
    assert {found[installer.id] for installer in installers} == {("Installers",)}
    assert {found[note.id][0] for note in notes["postgres"]} < {"PostgreSQL", "Databases"}
