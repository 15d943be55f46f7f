"""Dates as exports spell them, for every format."""

import re
from datetime import UTC, datetime

_NUMBER = re.compile(r"(-?[0-9]+)(?:\.[0-9]*)?")
_LOG_STYLE = re.compile(r"(?<=/[0-9]{4}):")  # 10/Oct/2000:13:55:36
_LONGEST = 64
_TOO_LATE = 10**10  # the year 2286: a larger count is in a smaller unit
_SECONDS_FROM_1601 = 11_644_473_600


def parse_date(text: str) -> int | None:
    """Unix seconds, from a count in any usual unit or a written date. None if it is unset or unclear."""
    text = text.strip()
    if not text or len(text) > _LONGEST:
        return None
    number = _NUMBER.fullmatch(text)
    seconds = _from_count(int(number[1])) if number else _from_words(text)
    return seconds if 0 < seconds < _TOO_LATE else None


def _from_count(count: int) -> int:
    if 0 < count // 10**6 - _SECONDS_FROM_1601 < _TOO_LATE:  # Chrome's microseconds since 1601
        return count // 10**6 - _SECONDS_FROM_1601
    while count >= _TOO_LATE:
        count //= 1000
    return count


def _from_words(text: str) -> int:
    try:
        moments = {datetime.fromisoformat(text)}
    except ValueError:
        moments = _readings(_LOG_STYLE.sub(" ", text))
    if len(moments) != 1:
        return 0
    moment = moments.pop()
    return int((moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp())


def _readings(text: str) -> set[datetime]:
    """More than one if the year is missing, or if day and month could be either way round."""
    from dateutil import parser

    year_first = text[:4].isdigit()
    try:
        return {
            parser.parse(
                text,
                default=datetime(year, 1, 1),
                dayfirst=day_first and not year_first,
                tzinfos=lambda name, offset: offset or 0,  # a zone's name alone counts as UTC
            )
            for year, day_first in ((2000, False), (2004, True))
        }
    except (ValueError, ArithmeticError):
        return set()
