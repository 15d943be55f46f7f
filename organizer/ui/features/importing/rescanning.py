"""What counts as one item in a folder of files, and what is left alone."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QInputDialog

from organizer import api
from organizer.collection import edits
from organizer.collection.model import Collection, Folder, Item
from organizer.collection.urls import path_of
from organizer.support.progress import Progress
from organizer.ui.kit import messages
from organizer.ui.panes.panes import Workspace


class ScanCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._document = document = workspace.document
        actions = workspace.actions

        def when_scanned(condition: Callable[[], object]) -> Callable[[], bool]:
            return lambda: bool(document.root.scans and condition())

        actions.add_separator("Organize")
        actions.add("open-up", "Organize", "Open Up Fo&lder", self.open_up, when=when_scanned(self._is_whole))
        actions.add(
            "keep-whole",
            "Organize",
            "Keep Folder &Whole",
            self.keep_whole,
            when=when_scanned(workspace.has_selection),
        )
        actions.add("exclude", "Organize", "E&xclude Files…", self.exclude, when=when_scanned(lambda: True))

    def open_up(self) -> None:
        folders = [path_of(item.url) for item in self._workspace.selected_items() if _is_folder(item)]
        self._rescan("Open Up Folder", "Opened it up.", open_up=folders)

    def keep_whole(self) -> None:
        from organizer.files.rescanning import common_folder

        def close() -> None:
            selected = edits.find(self._document.root, self._workspace.selected_ids())
            folder = common_folder(Folder(children=tuple(selected)).items())
            done = f"“{messages.shown(folder.name)}” is now one item."
            self._rescan("Keep Folder Whole", done, keep_whole=[folder])

        self._workspace.attempt(close)

    def exclude(self) -> None:
        dialog = QInputDialog(self._workspace.window)
        dialog.setWindowTitle("Exclude Files")
        dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput)
        dialog.setLabelText("Leave alone the files and folders that match a line, such as *.iso or Work/Old:")
        dialog.setTextValue("\n".join(api.excluded(self._document.collection)))
        dialog.textValueSelected.connect(
            lambda text: self._rescan("Exclude Files", "", exclude=list(filter(str.strip, text.splitlines())))
        )
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _is_whole(self) -> bool:
        item = self._workspace.current_item()
        return bool(item and _is_folder(item))

    def _rescan(self, title: str, done: str, **choices: Any) -> None:
        collection = self._document.collection

        def work(progress: Progress) -> Collection:
            return self._document.prepare(api.rescan(collection, progress, **choices))

        def show(changed: Collection) -> None:
            self._document.apply(title, changed)
            self._workspace.banner.tell(f"{done} The collection has {messages.count_items(changed)}.".strip())

        self._workspace.jobs.start("Reading", work, show)


def _is_folder(item: Item) -> bool:
    return bool(item.file and item.file.files_inside)
