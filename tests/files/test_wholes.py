"""Which folders are one item, whose they are, and how the user overrules that."""

import sys
from pathlib import Path

import pytest

import organizer
from organizer import Folder, OrganizerError, load, plan_folders, save, write_folders
from organizer.collection import decisions, ledger
from organizer.collection.urls import path_of

LETTERS = [f"letter {number}.pdf" for number in range(12)]
ONE_THING = {
    "source project": ["README.md", "package.json", ".env", "src/cart.js"],
    "scripts": ["notes.txt", "run.py"],
    "environment": ["pyvenv.cfg", "bin/python", "lib/x.txt"],
    "packages": ["pad/index.js", "left/readme.md"],
    "game": ["Game.exe", "manual.pdf", *(f"music/{n}.mp3" for n in range(30))],
    "game with no program on top": ["x64/game.exe", *(f"Music/{n}.mp3" for n in range(30))],
    "driver": ["setup.exe", "printer.inf", *LETTERS],
    "paper": ["main.tex", *(f"{n}.pdf" for n in range(30))],
    "paper in parts": ["paper.pdf", "src/main.tex", "figures/a.png"],
    "website": ["index.html", "about.html", "img/logo.png"],
    "profile": ["Preferences", "Bookmarks", "History"],
    "film project": ["trip.prproj", *(f"clip{n}.mp4" for n in range(40))],
    "unknown project": ["song.xyzproj", "song.wav", "Samples/kick.wav"],
    "icon pack": ["LICENSE.txt", "a.svg", "b.svg"],
    "data set": ["README.txt", "a.csv", "b.csv"],
    "font family": ["a.ttf", "a-bold.ttf"],
    "tool among papers": ["main.py", *LETTERS],
    "film": ["film.mkv", "extra.mkv", "Subs/English.srt"],
    "labelled pictures": ["labels.csv", "train/cat/1.jpg", "test/cat/1.jpg"],
    "secrets": [".env", *LETTERS],
}
HEAPS = {
    "papers": LETTERS,
    "papers and a stray file": [*LETTERS, "bank.ofx"],
    "years": ["2020/a.pdf", "2021/b.docx", ".DS_Store", "2021/Thumbs.db"],
    "photos": ["a.jpg", "a.xmp", "b.heic", "b.mov", "c.jpg", "c.jpg.suppl.json"],
    "notes": ["a.md", "b.txt", "page.html", "page_files/a.js", "old.zip"],
    "papers and a project": [*LETTERS, "shop/package.json"],
}


def names(collection):
    return sorted(path_of(item.url).name for item in collection.root.items())


def moved(collection, out):
    return plan_folders(collection.root, out, "move")


@pytest.mark.parametrize("files", ONE_THING.values(), ids=ONE_THING)
def test_a_subfolder_stays_whole(tmp_path, make, files):
    make(tmp_path / "it", *files)
    assert names(load(tmp_path)) == ["it"]


@pytest.mark.parametrize("files", HEAPS.values(), ids=HEAPS)
def test_a_plain_heap_is_taken_apart(tmp_path, make, files):
    make(tmp_path / "it", *files)
    found = names(load(tmp_path))
    assert len(found) > 1
    assert "package.json" not in found


def test_a_whole_folder_is_described_by_its_name_readme_and_contents(tmp_path, make):
    make(tmp_path / "shop-1.2", {"README": "Sells bicycles.", "package.json": "{}", "cart.js": ""})
    (item,) = load(tmp_path).root.items()
    assert (item.title, item.text, item.file.kind) == (
        "shop-1.2",
        "Sells bicycles.\ncart.js, package.json",
        "Code",
    )


@pytest.mark.parametrize("files", [["x.unknown"], ["package.json"]])
def test_nothing_is_filed_into_a_whole_folder(tmp_path, make, files):
    make(tmp_path, "a.txt", *(f"shop/{name}" for name in files))
    root = load(tmp_path).root
    plan = plan_folders(Folder(children=(Folder("Shop", root.children),), scans=root.scans), tmp_path, "move")
    assert {Path(step.target).parent.name for step in plan.steps} == {"Shop (2)"}


