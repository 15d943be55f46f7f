"""The commands that run the engine."""

from dataclasses import replace

from organizer import api
from organizer.collection.model import Collection
from organizer.collection.progress import Progress
from organizer.ui import messages
from organizer.ui.workspace import Workspace


class OrganizeCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        workspace.actions.add(
            "organize",
            "Organize",
            "&Organize",
            self.organize,
            keys=["Ctrl+R"],
            when=lambda: workspace.document.item_count > 0,
        )
        keep = workspace.actions.add("keep-folders", "Organize", "&Keep My Folders", lambda: None)
        keep.setCheckable(True)
        keep.setToolTip("Leave your folders as they are, and file only the loose items")

    def organize(self) -> None:
        collection = self._workspace.document.collection
        options = replace(
            self._workspace.options, keep_folders=self._workspace.actions["keep-folders"].isChecked()
        )

        def work(progress: Progress) -> Collection:
            organized = api.propose(collection, options, progress).cut()
            progress.check()
            return organized

        self._workspace.jobs.start("Organizing", work, self._show)

    def _show(self, collection: Collection) -> None:
        document = self._workspace.document
        document.apply("Organize", collection)
        self._workspace.folders.go_to(document.root.id)
        bookmarks = messages.count(document.item_count, "bookmark")
        folders = messages.count(len(document.outline.parents), "folder")
        self._workspace.banner.tell(
            f"Organized {bookmarks} into {folders}. Drag and rename as you like, then export."
        )
