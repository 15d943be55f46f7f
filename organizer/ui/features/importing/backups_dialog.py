"""Where the backups of imported profiles are, and how to get one back."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from organizer.ui.kit import messages
from organizer.ui.kit.dialog import Dialog
from organizer.ui.kit.listing import Listing
from organizer.ui.kit.messages import paragraph, shown
from organizer.ui.kit.opening import show_folder
from organizer.workflows import browsers

HOW_TO_RESTORE = (
    f"In your browser’s bookmark manager, import {browsers.HTML_NAME} from the backup’s folder. "
    "That adds the bookmarks to those that the browser has, and removes none. "
    "To look at a backup first, open that file in Organizer."
)


class BackupsDialog(Dialog):
    def __init__(self, window: QWidget) -> None:
        kept, folder = browsers.kept_backups(), browsers.backup_folder()
        super().__init__(window, "Browser backups", (640, 460))
        self._folder = folder
        self.summary.setText(f"Each import from a browser profile leaves a dated copy in\n{shown(folder)}")
        self.summary.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.listing: Listing[Path] = Listing(
            "Backups", ("Newest first" if kept else "No backups yet",), lambda path: (shown(path.name),)
        )
        self.listing.setSelectionMode(Listing.SelectionMode.SingleSelection)
        self.listing.rows.show(kept)
        self.listing.selectRow(0)
        self.listing.doubleClicked.connect(self._show)
        self.body.addWidget(self.listing)
        self.body.addWidget(messages.label("To restore one", "strong"))
        self.body.addWidget(paragraph(HOW_TO_RESTORE))
        self.show_button = self.add_button("&Show in File Manager", self._show)

    def _show(self) -> None:
        show_folder(next(iter(self.listing.chosen()), self._folder))
