"""What kind of file a name stands for, in the words that a folder of them would have."""

import re

from organizer.files.survey.entries import Entry


def endings(names: str) -> frozenset[str]:
    return frozenset(f".{name}" for name in names.split())


RAW = endings("3fr arw cr2 cr3 crw dng erf iiq mrw nef nrw orf pef raf raw rw2 sr2 srw x3f")
JPEG = endings("jpg jpeg jpe jfif")
DEVELOPED = endings("jpg jpeg heic heif hif")
VIDEOS = endings(
    "3g2 3gp asf avi divx f4v flv m2ts m2v m4v mkv mov mp4 mpeg mpg mts mxf ogv rmvb vob webm wmv"
)
PAGES = endings("htm html xhtml")
SUBTITLES = endings("ass idx sbv srt ssa sub ttml vtt")
PLAYLISTS = endings("m3u m3u8 pls wpl xspf")
APPLICATIONS = endings("app bundle framework kext plugin prefpane")
# Folders that a system shows as one file.
PACKAGES = APPLICATIONS | endings(
    "band epub key logicx mpkg numbers pages pkg pvt rtfd scriv sparsebundle xcodeproj xcworkspace"
)

OTHER = "Other Files"
FOLDERS = "Folders"
PHOTOS, IMAGES, SCREENSHOTS, DOCUMENTS = "Photos", "Images", "Screenshots", "Documents"
MUSIC, RECORDINGS, AUDIOBOOKS = "Music", "Recordings", "Audiobooks"
_KINDS = {
    PHOTOS: RAW | DEVELOPED | JPEG | endings("avif jxl tif tiff"),
    IMAGES: endings("apng bmp emf eps gif icns ico jp2 pbm pcx pgm png ppm svg svgz tga webp wmf"),
    "Design Files": endings(
        "afdesign afphoto afpub ai cdr drawio excalidraw fig idml indd kra odg ora procreate psb psd sketch "
        "vsd vsdx xcf xd"
    ),
    "3D Models": endings(
        "3dm 3ds 3mf blend c4d dae dwg dxf f3d fbx fcstd gcode glb gltf iges igs mtl obj ply scad skp "
        "sldasm sldprt step stl stp usdz"
    ),
    "Videos": VIDEOS,
    "Subtitles": SUBTITLES,
    MUSIC: PLAYLISTS
    | endings(
        "aac ac3 aif aifc aiff ape dsf flac m4a m4p m4r mid midi mka mp2 mp3 mpc oga ogg opus wav wma wv"
    ),
    RECORDINGS: endings("3ga amr awb caf ds2 dss qta"),
    AUDIOBOOKS: endings("aa aax aaxc m4b"),
    DOCUMENTS: endings(
        "abw adoc doc docm docx dot dotx fodt hwp markdown md mdown mkd odt org ott oxps pages pdf pkpass "
        "ps rst rtf rtfd tex text txt wpd wps xps"
    ),
    "Spreadsheets": endings("csv fods gnumeric numbers ods ots tsv xls xlsb xlsm xlsx xlt xltx"),
    "Presentations": endings("fodp key odp otp potx pps ppsx ppt pptm pptx"),
    "Books": endings("acsm azw azw3 azw4 cb7 cbr cbt cbz djv djvu epub fb2 kfx lit mobi"),
    "Web Pages": PAGES | endings("mht mhtml url webarchive webloc website"),
    "Emails": endings("eml emlx mbox msg oft pst"),
    "Calendar Events": endings("ical icalendar ics ifb vcs"),
    "Contacts": endings("ldif vcard vcf"),
    "Torrents": endings("magnet torrent"),
    "Installers": endings(
        "aab apk apkm appimage appinstaller appx appxbundle crx deb dmg exe flatpak flatpakref img ipa iso "
        "jar mpkg msi msix msixbundle msp msu ova pkg rpm run snap vsix whl xapk xip xpi"
    ),
    "Applications": APPLICATIONS,
    "Archives": endings(
        "001 7z ace arj bz2 cab cpio gz lha lz lz4 lzh lzma lzo rar sit sitx tar tbz tbz2 tgz tlz txz tzst "
        "xz z zip zipx zst"
    ),
    "Fonts": endings("bdf dfont eot fon otc otf pcf pfa pfb ttc ttf woff woff2"),
    "Code": endings(
        "ahk applescript asm awk bash bat c cc cjs clj cmake cmd cpp cs css cxx dart diff el erl ex exs f90 "
        "fish go gradle groovy h hh hpp hs ino ipynb java jl js jsx kt kts less lisp lua mjs ml nim nix "
        "patch php pl proto ps1 psm1 py pyi pyw r rb rs sass scala scss sh sql svelte swift tcl tf toml ts "
        "tsx vb vbs vue xcodeproj xcworkspace yaml yml zig zsh"
    ),
    "Data": endings(
        "accdb arrow avro db db3 dbf dta duckdb feather fit geojson gpkg gpx h5 har hdf5 json jsonl kml kmz "
        "log mat mdb nc ndjson npy npz ofx orc osm parquet pcap pcapng pickle pkl qfx qif rdata rds "
        "sas7bdat shp shx sqlite sqlite3 tcx xml"
    ),
    "Keys": endings("asc cer crt csr der gpg jks kdbx keystore ovpn p12 p7b p8 pem pfx pgp ppk pub"),
}
_BY_ENDING = {ending: kind for kind, known in _KINDS.items() for ending in known}
# Files of these kinds often serve another file or a program, as one of no known kind may.
SERVING = {OTHER, "Data", "Keys", "3D Models"}

