"""XML read within a fixed size and with no entity expanded. Names are "namespace}name"."""

from collections.abc import Collection, Iterator
from typing import IO, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from organizer.files.content.base import OPENING
from organizer.support.errors import OrganizerError

DC = "http://purl.org/dc/elements/1.1/}"
_MOST_BYTES = 4 << 20


def parse(stream: IO[bytes]) -> Element:
    builder, parser = TreeBuilder(), _parser()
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

    parser = _parser()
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


def _parser() -> expat.XMLParserType:
    parser = expat.ParserCreate(namespace_separator="}")
    parser.buffer_text = True
    parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse  # default attributes multiply too
    return parser


def _refuse(*declaration: object) -> NoReturn:
    raise OrganizerError("it declares XML entities or defaults, which are not safe to expand")
