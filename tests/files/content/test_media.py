import shutil
from pathlib import Path

import pytest

from organizer import load
from organizer.files.content import read_content
from tests.files.content.test_content import TAKEN, exiftool, picture

SAMPLES = Path(__file__).with_name("samples")  # written by FFmpeg and LibreOffice


def song(path, **fields):
    import soundfile

    with soundfile.SoundFile(path, "w", 44100, 1) as sound:
        for name, value in fields.items():
            setattr(sound, name, value)
        sound.write([0.0] * 5000)
    return path


def only_item(folder):
    (item,) = load(folder).root.items()
    return item


def test_a_song_has_a_maker_an_album_and_stock_tags(tmp_path):
    song(tmp_path / "a[party jazz].flac", artist="Nina", album="Blue", genre="Jazz")
    item = only_item(tmp_path)
    assert (item.file.maker, item.file.album, item.file.stock_tags) == ("Nina", "Blue", ("Nina",))
    assert set(map(str.lower, item.tags)) == {"jazz", "nina", "party"}


def test_the_album_artist_comes_first(tmp_path):
    path = song(tmp_path / "a.flac", artist="Guest", comment="xxxxNina")
    path.write_bytes(
        path.read_bytes().replace(b"comment=xxxx", b"ALBUMARTIST=")
    )  # libsndfile has no such field
    assert read_content(path).maker == "Nina"


@pytest.mark.parametrize(
    ("genre", "kind"), [("Podcast", "Recordings"), ("Audiobook", "Audiobooks"), ("Rock", "Music")]
)
def test_a_genre_tells_speech_from_music(tmp_path, genre, kind):
    song(tmp_path / "a.mp3", genre=genre)
    assert only_item(tmp_path).file.kind == kind


@pytest.mark.parametrize("binder", ["a.m3u", "rip.log"])
@pytest.mark.parametrize(("second", "wanted"), [("Nina", ("Nina", "Blue")), ("Ella", ("", ""))])
def test_songs_that_are_one_item_give_it_what_they_share(tmp_path, make, binder, second, wanted):
    album = make(tmp_path / "album", {binder: "1.flac\n2.flac\n"})
    song(album / "1.flac", artist="Nina", album="Blue")
    song(album / "2.flac", artist=second, album="Blue")
    file = only_item(tmp_path).file
    assert (file.kind, file.maker, file.album) == ("Music", *wanted)


@pytest.mark.parametrize(
    ("north", "east", "position"),
    [(50.9413, 6.9583, (50.94, 6.96)), (-22.9519, -43.2105, (-22.95, -43.21)), (0, 0, None), (95, 1, None)],
)
def test_a_photos_position(tmp_path, north, east, position):
    exiftool(picture(tmp_path / "a.jpg"), f"-GPSLatitude*={north}", f"-GPSLongitude*={east}")
    assert only_item(tmp_path).file.position == position


@pytest.mark.parametrize("name", ["film.mp4", "film.mov"])
def test_a_films_date_and_position(tmp_path, name):
    shutil.copy(SAMPLES / name, tmp_path)
    item = only_item(tmp_path)
    assert (item.added, item.file.position) == (TAKEN, (-33.86, 151.22))


def test_an_iphones_film(tmp_path):
    path = exiftool(
        shutil.copy(SAMPLES / "film.mov", tmp_path), "-all=", "-QuickTime:CreateDate#=0000:00:00 00:00:00"
    )
    assert read_content(Path(path)).created is None
    exiftool(path, "-Keys:CreationDate=2021:06:05 14:30:00+02:00", "-Keys:GPSCoordinates=50.9413, 6.9583, 55")
    found = read_content(Path(path))
    assert (found.created, found.position) == (TAKEN, (50.94, 6.96))


def test_an_iphones_screenshot(tmp_path):
    exiftool(picture(tmp_path / "IMG_0001.PNG"), "-XMP-exif:UserComment=Screenshot")
    assert only_item(tmp_path).file.kind == "Screenshots"
