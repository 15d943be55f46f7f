"""XMP packets, embedded or in a sidecar."""

from io import BytesIO
from xml.etree.ElementTree import Element
from xml.parsers.expat import ExpatError

from organizer.files.content import xml_parts
from organizer.files.content.base import Content, real_title, split_tags, written_date
from organizer.files.content.xml_parts import DC
from organizer.support.errors import OrganizerError

_ITEM = "http://www.w3.org/1999/02/22-rdf-syntax-ns#}li"
_KEYWORDS = "http://ns.adobe.com/pdf/1.3/}Keywords"
_HIERARCHIES = {
    "http://ns.adobe.com/lightroom/1.0/}hierarchicalSubject": "|",
    "http://www.digikam.org/ns/1.0/}TagsList": "/",
}
_DATES = (
    "http://ns.adobe.com/exif/1.0/}DateTimeOriginal",
    "http://ns.adobe.com/photoshop/1.0/}DateCreated",
    "http://ns.adobe.com/xap/1.0/}CreateDate",
)


def read_xmp(packet: bytes) -> Content:
    """A bad packet says nothing, so that the rest of its file still counts."""
    try:
        root = xml_parts.parse(BytesIO(packet.removesuffix(b"\0") if packet[1:2] != b"\0" else packet))
    except (ExpatError, OrganizerError, ValueError, LookupError):
        return Content()
    tags = _values(root, DC + "subject")
    for name, separator in _HIERARCHIES.items():
        tags += [level for value in _values(root, name) for level in value.split(separator)]
    tags += [tag for value in _values(root, _KEYWORDS) for tag in split_tags(value)]
    dates = (written_date(value) for name in _DATES for value in _values(root, name))
    return Content(
        title=real_title(*_values(root, DC + "title")),
        tags=tuple(tags),
        created=next(filter(None, dates), None),
    )


def _values(root: Element, name: str) -> list[str]:
    """A property is written as an attribute, as an element's text, or as a list."""
    values = [element.attrib[name] for element in root.iter() if name in element.attrib]
    for element in root.iter(name):
        values += xml_parts.texts(element, _ITEM) or [element.text or ""]
    return values
