"""The main window: it lays out the parts, takes dropped files and closes cleanly."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QVBoxLayout, QWidget

from organizer.collection.index import FolderIndex
from organizer.ui.features.cleanup.commands import LinkCommands
from organizer.ui.features.editing.arranging import ArrangeCommands
from organizer.ui.features.editing.commands import EditCommands
from organizer.ui.features.exporting.disk_commands import DiskCommands
from organizer.ui.features.importing.commands import FileCommands
from organizer.ui.features.importing.rescanning import ScanCommands
from organizer.ui.features.importing.welcome import WelcomePage
from organizer.ui.features.organizing.commands import OrganizeCommands
from organizer.ui.features.organizing.preview import PreviewPage
from organizer.ui.features.review.commands import Insight
from organizer.ui.features.session.commands import Session
from organizer.ui.kit import theme
from organizer.ui.panes import dragging
from organizer.ui.panes.panes import Workspace
from organizer.ui.panes.renaming import finish_renaming
from organizer.ui.shell.commands import Toolbar
from organizer.ui.shell.job_bar import JobBar
from organizer.ui.state.jobs import Jobs


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.workspace = workspace = Workspace(self)
        self.files = FileCommands(workspace)
        self.disk = DiskCommands(workspace)
        self.editing = EditCommands(workspace)
        self.organizing = OrganizeCommands(workspace)
        self.scanning = ScanCommands(workspace)
        self.arranging = ArrangeCommands(workspace)
        self.insight = Insight(workspace)
        self.links = LinkCommands(workspace, self.files)
        self.session = Session(workspace)

        self.toolbar = Toolbar(workspace.actions, workspace.document)
        self.job_bar = JobBar(workspace.jobs)
        self.welcome = WelcomePage(workspace.actions)
        self._panes = workspace.panes
        self._pages = QStackedWidget()
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self._panes)

        centre = QWidget()
        layout = QVBoxLayout(centre)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.job_bar)
        layout.addWidget(workspace.banner)
        layout.addWidget(self._pages, 1)
        self.setCentralWidget(centre)
        self.addToolBar(self.toolbar)
        self.setWindowTitle("Organizer")
        self.setAcceptDrops(True)
        self.setStyleSheet(theme.style_sheet())
        self.resize(self.screen().availableSize().boundedTo(QSize(1280, 780)))

        self.preview: PreviewPage | None = None
        workspace.previewed.connect(self._show_preview)
        workspace.jobs.busy_changed.connect(self._drop_preview)
        workspace.document.changed.connect(self._choose_page)
        workspace.actions.refresh()
        self._choose_page()

    def _choose_page(self) -> None:
        page = self._panes if self.workspace.document.root.children else self.welcome
        self.toolbar.setVisible(page is self._panes)
        if page is not self._pages.currentWidget():
            self._pages.setCurrentWidget(page)
            if page is self._panes:
                self.workspace.folders.setFocus()

    def _show_preview(self, outline: FolderIndex) -> None:
        if self.workspace.jobs.busy:
            self.preview = PreviewPage(outline)
            self._pages.addWidget(self.preview)
            self._pages.setCurrentWidget(self.preview)

    def _drop_preview(self) -> None:
        if self.preview:
            self._choose_page()
            self._pages.removeWidget(self.preview)
            self.preview.deleteLater()
            self.preview = None

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ApplicationPaletteChange:
            self.setStyleSheet(theme.style_sheet())
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if (event.mimeData().hasUrls() or event.mimeData().hasText()) and not self.workspace.jobs.busy:
            self._accept_as_copy(event)
            self.welcome.drop_area.set_active(True)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.welcome.drop_area.set_active(False)

    def dropEvent(self, event: QDropEvent) -> None:
        self.welcome.drop_area.set_active(False)
        self._accept_as_copy(event)
        finish_renaming()
        if paths := dragging.local_paths(event.mimeData()):
            self.files.load(paths)
        else:
            self.links.take(event.mimeData())

    @staticmethod
    def _accept_as_copy(event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, a file manager deletes the original
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_renaming()
        if not self.session.may_close():
            event.ignore()
        else:
            for jobs in self.findChildren(Jobs):
                jobs.shut_down()
