"""Time the scan of generated folders: `python -m benchmarks.scan [--scale 0.01]`.

Organizer's cache starts empty, but the system has just written the files and may hold them in memory.
"""

import argparse
import io
import os
import random
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

from PIL import Image

import organizer
from organizer.files.report import Report

WORDS = [
    "harbour",
    "ledger",
    "orchard",
    "signal",
    "granite",
    "voyage",
    "recipe",
    "tariff",
    "meadow",
    "piston",
]
AGAIN_SECONDS = 2
DUBLIN_CORE = 'xmlns:dc="http://purl.org/dc/elements/1.1/"'
OFFICE = "http://schemas.openxmlformats.org"


def words(chance: random.Random, count: int) -> str:
    return " ".join(chance.choices(WORDS, k=count))


def make_mixed(folder: Path, count: int, chance: random.Random) -> None:
    """Photos, notes and Word documents in equal parts, each with a tag."""
    photo = io.BytesIO()
    Image.effect_noise((640, 480), 20).save(photo, "JPEG")
    for number in range(count):
        place = folder / str(number // 500)
        place.mkdir(exist_ok=True)
        tag = words(chance, 1)
        if number % 3 == 0:
            (place / f"IMG_{number}.jpg").write_bytes(tagged_photo(photo.getvalue(), tag, number))
        elif number % 3 == 1:
            (place / f"note {number}.md").write_text(f"---\ntags: [{tag}]\n---\n{words(chance, 400)}\n")
        else:
            write_docx(place / f"report {number}.docx", tag, chance)


def tagged_photo(jpeg: bytes, tag: str, number: int) -> bytes:
    xmp = (
        'http://ns.adobe.com/xap/1.0/\0<x:xmpmeta xmlns:x="adobe:ns:meta/">'
        f'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" {DUBLIN_CORE}><rdf:Description>'
        f"<dc:identifier>{number}</dc:identifier><dc:subject><rdf:Bag><rdf:li>{tag}</rdf:li></rdf:Bag>"
        "</dc:subject></rdf:Description></rdf:RDF></x:xmpmeta>"
    ).encode()
    return jpeg[:2] + b"\xff\xe1" + (len(xmp) + 2).to_bytes(2) + xmp + jpeg[2:]


def write_docx(path: Path, tag: str, chance: random.Random) -> None:
    body = "".join(f"<w:p><w:r><w:t>{words(chance, 50)}</w:t></w:r></w:p>" for _ in range(40))
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "word/document.xml",
            f'<w:document xmlns:w="{OFFICE}/wordprocessingml/2006/main"><w:body>{body}</w:body></w:document>',
        )
        archive.writestr(
            "docProps/core.xml",
            f'<cp:coreProperties xmlns:cp="{OFFICE}/package/2006/metadata/core-properties">'
            f"<cp:keywords>{tag}</cp:keywords></cp:coreProperties>",
        )


def make_with_projects(folder: Path, count: int, chance: random.Random) -> None:
    """As many files again lie in source projects of 50."""
    make_mixed(folder, count, chance)
    for number in range(count):
        project = folder / f"project {number // 50}"
        name = (
            ("README.md", "package.json")[number % 50] if number % 50 < 2 else f"src/{number % 5}/{number}.js"
        )
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(f"import a from '../{number}.js'\n{words(chance, 200)}")


def make_pdfs(folder: Path, count: int, chance: random.Random) -> None:
    for number in range(count):
        (folder / f"paper {number}.pdf").write_bytes(ten_page_pdf(chance))


def ten_page_pdf(chance: random.Random) -> bytes:
    pages = range(5, 25, 2)  # each page's object is followed by its text's
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count 10/Kids[{' '.join(f'{page} 0 R' for page in pages)}]>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        f"<</Keywords({words(chance, 1)})>>",
    ]
    for page in pages:
        text = "BT /F 10 Tf 14 TL 50 750 Td " + "".join(f"({words(chance, 12)})' " for _ in range(45)) + "ET"
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {page + 1} 0 R>>",
            f"<</Length {len(text)}>>\nstream\n{text}\nendstream",
        ]
    size = len(objects) + 1
    body, table = "%PDF-1.4\n", f"xref\n0 {size}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<</Size {size}/Root 1 0 R/Info 4 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + table + trailer).encode()


def measure(name: str, make: Callable[[Path, int, random.Random], None], count: int, target: int) -> bool:
    met = True
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as home:
        os.environ["ORGANIZER_HOME"] = home
        make(Path(folder), count, random.Random(0))
        for run, limit in (("first scan", target), ("again", AGAIN_SECONDS)):
            report = Report()
            start = time.perf_counter()
            items = organizer.load(folder, report=report).root.items()
            seconds = time.perf_counter() - start
            if report.unreadable or sum(bool(item.tags) for item in items) != count:
                sys.exit(f"Not every one of the {name} was read.\n{report.text()}")
            print(f"{count:,} {name}, {run}: {seconds:.2f} s (target at full size: {limit} s)")
            met &= seconds <= limit
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="share of the full number of files")
    scale = parser.parse_args().scale
    mixed = measure("photos, notes and Office documents", make_mixed, max(3, round(10_000 * scale)), 15)
    pdfs = measure("PDFs of ten pages", make_pdfs, max(1, round(1_000 * scale)), 10)
    loose = max(3, round(5_000 * scale))
    projects = measure("of the first kind, beside as many files in projects", make_with_projects, loose, 15)
    return 0 if mixed and pdfs and projects else 1


if __name__ == "__main__":
    sys.exit(main())