_LARGEST_KEY = 16_000  # bytes; Keynote and Publisher use the endings of keys for larger files
_KEY_NAMES = {"id_dsa", "id_ecdsa", "id_ed25519", "id_rsa"}
_SCREENSHOT = re.compile(
    r"screen[ _-]?(shot|capture)|cleanshot|bildschirmfoto|capture d.{2,3}cran|captura de (pantalla|tela)"
    r"|schermata|schermafbeelding|снимок экрана|スクリーンショット|截屏|屏幕截图"
)
_CAMERA = re.compile(
    r"(?<![a-z])(img|mvimg|pxl|dsc[a-z]?|dji|gopr|cimg|imgp|imag|pict|pano|burst|sam|wp|win)[ _-]?e?\d{3}"
    r"|^(p[\da-c]\d{6}|g\d{7}|_mg_\d{4}|\d{3}_\d{4})(?![a-z\d])|whatsapp|^(signal-|telegram|viber|snapchat-)"
    r"|^(received_|mmexport|threema-|kakaotalk_)|^(photo[_-])?\d{4}-?\d\d-?\d\d[ _-]\d\d[.-]?\d\d[.-]?\d\d"
)
_RECORDING = re.compile(
    r"^(new |neue |audio |call )?(recording|aufnahme|enregistrement|grabaci.{1,2}n|registrazione)(?![a-z])"
    r"|voice[ _-]?(memo|note|mail|message|record|\d)|sprach(memo|nachricht|notiz)|podcast"
    r"|whatsapp (audio|ptt)|^(ptt|aud|rec|record|memo|zoom|audio)[ _-]?\d{3}"
)
_AUDIOBOOK = re.compile(r"audio[ _-]?book|h.{1,2}rbuch|librivox|unabridged")


def of_ending(ending: str) -> str:
    return _BY_ENDING.get(ending, OTHER)


def is_screenshot(stem: str) -> bool:
    return bool(_SCREENSHOT.search(stem.lower()))


def of_file(entry: Entry, shown: str = "") -> str:
    """`shown` is the kind that the file's content shows, if it does."""
    kind = of_ending(entry.ending)
    if kind in (PHOTOS, IMAGES) and is_screenshot(entry.stem):
        return SCREENSHOTS
    if shown and (kind, shown) != (IMAGES, PHOTOS):  # a drawing has a date too
        return shown
    if entry.ending in JPEG and not _CAMERA.search(entry.stem):
        return IMAGES
    if kind == MUSIC and _AUDIOBOOK.search(entry.stem):
        return AUDIOBOOKS
    if kind == MUSIC and _RECORDING.search(entry.stem):
        return RECORDINGS
    if entry.ending in (".key", ".pub") or entry.stem + entry.ending in _KEY_NAMES:
        if entry.size <= _LARGEST_KEY:
            return "Keys"
        return DOCUMENTS if entry.ending == ".pub" else kind
    return kind
