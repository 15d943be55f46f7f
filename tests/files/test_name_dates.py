import os
import random
import uuid
from datetime import UTC, datetime

import pytest
from PIL import Image

from organizer import load
from organizer.files.name_dates import date_in_name


def seconds(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())


@pytest.mark.parametrize(
    "name",
    [
        "WhatsApp Image 2026-09-10 at 14.03.11",
        "WhatsApp Video 2026-09-10 at 2.03.11 PM (1)",
        "VID_20260910_140311",
        "IMG20260910140311",
        "20260910_140311",
        "PXL_20260910_140311123.MP",
        "Screenshot 2026-09-10 at 2.03.11\u202fPM",
        "Screenshot 2026-09-10 140311",
        "Screenshot_20260910-140311_Maps",
        "Screenshot from 2026-09-10 14-03-11",
        "Bildschirmfoto 2026-09-10 um 14.03.11",
        "Capture d’écran 2026-09-10 à 14.03.11",
        "Captura de pantalla 2026-09-10 a las 14.03.11",
        "signal-2026-09-10-14-03-11-123",
        "photo_2026-09-10_14-03-11",
    ],
)
def test_times(name):
    assert date_in_name(name) == seconds("2026-09-10 14:03:11")


@pytest.mark.parametrize(
    "name",
    [
        *("IMG-20260910-WA0001", "VID_20260910", "WhatsApp Image 2026-09-10", "minutes_2026-09-10_final"),
        *("20260910 Lease", "2026.09.10 Lease", "Rechnung 10.09.2026", "Scan 2026-09-10 25.00.00"),
    ],
)
def test_days(name):
    assert date_in_name(name) == seconds("2026-09-10 12:00")


@pytest.mark.parametrize(
    "name",
    [
        *(
            "Invoice 20260112",
            "20260112",
            "order-120260910",
            "tool-2024.10.12",
            "tool_1.10.09.2026",
            "IMG_2026",
        ),
        *("v2024-10-12", "build 2024-10-12", "No. 2026-01-12", "2026-02-30", "2026-09-1012", "4-2026-09-10"),
        *("DE44_20260910140311", "a20260910_140311", "978-2012-10-12-3", "driver_10.11.2019.4"),
    ],
)
def test_numbers_and_versions_are_no_dates(name):
    assert date_in_name(name) is None


def test_random_ids_are_no_dates():
    rng = random.Random(1)
    for _ in range(3000):
        bits = rng.getrandbits(128)
        for name in (str(uuid.UUID(int=bits)), f"{bits:x}", f"{bits % 10**9}_{bits % 10**17}_n"):
            assert date_in_name(name) is None, name


def test_a_name_comes_after_the_record_and_before_the_files_time(tmp_path):
    exif = Image.Exif()
    exif[0x0132] = "2020:01:02 03:04:05"
    for name, fields in [("a 2026-09-10.jpg", exif), ("b 2026-09-10.jpg", b""), ("c.jpg", b"")]:
        Image.new("RGB", (8, 8)).save(tmp_path / name, exif=fields)
        os.utime(tmp_path / name, (1e9, 1e9))
    dates = [item.added for item in load(tmp_path).root.items()]
    assert dates == [seconds("2020-01-02 03:04:05"), seconds("2026-09-10 12:00"), 10**9]