def test_a_folder_that_an_export_made_is_opened_again(tmp_path, make):
    root = load(make(tmp_path / "in", "package.json", "a.py", "b.txt", "c.txt", "d.txt")).root
    write_folders(plan_folders(Folder(children=(Folder("Code", root.children),)), tmp_path / "out"))
    assert len(names(load(tmp_path / "out"))) == 5


def test_open_up_and_keep_whole(tmp_path, make):
    make(tmp_path, "tools/a.py", "tools/b.py", "trip/a.jpg", "trip/b.jpg", "shop/x.js", "shop/docs/c.pdf")
    assert names(load(tmp_path, open_up=["tools"], keep_whole=[tmp_path / "trip"])) == [
        "a.py",
        "b.py",
        "shop",
        "trip",
    ]
    plan = moved(load(tmp_path, open_up=["shop/docs"]), tmp_path / "out")
    assert str(tmp_path / "shop/docs/c.pdf") in {step.source for step in plan.steps}
    assert [problem.path for problem in plan.skipped] == [str(tmp_path / "shop/x.js")]
    with pytest.raises(OrganizerError, match="no folder named nowhere"):
        load(tmp_path, open_up=["nowhere"])


def test_a_rescan_keeps_the_users_work_and_the_account(tmp_path, make):
    collection = load(
        make(tmp_path, "a.txt", "gone.txt", "tools/a.py", "tools/b.py", "trip/c.jpg", "trip/d.jpg")
    )
    ids = {path_of(item.url).name: item.id for item in collection.root.items()}
    mine = Folder("Mine")
    collection = decisions.add_folder(collection, mine, collection.root.id)
    collection = decisions.delete(decisions.move(collection, {ids["tools"]}, mine.id), {ids["gone.txt"]})
    changed = organizer.rescan(collection, open_up=["tools"], keep_whole=["trip"])
    places = {path_of(i.url).name: path for path, folder in changed.root.walk() for i in folder.own_items()}
    assert places == {"a.txt": (), "trip": (), "a.py": ("Mine", "tools"), "b.py": ("Mine", "tools")}
    assert ledger.shortfall(changed) == 0
    save(organizer.rescan(changed, exclude=["b.*"]), project := tmp_path / "p.organizer")
    assert names(load(project, exclude=["*.organizer"], open_up=["trip"])) == [
        "a.py",
        "a.txt",
        "c.jpg",
        "d.jpg",
    ]


@pytest.mark.parametrize(
    ("pattern", "rest"),
    [
        ("*.ISO", ["a.txt", "b.txt", "c[1].txt"]),
        ("old", ["a.txt", "c[1].txt", "x.iso"]),
        ("work/old/", ["a.txt", "c[1].txt", "x.iso"]),
        ("in/work/*", ["a.txt", "c[1].txt", "x.iso"]),
        ("**/b.txt", ["a.txt", "c[1].txt", "x.iso"]),
        ("{top}/a.txt", ["b.txt", "c[1].txt", "x.iso"]),
        ("c[1].txt", ["a.txt", "b.txt", "x.iso"]),
    ],
)
def test_exclusions(tmp_path, make, pattern, rest):
    top = make(tmp_path / "in", "a.txt", "x.iso", "c[1].txt", "work/old/b.txt")
    collection = load(top, exclude=[pattern := pattern.format(top=top)])
    assert names(collection) == rest
    assert [problem.reason for problem in moved(collection, tmp_path / "out").skipped] == [
        f"It is excluded by {pattern}."
    ]


def test_a_whole_folder_that_holds_an_excluded_file_stays(tmp_path, make):
    make(tmp_path, "a.txt", "shop/package.json", "shop/keys/secret.pem")
    assert names(load(tmp_path, exclude=["*.pem"])) == ["a.txt"]


