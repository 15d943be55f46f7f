"""Review the links that are there more than once, and merge them."""

from PySide6.QtCore import QDateTime, QLocale

from organizer.collection import duplicates, wording
from organizer.collection.model import Collection, Item
from organizer.ui.kit import messages
from organizer.ui.kit.dialog import LinkDialog
from organizer.ui.kit.listing import Listing
from organizer.ui.panes.panes import Workspace

Group = list[Item]


class DuplicatesDialog(LinkDialog):
    def __init__(self, workspace: Workspace, groups: list[Group]) -> None:
        super().__init__(workspace.window, "Duplicates")
        self._workspace = workspace
        self._document = workspace.document
        self.summary.setText(
            "Merging keeps one bookmark of each group, with the oldest date and all tags and notes. "
            "Edit › Undo brings the others back."
        )
        self.groups = Listing("Groups of duplicates", ("Title", "Address", "Copies", "Match"), _group_cells)
        self.groups.fit_column(2, "Copies")
        self.groups.fit_column(3, "Similar address")
        self.copies = Listing("Copies", ("Title", "Address", "Folder", "Added"), self._copy_cells)
        self.copies.fit_column(3, "0000-00-00 00")
        self.copies.setSelectionMode(Listing.SelectionMode.NoSelection)
        self.body.addWidget(self.groups, 3)
        self.body.addWidget(messages.label("Copies in this group", "strong"))
        self.body.addWidget(self.copies, 2)
        self.merge_chosen = self.add_button("Merge &Selected", lambda: self._merge(self.groups.chosen()))
        self.merge_all = self.add_button("Merge &All", lambda: self._merge(self.groups.rows.entries))
        self.groups.selectionModel().selectionChanged.connect(self._show_copies)
        workspace.jobs.busy_changed.connect(self.setDisabled)
        self._show(groups, 0)

    def _copy_cells(self, item: Item) -> tuple[str, ...]:
        outline = self._document.outline
        home = outline.homes.get(item.id)
        added = (
            QLocale().toString(QDateTime.fromSecsSinceEpoch(item.added).date(), "d MMM yyyy")
            if item.added
            else ""
        )
        return item.title, item.url, outline.path(home.id) if home else "", added

    def _show(self, groups: list[Group], row: int) -> None:
        self.heading.setText(f"{wording.count(len(groups), 'link')} saved more than once")
        self.groups.rows.show(groups)
        self.groups.selectRow(min(row, len(groups) - 1))
        self.groups.setFocus()

    def _show_copies(self) -> None:
        chosen, row = self.groups.selectionModel().hasSelection(), self.groups.currentIndex().row()
        self.merge_chosen.setEnabled(chosen)
        self.copies.rows.show(self.groups.rows.entries[max(row, 0)] if chosen else [])

    def _merge(self, groups: list[Group]) -> None:
        collection, before = self._document.collection, self._document.item_count
        merged_ids = {group[0].id for group in groups}
        left = [group for group in self.groups.rows.entries if group[0].id not in merged_ids]

        def show(merged: Collection) -> None:
            self._document.change("Merge Duplicates", merged)
            gone = wording.count(before - self._document.item_count, "duplicate")
            self._workspace.banner.offer(f"Merged {gone}.", "Undo", self._workspace.actions["undo"].trigger)
            if left:
                self._show(left, self.groups.currentIndex().row())
            else:
                self.accept()

        self._workspace.jobs.start("Merging", lambda _: duplicates.merge_duplicates(collection, groups), show)

    def reject(self) -> None:
        if not self._workspace.jobs.busy:  # the merge is about to report here
            super().reject()


def _group_cells(group: Group) -> tuple[str, ...]:
    match = "Same address" if len({item.url for item in group}) == 1 else "Similar address"
    return group[0].title, group[0].url, f"{len(group):,}", match
