"""The XMP, IPTC and EXIF of pictures, found without decoding a pixel, and whether they show a page."""

import os
import re
import struct
import warnings
import zlib
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from msgspec import Struct
from PIL import Image, JpegImagePlugin
from PIL.ExifTags import GPS, IFD, Base

from organizer.files.content.base import Content, position_of, real_title, written_date
from organizer.files.content.paper import looks_like_a_page
from organizer.files.content.xmp import read_xmp
from organizer.files.survey import kinds
from organizer.support.errors import OrganizerError

_LARGEST_BLOCK = 4 << 20
_MOST_CHUNKS = 50_000
_SEARCHED = 512 << 10
_BAD_EXIF = (SyntaxError, ValueError, TypeError, OSError, struct.error)
_TIFF_HEADER = re.compile(rb"MM\0\*\0\0\0\x08|II\*\0\x08\0\0\0")
_SCREENSHOT = re.compile(
    rb"UserComment(?:[=\s\"]|>|<rdf:[^<>]{0,40}>){1,80}+Screenshot"
)  # as Apple marks them
_IPTC_TITLE, _IPTC_KEYWORD = b"\x02\x05", b"\x02\x19"

warnings.filterwarnings("ignore", module="PIL.TiffImagePlugin")  # cameras write a lot of odd EXIF


class _Blocks(Struct):
    exif: BinaryIO | None = None
    xmp: bytes = b""
    iptc: bytes = b""
    thumbnail: bytes = b""


def read_image(file: BinaryIO) -> Content:
    blocks = _find_blocks(file)
    exif = Content()
    if blocks.exif:
        with suppress(*_BAD_EXIF):
            exif = _read_exif(blocks.exif, blocks)
    sources = [exif, read_xmp(blocks.xmp), _read_iptc(blocks.iptc)]
    created = next((source.created for source in sources if source.created), None)
    kind = kinds.PHOTOS if created or exif.position else exif.kind
    name = Path(file.name)
    is_screenshot = kinds.is_screenshot(name.stem) or bool(_SCREENSHOT.search(blocks.xmp))
    may_be_page = not is_screenshot and name.suffix.lower() not in kinds.RAW
    return Content(
        title=real_title(*(source.title for source in sources)),
        tags=tuple(tag for source in sources for tag in source.tags),
        created=created,
        kind=kinds.SCREENSHOTS if is_screenshot else kind,
        position=exif.position,
        awaits_ocr=may_be_page and looks_like_a_page(file, blocks.thumbnail, from_a_camera=bool(exif.kind)),
    )


def _find_blocks(file: BinaryIO) -> _Blocks:
    """By content, since pictures from the web often have the wrong ending."""
    start = file.read(16)
    file.seek(0)
    if start.startswith(b"\xff\xd8"):
        info = JpegImagePlugin.JpegImageFile(file).info  # Image.open refuses large panoramas
        iptc = info.get("photoshop", {}).get(0x0404, b"")
        return _Blocks(_exif_stream(info.get("exif", b"")), info.get("xmp", b""), iptc)
    if start.startswith(b"\x89PNG"):
        return _png_blocks(file)
    if start.startswith(b"RIFF"):
        chunks = dict(_chunks(file, (b"EXIF", b"XMP "), png=False))
        return _Blocks(_exif_stream(chunks.get(b"EXIF", b"")), chunks.get(b"XMP ", b""))
    if start.startswith((b"II*\0", b"MM\0*", b"II+\0")):  # TIFF, and most RAW formats
        return _Blocks(file)
    if start[4:8] == b"ftyp" or start.startswith((b"FUJIFILM", b"IIR", b"MMOR", b"IIU", b"GIF8", b"BM")):
        return _searched_blocks(file.read(_SEARCHED))
    raise OrganizerError("it is damaged")


def _searched_blocks(data: bytes) -> _Blocks:
    """HEIC, AVIF and some RAW formats keep both blocks uncompressed, as a rule near the start."""
    header = _TIFF_HEADER.search(data)
    _, begin, rest = data.partition(b"<x:xmpmeta")
    inside, end, _ = rest.partition(b"</x:xmpmeta>")
    return _Blocks(BytesIO(data[header.start() :]) if header else None, begin + inside + end)


