"""The provisional tree that shows while a large collection is organized."""

from PySide6.QtWidgets import QSplitter, QWidget

from organizer.ui.kit import messages
from organizer.ui.kit.layouts import column
from organizer.ui.panes.folder_pane import FolderPane
from organizer.ui.panes.item_columns import FIT
from organizer.ui.panes.item_pane import ItemPane
from organizer.ui.panes.panes import PANE_WIDTHS
from organizer.ui.state.document import Document, Prepared


class PreviewPage(QWidget):
    """It has a document of its own, so the rough tree can be browsed but never edited, saved or exported."""

    def __init__(self, rough: Prepared) -> None:
        super().__init__()
        self.document = Document(self)
        self.document.editable = False
        self.folders, self.items = FolderPane(self.document), ItemPane(self.document)
        self.items.table.hideColumn(FIT)  # a guess has no confidence to show
        self.folders.chosen.connect(self._show_items)
        self.notice = messages.paragraph(
            "These folders are provisional, guessed from a sample. "
            "You can look around while the real ones are made."
        )
        self.notice.setObjectName("provisional")
        panes = QSplitter(childrenCollapsible=False, handleWidth=1)
        panes.addWidget(self.folders)
        panes.addWidget(self.items)
        panes.setStretchFactor(1, 1)
        panes.setSizes([PANE_WIDTHS[0], sum(PANE_WIDTHS[1:])])
        column(self.notice, (panes, 1), parent=self, spacing=0)
        self.document.apply("Preview", rough)
        self.folders.go_to(self.document.root.id)

    def _show_items(self) -> None:
        self.items.show_folders(self.folders.shown_ids())
