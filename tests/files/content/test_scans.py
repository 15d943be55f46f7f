import random
import shutil
import subprocess
import sys
from importlib.resources import files

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from organizer import Cancelled, Progress, load
from organizer.files import scan, workers
from organizer.files.content import read_content, read_scan
from organizer.files.report import Report
from organizer.support.errors import OrganizerError
from tests.conftest import require
from tests.files.content.test_content import exiftool, pdf

LINES = [
    "Northwind Water Company",
    "Invoice number 4711\tDue in March",
    "Thank you for paying the amount below within thirty days.",
    "Fresh water and sewage\t84.20",
    "Please quote your customer number in all letters.",
]
TEXT = "\n".join(LINES).replace("\t", " ")


def page(lines=LINES):
    picture = Image.new("RGB", (1240, 1754), "white")
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(24)
    for number, line in enumerate(lines):
        for column, words in enumerate(line.split("\t")):
            draw.text((120 + 700 * column, 150 + 38 * number), words, "black", font)
    return picture


def photographed(picture):
    """Askew on a table, in warm light that fades to one side."""
    table = Image.new("RGB", (1700, 2260), (110, 75, 45))
    table.paste(picture, (230, 250))
    table = table.rotate(4, Image.Resampling.BICUBIC, fillcolor=(110, 75, 45))
    shade = Image.linear_gradient("L").resize(table.size).point(lambda value: 60 + value // 4)
    return Image.composite(Image.new("RGB", table.size, (90, 60, 10)), table, shade).filter(
        ImageFilter.BoxBlur(1)
    )


def photos():
    return [Image.open(files("sklearn.datasets.images") / name) for name in ("china.jpg", "flower.jpg")]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_scanned_pdf_any_way_up(tmp_path, turn):
    page().rotate(turn, expand=True).save(path := tmp_path / "a.pdf", resolution=150)
    assert read_content(path).awaits_ocr
    assert read_scan(path).text == TEXT


def test_only_the_first_page_that_is_not_blank_is_read(tmp_path):
    page([]).save(path := tmp_path / "a.pdf", save_all=True, append_images=[page(), page(["Terms"])])
    assert read_scan(path).text == TEXT


def test_a_long_page_is_read_from_the_top(tmp_path):
    page(LINES + LINES[2:3] * 35).save(path := tmp_path / "a.png")
    text = read_scan(path).text
    assert text.startswith(TEXT)
    assert 1000 < len(text) < 2000


def test_pictures_of_papers_become_documents(tmp_path):
    exif = Image.Exif()
    exif[0x0110], exif[0x0112] = "Pixel 9", 6
    photographed(page()).rotate(90, expand=True).save(tmp_path / "IMG_0001.jpg", exif=exif)
    page().convert("1", dither=Image.Dither.NONE).save(tmp_path / "scan.tif", compression="group4")
    page().save(tmp_path / "download", "PNG")
    assert [(i.file.kind, i.text) for i in load(tmp_path).root.items()] == [("Documents", TEXT)] * 3


def test_what_is_no_scan(tmp_path):
    page().save(tmp_path / "Screenshot 2026-09-10.png")
    page().resize((1080, 2400)).save(tmp_path / "phone.png")
    page([]).save(tmp_path / "blank.png")
    pdf(tmp_path / "text.pdf")
    for number, photo in enumerate(photos()):
        with photo:
            photo.save(tmp_path / f"{number}.jpg")
            photo.convert("L").save(tmp_path / f"{number} grey.jpg")
    assert [
        path.name for path in tmp_path.iterdir() if path.is_file() and read_content(path).awaits_ocr
    ] == []


def test_a_cameras_thumbnail_rules_a_photo_out(tmp_path):
    page().save(path := tmp_path / "a.jpg")
    for colour, is_page in [("white", True), ("green", False)]:
        Image.new("RGB", (160, 120), colour).save(tmp_path / "small.jpg")
        assert read_content(exiftool(path, f"-ThumbnailImage<={tmp_path}/small.jpg")).awaits_ocr == is_page


def test_a_picture_with_few_words_stays_what_it_is(tmp_path):
    picture = page(["Plan"])
    rng, draw = random.Random(1), ImageDraw.Draw(picture)
    for _ in range(60):
        draw.line([rng.randrange(200, 1200) for _ in range(4)], "black", 2)
    picture.save(tmp_path / "a.png")
    assert read_content(tmp_path / "a.png").awaits_ocr
    assert [(item.file.kind, item.text) for item in load(tmp_path).root.items()] == [("Images", "")]


def test_scans_wait_for_the_extra_and_are_then_read_once(tmp_path, monkeypatch):
    page().save(tmp_path / "a.pdf")
    page(LINES[:4]).save(tmp_path / "b.jpg")

    def texts_and_notes():
        notes, report = [], Report()
        items = load(tmp_path, progress=Progress(note=notes.append), report=report).root.items()
        notes.remove(f"Read 2 files from {tmp_path.name}.")
        assert ("b.jpg" in report.text()) == bool(notes)
        return [item.text[:9] for item in items], notes

    with monkeypatch.context() as without:
        without.setitem(sys.modules, "rapidocr", None)
        assert not scan.has_ocr()
        for _ in ("fresh", "cached"):
            texts, (note,) = texts_and_notes()
            assert (texts, note.startswith("2 files look like scans"), "[ocr]" in note) == (
                ["", ""],
                True,
                True,
            )
    assert texts_and_notes() == (["Northwind"] * 2, [])
    monkeypatch.setattr(workers, "_Worker", None)
    assert texts_and_notes() == (["Northwind"] * 2, [])


def test_a_cancel_keeps_the_scans_that_were_read(tmp_path, monkeypatch):
    for number in range(8):
        page([*LINES, str(number)]).save(tmp_path / f"{number}.pdf")
    monkeypatch.setattr(workers, "MOST_COSTLY_WORKERS", 1)
    progress = Progress(lambda stage, done: stage == "Reading scans" and done > 0.6 and progress.cancel())
    with pytest.raises(Cancelled):
        load(tmp_path, progress=progress)
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    assert {item.text[:9] for item in load(tmp_path).root.items()} == {"", "Northwind"}


def test_huge_pages_and_pictures(tmp_path):
    page().save(tmp_path / "poster.pdf", resolution=0.5)
    assert read_scan(tmp_path / "poster.pdf").text == TEXT
    bomb = Image.new("1", (13_000, 13_000), 1)
    bomb.save(tmp_path / "bomb.png")
    bomb.save(tmp_path / "bomb.pdf")
    assert not read_content(tmp_path / "bomb.png").awaits_ocr
    with pytest.raises(OrganizerError, match="too large"):
        read_scan(tmp_path / "bomb.pdf")


def test_ocr_opens_no_connection(tmp_path):
    require(shutil.which("strace"), "strace is not installed")
    (folder := tmp_path / "in").mkdir()
    page().save(folder / "a.pdf")
    script = f"import organizer; print(organizer.load({str(folder)!r}).root.items()[0].text)"
    command = ["strace", "-f", "-e", "trace=network", "-o", tmp_path / "calls", sys.executable, "-c", script]
    assert subprocess.check_output(command, text=True).strip() == TEXT
    assert "connect(" not in (tmp_path / "calls").read_text()
