"""The bytes of each format. The same arguments always give the same bytes."""

import gzip
import io
import json
import random
import re
import struct
import tarfile
import textwrap
import zipfile
from collections.abc import Callable
from csv import writer as csv_writer
from dataclasses import dataclass
from datetime import UTC, datetime
from email.message import EmailMessage
from html import escape

import docx
import openpyxl
import pptx
import pypdfium2
import soundfile
from PIL import ExifTags, Image, ImageDraw
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

SCAN_DPI = 200
MAGIC = {
    "exe": b"MZ",
    "msi": bytes.fromhex("d0cf11e0a1b11ae1"),
    "appimage": b"\x7fELF",
    "pkg": b"xar!",
    "7z": bytes.fromhex("377abcaf271c"),
}


@dataclass(frozen=True)
class Text:
    lines: list[str]  # " | " parts a line's cells
    when: datetime
    sender: str = ""
    font: str = "Helvetica"

    @property
    def rows(self) -> list[list[str]]:
        return [[cell.strip() for cell in line.split("|")] for line in self.lines]

    @property
    def tabbed(self) -> list[str]:
        return ["\t".join(row) for row in self.rows]


def _saved(save: Callable[[io.BytesIO], object]) -> bytes:
    save(buffer := io.BytesIO())
    return buffer.getvalue()


def zipped(members: dict[str, bytes | str]) -> bytes:
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return buffer.getvalue()


def _office(save: Callable[[io.BytesIO], object], when: datetime) -> bytes:
    """An Office file without the clock's time or the library's own title and author."""
    with zipfile.ZipFile(io.BytesIO(_saved(save))) as archive:
        members: dict[str, bytes | str] = {name: archive.read(name) for name in archive.namelist()}
        core = archive.read("docProps/core.xml").decode()
    core = re.sub(r"(<(?:dc:\w+|cp:lastModifiedBy)\b[^>]*>)[^<]+", r"\1", core)
    core = re.sub(r"\d{4}-\d\d-\d\dT[\d:]+Z", f"{when:%Y-%m-%dT%H:%M:%SZ}", core)
    return zipped(members | {"docProps/core.xml": core})


def _canvas(when: datetime) -> Canvas:
    canvas = Canvas(io.BytesIO(), A4, invariant=True)
    canvas.setDateFormatter(lambda *_: f"D:{when:%Y%m%d%H%M%S}Z")
    for clear in (canvas.setTitle, canvas.setAuthor, canvas.setSubject):
        clear("")
    return canvas


def pdf(text: Text) -> bytes:
    canvas, y = _canvas(text.when), 780
    for number, row in enumerate(text.rows):
        canvas.setFont(text.font, 10 if number else 15)
        if len(row) == 1:
            for line in textwrap.wrap(row[0], 92 if number else 60):
                canvas.drawString(55, y := y - 15, line)
        else:
            widths = [canvas.stringWidth(cell) + 14 for cell in row]
            x, y = 55.0, y - 15
            for cell, width in zip(row, widths, strict=True):
                canvas.drawString(x, y, cell)
                x += max(width, 440 / len(row))
        y -= 6
    return canvas.getpdfdata()


def scan(original: bytes, ending: str, when: datetime) -> bytes:
    """A PDF's first page as a JPEG, or as a PDF that holds only that picture."""
    with pypdfium2.PdfDocument(original) as document:
        page = document[0].render(scale=SCAN_DPI / 72).to_pil().convert("L")
    jpeg = _saved(lambda file: page.save(file, "JPEG", quality=85, dpi=(SCAN_DPI, SCAN_DPI)))
    if ending == "jpg":
        return jpeg
    canvas = _canvas(when)
    canvas.drawImage(ImageReader(io.BytesIO(jpeg)), 0, 0, *A4)
    return canvas.getpdfdata()


def word(text: Text) -> bytes:
    document = docx.Document()
    for line in text.tabbed:
        document.add_paragraph(line)
    return _office(document.save, text.when)


def workbook(text: Text) -> bytes:
    book = openpyxl.Workbook()
    for row in text.rows:
        book.active.append(row)
    return _office(book.save, text.when)


def slides(text: Text) -> bytes:
    deck = pptx.Presentation()
    for line in text.lines:
        deck.slides.add_slide(deck.slide_layouts[5]).shapes.title.text = line
    return _office(deck.save, text.when)


def csv(text: Text) -> bytes:
    csv_writer(buffer := io.StringIO()).writerows(text.rows)
    return buffer.getvalue().encode()


def rtf(text: Text) -> bytes:
    body = "\\par\n".join(text.tabbed).replace("\t", "\\tab ")
    body = re.sub(r"[^\x00-\x7f]", lambda match: f"\\u{ord(match[0])}?", body)
    return (r"{\rtf1\ansi\deff0{\fonttbl{\f0 Arial;}}\f0\fs22 " + body + "}").encode()


def mail(text: Text) -> bytes:
    message, sender = EmailMessage(), text.sender or "A Friend"
    message["From"] = f'"{sender}" <hello@{sender.split()[0].lower()}.example>'
    message["To"] = "a.customer@mail.example"
    message["Subject"] = text.rows[0][0]
    message["Date"] = text.when
    message.set_content("\n".join([*text.tabbed[1:], "", sender]))
    return message.as_bytes()


def html(text: Text) -> bytes:
    body = "".join(f"<p>{escape(line)}</p>" for line in text.lines)
    head = f'<head><meta charset="utf-8"/><title>{escape(text.lines[0])}</title></head>'
    return f'<html xmlns="http://www.w3.org/1999/xhtml">{head}<body>{body}</body></html>'.encode()


