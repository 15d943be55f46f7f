"""Undo, redo and the edits that a user makes by hand."""

import itertools

from organizer.collection import decisions, wording
from organizer.collection.model import Folder
from organizer.ui.kit.banner import Banner
from organizer.ui.panes.panes import Panes
from organizer.ui.shell.commands import Commands
from organizer.ui.state.document import Document


class Editing:
    def __init__(self, commands: Commands, document: Document, banner: Banner, panes: Panes) -> None:
        self._document = document
        self._banner = banner
        self._panes = panes
        self._undo = commands.bind("undo", self.undo, when=document.history.canUndo)
        self._redo = commands.bind("redo", self.redo, when=document.history.canRedo)
        commands.bind("new-folder", self.new_folder, when=lambda: document.root.children)
        commands.bind("rename", lambda: panes.active_view.rename(), when=panes.has_selection)
        self._delete = commands.bind("delete", self.delete, when=panes.has_selection)
        document.changed.connect(self._name_steps)
        document.changed.connect(self._name_delete)

    def undo(self) -> None:
        self._banner.dismiss()  # it spoke of the state that we leave
        self._document.undo()

    def redo(self) -> None:
        self._banner.dismiss()
        self._document.redo()

    def new_folder(self) -> None:
        folders = self._panes.folders
        parent_id = folders.current_id()
        taken = {folder.name for folder in self._document.index.subfolders[parent_id]}
        names = itertools.chain(["New folder"], (f"New folder {n}" for n in itertools.count(2)))
        folder = Folder(next(name for name in names if name not in taken))
        self._document.change(
            "New Folder", decisions.add_folder(self._document.collection, folder, parent_id)
        )
        folders.setFocus()
        folders.go_to(folder.id)
        folders.rename()

    def delete(self) -> None:
        document, view = self._document, self._panes.active_view
        before = document.index
        document.change("Delete", decisions.delete(document.collection, view.selected_ids()))
        lost, files = before.n_items - document.index.n_items, before.n_files - document.index.n_files
        if files:
            what = wording.count(lost, wording.noun_for(lost, files))
            stay = "The file stays" if files == 1 else "The files stay"
            self._banner.dismiss()
            self._banner.tell(f"Removed {what} from the collection. {stay} on disk. You can undo it.")
        elif view is self._panes.folders and lost:
            self._banner.dismiss()
            self._banner.tell(
                f"That also took {wording.count(lost, before.noun)} out of the collection. You can undo it."
            )

    def _name_delete(self) -> None:
        files = self._document.index.n_files
        self._delete.setText("Remove from Collection (Keep on &Disk)" if files else "&Delete")
        self._delete.setIconText("Remove" if files else "Delete")
        self._delete.setToolTip("Remove from the collection. Files stay on disk." if files else "")

    def _name_steps(self) -> None:
        history = self._document.history
        self._undo.setText(f"&Undo {history.undoText()}".strip())
        self._redo.setText(f"&Redo {history.redoText()}".strip())
