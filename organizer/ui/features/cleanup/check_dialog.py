"""Check links while the user goes on working, and offer what was found."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QTabWidget, QWidget

from organizer import workflows
from organizer.collection import decisions, wording
from organizer.collection.model import Item
from organizer.ui.kit.banner import Banner
from organizer.ui.kit.dialog import Dialog
from organizer.ui.kit.layouts import column
from organizer.ui.kit.listing import Listing
from organizer.ui.kit.messages import paragraph
from organizer.ui.shell.job_bar import JobBar
from organizer.ui.state.document import Document
from organizer.ui.state.jobs import Jobs

if TYPE_CHECKING:
    from organizer.workflows.links import Finding

REFRESH_MS = 200
DEAD, MOVED, UNREACHABLE = "dead", "moved", "unreachable"  # the values of `LinkState`
UNTITLED = "untitled"
# By a finding's state: the tab, the heading of its last column, and what the state means.
TABS: dict[str, tuple[str, str, str]] = {
    DEAD: ("Dead", "Answer", "The site says that these pages are gone."),
    MOVED: ("Moved", "New address", "These pages have moved for good."),
    UNREACHABLE: (
        "Unreachable",
        "Reason",
        "These gave no clear answer or were not contacted, and may well work in a browser.",
    ),
    UNTITLED: ("Missing titles", "Title of the page", "These bookmarks have no title, but their pages do."),
}


class CheckDialog(Dialog):
    def __init__(
        self,
        window: QWidget,
        document: Document,
        others: Jobs,
        banner: Banner,
        items: list[Item],
        *,
        local: bool,
    ) -> None:
        """Nothing can be changed while `others`, the window's jobs, are busy."""
        super().__init__(window, "Check Links")
        self._document = document
        self._total, self._answered = len(items), 0
        self._arrived: deque[Finding] = deque()  # filled by the job's thread
        self._closing = False
        self.summary.setText("Nothing is changed or deleted until you choose, and Edit › Undo takes it back.")
        self.jobs = Jobs(self)  # its own, as a check takes too long to hold up editing
        self.job_bar = JobBar(self.jobs)
        self.tabs = QTabWidget(documentMode=True)
        self.lists: dict[str, Listing[Finding]] = {}
        for key, (title, last, meaning) in TABS.items():
            self.lists[key] = listing = Listing(title, ("Title", "Address", last), _cells(key))
            listing.selectionModel().selectionChanged.connect(self._describe)
            page = QWidget()
            column(paragraph(meaning, "muted"), listing, parent=page, margins=(0, 8, 0, 0))
            self.tabs.addTab(page, title)
        self.body.addWidget(self.job_bar)
        self.body.addWidget(self.tabs)
        self.use_button = self.add_button("", self._use)
        self.delete_button = self.add_button("&Delete Selected", self._delete)

        self._timer = QTimer(self, interval=REFRESH_MS)
        self._timer.timeout.connect(self._collect)
        self._timer.start()
        self.tabs.currentChanged.connect(self._describe)
        others.busy_changed.connect(self._describe)
        self.jobs.failed.connect(banner.warn)
        self.jobs.ended.connect(self._end)
        report = self._arrived.append
        self.jobs.start(
            "Checking",
            lambda progress: workflows.links.check(items, progress, report=report, allow_private=local),
            lambda _: None,
        )
        self._describe()

    @property
    def _key(self) -> str:
        return list(TABS)[self.tabs.currentIndex()]

    def _collect(self) -> None:
        found = [self._arrived.popleft() for _ in range(len(self._arrived))]
        self._answered += len(found)
        for key, listing in self.lists.items():
            listing.rows.extend([f for f in found if (f.title if key == UNTITLED else f.state == key)])
        self._describe()

    def _end(self) -> None:
        self._timer.stop()
        self._collect()
        filled = [index for index, listing in enumerate(self.lists.values()) if listing.rows.entries]
        if filled and self.tabs.currentIndex() not in filled:
            self.tabs.setCurrentIndex(filled[0])
        if self._closing:
            self.deleteLater()

    def _describe(self) -> None:
        done = f"{self._answered:,} of {wording.count(self._total, 'link')}"
        stopped = not self.jobs.busy and self._answered < self._total
        self.heading.setText(f"Stopped after {done}" if stopped else f"Checked {done}")
        for index, (key, listing) in enumerate(self.lists.items()):
            self.tabs.setTabText(index, f"{TABS[key][0]} ({len(listing.rows.entries):,})")
        listing, idle = self.lists[self._key], self._document.editable
        selected = listing.selectionModel().hasSelection()
        offered = "New Addresses" if self._key == MOVED else "Titles"
        self.use_button.setText(f"&Use {'Selected' if selected else 'All'} {offered}")
        self.use_button.setVisible(self._key in (MOVED, UNTITLED))
        self.use_button.setEnabled(idle and bool(listing.rows.entries))
        self.delete_button.setVisible(self._key in (DEAD, UNREACHABLE))
        self.delete_button.setEnabled(idle and selected)

    def _use(self) -> None:
        listing, document, moved = self.lists[self._key], self._document, self._key == MOVED
        chosen = listing.chosen() or listing.rows.entries
        taken = [replace(f, title="") if moved else replace(f, new_url="") for f in chosen]
        step = "Use New Addresses" if moved else "Use Titles"
        document.change(step, workflows.links.apply_findings(document.collection, taken))
        self._strike(chosen)

    def _delete(self) -> None:
        chosen, document = self.lists[self._key].chosen(), self._document
        document.change("Delete", decisions.delete(document.collection, {f.item.id for f in chosen}))
        self._strike(chosen)

    def _strike(self, findings: "list[Finding]") -> None:
        rows, ids = self.lists[self._key].rows, {finding.item.id for finding in findings}
        rows.show([finding for finding in rows.entries if finding.item.id not in ids])
        self._describe()

    def reject(self) -> None:
        if self.jobs.busy:  # its thread must end before it is deleted
            self._closing = True
            self.jobs.cancel()
            self.hide()
        else:
            super().reject()


def _cells(key: str) -> "Callable[[Finding], tuple[str, str, str]]":
    def cells(finding: "Finding") -> tuple[str, str, str]:
        last = {MOVED: finding.new_url, UNTITLED: finding.title}.get(key, finding.detail)
        return finding.item.title, finding.item.url, last

    return cells
