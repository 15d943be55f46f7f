"""Word, Excel and PowerPoint files, and their OpenDocument counterparts."""

import posixpath
from collections.abc import Collection
from typing import BinaryIO

from organizer.files.content.archive import MOST_PARTS, Archive, resolve
from organizer.files.content.base import Content, opening, real_title, split_tags, written_date
from organizer.files.content.xml_parts import DC, first, opening_text, texts
from organizer.support.errors import OrganizerError

_KEYWORDS = "http://schemas.openxmlformats.org/package/2006/metadata/core-properties}keywords"
_CREATED = "http://purl.org/dc/terms/}created"
_ODF_META = "urn:oasis:names:tc:opendocument:xmlns:meta:1.0}"
_ODF_ENCRYPTION = "urn:oasis:names:tc:opendocument:xmlns:manifest:1.0}encryption-data"


def read_word(file: BinaryIO) -> Content:
    archive = Archive(file)
    return _described(archive, _text(archive, _main_part(archive, "word/document.xml"), ("p", "br", "cr")))


def read_workbook(file: BinaryIO) -> Content:
    """The words in the cells, which sit in one shared table or in the sheets. Numbers say little."""
    archive = Archive(file)
    shared = "xl/sharedStrings.xml"
    text = _text(archive, shared, ("si",)) if shared in archive else ""
    if not text:
        sheets = _listed_parts(archive, _main_part(archive, "xl/workbook.xml"), "sheet")
        text = opening(_text(archive, sheet, ("is",)) for sheet in sheets[:3])
    return _described(archive, text)


def read_slides(file: BinaryIO) -> Content:
    archive = Archive(file)
    slides = _listed_parts(archive, _main_part(archive, "ppt/presentation.xml"), "sldId")
    return _described(archive, opening(_text(archive, slide, ("p", "br")) for slide in slides))


def read_odf(file: BinaryIO) -> Content:
    archive = Archive(file)
    if list(archive.xml("META-INF/manifest.xml").iter(_ODF_ENCRYPTION)):
        raise OrganizerError("it is encrypted")
    meta = archive.xml("meta.xml")
    with archive.open("content.xml") as stream:
        text = opening_text(
            stream,
            inside=("p", "h"),
            lines=("p", "h", "line-break"),
            skip=("tracked-changes", "annotation", "note"),
        )
    return Content(
        title=real_title(first(meta, DC + "title")),
        tags=tuple(tag for value in texts(meta, _ODF_META + "keyword") for tag in split_tags(value)),
        text=text,
        created=written_date(first(meta, _ODF_META + "creation-date")),
    )


def _described(archive: Archive, text: str) -> Content:
    core = archive.xml(_part(archive, "docProps/core.xml", "/core-properties"))
    keywords = (value for element in core.iter(_KEYWORDS) for value in element.itertext())
    return Content(
        title=real_title(first(core, DC + "title")),
        tags=tuple(tag for value in keywords for tag in split_tags(value)),
        text=text,
        created=written_date(first(core, _CREATED)),
    )


def _text(archive: Archive, part: str, lines: Collection[str]) -> str:
    with archive.open(part) as stream:
        return opening_text(stream, inside=("t",), lines=lines, skip=("Fallback", "rPh", "moveFrom"))


def _main_part(archive: Archive, usual: str) -> str:
    return _part(archive, usual, "/officeDocument")


def _part(archive: Archive, usual: str, relation: str) -> str:
    if usual in archive:
        return usual
    links = (link for link in archive.xml("_rels/.rels") if link.get("Type", "").endswith(relation))
    return next((resolve("", link.attrib["Target"]) for link in links), usual)


def _listed_parts(archive: Archive, main: str, name: str) -> list[str]:
    """Slides or sheets in the order that they are shown, which their file names do not follow."""
    if main not in archive:
        raise OrganizerError("it is damaged")
    folder, file_name = posixpath.split(main)
    links = archive.xml(posixpath.join(folder, "_rels", f"{file_name}.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    entries = archive.xml(main).iter()
    listed = (entry for entry in entries if entry.tag.endswith("}" + name))
    ids = [value for entry in listed for key, value in entry.items() if key.endswith("}id")]
    return [resolve(main, targets[id]) for id in ids[:MOST_PARTS]]
