"""The commands for links. Their dialogs and logic are imported on first use."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from organizer.support.progress import Progress
from organizer.ui.features.importing.commands import FileCommands
from organizer.ui.panes.panes import Workspace


class LinkCommands:
    def __init__(self, workspace: Workspace, files: FileCommands) -> None:
        self._workspace = workspace
        self._files = files
        actions, document = workspace.actions, workspace.document

        def has_links() -> bool:
            return document.item_count > 0 and document.outline.noun != "file"

        paste = actions.add(
            "paste-links",
            "Edit",
            "Paste &Links",
            lambda: self.take(QApplication.clipboard().mimeData()),
            keys=[QKeySequence.StandardKey.Paste],
            when=lambda: not actions["paste"].isEnabled(),  # what was cut here comes first
        )
        actions.menu("Edit").insertAction(actions["move-to"], paste)
        actions.add_separator("Organize")
        actions.add("duplicates", "Organize", "Find D&uplicates…", self.find_duplicates, when=has_links)
        actions.add("check-links", "Organize", "&Check Links…", self.check_links, when=has_links)

    def take(self, data: QMimeData | None) -> None:
        """Add the links that were pasted or dropped."""
        from organizer.ui.features.importing.incoming import Incoming

        self._files.add_links(Incoming.of(data or QMimeData()).read)

    def find_duplicates(self) -> None:
        from organizer.collection import duplicates
        from organizer.ui.features.cleanup.duplicates_dialog import DuplicatesDialog, Group

        workspace, collection = self._workspace, self._workspace.document.collection

        def find(_: Progress) -> list[Group]:
            return duplicates.find_duplicates(collection)

        def show(groups: list[Group]) -> None:
            if groups:
                DuplicatesDialog(workspace, groups).open()
            else:
                workspace.banner.tell("No link is saved more than once.")

        workspace.jobs.start("Finding duplicates", find, show)

    def check_links(self) -> None:
        from organizer.ui.features.cleanup.check_dialog import CheckDialog, ask_to_check

        if shown := [d for d in self._workspace.window.findChildren(CheckDialog) if d.isVisible()]:
            shown[0].raise_()
            shown[0].activateWindow()
        else:
            ask_to_check(self._workspace)
