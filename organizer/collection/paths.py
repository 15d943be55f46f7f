"""Between `file:` URLs and paths. The way there is `Path.as_uri`."""

import os
from pathlib import Path
from urllib.parse import unquote_to_bytes


def path_of(url: str) -> Path | None:
    """None for any other kind of address. A name that is not valid text survives."""
    if url[:7].lower() != "file://":
        return None
    host, slash, rest = url[7:].partition("/")
    path = os.fsdecode(unquote_to_bytes(slash + rest))
    if host and host.lower() != "localhost":
        return Path(f"//{host}{path}")
    return Path(path[1:] if os.name == "nt" and path[2:3] == ":" else path)
