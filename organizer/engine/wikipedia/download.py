"""Fetch a dump and build an index from it."""

import asyncio
import tempfile
from importlib.metadata import version
from pathlib import Path
from typing import BinaryIO

from organizer.engine.wikipedia.indexing import Indexed, build_index
from organizer.support.errors import OrganizerError
from organizer.support.progress import QUIET, Progress
from organizer.support.storage import app_dir, atomic

SIMPLE_ENGLISH = "https://dumps.wikimedia.org/simplewiki/latest/simplewiki-latest-pages-articles.xml.bz2"
TIMEOUT_SECONDS = 60
CANCEL_POLL_SECONDS = 0.1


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
    import httpx2

    progress.report(0)
    try:
        with atomic(target) as temporary, temporary.open("wb") as file:
            asyncio.run(_fetch_until_cancelled(url, file, progress))
    except httpx2.HTTPStatusError as error:
        status = error.response.status_code
        raise OrganizerError(f"Cannot download {url}: the server answered with status {status}.") from error
    except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, UnicodeError) as error:
        raise OrganizerError(f"“{url}” is not a web address.") from error
    except httpx2.HTTPError as error:
        raise OrganizerError(f"Cannot download {url}: the connection failed or broke off.") from error
    except OSError as error:
        raise OrganizerError(f"Cannot save the download: {error.strerror or error}.") from error


async def _fetch_until_cancelled(url: str, file: BinaryIO, progress: Progress) -> None:
    """As a task, because a blocking read from a silent server cannot be interrupted."""
    task = asyncio.create_task(_fetch(url, file, progress))
    while not task.done():
        await asyncio.wait([task], timeout=CANCEL_POLL_SECONDS)
        if progress.cancelled.is_set():
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)
            progress.check()
    task.result()


async def _fetch(url: str, file: BinaryIO, progress: Progress) -> None:
    import httpx2

    agent = f"Organizer/{version('lsc-organizer')} (desktop app; dump download) httpx2/{version('httpx2')}"
    headers = {"User-Agent": agent, "Accept-Encoding": "identity"}
    async with (
        httpx2.AsyncClient(headers=headers, timeout=TIMEOUT_SECONDS, follow_redirects=True) as client,
        client.stream("GET", url) as response,
    ):
        response.raise_for_status()
        size = int(response.headers.get("Content-Length", 0))
        async for chunk in response.aiter_raw():
            file.write(chunk)
            progress.report(file.tell() / size if size else 0)
