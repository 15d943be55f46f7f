"""What kind of file a name stands for, in the words that a folder of them would have."""

import re

from organizer.files.entries import Entry


def _endings(names: str) -> frozenset[str]:
    return frozenset(f".{name}" for name in names.split())


RAW = _endings("3fr arw cr2 cr3 crw dng erf iiq mrw nef nrw orf pef raf raw rw2 sr2 srw x3f")
DEVELOPED = _endings("jpg jpeg heic heif hif")
VIDEOS = _endings("3gp avi flv m2ts m4v mkv mov mp4 mpeg mpg mts ogv webm wmv")
PAGES = _endings("htm html xhtml")
APPLICATIONS = _endings("app bundle framework kext plugin prefpane")

OTHER = "Other Files"
_KINDS = {
    "Photos": RAW | DEVELOPED | _endings("avif jxl tif tiff"),
    "Images": _endings("ai bmp eps gif ico png psd svg webp xcf"),
    "Videos": VIDEOS,
    "Music": _endings("aac aif aiff ape flac m4a m4b mid mp3 oga ogg opus wav wma"),
    "Documents": _endings("doc docx markdown md odt org pages pdf rst rtf rtfd tex txt xps"),
    "Spreadsheets": _endings("csv numbers ods tsv xls xlsm xlsx"),
    "Presentations": _endings("key odp ppt pptx"),
    "Books": _endings("azw azw3 cbr cbz djvu epub fb2 mobi"),
    "Web Pages": PAGES | _endings("mht mhtml url webarchive webloc"),
    "Installers": _endings("apk appimage appx deb dmg exe flatpak iso mpkg msi msix pkg rpm snap"),
    "Applications": APPLICATIONS,
    "Archives": _endings("001 7z bz2 cab gz lz rar tar tgz xz zip zst"),
    "Fonts": _endings("otf ttc ttf woff woff2"),
    "Code": _endings(
        "bat c cpp cs css go h hpp ipynb java js json jsx kt lua php ps1 py r rb rs sh sql swift toml "
        "ts tsx xcodeproj xcworkspace xml yaml yml"
    ),
}
_BY_ENDING = {ending: kind for kind, endings in _KINDS.items() for ending in endings}
_SCREENSHOT = re.compile(
    r"screen[ _-]?(shot|capture)|cleanshot|bildschirmfoto|capture d.{2,3}cran|captura de (pantalla|tela)"
    r"|schermata|schermafbeelding|снимок экрана|スクリーンショット|截屏|屏幕截图"
)


def of_ending(ending: str) -> str:
    return _BY_ENDING.get(ending, OTHER)


def of_file(entry: Entry) -> str:
    kind = of_ending(entry.ending)
    return "Screenshots" if kind in ("Photos", "Images") and _SCREENSHOT.search(entry.stem) else kind
