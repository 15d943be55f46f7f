"""Music and audio books: the genres and artists are the tags."""

import re
from typing import BinaryIO

from tinytag import TinyTag

from organizer.files.content.base import Content, real_title, written_date

_UNSET = re.compile(r"\s*(unknown( artist| genre)?|various( artists)?|other|none)\s*", re.I)


def read_audio(file: BinaryIO) -> Content:
    found = TinyTag.get(file.name, file_obj=file, duration=False)
    values = [found.genre, *found.other.get("genre", ()), found.artist, *found.other.get("artist", ())]
    tags = (tag for value in values if value for tag in value.split(";"))  # "Earth, Wind & Fire" is one
    return Content(
        title=real_title(found.title or ""),
        tags=tuple(tag for tag in tags if not _UNSET.fullmatch(tag)),
        text=real_title(found.album or ""),
        created=written_date(found.year or ""),
    )
