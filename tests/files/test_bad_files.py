"""Whatever a file holds, it is listed by its name, and the files around it are read."""

import random
import shutil
import struct

import pytest
from olefile import OleFileIO
from PIL import Image

from organizer import load
from organizer.collection.urls import path_of
from organizer.files.content.base import OPENING
from organizer.files.report import Report
from organizer.files.workers import Failure
from tests.files.content.test_letters import event, message, old_workbook, sample, table
from tests.files.content.test_media import SAMPLES, song
from tests.files.content.test_scans import page

HUGE = 1 << 30  # sparse, so it takes no room


def photo(path):
    exif = Image.Exif()
    exif[0x0110], exif[0x8825] = "Pixel 9", {1: "N", 2: (50.0, 56.0, 1.0), 3: "E", 4: (6.0, 57.0, 1.0)}
    Image.new("RGB", (640, 480), "white").save(path, "JPEG", exif=exif)


def scanned(path):
    page(["Water bill"]).resize((310, 438)).save(path)


WRITERS = {
    **dict.fromkeys(["doc", "ppt", "rtf"], sample),
    **dict.fromkeys(["mp4", "mov"], lambda path: shutil.copy(SAMPLES / f"film{path.suffix}", path)),
    **dict.fromkeys(["jpg", "unknown"], photo),
    **dict.fromkeys(["pdf", "png", "tif"], scanned),
    **{"eml": message, "xls": old_workbook, "csv": table, "ics": event},
    "flac": lambda path: song(path, artist="Nina", album="Blue"),
}


def scanned_items(folder):
    (folder / "note.txt").write_text("Feed the starter.")
    report = Report()
    items = {path_of(item.url).name: item for item in load(folder, report=report).root.items()}
    assert items.keys() == {path.name for path in folder.iterdir()}
    assert items["note.txt"].text == "Feed the starter."
    assert Failure.TOO_SLOW.value not in report.unreadable.values(), report.unreadable
    assert all(item.title and len(item.text) <= OPENING for item in items.values())
    assert all(
        (items[path.name].title, items[path.name].text) == (path.stem, "") for path in report.unreadable
    )
    return items


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


@pytest.mark.parametrize("ending", WRITERS)
def test_cut_flipped_and_huge(tmp_path, folder, ending):
    WRITERS[ending](original := tmp_path / f"a.{ending}")
    whole, rng = original.read_bytes(), random.Random(ending)
    for number in range(8):
        (folder / f"cut {number}.{ending}").write_bytes(whole[: rng.randrange(len(whole))])
        data = bytearray(whole)
        for _ in range(2**number):  # headers steer a reader most
            data[rng.randrange(min(len(data), rng.choice([200, 2000, HUGE])))] ^= 1 << rng.randrange(8)
        (folder / f"flipped {number}.{ending}").write_bytes(data)
    with (folder / f"huge.{ending}").open("wb") as file:
        file.write(whole)
        file.truncate(HUGE)
    scanned_items(folder)


def test_deeply_nested_and_endless(folder):
    parts = "".join(f"Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n" for n in range(5000))
    texts = {
        "parts.eml": parts,
        "comments.eml": "From: " + "(" * 100_000 + "\nContent-Type: " + "(" * 100_000 + "\n\nHello",
        "words.eml": "Subject: " + "=?utf-8?q?a?= " * 100_000 + "\nDate: " + "1 " * 100_000 + "\n\nHello",
        "charset.eml": "Subject: \\ud800\nContent-Type: text/plain; charset=unicode_escape\n\n\\ud800",
        "groups.rtf": "{\\rtf1" + "{" * 1_000_000,
        "fonts.rtf": "{\\rtf1{\\fonttbl" + "\\f1\\fcharset0" * 100_000,
        "links.rtf": "{\\rtf1" + '{\\field{\\*\\fldinst{HYPERLINK "' * 100_000,
        "quotes.csv": 'a,"\n' * 100_000,
        "quotes2.csv": '","\n' * 100_000,
        "wide.csv": "," * 1_000_000,
        "events.ics": "BEGIN:VEVENT\n" * 100_000,
        "blank.ics": "\n" * 1_000_000,
        "tags.xls": "<table><tr><td>" * 100_000 + "</tr>",
        "rows.xls": '<tr><td>","</td></tr>' * 100_000,
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    (folder / "boxes.mp4").write_bytes(
        b"".join(struct.pack(">I4s", 8 * n, b"moov") for n in range(9999, 0, -1))
    )
    (folder / "still.mov").write_bytes(struct.pack(">I4sQ", 1, b"free", 0) * 9)
    with OleFileIO(str(sample(folder / "records.ppt")), write_mode=True) as container:
        size = container.get_size("PowerPoint Document")
        records = b"".join(struct.pack("<HHI", 0xF, 1006, size) for _ in range(size // 8))
        container.write_stream("PowerPoint Document", records.ljust(size))
    scanned_items(folder)
