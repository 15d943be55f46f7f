import os

import pytest

import organizer


def test_a_name_as_macos_stores_it_gives_the_usual_title(tmp_path):
    (tmp_path / "cafe\u0301.bin").write_bytes(b"x")
    assert [item.title for item in organizer.load(tmp_path).root.items()] == ["caf\xe9"]


def test_a_time_before_1970_is_no_date_and_the_file_can_still_be_copied(tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "old.bin").write_bytes(b"x")
    os.utime(folder / "old.bin", (-86_400, -86_400))
    root = organizer.load(folder).root
    assert [(item.added, item.modified) for item in root.items()] == [(None, None)]
    assert organizer.write_folders(organizer.plan_folders(root, tmp_path / "out")).count == 1


def test_two_spellings_of_a_name_are_one_folder_only_where_the_disk_says_so(tmp_path):
    for name in ("Photos", "photos"):
        (tmp_path / name).mkdir(exist_ok=True)
        (tmp_path / name / "a.bin").write_bytes(b"x")
    items = organizer.load(tmp_path / "Photos", tmp_path / "photos", tmp_path).root.items()
    assert len(items) == len(list(tmp_path.iterdir()))


def test_an_unknown_action_is_refused(tmp_path):
    with pytest.raises(organizer.OrganizerError, match="copy, move, link"):
        organizer.plan_folders(organizer.Folder(), tmp_path, "zip")
