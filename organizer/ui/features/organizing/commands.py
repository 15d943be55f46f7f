"""The commands that run the engine, and those that tell it what to leave alone."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from organizer import workflows
from organizer.collection import decisions, wording
from organizer.collection.model import Collection
from organizer.support.interpreter import collector_paused
from organizer.support.progress import Progress
from organizer.ui.features.organizing.gate import WikipediaGate
from organizer.ui.features.organizing.slider import DetailSlider
from organizer.ui.kit.banner import Banner
from organizer.ui.panes.panes import Panes
from organizer.ui.shell.commands import Commands
from organizer.ui.state.document import CutLevel, Document, Prepared, prepare
from organizer.ui.state.jobs import Jobs
from organizer.ui.state.preferences import Preferences

if TYPE_CHECKING:
    from organizer.workflows.organizing import Clustered


class Organizing(QObject):
    previewed = Signal(object)  # a provisional tree, prepared, from the job that makes the real one

    def __init__(
        self,
        commands: Commands,
        document: Document,
        jobs: Jobs,
        banner: Banner,
        panes: Panes,
        preferences: Preferences,
        gate: WikipediaGate,
    ) -> None:
        super().__init__()
        self._document = document
        self._jobs = jobs
        self._banner = banner
        self._panes = panes
        self._preferences = preferences
        self._gate = gate
        self.slider = DetailSlider(document, jobs, banner, panes.sidebar, preferences, gate)
        self._keep = commands.bind("keep-folders")
        commands.bind("organize", self.organize, when=lambda: document.index.n_items)
        commands.bind("organize-selection", self.organize_selection, when=self._has_items)
        commands.bind("file-inbox", self.file_inbox, when=self._may_be_inbox)
        commands.bind("split", self.split, when=lambda: len(panes.folders.selected_ids()) == 1)
        for name, step in (("fewer-folders", -2), ("more-folders", 2)):
            commands.bind(name, partial(self.slider.step, step), when=lambda: document.collection.placements)
        commands.bind("release", self.release, when=self._any_decided)
        lock = commands.bind("lock", self.lock, when=panes.folders.has_selection)
        panes.folders.chosen.connect(
            lambda: lock.setText("Un&lock Folder" if self._all_locked() else "&Lock Folder")
        )

    def file_loose(self) -> None:
        self._keep.setChecked(True)
        self.organize()

    def file_inbox(self) -> None:
        inbox = self._panes.current_folder()
        path = next(path for path, folder in self._document.root.walk() if folder.id == inbox.id)
        self._organize("File Inbox", keep_folders=True, inbox=("/".join(path),))

    def organize(self) -> None:
        self._organize("Organize", keep_folders=self._keep.isChecked())

    def _organize(self, title: str, *, keep_folders: bool, inbox: tuple[str, ...] = ()) -> None:
        document, collection = self._document, self._document.collection
        options = replace(
            self._preferences.options, keep_folders=keep_folders, inbox=inbox, shape=self.slider.shape
        )

        @collector_paused()
        def work(progress: Progress) -> "tuple[Clustered, Prepared]":
            if rough := workflows.organizing.preview(collection, options, progress.part(0, 0.05)):
                self.previewed.emit(prepare(Collection(rough.root)))
                progress = progress.part(0.05, 1)
            clustered = workflows.organizing.Clustered(collection, options, progress)
            organized = prepare(clustered.proposal.cut())
            progress.check()
            return clustered, organized

        def show(result: "tuple[Clustered, Prepared]") -> None:
            self.slider.clustered, organized = result
            document.apply(title, organized, CutLevel(options.shape.detail, self.slider.clustered.run))
            self._panes.folders.go_to(document.root.id)
            items = wording.count(document.index.n_items, document.index.noun)
            folders = wording.count(len(document.index.parents), "folder")
            self._banner.tell(
                workflows.organizing.account_of_inboxes(collection, document.collection, options)
                if inbox
                else f"Organized {items} into {folders}. Adjust them as you like, then export."
            )

        self._gate.when_clear(document.index.n_items, lambda: self._jobs.start("Organizing", work, show))

    def split(self) -> None:
        folder = self._panes.current_folder()
        self._organize_part("Split Folder", {item.id for item in folder.items()}, folder.id)

    def organize_selection(self) -> None:
        self._organize_part("Organize Selection", self._panes.selected_ids(), self._panes.current_folder().id)

    def _organize_part(self, title: str, ids: set[int], folder_id: int) -> None:
        document, folders = self._document, self._panes.folders
        collection, options, before = document.collection, self._preferences.options, document.index
        n_free = len(ids - decisions.locked_in(collection))

        @collector_paused()
        def work(progress: Progress) -> Collection:
            organized = workflows.organizing.organize_part(collection, ids, folder_id, options, progress)
            progress.check()
            return organized

        def show(organized: Collection) -> None:
            document.apply(title, organized)
            folders.go_to(folder_id)
            folders.expand(folders.currentIndex())
            added = wording.count(len(document.index.folders.keys() - before.folders.keys()), "new folder")
            self._banner.tell(f"Sorted {wording.count(n_free, before.noun)} into {added}.")

        self._gate.when_clear(n_free, lambda: self._jobs.start("Organizing", work, show))

    def lock(self) -> None:
        locking, ids = not self._all_locked(), self._panes.folders.selected_ids()
        self._document.change(
            "Lock" if locking else "Unlock", decisions.lock(self._document.collection, ids, locking)
        )

    def release(self) -> None:
        released = decisions.release(self._document.collection, self._panes.selected_ids())
        self._document.change("Let Organize Decide", released)

    def _may_be_inbox(self) -> bool:
        ids = self._panes.folders.selected_ids()
        return len(ids) == 1 and all(map(self._document.index.counts.get, ids))

    def _has_items(self) -> bool:
        return self._panes.has_selection() and self._panes.active_view is self._panes.items.table

    def _all_locked(self) -> bool:
        ids = self._panes.folders.selected_ids()
        return bool(ids) and ids <= self._document.collection.constraints.locked

    def _any_decided(self) -> bool:
        constraints = self._document.collection.constraints
        if not (constraints.pinned or constraints.named):
            return False
        ids = self._panes.selected_ids()
        return not (constraints.pinned.isdisjoint(ids) and constraints.named.isdisjoint(ids))
