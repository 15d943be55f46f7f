import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtWidgets import QApplication, QLabel, QMessageBox

import organizer
from organizer import formats
from organizer.browsers import backups, profiles
from organizer.collection import ledger
from organizer.collection.model import Collection, Folder, Item
from organizer.ui.features.cleanup.check_dialog import CheckDialog
from organizer.ui.features.cleanup.duplicates_dialog import DuplicatesDialog
from organizer.ui.features.exporting.import_steps_dialog import BackDialog
from organizer.ui.features.exporting.verify_dialog import VerifyDialog
from organizer.ui.features.importing.backups_dialog import BackupsDialog
from organizer.ui.kit.dialog import LinkDialog

BREAD = Item("https://bread.example/rye", "Rye <b>bread</b>", tags=("baking",), added=1_600_000_000)
BIKES = Item("https://bikes.example/gears", "Bicycle gears")
STARS = Item("https://stars.example/", "Star charts")


def urls(user):
    return [item.url for item in user.document.root.items()]


def text_of(dialog):
    return "\n".join(label.text() for label in dialog.findChildren(QLabel))


def write_profile(folder, *items):
    links = [{"type": "url", "name": item.title, "url": item.url} for item in items]
    saved = {"type": "folder", "name": "Saved", "children": links}
    roots = {"bookmark_bar": {"type": "folder", "name": "Bookmarks bar", "children": [saved]}}
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "Bookmarks").write_text(json.dumps({"roots": roots, "version": 1}))


@pytest.fixture
def chrome(browser_home, user):
    base = next(base for browser, base in profiles._bases() if browser == "Chrome")
    assert base.is_relative_to(browser_home)
    write_profile(base / "Default", BREAD, BIKES)
    (base / "Work").mkdir()
    (base / "Work" / "EncryptedBookmarks2").write_bytes(b"v10")
    user.window.files.profiles.aboutToShow.emit()
    return base / "Default"


def test_a_profile_is_imported_at_one_click_and_backed_up(user, chrome):
    before = (chrome / "Bookmarks").read_bytes()
    readable, encrypted, *_ = user.window.welcome.profiles.buttons
    user.click(encrypted)
    assert "Export bookmarks" in text_of(user.dialog(LinkDialog))
    user.dialog(LinkDialog).reject()
    with user.job():
        user.click(readable)
    assert urls(user) == [BREAD.url, BIKES.url]
    assert "2 bookmarks" in user.banner.text()
    assert (chrome / "Bookmarks").read_bytes() == before
    user.click(user.banner.offer_button)
    (kept,) = user.dialog(BackupsDialog).listing.chosen()
    assert [item.url for item in organizer.load(kept / backups.HTML_NAME).root.items()] == urls(user)


def test_verify_reads_the_profile_without_another_backup(user, chrome, qtbot):
    with user.job():
        user.window.files.profiles.actions()[0].trigger()
    write_profile(chrome, BREAD, STARS)
    user.choose("verify")
    dialog = user.dialog(VerifyDialog)
    with qtbot.waitSignal(dialog.jobs.ended):
        user.click(dialog.profile_button)
    assert [item.url for item in dialog.lists["Missing"].rows.entries] == [BIKES.url]
    assert [item.url for item in dialog.lists["New"].rows.entries] == [STARS.url]
    assert len(list(backups.folder().iterdir())) == 1
    dialog.profile.setCurrentIndex(1)
    user.click(dialog.profile_button)
    assert "encrypted" in dialog.summary.text()
    assert not dialog.lists["Missing"].rows.entries


def test_links_are_pasted_and_a_deleted_one_can_come_back(user):
    def paste(text):
        QApplication.clipboard().setText(text)
        with user.job():
            user.qtbot.keySequence(user.window, "Ctrl+V")

    paste("milk and eggs")
    assert "no links" in user.banner.text()
    paste(f"{BREAD.url}\n{BIKES.url}")
    assert urls(user) == [BREAD.url, BIKES.url]
    assert user.document.modified
    user.organize()
    user.click_row(0)
    user.command("delete")
    (missing,) = {BREAD.url, BIKES.url} - set(urls(user))
    paste(missing)
    assert sorted(urls(user)) == [BIKES.url, BREAD.url]
    assert ledger.shortfall(user.document.collection) == 0


@pytest.mark.parametrize("form", ["titled", "html"])
def test_a_dragged_link_keeps_its_title(user, form):
    data = QMimeData()
    data.setUrls([QUrl(STARS.url)])
    if form == "titled":
        data.setData("text/x-moz-url", f"{STARS.url}\nÉtoiles".encode("utf-16-le"))
    else:
        data.setHtml(f'<a href="{STARS.url}">Étoiles</a>')
    with user.job():
        user.drop(user.window, data, QPoint(400, 300), Qt.DropAction.CopyAction)
    assert [(item.url, item.title) for item in user.document.root.items()] == [(STARS.url, "Étoiles")]


def test_duplicates_are_merged_by_choice_and_come_back_with_undo(user, qtmodeltester):
    copies = Item(BREAD.url + "?utm_source=mail", "Rye", tags=("rye",)), Item(BIKES.url, "Gears")
    user.start_with(BREAD, BIKES, Folder("Later", copies))
    original = user.document.root
    with user.job():
        user.choose("duplicates")
    dialog = user.dialog(DuplicatesDialog)
    qtmodeltester.check(dialog.groups.rows)
    assert dialog.copies.rows.index(1, 2).data() == "Later"
    assert user.document.root == original
    with user.job():
        user.click(dialog.merge_chosen)
    assert (len(urls(user)), user.document.root.items()[0].tags) == (3, ("baking", "rye"))
    with user.job():
        user.click(dialog.merge_all)
    assert urls(user) == [BREAD.url, BIKES.url]
    user.click(user.banner.offer_button)
    user.command("undo")
    assert user.document.root == original


