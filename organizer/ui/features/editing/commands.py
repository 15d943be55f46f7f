"""Undo, redo and the edits that a user makes by hand."""

import itertools

from PySide6.QtGui import QKeySequence

from organizer.collection import decisions, wording
from organizer.collection.model import Folder
from organizer.ui.panes.panes import Workspace

Key = QKeySequence.StandardKey


class EditCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._document = workspace.document
        actions, history = workspace.actions, workspace.document.history
        actions.add("undo", "Edit", "&Undo", self.undo, keys=[Key.Undo], when=history.canUndo).setIconText(
            "Undo"
        )
        actions.add("redo", "Edit", "&Redo", self.redo, keys=[Key.Redo], when=history.canRedo).setIconText(
            "Redo"
        )
        self._document.changed.connect(self._name_steps)
        actions.add_separator("Edit")
        actions.add(
            "new-folder",
            "Edit",
            "New &Folder",
            self.new_folder,
            keys=["Ctrl+Shift+N"],
            when=lambda: bool(self._document.root.children),
        )
        actions.add("rename", "Edit", "Re&name", self.rename, keys=["F2"], when=workspace.has_selection)
        actions.add(
            "delete",
            "Edit",
            "&Delete",
            self.delete,
            keys=[Key.Delete, "Ctrl+Backspace"],
            when=workspace.has_selection,
        )

    def undo(self) -> None:
        self._workspace.banner.dismiss()  # it spoke of the state that we leave
        self._document.undo()

    def redo(self) -> None:
        self._workspace.banner.dismiss()
        self._document.redo()

    def new_folder(self) -> None:
        folders = self._workspace.folders
        parent_id = folders.current_id()
        taken = {folder.name for folder in self._document.outline.subfolders[parent_id]}
        names = itertools.chain(["New folder"], (f"New folder {n}" for n in itertools.count(2)))
        folder = Folder(next(name for name in names if name not in taken))
        self._document.change(
            "New Folder", decisions.add_folder(self._document.collection, folder, parent_id)
        )
        folders.setFocus()
        folders.go_to(folder.id)
        folders.rename()

    def rename(self) -> None:
        self._workspace.active_view.rename()

    def delete(self) -> None:
        document, view = self._document, self._workspace.active_view
        before, noun = document.item_count, document.outline.noun
        document.change("Delete", decisions.delete(document.collection, view.selected_ids()))
        if view is self._workspace.folders and (lost := before - document.item_count):
            self._workspace.banner.dismiss()
            self._workspace.banner.tell(
                f"That also took {wording.count(lost, noun)} out of the collection. You can undo it."
            )

    def _name_steps(self) -> None:
        actions, history = self._workspace.actions, self._document.history
        actions["undo"].setText(f"&Undo {history.undoText()}".strip())
        actions["redo"].setText(f"&Redo {history.redoText()}".strip())