def _png_blocks(file: BinaryIO) -> _Blocks:
    """Pillow decodes the picture to reach the chunks behind it."""
    blocks = _Blocks()
    for name, data in _chunks(file, (b"eXIf", b"iTXt"), png=True):
        keyword, _, rest = data.partition(b"\0")
        if name == b"eXIf":
            blocks.exif = _exif_stream(data)
        elif keyword == b"XML:com.adobe.xmp":
            text = rest[2:].split(b"\0", 2)[-1]  # after the language and the translated keyword
            blocks.xmp = zlib.decompressobj().decompress(text, _LARGEST_BLOCK) if rest[0] else text
    return blocks


def _chunks(file: BinaryIO, wanted: tuple[bytes, ...], *, png: bool) -> Iterator[tuple[bytes, bytes]]:
    """The wanted chunks of a PNG or WebP file."""
    file.seek(8 if png else 12)
    for _ in range(_MOST_CHUNKS):
        header = file.read(8)
        if len(header) < 8:
            return
        size, name = struct.unpack(">I4s", header) if png else struct.unpack("<4sI", header)[::-1]
        data = file.read(size) if name in wanted and size <= _LARGEST_BLOCK else b""
        if data:
            yield name, data
        file.seek(size - len(data) + (4 if png else size % 2), os.SEEK_CUR)


def _exif_stream(data: bytes) -> BinaryIO | None:
    return BytesIO(data.removeprefix(b"Exif\0\0")) if data else None


def _read_exif(stream: BinaryIO, blocks: _Blocks) -> Content:
    """A TIFF keeps its XMP and IPTC among these fields; they are added to `blocks`."""
    exif = Image.Exif()
    exif.load_from_fp(stream)

    # Writers declare these fields with all sorts of types, and Pillow's public view then cuts them short.
    raw = dict(exif._info._tagdata) if exif._info else {}

    blocks.xmp = blocks.xmp or raw.get(Base.XMLPacket, b"")
    blocks.iptc = blocks.iptc or raw.get(Base.IPTCNAA, b"")
    blocks.thumbnail = _thumbnail(exif, stream)
    shot = exif.get_ifd(IFD.Exif)
    taken = str(
        shot.get(Base.DateTimeOriginal) or shot.get(Base.DateTimeDigitized) or exif.get(Base.DateTime, "")
    )
    return Content(
        title=raw.get(Base.XPTitle, b"").decode("utf-16-le", "ignore"),
        tags=tuple(raw.get(Base.XPKeywords, b"").decode("utf-16-le", "ignore").split(";")),
        created=written_date(taken + str(shot.get(Base.OffsetTimeOriginal, ""))) or written_date(taken),
        kind=kinds.PHOTOS if exif.get(Base.Make) or exif.get(Base.Model) else "",
        position=_position(exif),
    )


def _thumbnail(exif: Image.Exif, stream: BinaryIO) -> bytes:
    with suppress(LookupError, *_BAD_EXIF):
        fields = exif.get_ifd(IFD.IFD1)
        stream.seek(fields[Base.JpegIFOffset])
        return stream.read(min(abs(fields[Base.JpegIFByteCount]), _SEARCHED))
    return b""


def _position(exif: Image.Exif) -> tuple[float, float] | None:
    def degrees(value: int, side: int, negative: str) -> float:
        size = sum(float(part) / 60**place for place, part in enumerate(gps[value][:3]))
        return -size if str(gps.get(side, "")).upper().startswith(negative) else size

    try:
        gps = exif.get_ifd(IFD.GPSInfo)
        north = degrees(GPS.GPSLatitude, GPS.GPSLatitudeRef, "S")
        return position_of(north, degrees(GPS.GPSLongitude, GPS.GPSLongitudeRef, "W"))
    except (LookupError, ArithmeticError, *_BAD_EXIF):
        return None


def _read_iptc(data: bytes) -> Content:
    values: dict[bytes, list[bytes]] = {_IPTC_TITLE: [], _IPTC_KEYWORD: []}
    position = 0
    while data[position : position + 1] == b"\x1c":
        end = position + 5 + int.from_bytes(data[position + 3 : position + 5])
        values.setdefault(data[position + 1 : position + 3], []).append(data[position + 5 : end])
        position = end
    return Content(
        title=real_title(*map(_iptc_text, values[_IPTC_TITLE])),
        tags=tuple(map(_iptc_text, values[_IPTC_KEYWORD])),
    )


def _iptc_text(value: bytes) -> str:
    """One word is too little to guess an encoding from, and what is not UTF-8 is by custom Latin."""
    try:
        return value.decode()
    except UnicodeDecodeError:
        return value.decode("cp1252", "ignore")
