"""The commands that find duplicate and dead links."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QMessageBox, QWidget

from organizer.collection import duplicates, wording
from organizer.collection.model import Item
from organizer.collection.urls import is_web
from organizer.ui.features.cleanup.check_dialog import CheckDialog
from organizer.ui.features.cleanup.duplicates_dialog import DuplicatesDialog
from organizer.ui.kit import theme
from organizer.ui.kit.banner import Banner
from organizer.ui.shell.commands import Commands
from organizer.ui.state.document import Document
from organizer.ui.state.jobs import Jobs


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
        commands.bind("duplicates", self.find_duplicates, when=lambda: document.index.n_links)
        commands.bind("check-links", self.check_links, when=lambda: document.index.n_links)

    def find_duplicates(self) -> None:
        collection = self._document.collection

        def announce(n_merged: int) -> None:
            self._banner.offer(f"Merged {wording.count(n_merged, 'duplicate')}.", "Undo", self._undo)

        def show(groups: list[list[Item]]) -> None:
            if groups:
                DuplicatesDialog(self._window, self._document, self._jobs, groups, announce).open()
            else:
                self._banner.tell("No link is saved more than once.")

        self._jobs.start("Finding duplicates", lambda _: duplicates.find_duplicates(collection), show)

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
