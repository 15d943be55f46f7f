"""Files whose names show that they belong together, such as a photo and its sidecars."""

import bisect
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set

from organizer.files.survey import kinds
from organizer.files.survey.entries import Entry
from organizer.files.survey.kinds import SUBTITLES, endings
from organizer.support.progress import Progress

SIDECARS = endings("xmp aae pp3 dop thm lrc cue nfo")
STILLS = kinds.DEVELOPED | endings("avif gif png webp")
MEDIA = STILLS | kinds.RAW | kinds.VIDEOS | endings("bmp mp tif tiff")
MOTION = endings("mov mp4 m4v mp")
LONGEST_LIVE_PHOTO = 30_000_000  # bytes; a picture named like a larger film is its poster
TAKEOUT_CUT = 40  # Google Takeout cuts a sidecar's name at some 46 characters

# Browsers name a saved page's folder in the user's language.
_ASSETS = re.compile(
    r"(.+)[_.-](files|assets|dateien|fichiers|archivos|arquivos|ficheiros|bestanden|file|filer|pliki)"
)
_VOLUME = re.compile(r"(.+)\.part\d+\.rar|(.+)\.\d{3}")
_COPY_NUMBER = re.compile(r"(.*?)(\(\d+\))?", re.S)
# Takeout's edited copy, in the account's language; and the film of a Live Photo, as exporters name it.
_VARIANT = re.compile(
    r"(.+)(?:-(?:edi\w*|effects|bearbeitet|bewerkt|modifi[\w\u0301]*|ha editado|edytowane|redigerad|измен\w*"
    r"|編集済み|已修改)|_hevc|_3|\.heic|\.jpe?g)(\(\d+\))?"
)
_APPLE_VARIANT = re.compile(r"(img_)[eo](\d.*)")


def pairs(entries: Sequence[Entry], progress: Progress) -> Iterator[tuple[Entry, Entry]]:
    """Each entry of one folder that accompanies another, with that other."""
    files = _Files(entries)
    for entry in entries:
        progress.check()
        found = (leader for leader in _leaders(entry, files) if leader is not entry)
        if leader := next(found, None):
            yield entry, leader


class _Files:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._by_stem: dict[str, list[Entry]] = defaultdict(list)
        self.first_volumes: dict[str, Entry] = {}
        for entry in entries:
            if not entry.is_folder:
                self._by_stem[entry.stem].append(entry)
                if archive := _archive_name(entry):
                    self.first_volumes.setdefault(archive, entry)
        self.films = [entry for entry in entries if entry.ending in kinds.VIDEOS]
        self._stems = sorted(self._by_stem)

    def with_stem(self, stem: str, like: Entry, among: Set[str] | None = None) -> list[Entry]:
        """Those spelt in the same letter case as `like` come first."""
        found = [other for other in self._by_stem.get(stem, ()) if among is None or other.ending in among]
        if len(found) > 1:
            found.sort(key=lambda other: other.path.name[: len(stem)] != like.path.name[: len(stem)])
        return found

    def named(self, name: str, like: Entry) -> list[Entry]:
        stem, dot, ending = name.rpartition(".")
        return self.with_stem(stem, like, {dot + ending})

    def stems_from(self, start: str) -> Iterator[str]:
        for index in range(bisect.bisect_left(self._stems, start), len(self._stems)):
            if not self._stems[index].startswith(start):
                return
            yield self._stems[index]


def _archive_name(entry: Entry) -> str:
    found = not entry.is_folder and _VOLUME.fullmatch(entry.stem + entry.ending)
    return found[1] or found[2] if found else ""


def _leaders(entry: Entry, files: _Files) -> Iterator[Entry]:
    """The files that this entry could accompany, best first."""
    stem, ending = entry.stem, entry.ending
    if entry.is_folder:
        if assets := _ASSETS.fullmatch(stem + ending):
            yield from files.with_stem(assets[1], entry, kinds.PAGES | {".md"})
        elif stem in ("subs", "subtitles") and len(files.films) == 1:
            yield files.films[0]
    elif archive := _archive_name(entry):
        yield files.first_volumes[archive]
    elif ending in MEDIA:
        yield from _of_media(entry, files)
    elif ending in SUBTITLES:
        inner = stem.rpartition(".")[0]
        for candidate in (stem, inner, inner.rpartition(".")[0]):  # film.en.forced.srt
            yield from files.with_stem(candidate, entry, kinds.VIDEOS)
    elif ending == ".json":
        yield from files.named(stem, entry)
        yield from _described_by(entry, files)
    elif kinds.of_ending(ending) in kinds.SERVING and ending != ".xml":
        # Such a file, beside a namesake, is most likely a program's note on it.
        yield from files.named(stem, entry)  # a.jpg.xmp
        yield from files.named(stem + ending.rpartition("-")[0], entry)  # a.db-wal
        if ending == ".bin":  # setup-1.bin
            yield from files.with_stem(stem.rpartition("-")[0], entry, {".exe"})
        others = [o for o in files.with_stem(stem, entry) if o.ending not in SIDECARS | SUBTITLES | {".json"}]
        yield from sorted(others, key=lambda other: other.ending not in MEDIA)
        if variant := _APPLE_VARIANT.fullmatch(stem):
            yield from files.with_stem(variant[1] + variant[2], entry, MEDIA)


def _of_media(entry: Entry, files: _Files) -> Iterator[Entry]:
    stem, ending = entry.stem, entry.ending
    if ending in kinds.RAW:
        yield from files.with_stem(stem, entry, kinds.DEVELOPED)
    elif ending in MOTION and entry.size <= LONGEST_LIVE_PHOTO:
        for still in (stem, stem + ending):  # a Pixel's a.MP goes with a.MP.jpg
            yield from files.with_stem(still, entry, kinds.DEVELOPED | kinds.RAW)
    elif ending in STILLS:
        films = files.with_stem(stem, entry, kinds.VIDEOS)
        yield from (film for film in films if film.ending not in MOTION or film.size > LONGEST_LIVE_PHOTO)
        if ending in (".jpg", ".jpeg"):
            yield from files.with_stem(stem, entry, {".heic", ".heif"})
    if variant := _VARIANT.fullmatch(stem) or _APPLE_VARIANT.fullmatch(stem):
        is_next_in_a_series = stem.endswith("_3") and ending != ".mov"
        if not is_next_in_a_series:
            yield from files.with_stem(variant[1] + (variant[2] or ""), entry, MEDIA)


def _described_by(sidecar: Entry, files: _Files) -> Iterator[Entry]:
    """Takeout writes `a.jpg.supplemental-metadata(1).json` for `a(1).jpg`, cut anywhere if it is long."""
    found = _COPY_NUMBER.fullmatch(sidecar.stem)
    assert found
    name, number = found[1], found[2] or ""
    start, dot, last = name.rpartition(".")
    if dot and ("supplemental-metadata".startswith(last) or last == "info"):
        yield from files.with_stem(start + number, sidecar, MEDIA)
        name = start
    stem, dot, ending = name.rpartition(".")
    namesakes = files.with_stem(stem + number, sidecar, MEDIA)
    yield from (media for media in namesakes if media.ending == dot + ending)
    yield from (media for media in namesakes if media.ending.startswith(dot + ending))
    yield from files.with_stem(name + number, sidecar, MEDIA)
    if len(name.encode(errors="replace")) >= TAKEOUT_CUT:
        for longer in files.stems_from(name):
            if longer.endswith(number) if number else not longer.endswith(")"):
                yield from files.with_stem(longer, sidecar, MEDIA)
