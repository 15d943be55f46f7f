"""The command lines of the first release's manual, word for word where it gives them whole."""

import bz2
import json
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import organizer
from organizer import Collection, Folder, Item, load
from tests.released.samples import (
    ONTOLOGY,
    STORED,
    assert_named_after_articles,
    contents,
    copy_model,
    outline,
    urls,
    write,
    write_documents,
)

SAMPLE_FOLDERS = {("My animal",), ("My music",)}


def test_organize_bookmarks(run, home, bookmarks, model):
    before = (home / "bookmarks.html").read_bytes()
    said = run("organizer organize bookmarks.html -o organized.html")
    assert "12 links in = 12 links out + 0 duplicates merged + 0 links deleted." in said.err
    assert said.out == ""
    organized = load("organized.html")
    assert urls(organized) == bookmarks
    assert not organized.root.own_items()
    assert not any({"The dog", "The piano"} <= set(titles) for titles in outline(organized).values())
    assert (home / "bookmarks.html").read_bytes() == before


@pytest.mark.parametrize(
    "line", ["organizer organize Downloads --to Sorted", "organizer organize ~/Downloads --to ~/Sorted"]
)
def test_a_plan_is_printed_and_then_applied(run, home, downloads, model, line):
    before = contents(downloads)
    plan = run(line).out
    assert not (home / "Sorted").exists()
    run(f"{line} --apply")
    assert contents(home / "Sorted") == contents(downloads) == before
    assert all(str(path) in plan for path in (*downloads.iterdir(), *home.glob("Sorted/**/*.md")))


@pytest.mark.parametrize("undo", ["organizer undo", "organizer undo 3"])
def test_move_history_and_undo(run, home, downloads, model, undo):
    papers = downloads.rename(home / "Papers")
    before = contents(papers)
    run("organizer convert Papers --to Copies --action copy --apply")
    run("organizer convert Papers --to Links --action link --apply")
    assert contents(home / "Copies") == before
    if sys.platform != "win32":
        assert {path.resolve() for path in home.glob("Links/**/*.md")} == set(papers.iterdir())
    assert len(run("organizer organize ~/Papers --to ~/Sorted").out.splitlines()) == 12
    run("organizer organize ~/Papers --to ~/Sorted --action move --apply")
    assert (contents(papers), contents(home / "Sorted")) == ({}, before)
    assert [line.split()[0] for line in run("organizer history").out.splitlines()] == ["3", "2", "1"]
    run(undo)
    assert contents(papers) == contents(home / "Copies") == before
    assert not (home / "Sorted").exists()


def test_finish_completes_a_run_that_blocks_all_others(run, home, downloads):
    progress = organizer.Progress(lambda *_: progress.cancel() if any(home.glob("Sorted/**/*.md")) else None)
    with pytest.raises(organizer.Cancelled):
        organizer.write_folders(organizer.plan_folders(load(downloads).root, "Sorted"), progress=progress)
    run("organizer convert Downloads --to Other --apply", 1)
    run("organizer finish")
    assert contents(home / "Sorted") == contents(downloads)
    assert "(done)" in run("organizer history").out


@pytest.mark.skipif(sys.platform != "linux", reason="the manual's profile path is Linux's")
def test_from_a_profile_and_back(run, home, private_dirs, bookmarks, model):
    def chromium(node):
        if isinstance(node, Item):
            return {"type": "url", "name": node.title, "url": node.url}
        return {"type": "folder", "name": node.name, "children": [chromium(child) for child in node.children]}

    def browser_holds(*folders):
        roots = {
            "bookmark_bar": chromium(Folder("Bookmarks bar")),
            "other": chromium(Folder("Other bookmarks", folders)),
        }
        write(profile / "Bookmarks", json.dumps({"version": 1, "roots": roots}))
        organizer.save(load(profile, backup=False), home / "FRESH.html", overwrite=True)
        (home / "FRESH.html").replace(home / "FRESH")

    profile, old = home / ".config/chromium/Default", load("bookmarks.html").root.children
    write(profile / "Preferences", "{}")
    browser_holds(*old)
    assert not list(private_dirs.glob("data/backups/*"))
    before = contents(profile)
    assert str(profile) in run("organizer profiles").out
    said = run("organizer organize ~/.config/chromium/Default -o tidy.html --browser Chrome")
    (backup,) = private_dirs.glob("data/backups/**/bookmarks.html")
    assert str(backup.parent) in said.err
    assert "\n1. " in said.err
    assert urls(load("tidy.html")) == urls(load(backup)) == bookmarks
    run("organizer convert tidy.html -o ~/.config/chromium/Default/tidy.html", 1)
    assert contents(profile) == before

    shutil.copytree(backup.parent, home / "BACKUP")
    verify = "organizer verify tidy.html FRESH --before BACKUP/bookmarks.html"
    run(verify, 1)
    both = Folder("Old", old), Folder("Imported", load("tidy.html").root.children)
    browser_holds(*both)
    assert "safe" in run(verify).out
    run("organizer verify tidy.html ~/.config/chromium/Default")
    browser_holds(*both, Item("https://example.org/later", "Later"))
    assert run(verify, 1).out.split()[:2] == ["new", "https://example.org/later"]


