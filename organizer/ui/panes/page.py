"""The base of the views."""

from PySide6.QtGui import QShowEvent

from organizer.ui.kit.widgets import Surface
from organizer.ui.state.document import Document


class Page(Surface):
    """Follows the document, but does no work while it is hidden."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        document.changed.connect(self.refresh_if_shown)

    def refresh(self) -> None:
        raise NotImplementedError

    def refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
