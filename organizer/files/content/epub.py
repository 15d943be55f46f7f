"""EPUB books."""

from typing import BinaryIO, cast

from organizer.files.content.archive import MOST_PARTS, Archive, resolve
from organizer.files.content.base import Content, opening, real_title, written_date
from organizer.files.content.pages import read_html
from organizer.files.content.xml_parts import DC, first, texts

_ROOT_FILE = "urn:oasis:names:tc:opendocument:xmlns:container}rootfile"
_OPF = "http://www.idpf.org/2007/opf}"
_CIPHER = "http://www.w3.org/2001/04/xmlenc#}CipherReference"


def read_epub(file: BinaryIO) -> Content:
    archive = Archive(file)
    name = next(archive.xml("META-INF/container.xml").iter(_ROOT_FILE)).attrib["full-path"]
    package = archive.xml(name)
    links = {item.get("id"): item.get("href", "") for item in package.iter(_OPF + "item")}
    spine = [resolve(name, links.get(entry.get("idref"), "")) for entry in package.iter(_OPF + "itemref")]
    # A protected book still shows its title and subjects.
    locked = {
        resolve("", part.get("URI", "")) for part in archive.xml("META-INF/encryption.xml").iter(_CIPHER)
    }
    chapters = [chapter for chapter in spine if chapter in archive and chapter not in locked]
    return Content(
        title=real_title(*texts(package, DC + "title")),
        tags=tuple(part for subject in texts(package, DC + "subject") for part in subject.split(" -- ")),
        text=opening(_text(archive, chapter) for chapter in chapters[:MOST_PARTS]),
        created=written_date(first(package, DC + "date")),
    )


def _text(archive: Archive, chapter: str) -> str:
    with archive.open(chapter) as stream:
        return read_html(cast(BinaryIO, stream)).text
