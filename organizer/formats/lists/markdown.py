"""Markdown and plain lists of links. Headings and nested lists are folders."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import BinaryIO

from organizer.collection.model import Folder, FolderPath, Item, Node, Separator
from organizer.formats.base import JSON_START, Format, Source, outline
from organizer.formats.lists.entries import URL, note_unread
from organizer.formats.loss import Loss
from organizer.formats.markup import unescape
from organizer.support.progress import Progress

_ADDRESS = re.compile(r"\b(?:https?|ftp|file)://\S|\]\(<[^<>]|^www\.\w", re.I | re.M)
_MARKUP = re.compile(r"\s*+<(?:!doctype|html|\?xml)", re.I)
_HEADING = re.compile(r"(#{1,6})[ \t]++(.*)")
_BULLET = re.compile(r"( *+)(?:[-*+•]|[0-9]{1,9}[.)]) ++(?:\[[ xX]\] )?(.*)")
_DEFINITION = re.compile(r" *+\[([^\[\]]++)\]: *+<?([^\s>]++)")
_LINK = re.compile(
    r"\\.|(?P<image>!)?\[(?P<title>(?:\\.|[^\[\]\\]|\[[^\[\]]*+\])*+)\]\( *+"
    r"(?:<(?P<angled>(?:\\.|[^<>\\])*+)>|(?P<url>(?:\\.|[^\s()\\]|\([^\s()]*+\))*+))"
    r"""(?: ++"[^"]*+"| ++'[^']*+')? *+\)"""
    r"|(?P<bare>(?:\b(?:https?|ftp|file)://|(?<!\S)www\.)[^\s<>\"`]++)",
    re.I,
)
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])|&#?\w{1,32};")
_EMPHASIS = re.compile(r"(\*\*|__|\*|`)(.*)\1")
_SPECIAL = re.compile(r"[\\`*_\[\]<>~$]|&(?=#?\w+;)")
_SPECIAL_IN_URL = re.compile(r"[\\<>]|&(?=#?\w+;)")
_JOINERS = " \t-–—:|,;"
_LIST = 10  # a list item ranks below every heading


def detect(source: Source) -> bool:
    text = source.text
    is_other = _MARKUP.match(text) or JSON_START.match(text) or "\0" in text[:1000]
    return not is_other and _ADDRESS.search(text) is not None


@dataclass
class _Section:
    rank: int
    name: str
    path: FolderPath
    is_certain: bool = False  # a folder even if it is empty, unlike a line of prose
    children: list[Node] = field(default_factory=list)


def read(source: Source, progress: Progress) -> Folder:
    stack = [_Section(0, "", ())]
    unread = 0

    def close(rank: int) -> None:
        while stack[-1].rank >= rank:
            done = stack.pop()
            if done.children or done.is_certain:
                stack[-1].children.append(Folder(done.name, tuple(done.children)))

    for line in progress.track(source.text.split("\n")):
        if not line.strip():
            continue
        rank, rest = _LIST, line.strip()
        if heading := _HEADING.match(line):
            rank, rest = len(heading[1]), re.sub(r" #+$", "", heading[2].strip())
        elif bullet := _BULLET.match(line.expandtabs(4)):
            rank, rest = _LIST + len(bullet[1]), bullet[2].strip()
        is_marked = bool(heading or rest != line.strip())
        if is_marked or not line[0].isspace():
            close(rank)
        found = list(_items(rest, stack[-1].path))
        for item in found:
            if item:
                source.step()
                stack[-1].children.append(item)
            else:
                unread += 1
        if found or not is_marked:
            continue
        source.step()
        if rest == "—":
            stack[-1].children.append(Separator())
        else:
            name = _label(rest.removesuffix(":"))
            source.check_limits(depth=len(stack), entries=0)
            stack.append(_Section(rank, name, (*stack[-1].path, name), rest[:2] == rest[-2:] == "**"))
    close(1)
    note_unread(source, unread, progress)
    return Folder(children=tuple(stack[0].children))


def _items(line: str, path: FolderPath) -> Iterator[Item | None]:
    """None stands for a link without a whole address. Text beside a line's only link is about it."""
    if (definition := _DEFINITION.match(line)) and URL.match(definition[2]):
        yield Item(definition[2], _label(definition[1]), former_folder=path)
        return
    links = [link for link in _LINK.finditer(line) if link.lastgroup and not link["image"]]
    if not links and URL.match(line) and " " not in line:
        yield Item(line, former_folder=path)
    for link in links:
        before, after = (line[: link.start()], line[link.end() :]) if len(links) == 1 else ("", "")
        if url := link["bare"]:
            if url != line and not before.endswith("<"):
                url = _without_punctuation(url)
            title = " ".join((before.rstrip("<(" + _JOINERS), after.lstrip(">" + _JOINERS))).strip()
            yield Item(url if URL.match(url) else "https://" + url, _label(title), former_folder=path)
        elif (url := _plain(link["angled"] or link["url"] or "")) and (link["angled"] or URL.match(url)):
            about = after[3:] if after.startswith(" - ") else after.lstrip("*_." + _JOINERS).rstrip(" |")
            title = "" if link["title"] == _escape(url) + " " else _label(link["title"])
            yield Item(url, title, description=_plain(about.strip()), former_folder=path)
        else:
            yield None


def _without_punctuation(url: str) -> str:
    url = url.rstrip(".,;:!?*'")
    for opening, closing in ("()", "[]"):
        if url.count(closing) > url.count(opening):
            url = url.removesuffix(closing)
    return url


def _label(text: str) -> str:
    emphasized = _EMPHASIS.fullmatch(text)
    return _plain(emphasized[2] if emphasized else text).strip()


def _plain(text: str) -> str:
    return _ESCAPED.sub(lambda found: found[1] or unescape(found[0]), text)


def _escape(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", " ".join(text.splitlines()))


def _prose(text: str) -> str:
    """An address in a name or a description must not come back as another link."""
    return re.sub(r"(?i):(?=\S)|(?<=www)\.", r"\\\g<0>", _escape(text))


def write(root: Folder, file: BinaryIO, progress: Progress) -> None:
    """Nested lists, unlike headings, hold any depth and any order of links and folders."""
    for indent, node in outline(root, progress):
        if node is not None:
            file.write(f"{indent}- {_line(node)}\n".encode(errors="replace"))


def _line(node: Node) -> str:
    if isinstance(node, Item):
        url = _SPECIAL_IN_URL.sub(r"\\\g<0>", "".join(node.url.splitlines()))
        label = _escape(node.title) or _escape(node.url) + " "  # the space marks it as untitled
        about = f" - {_prose(node.description)}" if node.description else ""
        return f"[{label}](<{url}>){about}"
    return f"**{_prose(node.name)}**" if isinstance(node, Folder) else "—"


_HOLDS = {Loss.DESCRIPTIONS, Loss.SEPARATORS, Loss.EMPTY_FOLDERS, Loss.SAME_NAMES}
_LACKS = frozenset(Loss) - _HOLDS - {Loss.COMMAS_IN_TAGS}  # the tags go altogether
FORMAT = Format("Markdown", (".md",), detect, read, write, _LACKS)
PLAIN = Format("Plain list of links", (".txt",), detect, read)
