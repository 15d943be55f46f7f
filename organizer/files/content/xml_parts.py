"""XML read within a fixed size. Names are "namespace}name"."""

from collections.abc import Collection, Iterator
from typing import IO
from xml.etree.ElementTree import Element, TreeBuilder

from organizer.files.content.base import OPENING
from organizer.support.errors import OrganizerError
from organizer.support.safe_xml import safe_parser

DC = "http://purl.org/dc/elements/1.1/}"
_MOST_BYTES = 4 << 20


def parse(stream: IO[bytes]) -> Element:
    builder, parser = TreeBuilder(), safe_parser("it", namespaces=True)
    parser.StartElementHandler = builder.start
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    data = stream.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise OrganizerError("its metadata is too large")
    parser.Parse(data, True)
    return builder.close()


def texts(root: Element, name: str) -> tuple[str, ...]:
    return tuple(element.text for element in root.iter(name) if element.text)


def first(root: Element, name: str) -> str:
    return next(iter(texts(root, name)), "")


def opening_text(
    stream: IO[bytes], *, inside: Collection[str], lines: Collection[str], skip: Collection[str] = ()
) -> str:
    """The first text `inside` some elements, with a newline after each of `lines`. Names are local."""
    pieces: list[str] = []
    length = n_inside = n_skipped = 0

    def start(name: str, attributes: object) -> None:
        nonlocal n_inside, n_skipped
        name = name.rpartition("}")[2]
        n_inside += name in inside
        n_skipped += name in skip
        if name in ("tab", "s"):
            pieces.append(" ")

    def end(name: str) -> None:
        nonlocal n_inside, n_skipped
        name = name.rpartition("}")[2]
        n_inside -= name in inside
        n_skipped -= name in skip
        if name in lines and not n_skipped:
            pieces.append("\n")

    def characters(text: str) -> None:
        nonlocal length
        if n_inside and not n_skipped:
            pieces.append(text)
            length += len(text.strip())

    parser = safe_parser("it", namespaces=True)
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = characters
    for chunk in _chunks(stream):
        parser.Parse(chunk)
        if length >= OPENING:
            break
    return "".join(pieces)


def _chunks(stream: IO[bytes]) -> Iterator[bytes]:
    """They grow, because expat starts an unfinished token over with each one."""
    n_read = 0
    while n_read < _MOST_BYTES and (chunk := stream.read(max(8192, n_read // 4))):
        n_read += len(chunk)
        yield chunk
