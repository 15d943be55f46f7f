"""The commands that find duplicate and dead links, and identical files."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QMessageBox, QWidget

from organizer import workflows
from organizer.collection import duplicates, wording
from organizer.collection.model import Collection, Item
from organizer.collection.urls import is_web
from organizer.support.progress import Progress
from organizer.ui.features.cleanup.check_dialog import CheckDialog
from organizer.ui.features.cleanup.copies_dialog import CopiesDialog
from organizer.ui.features.cleanup.duplicates_dialog import DuplicatesDialog
from organizer.ui.kit import theme
from organizer.ui.kit.banner import Banner
from organizer.ui.shell.commands import Commands
from organizer.ui.state.document import Document
from organizer.ui.state.jobs import Jobs

Sets = list[list[Item]]


class Cleanup:
    def __init__(
        self,
        window: QWidget,
        commands: Commands,
        document: Document,
        jobs: Jobs,
        banner: Banner,
        *,
        undo: Callable[[], object],
    ) -> None:
        self._window = window
        self._document = document
        self._jobs = jobs
        self._banner = banner
        self._undo = undo
        commands.bind("duplicates", self.find_duplicates, when=lambda: document.index.n_items)
        commands.bind("set-aside", self.set_aside, when=lambda: document.index.n_files)
        commands.bind("check-links", self.check_links, when=lambda: document.index.n_links)

    def find_duplicates(self) -> None:
        collection, index = self._document.collection, self._document.index

        def announce(n_merged: int) -> None:
            self._banner.offer(f"Merged {wording.count(n_merged, 'duplicate')}.", "Undo", self._undo)

        def find(progress: Progress) -> tuple[Sets, Sets]:
            copies = workflows.copies.find_copies(collection, progress) if index.n_files else []
            return duplicates.find_duplicates(collection), copies

        def show(found: tuple[Sets, Sets]) -> None:
            links, copies = found
            if links:
                dialog = DuplicatesDialog(self._window, self._document, self._jobs, links, announce)
                dialog.finished.connect(lambda: self._show_copies(copies))
                dialog.open()
            elif copies:
                self._show_copies(copies)
            else:
                if index.n_links:
                    self._banner.tell("No link is saved more than once.")
                if index.n_files:
                    self._banner.tell(workflows.copies.NO_COPIES)

        self._jobs.start("Finding duplicates", find, show)

    def _show_copies(self, copies: Sets) -> None:
        if copies:
            CopiesDialog(self._window, self._document.index, copies, self.set_aside).open()

    def set_aside(self) -> None:
        collection = self._document.collection

        def show(changed: Collection) -> None:
            note = self._banner.text().rpartition("\n")[2]  # the job's own
            if self._document.change("Set Copies Aside", changed):
                self._banner.offer(note, "Undo", self._undo)

        self._jobs.start("Comparing files", partial(workflows.copies.set_aside_copies, collection), show)

    def check_links(self) -> None:
        if running := [dialog for dialog in self._window.findChildren(CheckDialog) if dialog.isVisible()]:
            running[0].raise_()
            running[0].activateWindow()
            return
        items = [item for item in self._document.root.items() if is_web(item.url)]
        if not items:
            self._banner.tell("There are no web links to check.")
            return
        box = QMessageBox(self._window)
        box.setWindowTitle("Check Links")
        box.setText(f"Check {wording.count(len(items), 'link')}?")
        box.setInformativeText(
            "Organizer will contact each site, which then sees your IP address and the page that you saved. "
            "Nothing is changed or deleted until you choose."
        )
        local = QCheckBox("Include addresses on this computer and its network", box)
        edge = theme.colour("faint").name()  # the style's own is lost on a dark ground
        local.setStyleSheet(f"::indicator:unchecked {{ border: 1px solid {edge}; border-radius: 2px; }}")
        box.setCheckBox(local)
        start = box.addButton("Check Links", QMessageBox.ButtonRole.AcceptRole)
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))

        def answer() -> None:
            if box.clickedButton() is start:
                CheckDialog(
                    self._window, self._document, self._jobs, self._banner, items, local=local.isChecked()
                ).show()
            box.deleteLater()

        box.finished.connect(answer)
        box.open()
