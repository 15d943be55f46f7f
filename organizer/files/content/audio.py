"""Music, recordings and audio books: the genres and artists are the tags."""

import re
from collections.abc import Iterable
from typing import BinaryIO

from tinytag import TinyTag

from organizer.files.content.base import Content, real_title, written_date
from organizer.files.survey import kinds

_UNSET = re.compile(r"\s*(<?unknown( artist| genre| album)?>?|various( artists)?|other|none)\s*", re.I)
_SPOKEN = {
    kinds.AUDIOBOOKS: re.compile(r"audio ?(book|libro|livro)|hörbuch|hörspiel|livre audio|luisterboek", re.I),
    kinds.RECORDINGS: re.compile(r"podcast|speech|voice ?(memo|record)|sprachmemo|interview|lecture", re.I),
}


def read_audio(file: BinaryIO) -> Content:
    found = TinyTag.get(file_obj=file, duration=False)
    genres = _named([found.genre, *found.other.get("genre", ())])
    artists = _named([found.artist, *found.other.get("artist", ())])
    album = "" if _UNSET.fullmatch(found.album or "") else found.album or ""
    return Content(
        title=real_title(found.title or ""),
        tags=genres + artists,
        text=real_title(album),
        created=written_date(found.year or ""),
        kind=next((kind for kind, sign in _SPOKEN.items() if any(map(sign.search, genres))), ""),
        maker=(found.albumartist or "").strip() or next(iter(artists), ""),
        album=album,
        stock_tags=genres + artists,
    )


def _named(values: Iterable[str | None]) -> tuple[str, ...]:
    names = (name for value in values if value for name in value.split(";"))  # "Earth, Wind & Fire" is one
    return tuple(name for name in names if not _UNSET.fullmatch(name))
