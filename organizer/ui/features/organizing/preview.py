"""The provisional tree that shows while a large collection is organized."""

from PySide6.QtWidgets import QSplitter, QVBoxLayout, QWidget

from organizer.collection.index import FolderIndex
from organizer.collection.model import Collection
from organizer.ui.kit import messages
from organizer.ui.panes.folder_pane import FolderPane
from organizer.ui.panes.item_columns import FIT
from organizer.ui.panes.item_pane import ItemPane
from organizer.ui.panes.panes import PANE_WIDTHS
from organizer.ui.state.document import Document


class PreviewPage(QWidget):
    """It has a document of its own, so the rough tree can be browsed but never edited, saved or exported."""

    def __init__(self, outline: FolderIndex) -> None:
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
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.notice)
        layout.addWidget(panes, 1)
        self.document.outline = outline  # made in the job, so that no item is looked at here
        self.document.apply("Preview", Collection(outline.root))
        self.folders.go_to(outline.root.id)

    def _show_items(self) -> None:
        self.items.show_folders(self.folders.shown_ids())
