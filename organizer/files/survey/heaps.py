"""Whether a folder is plainly a heap of stand-alone documents or media. Any other is one thing."""

import re
from collections import Counter
from collections.abc import Sequence

from organizer.files.survey import kinds
from organizer.files.survey.companions import SIDECARS
from organizer.files.survey.entries import HIDDEN, Entry, Listing
from organizer.files.survey.kinds import SUBTITLES, endings

PAPERS_PER_STRANGER = 10  # so many papers outweigh one file that we do not know, in the same folder
KEEPSAKES_PER_DOUBT = 3  # so many files of the user's outweigh a README, or a subfolder that is one thing

PAPERS = endings("doc docx epub mobi odp ods odt pdf ppt pptx rtf xls xlsx")
# People keep these on their own, but programs are made of them too, so they prove nothing.
ASSETS = endings("bmp csv eps gif htm html ico ogg png svg tsv wav webp xhtml") | kinds.PLAYLISTS
_PROVING_KINDS = {
    *("Photos", "Videos", "Music", "Recordings", "Audiobooks"),
    *("Documents", "Spreadsheets", "Presentations", "Books"),
}
_STAND_ALONE_KINDS = _PROVING_KINDS | {
    *("Images", "Design Files", "Web Pages", "Archives", "Installers"),
    *("Emails", "Calendar Events", "Contacts", "Torrents", "Subtitles"),
}
_STAND_ALONE = SIDECARS | {".gpx"}
_NEVER_ALONE = endings("adoc cab caf dot exe fig idml img indd jar msi pst run tex tga vob whl")

# What only a project or a program has at its top.
_MANIFESTS = {
    *("package.json", "node_modules", "pyproject.toml", "setup.py", "requirements.txt", "cargo.toml"),
    *("go.mod", "pom.xml", "build.gradle", "cmakelists.txt", "makefile", "composer.json", "gemfile"),
    *("project.godot", "index.html", "index.htm", "index.php"),
}
_BUILT_FROM = endings("als blend csproj dll dylib inf pak ppd prproj sln so sys tex uproject")
_PARTS = {
    *("assets", "bin", "build", "config", "content", "css", "data", "dist", "engine", "include", "js", "lib"),
    *("libs", "plugins", "res", "resources", "scripts", "sounds", "source", "sprites", "src", "static"),
    *("subs", "subtitles", "textures", "win32", "win64", "x64", "x86"),
}
# What comes along with fonts, an album or a program's source, and does not count against them.
_TRIMMINGS = {
    "Fonts": endings("css gif htm html jpg js json md pdf png rtf scss svg txt") | {""},
    "Music": endings("accurip cue jpeg jpg log lrc md5 nfo pdf png sfv txt") | {""},
    "Code": endings("cfg csv html in ini json lock md png pyc rst svg txt xml") | {""},
}
_MOST_TRIMMINGS = 4  # for each file that they come with
_README = re.compile(r"read[ _-]?me\b.*")
_LICENCE = re.compile(r"(licen[cs]e|copying|eula|ofl|changelog)(\.(txt|md|rtf|html))?")


def is_readme(entry: Entry) -> bool:
    return not entry.is_folder and bool(_README.fullmatch(entry.stem))


def stands_alone(file: Entry) -> bool:
    known = kinds.of_ending(file.ending) in _STAND_ALONE_KINDS or file.ending in _STAND_ALONE
    return known and file.ending not in _NEVER_ALONE


def rules_out_a_heap(listing: Listing, files: Sequence[Entry]) -> bool:
    """By the folder's own entries. `files` are those that accompany no other."""
    if HIDDEN in listing.left.values() or _has_sign(listing) or any(map(_LICENCE.fullmatch, listing.names)):
        return True
    is_data_set = "train" in listing.names and not listing.names.isdisjoint(("test", "val", "valid"))
    if is_data_set or any(_is_source(file) or file.ending in SUBTITLES for file in files):
        return True
    strangers = sum(not (stands_alone(file) or is_readme(file)) for file in files)
    return sum(file.ending in PAPERS for file in files) < PAPERS_PER_STRANGER * strangers


def keepsakes(files: Sequence[Entry]) -> int:
    """How many of these are evidence of a heap."""
    return sum(
        kinds.of_ending(file.ending) in _PROVING_KINDS
        and file.ending not in ASSETS
        and not (is_readme(file) or _is_sign(file) or _LICENCE.fullmatch(file.stem + file.ending))
        for file in files
    )


def outweighs_doubts(listing: Listing, n_keepsakes: int, n_wholes: int) -> bool:
    """`n_keepsakes` counts the heaps below too, and `n_wholes` the subfolders that are one thing."""
    if n_wholes and any(entry.is_folder and entry.stem in _PARTS for entry in listing.entries):
        return False
    doubts = n_wholes + sum(map(is_readme, listing.entries))
    return n_keepsakes >= KEEPSAKES_PER_DOUBT * doubts


def is_plainly_built(listing: Listing) -> bool:
    """For a folder that gets the benefit of the doubt, such as one that the user chose."""
    if not _has_sign(listing):
        return False
    files = [entry for entry in listing.entries if not entry.is_folder]
    parts = sum(_is_sign(file) or kinds.of_ending(file.ending) in {"Code", *kinds.SERVING} for file in files)
    return parts > keepsakes(files) + sum(kinds.of_ending(file.ending) == "Archives" for file in files)


def loose_project(listing: Listing) -> list[tuple[Entry, Entry]]:
    """Where a manifest lies among the user's documents: the code beside it, each with that manifest."""
    manifests = [
        e for e in listing.entries if e.stem + e.ending in _MANIFESTS and e.ending not in kinds.PAGES
    ]
    return [
        (entry, manifests[0])
        for entry in (listing.entries if manifests else ())
        if entry in manifests or (entry.stem in _PARTS if entry.is_folder else _is_source(entry))
    ]


def _is_source(file: Entry) -> bool:
    return kinds.of_ending(file.ending) == "Code"


def _is_sign(entry: Entry) -> bool:
    return entry.stem + entry.ending in _MANIFESTS or entry.ending in _BUILT_FROM


def _has_sign(listing: Listing) -> bool:
    return any(map(_is_sign, listing.entries))


def kind_of_whole(entries: Sequence[Entry], endings_inside: Counter[str]) -> str:
    found: Counter[str] = Counter()
    for ending, count in endings_inside.items():
        found[kinds.of_ending(ending)] += count
    if 2 * found["Fonts"] > found.total():  # they come with a sample page or a package's manifest
        return "Fonts"
    if manifests := _MANIFESTS.intersection(entry.stem + entry.ending for entry in entries):
        return "Web Pages" if manifests <= {"index.html", "index.htm"} else "Code"
    if endings_inside.keys() & {".exe", ".dll", ".inf", ".ppd"}:
        return "Applications"
    for kind, trimmings in _TRIMMINGS.items():
        n_trimmings = sum(endings_inside[ending] for ending in trimmings)
        if 2 * found[kind] > found.total() - n_trimmings and n_trimmings <= _MOST_TRIMMINGS * found[kind]:
            return kind
    kind, count = max(sorted(found.items()), key=lambda pair: pair[1], default=(kinds.OTHER, 0))
    return kind if kind != kinds.OTHER and 2 * count > found.total() else kinds.FOLDERS
