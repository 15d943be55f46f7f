"""The households benchmark builds the same files from a seed, and its scorer tells right from wrong."""

import pytest

from benchmarks.households import scoring
from benchmarks.households.building import build
from benchmarks.households.labels import Label, names
from benchmarks.households.tidied import add_new, build_tidied

BILL = Label(names("@paperwork, @bill, Brightmoor Energy"), "", ["2025-03-09"], by_subject=True)
PHOTO = Label(names("@photo, Évora, Portugal"), "", ["2026-07-12", "2026-07-13"])


def contents(root):
    return {path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_a_seed_decides_every_byte(tmp_path):
    for name, seed in (("first", 3), ("again", 3), ("other", 4)):
        labels = build(tmp_path / name, seed, share=0.15)
        assert len(contents(tmp_path / name)) == sum(map(len, labels.values())) + 1
    assert contents(tmp_path / "first") == contents(tmp_path / "again") != contents(tmp_path / "other")


def test_only_the_new_files_lie_loose_in_a_tidied_folder(tmp_path):
    build_tidied(tmp_path, 1, count=100)
    new = add_new(tmp_path, 1, count=5)
    assert len(contents(tmp_path)) == 105
    assert {path.name for path in tmp_path.iterdir() if path.is_file()} == set(new)


@pytest.mark.parametrize(
    ("file", "label", "right", "wrong"),
    [
        ("a.pdf", BILL, "Finance/Bills/2025", "Finance/Bills/2024"),
        ("a.pdf", BILL, "Finance/Brightmoor Energy", "Music/Bills"),
        ("a.pdf", BILL, "Documents/Utility Bills", "Documents"),
        ("a.pdf", BILL, "Bills/March 2025", "Documents/PDFs/2025"),
        ("a.pdf", BILL, "Bills & Receipts", "Medical Bills"),
        ("a.jpg", PHOTO, "Photos/2026/2026-07-12 Evora", "Photos/2026-07-12 York"),
        ("a.jpg", PHOTO, "Photos/Évora, 12–13 July 2026", "Photos/2026-07-20 Évora"),
        ("a.jpg", PHOTO, "Photos/2026-07", "Photos/Unsorted"),
        ("a.jpg", PHOTO, "Pictures", ""),
    ],
)
def test_every_name_on_a_path_must_be_fair(file, label, right, wrong):
    assert scoring.lost({file: label}, {file: tuple(right.split("/"))}) == []
    assert scoring.lost({file: label}, {file: tuple(filter(None, wrong.split("/")))}) == [file]


def test_an_inbox_note_needs_its_own_top_folder_or_a_fair_new_one():
    tops = {"Music", "Health", "Inbox"}
    trumpet, puppy = Label(["Music"], "", [], top="Music"), Label(["Pets", "Health"], "", [])
    paths = [("Music", "Brass"), ("Pets",), ("Health",), ("Inbox",), ("Unsorted",), ()]
    assert [path for path in paths if scoring.reaches_top(trumpet, path, tops)] == [("Music", "Brass")]
    assert [path for path in paths if scoring.reaches_top(puppy, path, tops)] == [("Pets",)]
