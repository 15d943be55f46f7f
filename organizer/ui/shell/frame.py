"""The window without its features: the state, the panes and the commands, kept in step."""

from functools import partial

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from organizer.ui.kit import theme
from organizer.ui.kit.banner import Banner
from organizer.ui.kit.layouts import column
from organizer.ui.panes.panes import ITEMS, Panes
from organizer.ui.shell.commands import Commands
from organizer.ui.shell.job_bar import JobBar
from organizer.ui.shell.menus import FOLDER_MENU, ITEM_MENU
from organizer.ui.shell.toolbar import Toolbar
from organizer.ui.state.document import Document
from organizer.ui.state.jobs import Jobs
from organizer.ui.state.preferences import Preferences
from organizer.ui.state.project import Project

FIRST_SIZE = QSize(1280, 720)
SMALLEST_CENTRE = QSize(880, 480)


class Frame(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.document = document = Document(self)
        self.jobs = jobs = Jobs(self)
        self.preferences = Preferences(self)
        self.project = Project(self, document, jobs, self.preferences)
        self.commands = commands = Commands(self, jobs)
        self.banner = banner = Banner()
        self.job_bar = JobBar(jobs)
        self.toolbar = Toolbar(commands, document)
        self.panes = panes = Panes(document, commands.bind("details"))
        self.preview: QWidget | None = None
        self._pages = QStackedWidget()
        self._view_actions = QActionGroup(self)
        self.add_view(ITEMS, panes.items)
        commands.offer_in(panes.folders, FOLDER_MENU)
        commands.offer_in(panes.items.table, ITEM_MENU)

        panes.views.switched.connect(lambda name: commands[f"view-{name}"].setChecked(True))
        panes.selection_changed.connect(commands.refresh)
        panes.activated.connect(commands.refresh)
        document.changed.connect(commands.refresh)
        document.changed.connect(banner.withdraw)
        jobs.started.connect(banner.dismiss)
        jobs.noted.connect(banner.tell)
        jobs.failed.connect(banner.warn)
        jobs.busy_changed.connect(self._set_busy)

    def add_view(self, name: str, widget: QWidget) -> None:
        """Its command is `view-NAME`."""
        choose = partial(self.panes.views.choose, name)
        action = self.commands.bind(f"view-{name}", choose, when=lambda: self.document.root.children)
        self._view_actions.addAction(action)
        self.panes.views.add(name, action.text(), widget)

    def lay_out(self, welcome: QWidget) -> None:
        """Once the features are there. `welcome` shows while there is no collection."""
        self._pages.addWidget(welcome)
        self._pages.addWidget(self.panes)
        centre = QWidget()
        column(self.job_bar, self.banner, (self._pages, 1), parent=centre, spacing=0)
        centre.setMinimumSize(
            SMALLEST_CENTRE
        )  # in place of its layout's, by which a text could grow the window
        self.setCentralWidget(centre)
        self.addToolBar(self.toolbar)
        self.setWindowTitle("Organizer")
        self.setStyleSheet(theme.style_sheet())
        self.resize(self.screen().availableSize().boundedTo(FIRST_SIZE))
        self.document.changed.connect(self._choose_page)
        self.commands.refresh()
        self._choose_page()

    def show_preview(self, page: QWidget) -> None:
        """In the place of the panes, until the running job ends."""
        if self.jobs.busy:
            self.preview = page
            self._pages.setCurrentIndex(self._pages.addWidget(page))

    def _choose_page(self) -> None:
        is_open = bool(self.document.root.children)
        self.toolbar.setVisible(is_open)
        if self._pages.currentIndex() != int(is_open):
            self._pages.setCurrentIndex(int(is_open))
            if is_open:
                self.panes.folders.setFocus()

    def _set_busy(self, busy: bool) -> None:
        self.document.editable = not busy
        self.commands.refresh()
        if self.preview:
            self._choose_page()
            self._pages.removeWidget(self.preview)
            self.preview.deleteLater()
            self.preview = None

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ApplicationPaletteChange:
            self.setStyleSheet(theme.style_sheet())
        return super().event(event)