def epub(text: Text) -> bytes:
    container = (
        '<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>'
        '<rootfile full-path="book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>'
    )
    package = (
        '<package xmlns="http://www.idpf.org/2007/opf" version="3.0">'
        f'<metadata xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{escape(text.lines[0])}</dc:title>'
        '</metadata><manifest><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest>'
        '<spine><itemref idref="a"/></spine></package>'
    )
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": container,
            "book.opf": package,
            "a.xhtml": html(text),
        }
    )


DOCUMENTS: dict[str, Callable[[Text], bytes]] = {
    "pdf": pdf,
    "docx": word,
    "xlsx": workbook,
    "pptx": slides,
    "csv": csv,
    "rtf": rtf,
    "eml": mail,
    "html": html,
    "epub": epub,
    "txt": lambda text: "\n".join(text.tabbed).encode(),
}


def picture(chance: random.Random, ending: str, width: int = 1024, **options: object) -> bytes:
    """Soft patches of colour, in which there is nothing to read."""
    image = Image.frombytes("RGB", (8, 6), chance.randbytes(144)).resize((width, width * 3 // 4))
    return _saved(lambda file: image.save(file, Image.registered_extensions()[f".{ending}"], **options))


def photo(chance: random.Random, when: datetime, position: list[float] | None, width: int = 1600) -> bytes:
    exif = Image.Exif()
    exif[ExifTags.Base.Make], exif[ExifTags.Base.Model] = "Optara", "Optara X2"
    exif[ExifTags.IFD.Exif] = {ExifTags.Base.DateTimeOriginal: f"{when:%Y:%m:%d %H:%M:%S}"}
    if position:
        north, east = (degrees + chance.uniform(-0.006, 0.006) for degrees in position)
        latitude, longitude = ((abs(d) // 1, round(abs(d) % 1 * 60, 3), 0.0) for d in (north, east))
        exif[ExifTags.IFD.GPSInfo] = {1: "NS"[north < 0], 2: latitude, 3: "EW"[east < 0], 4: longitude}
    return picture(chance, "jpg", width, exif=exif)


def screenshot(chance: random.Random) -> bytes:
    image = Image.new("RGB", (1920, 1080), "white")
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, chance.randrange(200, 400), 1080), tuple(chance.randbytes(3)))
    draw.text(
        (450, 40), f"File   Edit   View   Help\n\n{chance.randrange(99)} results", "black", font_size=24
    )
    return _saved(lambda file: image.save(file, "PNG"))


def song(chance: random.Random, ending: str, **tags: str) -> bytes:
    if ending == "flac":
        with soundfile.SoundFile(buffer := io.BytesIO(), "w", 8000, 1, format="FLAC") as sound:
            for name, value in tags.items():
                setattr(sound, name, value)
            sound.write([chance.uniform(-0.1, 0.1) for _ in range(8000)])
        return buffer.getvalue()
    ids = {"title": b"TIT2", "artist": b"TPE1", "album": b"TALB", "genre": b"TCON", "tracknumber": b"TRCK"}
    frames = b"".join(
        ids[name] + struct.pack(">IHB", len(value) + 1, 0, 0) + value.encode("latin-1")
        for name, value in tags.items()
    )
    silence = (b"\xff\xfb\x90\x00" + bytes(413)) * chance.randrange(20, 80)
    return b"ID3\3\0\0\0\0" + bytes(divmod(len(frames), 128)) + frames + silence


def video(chance: random.Random, when: datetime) -> bytes:
    """An MP4 container with a date and a length, but no pictures."""

    def box(name: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data) + 8) + name + data

    made = int((when - datetime(1904, 1, 1, tzinfo=UTC)).total_seconds())
    header = box(b"mvhd", struct.pack(">5I", 0, made, made, 1000, 30_000) + bytes(80))
    return box(b"ftyp", b"isom\0\0\0\0mp42") + box(b"moov", header) + box(b"mdat", chance.randbytes(9000))


def by_ending(chance: random.Random, name: str, when: datetime) -> bytes:
    """A file whose contents say no more than its kind."""
    ending, noise = name.rpartition(".")[2].lower(), chance.randbytes(4000)
    match ending:
        case "png":
            return screenshot(chance)
        case "jpg" | "jpeg" | "webp" | "gif":
            return picture(chance, ending, chance.choice((480, 800, 1280)))
        case "mp4" | "mov":
            return video(chance, when)
        case "mp3":
            return song(chance, ending)
        case "zip" | "apk":
            inside = ["notes.txt", "css/style.css", "IMG_0012.jpg", "data.bin", "draft.pdf", "logo.png"]
            return zipped(dict.fromkeys(chance.sample(inside, 3), noise))
        case "gz":
            member = tarfile.TarInfo("backup/data.bin")
            member.size = len(noise)
            return gzip.compress(member.tobuf() + noise.ljust(5120, b"\0"), mtime=0)
        case "json":
            return json.dumps({"id": noise[:8].hex(), "enabled": True, "items": list(noise[:5])}).encode()
        case "torrent":
            return b"d4:infod6:lengthi9e4:name8:disk.iso12:piece lengthi16384e6:pieces20:%see" % noise[:20]
        case "ics":
            summary = chance.choice(("Catch-up", "Table for four", "Planning call", "Quiz night"))
            event = f"UID:{noise[:8].hex()}\nDTSTART:{when:%Y%m%dT%H%M%SZ}\nSUMMARY:{summary}"
            return (
                f"BEGIN:VCALENDAR\nVERSION:2.0\nBEGIN:VEVENT\n{event}\nEND:VEVENT\nEND:VCALENDAR\n".encode()
            )
    return MAGIC.get(ending, b"") + noise
