"""The parts of the window that commands work with."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMainWindow

from organizer.ui.actions import Actions
from organizer.ui.banner import Banner
from organizer.ui.document import Document
from organizer.ui.folder_pane import FolderPane
from organizer.ui.item_pane import ItemPane, ItemTable
from organizer.ui.jobs import Jobs


class Workspace(QObject):
    """A group of commands is a class that takes this and adds to `actions`; `MainWindow` creates each."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self.window = window
        self.document = Document(self)
        self.jobs = Jobs(self)
        self.actions = Actions(window, self.jobs)
        self.banner = Banner()
        self.folders = FolderPane(self.document)
        self.items = ItemPane(self.document)
        self.active_view: FolderPane | ItemTable = self.folders  # what Rename and Delete act on

        self.folders.chosen.connect(self._show_items)
        self.folders.focused.connect(lambda: self._activate(self.folders))
        self.items.table.focused.connect(lambda: self._activate(self.items.table))
        self.items.table.chosen.connect(self.actions.refresh)
        self.document.changed.connect(self.actions.refresh)
        self.jobs.started.connect(self.banner.dismiss)
        self.jobs.noted.connect(self.banner.tell)
        self.jobs.failed.connect(self.banner.warn)
        self.jobs.busy_changed.connect(self._set_busy)

    def _show_items(self) -> None:
        self.items.show_folders(self.folders.shown_ids())
        self.actions.refresh()

    def _activate(self, view: FolderPane | ItemTable) -> None:
        self.active_view = view
        self.actions.refresh()

    def _set_busy(self, busy: bool) -> None:
        self.document.editable = not busy
        self.actions.refresh()