@pytest.fixture
def site(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            if self.path == "/slow":
                server.release.wait(20)
                return
            self.send_response({"/gone": 404, "/old": 301, "/busy": 403}.get(self.path, 200))
            self.send_header("Location", "/new")
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<title>Found title</title>")

        def log_message(self, *_):
            pass

    monkeypatch.setenv("no_proxy", "*")
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.asked, server.release = [], threading.Event()
    server.link = lambda path, title="A page": Item(f"http://127.0.0.1:{server.server_port}{path}", title)
    threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    yield server
    server.release.set()
    server.shutdown()
    server.server_close()


def start_check(user, *, local=True):
    user.choose("check-links")
    user.dialog(QMessageBox).checkBox().setChecked(local)
    user.answer("Check Links")
    return user.dialog(CheckDialog)


def test_no_site_is_contacted_without_consent(user, site, qtbot):
    user.start_with(site.link("/gone"))
    user.choose("check-links")
    assert "contact each site" in user.dialog(QMessageBox).informativeText()
    user.answer("Cancel")
    assert not user.window.findChildren(CheckDialog)
    dialog = start_check(user, local=False)
    qtbot.waitUntil(lambda: not dialog.jobs.busy)
    assert site.asked == []


def test_a_check_sorts_its_findings_and_changes_only_what_is_chosen(user, site, qtbot, qtmodeltester):
    links = site.link("/gone"), site.link("/old"), site.link("/busy"), site.link("/plain", "")
    user.start_with(*links)
    dialog = start_check(user)
    qtmodeltester.check(dialog.lists["dead"].rows)
    qtbot.waitUntil(lambda: not dialog.jobs.busy, timeout=30_000)
    assert [[f.item for f in each.rows.entries] for each in dialog.lists.values()] == [[x] for x in links]
    assert user.document.root.children == links
    assert not dialog.delete_button.isEnabled()
    dialog.lists["dead"].selectRow(0)
    user.click(dialog.delete_button)
    for tab in (1, 3):
        dialog.tabs.setCurrentIndex(tab)
        user.click(dialog.use_button)
    now = [(item.url.rpartition("/")[2], item.title) for item in user.document.root.items()]
    assert now == [("new", "A page"), ("busy", "A page"), ("plain", "Found title")]


def test_cancel_keeps_what_was_found(user, site, qtbot):
    user.start_with(site.link("/gone"), site.link("/slow"))
    dialog = start_check(user)
    qtbot.waitUntil(lambda: "/slow" in site.asked, timeout=30_000)
    assert user.document.editable
    with qtbot.waitSignal(dialog.jobs.ended):
        user.click(dialog.job_bar.cancel_button)
    assert dialog.heading.text() == "Stopped after 1 of 2 links"
    assert len(dialog.lists["dead"].rows.entries) == 1


@pytest.mark.parametrize("ending", formats.writers())
def test_an_export_leads_back_to_the_browser_and_to_verify(user, tmp_path, qtbot, ending):
    write = tmp_path / f"out{ending}"
    organizer.save(Collection(Folder(children=(Folder("Saved", (BREAD, BIKES)),))), tmp_path / "in.html")
    with user.job():
        user.drop_files(tmp_path / "in.html")
    user.click(user.window.toolbar.export_button)
    with user.job():
        user.choose_file(write)
    back = user.dialog(BackDialog)
    assert "2 links in = 2 links out" in text_of(back)
    if ending == ".html":
        assert "Chrome drops the tags of 1 link" in text_of(back)
        back.browser.setCurrentText("Firefox")
        assert "drops the tags" not in text_of(back.page.widget())
        assert "Manage Bookmarks" in text_of(back.page.widget())
    user.click(back.verify_button)
    dialog = user.dialog(VerifyDialog)
    user.click(dialog.file_button)
    with qtbot.waitSignal(dialog.jobs.ended):
        user.choose_file(write)
    assert "0 missing, 0 doubled, 0 new" in dialog.summary.text()


def test_a_newer_export_adds_only_its_new_links_to_a_project(user, tmp_path):
    mine = Folder("Baking", (BREAD,)), Folder("Cycling", (BIKES,))
    organizer.save(Collection(Folder(children=mine)), project := tmp_path / "mine.organizer")
    spelt = Item("https://bread.example/spelt", "Baking rye and spelt bread", tags=("baking",))
    newer = Folder("Saved", (BREAD, BIKES, spelt))
    organizer.save(Collection(Folder(children=(newer,))), tmp_path / "newer.html")
    with user.job():
        user.drop_files(project)
    user.drop_files(tmp_path / "newer.html")
    with user.job():
        user.answer("Add")
    assert urls(user) == [BREAD.url, BIKES.url, spelt.url]
    assert "Added 1 bookmark. Left out 2" in user.banner.text()
    with user.job():
        user.click(user.banner.offer_button)
    folders = {folder.name: folder.items() for folder in user.document.root.subfolders()}
    assert folders["Cycling"] == [BIKES]
    assert [item.url for item in folders["Baking"]] == [BREAD.url, spelt.url]
    assert ledger.shortfall(user.document.collection) == 0