@pytest.mark.parametrize("browser", ["Chrome", "Edge", "Firefox", "Safari"])
def test_each_browser_has_its_steps(run, bookmarks, browser):
    steps = run(f"organizer convert bookmarks.html -o out.html --browser {browser}").err
    assert browser in steps
    assert "\n1. " in steps


def test_duplicates_are_listed_and_merged_on_request(run, home, bookmarks):
    copies = [url.replace("https://", "http://www.") + "?utm_source=x" for url in bookmarks[:6]]
    write(home / "twice.md", "\n".join([*bookmarks[:6], *copies]))
    listed = run("organizer duplicates twice.md").out
    assert all(url in listed for url in copies)
    run("organizer convert twice.md -o all.html")
    said = run("organizer convert twice.md -o once.html --merge-duplicates")
    assert "12 links in = 6 links out + 6 duplicates merged + 0 links deleted." in said.err
    assert (len(urls(load("all.html"))), len(urls(load("once.html")))) == (12, 6)


@pytest.fixture
def site(monkeypatch):
    """On loopback: /old has moved to /new, and there is nothing else. `agents` lists who asked."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.agents.append(self.headers["User-Agent"])
            self.rfile.read(int(self.headers["Content-Length"] or 0))
            self.send_response({"/old": 301, "/new": 200}.get(self.path, 404))
            self.send_header("Location", "/new")
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<title>A new home</title>")

        do_POST = do_HEAD = do_GET

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.agents = f"http://127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_check(run, home, site):
    write(home / "links.csv", f"url,title\n{site.url}/old,\n{site.url}/gone,Gone\n")
    run("organizer check links.csv")
    assert site.agents == []
    listed = run("organizer check links.csv -o checked.html --allow-private").out
    assert sorted(line.split()[:2] for line in listed.splitlines()) == [
        ["dead", f"{site.url}/gone"],
        ["moved", f"{site.url}/old"],
    ]
    links = [(item.url, item.title) for item in load("checked.html").root.items()]
    assert links == [(f"{site.url}/new", "A new home"), (f"{site.url}/gone", "Gone")]


def test_convert_joins_toolbars_and_overwrites_only_on_request(run, home):
    for name in ("firefox", "chrome"):
        bar = Folder(name, (Item(f"https://example.org/{name}", name),), role=organizer.Role.TOOLBAR)
        organizer.save(Collection(Folder(children=(bar,))), f"{name}.html")
    run("organizer convert chrome.html firefox.html -o all.html")
    (bar,) = load("all.html").root.children
    assert (bar.role, [item.title for item in bar.children]) == (
        organizer.Role.TOOLBAR,
        ["chrome", "firefox"],
    )
    run("organizer convert chrome.html -o all.html", 1)
    assert len(urls(load("all.html"))) == 2
    run("organizer convert chr*.html -o all.html --overwrite")
    assert urls(load("all.html")) == ["https://example.org/chrome"]


@pytest.mark.parametrize("ending", [".html", ".htm", ".json", ".xbel", ".csv", ".md", ".organizer"])
def test_the_ending_picks_a_format_that_is_known_again_by_content(run, home, bookmarks, ending):
    run(f"organizer convert bookmarks.html -o out{ending}")
    opening = {
        ".json": "{",
        ".xbel": "<?xml",
        ".csv": "url,title,folder,tags,description,added,modified",
        ".md": "- ",
        ".organizer": '{"format":"organizer-project"',
    }
    assert (
        (home / f"out{ending}").read_text("utf-8-sig").startswith(opening.get(ending, "<!DOCTYPE NETSCAPE"))
    )
    again = load((home / f"out{ending}").rename(home / "nameless"))
    assert [(i.url, i.title) for i in again.root.items()] == [
        (i.url, i.title) for i in load("bookmarks.html").root.items()
    ]
    assert {path[-1:] for path in outline(again)} >= SAMPLE_FOLDERS


def test_the_markdown_and_csv_samples(run, home):
    write(
        home / "list.md",
        "# Cooking\n- Bread\n  - [Rye loaf](https://example.org/rye) - needs two days\n"
        "https://example.org/soup Lentil soup\n",
    )
    write(home / "list.csv", "path,tags\npapers/smith.pdf,Neoplasms; Smoking\n")
    run("organizer convert list.md list.csv -o both.organizer")
    both = load("both.organizer")
    rye, soup, paper = both.root.items()
    assert (outline(both)["Cooking", "Bread"], outline(both)["Cooking",]) == (["Rye loaf"], ["Lentil soup"])
    assert (rye.description, soup.url) == ("needs two days", "https://example.org/soup")
    assert (paper.url, paper.tags) == ((home / "papers/smith.pdf").as_uri(), ("Neoplasms", "Smoking"))


def test_report_lists_every_unreadable_and_identical_file(run, home):
    paths = [write(home / f"Downloads/{n}.docx", f"damaged {n}") for n in range(5)]
    paths += [write(home / f"Downloads/{n}.txt", "the same") for n in range(5)]
    said = "".join(run("organizer convert Downloads -o out.html --report"))
    assert all(str(path) in said for path in paths)


def test_keep_folders_files_only_the_loose_links(run, bookmarks, model):
    run("organizer organize bookmarks.html -o out.html --keep-folders")
    tree = outline(load("out.html"))
    assert tree["My animal",] == [f"The {w}" for w in ("cat", "dog", "goat", "horse", "rabbit", "sheep")]
    assert tree["My music",] == [
        f"The {w}" for w in ("cello", "flute", "guitar", "piano", "trumpet", "violin")
    ]


def test_detail_and_depth(run, home, model):
    shutil.copy(STORED.parents[2] / "resources/sample.html", home)

    def folders(options):
        run(f"organizer organize sample.html -o out.html --overwrite {options}")
        return list(outline(load("out.html")))

    more = folders("--detail 1")
    assert len(folders("--detail -1")) < len(more)
    assert max(map(len, folders("--detail 1 --depth 1"))) == 1 < max(map(len, more))


@pytest.mark.parametrize(
    "options",
    [
        "--method lsc",
        "--method lsc-wordnet",
        "--method hsc",
        "--method baseline",
        "--method lsc-wordnet --mu 0.075 --low 0.20 --high 0.87 --hypernyms 10 --max-label 5",
    ],
)
def test_each_method_parts_animals_from_music(run, bookmarks, model, options):
    run(f"organizer organize bookmarks.html -o out.html {options}")
    organized = load("out.html")
    assert urls(organized) == bookmarks
    assert {frozenset(item.tags[1] for item in folder.items()) for folder in organized.root.subfolders()} == {
        frozenset({"animal"}),
        frozenset({"music"}),
    }


def test_a_model_folder(run, home, bookmarks, model):
    copy_model(model, home / "DIR")
    run("organizer organize bookmarks.html -o usual.html")
    run("organizer organize bookmarks.html -o own.html --model DIR")
    assert outline(load("own.html")) == outline(load("usual.html"))
    (home / "DIR/tokenizer.json").unlink()
    assert "tokenizer.json" in run("organizer organize bookmarks.html -o none.html --model DIR", 1).err


def test_an_ontology_file(run, home):
    write(home / "FILE", ONTOLOGY)
    rows = (f"https://example.org/{kind}{n},{kind}{n}" for kind in "zq" for n in "abcd")
    write(home / "in.csv", "\n".join(["url,tags", *rows]))

    def kinds(option):
        run(f"organizer organize in.csv -o out.html --overwrite --method lsc-wordnet {option}")
        return sorted("".join(i.tags[0][0] for i in f.items()) for f in load("out.html").root.subfolders())

    assert kinds("--ontology FILE") == ["qqqq", "zzzz"] != kinds("")


def test_clustering_with_wikipedia(run, home, model):
    dump = bz2.compress((STORED / "wikipedia.xml").read_bytes())
    (home / "simplewiki-latest-pages-articles.xml.bz2").write_bytes(dump)
    write_documents(home / "Papers")
    run("organizer wikipedia index simplewiki-latest-pages-articles.xml.bz2 -o wiki.sqlite")
    run("organizer organize ~/Papers -o papers.html --method chc --wikipedia wiki.sqlite")
    folders = {folder.name: len(folder.items()) for folder in load("papers.html").root.subfolders()}
    assert folders == {"Volcano": 4, "Violin": 4, "Mercury": 4}

    run("organizer wikipedia index simplewiki-latest-pages-articles.xml.bz2")
    line = "organizer organize Papers -o papers.organizer --method chc --alpha 0.3 --beta 0.3 --gamma 0.2"
    run(f"{line} --min-frequency 0.9", 1)
    run(f"{line} --min-frequency 0.1 --min-keyphraseness 0.1 --min-support 0.25")
    assert_named_after_articles(load("papers.organizer"))


def test_a_live_wikipedia_is_told_the_contact(run, home, site, model):
    write_documents(home / "Papers")
    source = f"--wikipedia {site.url}/api.php --contact me@example.org"
    assert "leave this machine" in run(f"organizer organize Papers -o out.html --method chc {source}", 1).err
    assert "me@example.org" in site.agents[0]


@pytest.mark.parametrize(
    "command",
    [
        "organize",
        "convert",
        "profiles",
        "duplicates",
        "check",
        "verify",
        "history",
        "undo",
        "finish",
        "wikipedia",
    ],
)
def test_help(run, command):
    assert command in run("organizer --help").out
    assert f"organizer {command}" in run(f"organizer {command} --help").out


def test_a_failure_and_wrong_arguments_have_their_own_status(run, bookmarks):
    failed = run("organizer convert missing.html -o out.html", 1)
    assert failed.out == ""
    assert "missing.html" in failed.err
    assert "--method" in run("organizer organize bookmarks.html -o out.html --method none", 2).err
