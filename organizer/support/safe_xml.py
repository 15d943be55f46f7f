"""The one XML parser. It expands no entity, and expat fetches no DTD unless it is given a handler."""

from typing import NoReturn
from xml.parsers import expat

from organizer.support.errors import OrganizerError


def safe_parser(subject: str, *, namespaces: bool = False) -> expat.XMLParserType:
    """`subject` opens the refusal. With `namespaces`, names are "namespace}name"."""

    def refuse(*declaration: object) -> NoReturn:
        raise OrganizerError(f"{subject} declares XML entities or defaults, which are not safe to expand.")

    parser = expat.ParserCreate(namespace_separator="}" if namespaces else None)
    parser.buffer_text = True
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse  # default attributes multiply too
    return parser
