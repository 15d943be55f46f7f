import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PySide6.QtWidgets import QMessageBox

from organizer.collection.model import Folder, Item
from organizer.ui.features.cleanup.check_dialog import CheckDialog
from organizer.ui.features.cleanup.duplicates_dialog import DuplicatesDialog
from tests.ui.samples import BIKES, BREAD, urls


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
