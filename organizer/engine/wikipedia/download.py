"""Fetch a dump and build an index from it."""

import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import BinaryIO

import httpx2

from organizer.engine.wikipedia.indexing import Indexed, build_index
from organizer.support.cancellable import cancellable
from organizer.support.errors import OrganizerError
from organizer.support.progress import QUIET, Progress
from organizer.support.storage import app_dir, atomic

SIMPLE_ENGLISH = "https://dumps.wikimedia.org/simplewiki/latest/simplewiki-latest-pages-articles.xml.bz2"
TIMEOUT_SECONDS = 60


def download_index(url: str, index: Path, *, overwrite: bool = False, progress: Progress = QUIET) -> Indexed:
    """The dump is deleted afterwards, however the work ends."""
    if index.exists() and not overwrite:
        raise OrganizerError(f"{index} already exists.")
    with tempfile.TemporaryDirectory(prefix="dump-", dir=app_dir("cache")) as folder:
        dump = Path(folder, "The download")  # as errors name it
        download(url, dump, progress.part(0, 0.3, "Downloading"))
        return build_index(dump, index, overwrite=overwrite, progress=progress.part(0.3, 1))


def download(url: str, target: Path, progress: Progress = QUIET) -> None:
    """The file appears whole or not at all."""
    progress.report(0)
    try:
        with atomic(target) as temporary, temporary.open("wb") as file:
            cancellable(lambda: _fetch(url, file, progress), progress)
    except httpx2.HTTPStatusError as error:
        status = error.response.status_code
        raise OrganizerError(f"Cannot download {url}: the server answered with status {status}.") from error
    except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, UnicodeError) as error:
        raise OrganizerError(f"“{url}” is not a web address.") from error
    except httpx2.HTTPError as error:
        raise OrganizerError(f"Cannot download {url}: the connection failed or broke off.") from error
    except OSError as error:
        raise OrganizerError(f"Cannot save the download: {error.strerror or error}.") from error


def _fetch(url: str, file: BinaryIO, progress: Progress) -> None:
    agent = f"Organizer/{version('lsc-organizer')} (desktop app; dump download) httpx2/{version('httpx2')}"
    headers = {"User-Agent": agent, "Accept-Encoding": "identity"}
    with httpx2.stream(
        "GET", url, headers=headers, timeout=TIMEOUT_SECONDS, follow_redirects=True
    ) as response:
        response.raise_for_status()
        size = int(response.headers.get("Content-Length", 0))
        for chunk in response.iter_raw():
            file.write(chunk)
            progress.report(file.tell() / size if size else 0)
