"""Plain text and Markdown."""

import re
from typing import BinaryIO

import yaml

from organizer.files.content.base import OPENING, Content, read_start, real_title, split_tags, written_date

_TEXT_BYTES = 16 << 10
_MARKDOWN_BYTES = 256 << 10  # tags often close a note
_LONGEST_FRONT_MATTER = 16 << 10

_LONE_LINE = re.compile(r"\s*+(.{1,120})\n(?:[ \t]*\n|[=-]{3,}[ \t]*\n)")
_FRONT_MATTER = re.compile(r"---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_FENCE = re.compile(r"^[ \t]*+(`{3,}+|~{3,}+)[^`\n]*+\n.*?(?:^[ \t]*+\1|\Z)", re.S | re.M)
_CODE = re.compile(r"`[^`\n]*+`|^(?: {4}|\t)[ \t]*+(?![-*+] |\d+\. ).*", re.M)
_MARKUP = re.compile(r"(?<=\])\([^()\n]*+\)|</?[A-Za-z!][^<>]*+>|https?://\S+")
_TAG = re.compile(r"(?<!\S)#([^\s!-,.:-@\[-^`{-~\u2000-\u206f\u3000-\u3003，：；！？（）]+)")
_COLOUR = re.compile(r"(?=.*\d)[0-9a-fA-F]{6}")
_HEADING = re.compile(r"\s*+#{1,6}[ \t]+(.+)")
_MARKS = re.compile(r"^[ \t]*+(?:#{1,6} |>+|[-+] |[-=|: ]{3,}+$)|!?\[|[\]*`]|~~|\b_++|(?<!_)_++\b", re.M)


def read_text(file: BinaryIO) -> Content:
    text = read_start(file, _TEXT_BYTES)
    return Content(title=_lone_line(text), text=text)


def read_markdown(file: BinaryIO) -> Content:
    fields, body = _front_matter(read_start(file, _MARKDOWN_BYTES))
    body = _MARKUP.sub("", _FENCE.sub("", body))
    tags = [tag for key in ("tags", "tag", "keywords", "categories") for tag in _listed(fields.get(key))]
    tags += [tag for tag in _TAG.findall(_CODE.sub("", body)) if _is_tag(tag)]
    heading = _HEADING.match(body)
    first_line = heading[1].rstrip("# ") if heading else _lone_line(_TAG.sub("", body[:OPENING]))
    return Content(
        title=real_title(_string(fields.get("title")), _MARKS.sub("", first_line)),
        tags=tuple(level for tag in tags for level in tag.strip().lstrip("#").split("/")),
        text=_MARKS.sub("", body[: 4 * OPENING]),
        created=written_date(_string(fields.get("created") or fields.get("date"))),
    )


def _lone_line(text: str) -> str:
    match = _LONE_LINE.match(text)
    return real_title(match[1]) if match else ""


def _is_tag(word: str) -> bool:
    return any(map(str.isalpha, word)) and not _COLOUR.fullmatch(word)


def _front_matter(text: str) -> tuple[dict[str, object], str]:
    match = _FRONT_MATTER.match(text, 0, _LONGEST_FRONT_MATTER)
    if not match:
        return {}, text

    # The base loader leaves `no` and `1.10` as they are written. Its C twin crashes on deep nesting.
    shallow = sum(map(match[1].count, "[{-?:")) < 200
    loader = yaml.CBaseLoader if shallow and yaml.__with_libyaml__ else yaml.BaseLoader
    try:
        fields = yaml.load(match[1], loader)
    except (yaml.YAMLError, RecursionError):
        return {}, text[match.end() :]
    if not isinstance(fields, dict):  # prose between two rules
        return {}, text
    return {str(key).lower(): value for key, value in fields.items()}, text[match.end() :]


def _listed(value: object) -> list[str]:
    if isinstance(value, list):
        return [_string(tag)[:200] for tag in value]
    text = _string(value)
    return list(split_tags(text)) if "," in text or ";" in text else text.split()


def _string(value: object) -> str:
    return value if isinstance(value, str) else ""
