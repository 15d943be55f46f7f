import shutil

import pytest
from PIL import Image

from organizer import load
from organizer.collection.urls import path_of
from tests.files.content.test_content import pdf


def kinds_in(folder):
    return {path_of(item.url).name: item.file.kind for item in load(folder).root.items()}


def test_kinds_by_name(tmp_path, make):
    wanted = {
        "Emails": "a.eml",
        "Calendar Events": "b.ics",
        "Contacts": "c.vcf",
        "Torrents": "d.iso.torrent",
        "3D Models": "e.stl",
        "Subtitles": "f.srt",
        "Data": "g.json h.xml i.sqlite j.log k.gpx",
        "Design Files": "l.psd m.fig",
        "Keys": "n.pem server.key id_rsa",
        "Recordings": "o.amr PTT-20260910-WA0001.opus Recording_12.m4a",
        "Audiobooks": "p.m4b emma_01_librivox.mp3",
        "Music": "Voices.mp3 Recordings.mp3",
        "Archives": "q.tar.gz r.tar.zst s.TBZ2",
        "Photos": "IMG_2041.JPG DSCN0001.jpg IMG-20260910-WA0001.jpg 20260910_140311.jpg t.heic",
        "Images": "wallpaper.jpg images.jpeg win10.jpg",
        "Screenshots": "Screenshot_20260910-140311.jpg",
        "Other Files": "u.qqq",
    }
    names = {name: kind for kind, names in wanted.items() for name in names.split()}
    make(tmp_path, *names)
    (tmp_path / "talk.key").write_bytes(bytes(100_000))
    assert kinds_in(tmp_path) == names | {"talk.key": "Presentations"}


@pytest.mark.parametrize(("field", "value"), [(0x0132, "2020:01:02 03:04:05"), (0x0110, "Pixel 9")])
def test_a_date_or_a_camera_makes_a_jpeg_a_photo(tmp_path, field, value):
    exif = Image.Exif()
    exif[field] = value
    for name in ("beach.jpg", "logo.png"):
        Image.new("RGB", (8, 8)).save(tmp_path / name, exif=exif)
    assert kinds_in(tmp_path) == {"beach.jpg": "Photos", "logo.png": "Images"}


def test_first_bytes_tell_a_file_without_a_known_ending(tmp_path):
    pdf(tmp_path / "download")
    pdf(tmp_path / "getfile.aspx")
    Image.new("RGB", (8, 8)).save(tmp_path / "unnamed", "JPEG")
    for name in ("backup", "game.save"):
        (tmp_path / shutil.make_archive(tmp_path / "x", "gztar", tmp_path, "unnamed")).rename(tmp_path / name)
    assert kinds_in(tmp_path) == {
        **{"download": "Documents", "getfile.aspx": "Documents", "unnamed": "Images"},
        **{"backup": "Archives", "game.save": "Other Files"},
    }
    assert [item.title for item in load(tmp_path).root.items()].count("Bees") == 2


@pytest.mark.parametrize(
    ("names", "kind"),
    [
        ("Lato.ttf OFL.txt README.txt specimen.pdf", "Fonts"),
        ("a.woff b.woff2 c.ttf index.html package.json", "Fonts"),
        ("index.html style.css a.woff", "Web Pages"),
        ("1.flac 2.flac rip.log cover.jpg back.jpg info.txt", "Music"),
        ("run.py README.md LICENSE settings.json", "Code"),
        ("run.py a.pdf b.docx c.jpg", "Folders"),
        ("a.ttf 1.jpg 2.jpg 3.jpg 4.jpg 5.jpg", "Photos"),
    ],
)
def test_a_whole_folder_has_the_kind_of_what_it_is_for(tmp_path, make, names, kind):
    make(tmp_path / "thing", *names.split())
    assert kinds_in(tmp_path) == {"thing": kind}
