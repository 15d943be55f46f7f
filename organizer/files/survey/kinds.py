"""What kind of file a name stands for, in the words that a folder of them would have."""

import re

from organizer.files.survey.entries import Entry


def endings(names: str) -> frozenset[str]:
    return frozenset(f".{name}" for name in names.split())


RAW = endings("3fr arw cr2 cr3 crw dng erf iiq mrw nef nrw orf pef raf raw rw2 sr2 srw x3f")
DEVELOPED = endings("jpg jpeg heic heif hif")
VIDEOS = endings("3gp avi flv m2ts m4v mkv mov mp4 mpeg mpg mts ogv webm wmv")
PAGES = endings("htm html xhtml")
APPLICATIONS = endings("app bundle framework kext plugin prefpane")
# Folders that a system shows as one file.
PACKAGES = APPLICATIONS | endings(
    "band epub key logicx mpkg numbers pages pkg pvt rtfd scriv sparsebundle xcodeproj xcworkspace"
)

OTHER = "Other Files"
FOLDERS = "Folders"
_KINDS = {
    "Photos": RAW | DEVELOPED | endings("avif jxl tif tiff"),
    "Images": endings("ai bmp eps gif ico png psd svg webp xcf"),
    "Videos": VIDEOS,
    "Music": endings("aac aif aiff ape flac m4a m4b mid mp3 oga ogg opus wav wma"),
    "Documents": endings("doc docx markdown md odt org pages pdf rst rtf rtfd tex txt xps"),
    "Spreadsheets": endings("csv numbers ods tsv xls xlsm xlsx"),
    "Presentations": endings("key odp ppt pptx"),
    "Books": endings("azw azw3 cbr cbz djvu epub fb2 mobi"),
    "Web Pages": PAGES | endings("mht mhtml url webarchive webloc"),
    "Installers": endings("apk appimage appx deb dmg exe flatpak iso mpkg msi msix pkg rpm snap"),
    "Applications": APPLICATIONS,
    "Archives": endings("001 7z bz2 cab gz lz rar tar tgz xz zip zst"),
    "Fonts": endings("otf ttc ttf woff woff2"),
    "Code": endings(
        "bat c cpp cs css go h hpp ipynb java js json jsx kt lua php ps1 py r rb rs sh sql swift toml "
        "ts tsx xcodeproj xcworkspace xml yaml yml"
    ),
}
_BY_ENDING = {ending: kind for kind, known in _KINDS.items() for ending in known}
_SCREENSHOT = re.compile(
    r"screen[ _-]?(shot|capture)|cleanshot|bildschirmfoto|capture d.{2,3}cran|captura de (pantalla|tela)"
    r"|schermata|schermafbeelding|снимок экрана|スクリーンショット|截屏|屏幕截图"
)


def of_ending(ending: str) -> str:
    return _BY_ENDING.get(ending, OTHER)


def of_file(entry: Entry) -> str:
    kind = of_ending(entry.ending)
    return "Screenshots" if kind in ("Photos", "Images") and _SCREENSHOT.search(entry.stem) else kind
