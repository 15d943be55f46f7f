"""What counts as one item in a folder of files, and what is left alone."""

from typing import Any

from PySide6.QtWidgets import QInputDialog

from organizer import workflows
from organizer.collection import wording
from organizer.collection.model import Item
from organizer.collection.urls import path_of
from organizer.support.progress import Progress
from organizer.ui.kit import messages
from organizer.ui.kit.banner import Banner
from organizer.ui.panes.panes import Panes
from organizer.ui.shell.commands import Commands
from organizer.ui.state.document import Document, Prepared, prepare
from organizer.ui.state.jobs import Jobs


class Rescanning:
    def __init__(
        self, commands: Commands, document: Document, jobs: Jobs, banner: Banner, panes: Panes
    ) -> None:
        self._document = document
        self._jobs = jobs
        self._banner = banner
        self._panes = panes
        commands.bind("open-up", self.open_up, when=lambda: document.root.scans and self._is_whole())
        commands.bind(
            "keep-whole", self.keep_whole, when=lambda: document.root.scans and panes.has_selection()
        )
        commands.bind("exclude", self.exclude, when=lambda: document.root.scans)

    def open_up(self) -> None:
        folders = [path_of(item.url) for item in self._panes.selected_items() if _is_folder(item)]
        self._rescan("Open Up Folder", "Opened it up.", open_up=folders)

    def keep_whole(self) -> None:
        def close() -> None:
            folder = workflows.scanning.folder_on_disk(self._document.collection, self._panes.selected_ids())
            done = f"“{messages.shown(folder.name)}” is now one item."
            self._rescan("Keep Folder Whole", done, keep_whole=[folder])

        self._banner.attempt(close)

    def exclude(self) -> None:
        dialog = QInputDialog(self._panes.window())
        dialog.setWindowTitle("Exclude Files")
        dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput)
        dialog.setLabelText("Leave alone the files and folders that match a line, such as *.iso or Work/Old:")
        dialog.setTextValue("\n".join(workflows.scanning.excluded(self._document.collection)))
        dialog.textValueSelected.connect(
            lambda text: self._rescan("Exclude Files", "", exclude=list(filter(str.strip, text.splitlines())))
        )
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _is_whole(self) -> bool:
        item = self._panes.current_item()
        return bool(item and _is_folder(item))

    def _rescan(self, title: str, done: str, **choices: Any) -> None:
        collection = self._document.collection

        def work(progress: Progress) -> Prepared:
            return prepare(workflows.scanning.rescan(collection, progress, **choices))

        def show(changed: Prepared) -> None:
            self._document.apply(title, changed)
            items = wording.count(changed.folders.n_items, changed.folders.noun)
            self._banner.tell(f"{done} The collection has {items}.".strip())

        self._jobs.start("Reading", work, show)


def _is_folder(item: Item) -> bool:
    return bool(item.file and item.file.files_inside)
