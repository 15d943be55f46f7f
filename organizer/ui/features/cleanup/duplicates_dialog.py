"""Review the links that are there more than once, and merge them."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from organizer.collection import duplicates, wording
from organizer.collection.model import Collection, Item
from organizer.ui.kit import messages
from organizer.ui.kit.dialog import Dialog
from organizer.ui.kit.listing import Listing
from organizer.ui.state.document import Document
from organizer.ui.state.jobs import Jobs

Copies = list[Item]


class DuplicatesDialog(Dialog):
    def __init__(
        self,
        window: QWidget,
        document: Document,
        jobs: Jobs,
        groups: list[Copies],
        announce: Callable[[int], None],
    ) -> None:
        super().__init__(window, "Duplicates")
        self._document = document
        self._jobs = jobs
        self._announce = announce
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
        jobs.busy_changed.connect(self.setDisabled)
        self._show(groups, 0)

    def _copy_cells(self, item: Item) -> tuple[str, ...]:
        index = self._document.index
        home = index.homes.get(item.id)
        return item.title, item.url, index.path(home.id) if home else "", messages.date(item.added)

    def _show(self, groups: list[Copies], row: int) -> None:
        self.heading.setText(f"{wording.count(len(groups), 'link')} saved more than once")
        self.groups.rows.show(groups)
        self.groups.selectRow(min(row, len(groups) - 1))
        self.groups.setFocus()

    def _show_copies(self) -> None:
        chosen, row = self.groups.selectionModel().hasSelection(), self.groups.currentIndex().row()
        self.merge_chosen.setEnabled(chosen)
        self.copies.rows.show(self.groups.rows.entries[max(row, 0)] if chosen else [])

    def _merge(self, groups: list[Copies]) -> None:
        collection, before = self._document.collection, self._document.index.n_items
        merged_ids = {group[0].id for group in groups}
        left = [group for group in self.groups.rows.entries if group[0].id not in merged_ids]

        def show(merged: Collection) -> None:
            self._document.change("Merge Duplicates", merged)
            self._announce(before - self._document.index.n_items)
            if left:
                self._show(left, self.groups.currentIndex().row())
            else:
                self.accept()

        self._jobs.start("Merging", lambda _: duplicates.merge_duplicates(collection, groups), show)

    def reject(self) -> None:
        if not self._jobs.busy:  # the merge is about to report here
            super().reject()


def _group_cells(group: Copies) -> tuple[str, ...]:
    match = "Same address" if len({item.url for item in group}) == 1 else "Similar address"
    return group[0].title, group[0].url, f"{len(group):,}", match
