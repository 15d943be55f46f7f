"""Moving, merging and opening what is selected, and the context menus that offer it all."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication

from organizer.collection import decisions, edits, wording
from organizer.collection.model import Item
from organizer.ui.kit import opening
from organizer.ui.panes.folder_picker import FolderPicker
from organizer.ui.panes.item_columns import address
from organizer.ui.panes.panes import ITEMS, Workspace
from organizer.ui.shell.commands import SEPARATOR

Key = QKeySequence.StandardKey

FOLDER_MENU = (
    *("new-folder", "rename", SEPARATOR, "move-to", "cut", "paste", SEPARATOR),
    *("merge", "split", "dissolve", "keep-whole", SEPARATOR, "lock", "release", SEPARATOR, "delete"),
)
ITEM_MENU = (
    *("open-item", "show-file", "copy", SEPARATOR, "move-to", "cut", "paste", "rename", SEPARATOR),
    *("open-up", "keep-whole", SEPARATOR, "organize-selection", "release", SEPARATOR, "delete"),
)


class ArrangeCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._document = workspace.document
        self._cut: set[int] = set()
        actions, folders, table = workspace.actions, workspace.folders, workspace.items.table
        add, selected = actions.add, workspace.has_selection
        actions.add_separator("Edit")
        add("cut", "Edit", "Cu&t", self.cut, keys=[Key.Cut], when=selected)
        add(
            "copy", "Edit", "&Copy Address", self.copy, keys=[Key.Copy], when=self._has_item, during_jobs=True
        )
        add("paste", "Edit", "&Paste", self.paste, keys=[Key.Paste], when=lambda: bool(self._cut))
        add("move-to", "Edit", "&Move To…", self.move_to, keys=["Ctrl+Shift+M"], when=selected).setIconText(
            "Move To"
        )
        actions.add_separator("Edit")
        add("merge", "Edit", "Mer&ge Into…", self.merge, keys=["Ctrl+G"], when=folders.has_selection)
        add(
            "dissolve",
            "Edit",
            "Dissol&ve Folder",
            self.dissolve,
            keys=["Ctrl+Shift+G"],
            when=folders.has_selection,
        )
        actions.add_separator("Edit")
        add("open-item", "Edit", "&Open Item", self.open_item, when=self._has_item, during_jobs=True)
        add(
            "show-file",
            "Edit",
            "&Show in File Manager",
            self.show_file,
            when=self._has_file,
            during_jobs=True,
        )
        add(
            "filter",
            "Edit",
            "F&ilter",
            self.filter,
            keys=[Key.Find],
            when=lambda: self._document.item_count > 0,
            during_jobs=True,
        )
        actions.offer_in(folders, *FOLDER_MENU)
        actions.offer_in(table, *ITEM_MENU)
        table.opened.connect(self.open_item)
        table.escaped.connect(self._drop_cut)
        self._document.changed.connect(self._check_cut)

    def cut(self) -> None:
        """Nothing leaves its folder until it is pasted, so nothing can be lost on the clipboard."""
        self._set_cut(self._workspace.selected_ids())

    def paste(self) -> None:
        ids, folder_id = self._cut, self._workspace.current_folder().id

        def move() -> None:
            self._document.move(ids, folder_id)
            self._drop_cut()
            self._workspace.items.table.select(ids)

        self._workspace.attempt(move)

    def copy(self) -> None:
        QApplication.clipboard().setText("\n".join(map(address, self._workspace.selected_items())))

    def move_to(self) -> None:
        ids, outline = self._workspace.selected_ids(), self._document.outline
        what = wording.count(len(ids), "folder" if ids <= outline.folders.keys() else outline.noun)
        self._pick(f"Move {what} to", "Move", ids, lambda folder_id: self._document.move(ids, folder_id))

    def merge(self) -> None:
        ids, outline = self._workspace.folders.selected_ids(), self._document.outline

        def merge_into(into: int) -> None:
            self._document.change("Merge", decisions.merge_folders(self._document.collection, ids, into))
            self._workspace.folders.go_to(into)

        several = len(ids) > 1
        picker = self._pick(
            f"Merge {wording.count(len(ids), 'folder')} into", "Merge", set() if several else ids, merge_into
        )
        if several:
            picker.suggest(max(ids, key=outline.counts.__getitem__))

    def dissolve(self) -> None:
        collection = self._document.collection
        for folder_id in self._workspace.folders.selected_ids():
            collection = decisions.dissolve(collection, folder_id)
        self._document.change("Dissolve", collection)

    def open_item(self) -> None:
        if item := self._workspace.current_item():
            self._workspace.open_item(item)

    def show_file(self) -> None:
        if item := self._workspace.current_item():
            self._workspace.attempt(lambda: opening.show_in_file_manager(item))

    def filter(self) -> None:
        self._workspace.show_view(ITEMS)
        self._workspace.items.filter.setFocus()
        self._workspace.items.filter.selectAll()

    def _pick(self, title: str, verb: str, without: set[int], act: Callable[[int], None]) -> FolderPicker:
        workspace = self._workspace
        picker = FolderPicker(
            workspace.window,
            title,
            verb,
            self._document.outline,
            without,
            lambda key: workspace.attempt(lambda: act(key)),
        )
        picker.open()
        return picker

    def _shown_item(self) -> Item | None:
        return self._workspace.current_item() if self._workspace.views.current == ITEMS else None

    def _has_item(self) -> bool:
        return self._shown_item() is not None

    def _has_file(self) -> bool:
        item = self._shown_item()
        return bool(item and opening.local_path(item))

    def _set_cut(self, ids: set[int]) -> None:
        self._cut = ids
        for view in (self._workspace.folders, self._workspace.items.table):
            view.rows.faded = ids
            view.viewport().update()
        self._workspace.actions.refresh()

    def _drop_cut(self) -> None:
        self._set_cut(set())

    def _check_cut(self) -> None:
        if self._cut:
            self._set_cut({node.id for node in edits.find(self._document.root, self._cut)})
