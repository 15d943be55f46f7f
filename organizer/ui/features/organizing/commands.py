"""The commands that run the engine, and those that tell it what to leave alone."""

from dataclasses import replace

from organizer import api
from organizer.collection import decisions, wording
from organizer.collection.index import FolderIndex
from organizer.collection.model import Collection
from organizer.support.errors import OrganizerError
from organizer.support.progress import Progress
from organizer.ui.features.organizing.gate import when_clear
from organizer.ui.features.organizing.slider import Reshaper
from organizer.ui.panes.panes import Workspace
from organizer.ui.state.document import Tuning
from organizer.workflows.organizing import Clustered

PREVIEW_FROM = (4000, 1000)  # bookmarks, and files, which take longer


class OrganizeCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._document = document = workspace.document
        self.reshaper = Reshaper(workspace)
        actions, folders, slider = workspace.actions, workspace.folders, workspace.sidebar.slider
        menu = "Organize"
        actions.add(
            "organize",
            menu,
            "&Organize",
            self.organize,
            keys=["Ctrl+R"],
            when=lambda: document.item_count > 0,
        )
        keep = actions.add("keep-folders", menu, "&Keep My Folders", lambda: None)
        keep.setCheckable(True)
        keep.setToolTip("Leave your folders as they are, and file only the loose items")
        actions.add(
            "organize-selection",
            menu,
            "Organize &Selection",
            self.organize_selection,
            keys=["Ctrl+Shift+R"],
            when=lambda: workspace.has_selection() and workspace.active_view is workspace.items.table,
        )
        actions.add("split", menu, "S&plit Folder", self.split, when=lambda: len(folders.selected_ids()) == 1)
        actions.add_separator(menu)
        for name, text, key, step in (("fewer", "&Fewer", "Ctrl+[", -2), ("more", "&More", "Ctrl+]", 2)):
            actions.add(
                f"{name}-folders",
                menu,
                f"{text} Folders",
                lambda step=step: slider.setValue(slider.value() + step),  # type: ignore[misc]
                keys=[key],
                when=lambda: bool(document.collection.placements),
            )
        actions.add_separator(menu)
        lock = actions.add(
            "lock", menu, "&Lock Folder", self.lock, keys=["Ctrl+L"], when=folders.has_selection
        )
        lock.setToolTip("Organize and the slider move nothing into or out of a locked folder")
        actions.add("release", menu, "Let Organize &Decide Again", self.release, when=self._any_decided)
        folders.chosen.connect(
            lambda: lock.setText("Un&lock Folder" if self._all_locked() else "&Lock Folder")
        )

    def organize(self) -> None:
        collection, workspace = self._document.collection, self._workspace
        keep = workspace.actions["keep-folders"].isChecked()
        options = replace(workspace.options, keep_folders=keep, shape=self.reshaper.shape)

        # A preview would mislead where the user's folders are to stay.
        slow = (
            self._document.item_count >= PREVIEW_FROM[self._document.outline.noun != "bookmark"] and not keep
        )

        def work(progress: Progress) -> tuple[Clustered, Collection]:
            if slow:
                rough = api.provisional(collection, options, progress.part(0, 0.05))
                workspace.previewed.emit(FolderIndex(rough.root))
                progress = progress.part(0.05, 1)
            clustered = Clustered(collection, options, progress)
            organized = self._document.prepare(clustered.proposal.cut())
            progress.check()
            return clustered, organized

        def show(result: tuple[Clustered, Collection]) -> None:
            self.reshaper.clustered, document = result[0], self._document
            document.apply("Organize", result[1], Tuning(options.shape.detail, result[0].run))
            workspace.folders.go_to(document.root.id)
            items = wording.count(document.item_count, document.outline.noun)
            folders = wording.count(len(document.outline.parents), "folder")
            workspace.banner.tell(f"Organized {items} into {folders}. Adjust them as you like, then export.")

        when_clear(
            workspace, self._document.item_count, lambda: workspace.jobs.start("Organizing", work, show)
        )

    def split(self) -> None:
        folder = self._workspace.current_folder()
        self._organize_part("Split Folder", {item.id for item in folder.items()}, folder.id)

    def organize_selection(self) -> None:
        workspace = self._workspace
        self._organize_part("Organize Selection", workspace.selected_ids(), workspace.current_folder().id)

    def _organize_part(self, title: str, ids: set[int], folder_id: int) -> None:
        document, workspace = self._document, self._workspace
        collection, options, before = document.collection, workspace.options, document.outline
        ids = ids - decisions.locked_in(collection)
        if not ids or collection.constraints.locked.intersection(before.lineage(folder_id)):
            workspace.banner.warn("There is nothing to sort here that is not in a locked folder.")
            return

        def work(progress: Progress) -> Collection:
            organized = api.organize_part(collection, ids, folder_id, options, progress)
            progress.check()
            if all(folder.id in before.folders for _, folder in organized.root.walk()):
                raise OrganizerError("These are too few, or too much alike, to sort into further folders.")
            filled = {folder.id for _, folder in organized.root.walk() if folder.items()}
            emptied = {key for key in before.parents if before.counts[key] and key not in filled}
            decided = collection.constraints
            kept = decided.named | decided.locked | {rule.folder for rule in decided.rules}
            kept |= {key for key, folder in before.folders.items() if folder.role or not before.counts[key]}
            spared = {above for key in kept & before.folders.keys() for above in before.lineage(key)}
            return decisions.delete(organized, emptied - spared)

        def show(organized: Collection) -> None:
            document.apply(title, organized)
            workspace.folders.go_to(folder_id)
            workspace.folders.expand(workspace.folders.currentIndex())
            added = wording.count(len(document.outline.folders.keys() - before.folders.keys()), "new folder")
            workspace.banner.tell(f"Sorted {wording.count(len(ids), before.noun)} into {added}.")

        when_clear(workspace, len(ids), lambda: workspace.jobs.start("Organizing", work, show))

    def lock(self) -> None:
        locking, ids = not self._all_locked(), self._workspace.folders.selected_ids()
        self._document.change(
            "Lock" if locking else "Unlock", decisions.lock(self._document.collection, ids, locking)
        )

    def release(self) -> None:
        released = decisions.release(self._document.collection, self._workspace.selected_ids())
        self._document.change("Let Organize Decide", released)

    def _all_locked(self) -> bool:
        ids = self._workspace.folders.selected_ids()
        return bool(ids) and ids <= self._document.collection.constraints.locked

    def _any_decided(self) -> bool:
        constraints = self._document.collection.constraints
        if not (constraints.pinned or constraints.named):
            return False
        ids = self._workspace.selected_ids()
        return not (constraints.pinned.isdisjoint(ids) and constraints.named.isdisjoint(ids))