def test_a_home_folder_offers_only_its_loose_files(tmp_path, make, monkeypatch):
    home = make(tmp_path / "home", "a.txt", "Documents/b.pdf", ".config/app/c.txt", "Library/Mail/d.txt")
    monkeypatch.setattr(Path, "home", lambda: home)
    assert names(load(home)) == names(load(tmp_path)) == ["a.txt"]
    assert len(moved(load(home), tmp_path / "out").skipped) == 3
    assert len(moved(load(home / "Documents"), tmp_path / "out").steps) == 1
    for inner in (".config/app", "Library/Mail"):
        assert moved(load(home / inner), tmp_path / "out").steps == []


@pytest.mark.skipif(sys.platform != "linux", reason="reads one of Linux's folders")
def test_a_system_folder_can_be_copied_from_but_not_moved(tmp_path):
    collection = load("/etc/security")
    assert plan_folders(collection.root, tmp_path).steps
    assert moved(collection, tmp_path).steps == []


@pytest.mark.parametrize(
    "files",
    [
        ["Program Files/Tool/manual.pdf"],
        ["AppData/Roaming/Tool/a.txt"],
        ["venv/pyvenv.cfg", "venv/a.txt"],
        ["Apps/run.sh", "Apps/Zotero/zotero.sqlite"],
        ["Default/Preferences", "Default/History"],
    ],
)
def test_a_programs_data_is_never_moved(tmp_path, make, files):
    plan = moved(load(make(tmp_path / "in", "mine.txt", *files)), tmp_path / "out")
    assert [Path(step.source).name for step in plan.steps] == ["mine.txt"]
    assert ["belongs to" in problem.reason for problem in plan.skipped] == [True]


def test_a_project_that_is_itself_the_input_moves_only_if_opened_up(tmp_path, make):
    shop = make(tmp_path / "shop", "package.json", "server.js", "README.md", "docs/a.pdf")
    assert (
        moved(load(shop), tmp_path / "out").steps == moved(load(shop / "docs"), tmp_path / "out").steps == []
    )
    assert len(moved(load(shop, open_up=[shop]), tmp_path / "out").steps) == 4


@pytest.mark.parametrize("stray", ["index.html", "paper.tex", "a.dll", "package.json"])
def test_a_stray_file_makes_no_project_of_the_input(tmp_path, make, stray):
    assert len(moved(load(make(tmp_path / "in", "b.pdf", stray)), tmp_path / "out").steps) == 2


def test_a_project_among_loose_documents_stays_together(tmp_path, make):
    make(tmp_path, "package.json", "index.js", "src/a.js", *LETTERS)
    assert sorted(len(item.file.parts) for item in load(tmp_path).root.items()) == [1] * 12 + [3]


@pytest.mark.parametrize("ending", ["csv", "bib"])
@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize(
    "mark", ["zotero.sqlite", "metadata.db", ".git/HEAD", "main.tex", "package.json", "game.dll"]
)
def test_a_list_moves_nothing_out_of_a_whole_folder(tmp_path, make, ending, mark, alone):
    make(tmp_path, "free/a.pdf", "it/storage/AB/b.pdf", f"it/{mark}")
    paths = [tmp_path / "it/storage/AB/b.pdf", tmp_path / "free/a.pdf"][: 1 if alone else 2]
    rows = [f"{path},T" if ending == "csv" else f"@misc{{{path.stem}, file = {{{path}}}}}" for path in paths]
    make(tmp_path, {f"list.{ending}": "\n".join(["path,title" * (ending == "csv"), *rows])})
    collection = load(tmp_path / f"list.{ending}")
    plan = moved(collection, tmp_path / "out")
    assert [step.source for step in plan.steps] == list(map(str, paths[1:]))
    assert [problem.path for problem in plan.skipped] == [str(paths[0])]
    assert len(plan_folders(collection.root, tmp_path / "out").steps) == len(paths)
