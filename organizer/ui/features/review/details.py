"""The right pane: what is selected, why it is where it is, and the corrections that take one click."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from organizer.collection import decisions, edits, review, rules, wording
from organizer.collection.model import Folder, Item, Node
from organizer.collection.urls import host_of
from organizer.ui.features.review.item_parts import ItemHeader, Reason
from organizer.ui.features.review.senses import Senses
from organizer.ui.kit import messages
from organizer.ui.kit.layouts import STRETCH, column
from organizer.ui.kit.widgets import (
    Choice,
    Choices,
    Section,
    Surface,
    paragraph,
    scrolling,
    shorten,
    shorten_path,
)
from organizer.ui.panes.panes import Panes
from organizer.ui.state.document import Document
from organizer.ui.state.jobs import Jobs

MOST_NAMES = 5
SECTION_GAP = 16


class ItemCard(QWidget):
    def __init__(
        self,
        document: Document,
        senses: Senses,
        reveal: Callable[[int], None],
        keep_site: Callable[[Item], None],
    ) -> None:
        super().__init__()
        self._document = document
        self._item = Item("")
        self._why = review.Explanation(0, "", None, [])
        self.header = ItemHeader("strong")
        self.home = Choice(icon="folder")
        self.home.elide = Qt.TextElideMode.ElideLeft
        self.reason = Reason()
        self.former = paragraph(style="muted")
        self.suggestions = Choices(review.MOST_SUGGESTIONS, "Move to", "folder")
        self._elsewhere = Section("Move it to", self.suggestions)
        self.tags = QLineEdit(placeholderText="Add tags, with commas between", maxLength=1_000_000)
        self.tags.setAccessibleName("Tags")
        self.tags.setStyleSheet(
            "QLineEdit { border: 1px solid rgba(128, 128, 128, 90); border-radius: 6px; padding: 4px 6px; }"
            "QLineEdit:focus { border-color: palette(highlight); }"
        )
        self.senses = senses
        self.site_button = Choice(icon="rules")
        self.release_button = Choice("Let Organize place it", "organize")

        column(
            self.header,
            Section(
                "Why it is here", self.home, self.reason, self.former, self.site_button, self.release_button
            ),
            self._elsewhere,
            Section("Tags", self.tags),
            self.senses,
            parent=self,
            spacing=SECTION_GAP,
        )

        self.home.clicked.connect(lambda: reveal(self._item.id))
        self.suggestions.chosen.connect(self._move)
        self.tags.editingFinished.connect(self._save_tags)
        self.site_button.clicked.connect(lambda: keep_site(self._item))
        self.release_button.clicked.connect(self._release)

    def show_item(self, item: Item, *, suggest: bool) -> None:
        collection, index = self._document.collection, self._document.index
        if item.id != self._item.id or not self.tags.isModified():
            self.tags.setText(", ".join(item.tags))
            self.tags.setCursorPosition(0)
        self._item = item
        self._why = why = review.explanation(collection, index, item)
        self.header.show_item(item)
        self.home.set_caption(index.path(why.folder), "Show in")
        self.reason.show_why(why)
        self.former.setText(f"It came from “{shorten_path(' › '.join(item.former_folder), 120)}”.")
        moved = " › ".join(item.former_folder) not in ("", index.path(why.folder))
        self.former.setVisible(moved and bool(collection.placements))
        self.suggestions.set_captions([index.path(id_) for id_ in why.suggestions])
        self._elsewhere.setVisible(suggest and bool(why.suggestions))
        rule = rules.first_match(collection.constraints.rules, item)
        self.site_button.set_caption("Always put this site here")
        locked = not collection.constraints.locked.isdisjoint(index.lineage(why.folder))
        self.site_button.setVisible(
            bool(host_of(item.url)) and not locked and not (rule and rule.folder == why.folder)
        )
        self.release_button.setVisible(item.id in collection.constraints.pinned)
        self.senses.look_up(item)

    def _move(self, row: int) -> None:
        self._document.move({self._item.id}, self._why.suggestions[row])

    def _release(self) -> None:
        self._document.change("Release", decisions.release(self._document.collection, {self._item.id}))

    def _save_tags(self) -> None:
        if not self.tags.isModified() or not edits.find(self._document.root, {self._item.id}):
            return
        self.tags.setModified(False)
        tags = review.split_tags(self.tags.text(), self._item.tags)
        self._document.change("Edit Tags", decisions.set_tags(self._document.collection, self._item.id, tags))


class FolderCard(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._folder = Folder()
        self.title = paragraph(style="heading")
        self.contents = paragraph(style="muted")
        self.concepts = paragraph()
        self.names = Choices(MOST_NAMES, "Rename to", "rename")
        self.lock = Choice(icon="lock")
        self.lock.setCheckable(True)
        self._about = Section("Concepts", self.concepts)
        self._naming = Section("Other names", self.names)
        layout = column(self.title, self.contents, parent=self, spacing=4)
        for part in (self._about, self._naming):
            part.setContentsMargins(0, SECTION_GAP - 4, 0, 0)
            layout.addWidget(part)
        layout.addSpacing(SECTION_GAP)
        layout.addWidget(self.lock)
        layout.addWidget(paragraph("Organize moves nothing into or out of a locked folder.", "muted"))
        self.names.chosen.connect(
            lambda row: self._document.rename(self._folder.id, self.names.captions()[row])
        )
        self.lock.clicked.connect(self._set_locked)

    def show_folder(self, folder: Folder) -> None:
        self._folder, index = folder, self._document.index
        self.title.setText(shorten(index.name(folder.id), 80))
        items, below = messages.count_items(folder.items()), index.folder_counts[folder.id]
        self.contents.setText(f"{items}, {wording.count(below, 'folder')}" if below else items)
        self.concepts.setText(shorten(" · ".join(folder.concepts)))
        self._about.setVisible(bool(folder.concepts))
        self.names.set_captions([name for name in folder.alternatives if name != folder.name])
        self._naming.setVisible(bool(self.names.captions()))
        self.lock.setChecked(folder.id in self._document.collection.constraints.locked)
        self.lock.set_caption("Unlock this folder" if self.lock.isChecked() else "Lock this folder")

    def _set_locked(self, locked: bool) -> None:
        collection = decisions.lock(self._document.collection, {self._folder.id}, locked)
        self._document.change("Lock Folder" if locked else "Unlock Folder", collection)


class Details(Surface):
    """It asks for room only while it has one item or one folder to show."""

    def __init__(self, document: Document, jobs: Jobs, panes: Panes, item: ItemCard) -> None:
        super().__init__()
        self._document = document
        self._panes = panes
        self._followed: list[Item] | None = None
        self.item = item
        self.folder = FolderCard(document)
        content = Surface()
        column(self.item, self.folder, STRETCH, parent=content, margins=16, spacing=0)
        column(scrolling(content), parent=self, spacing=6)
        self.setAccessibleName("Details")
        self.setMinimumWidth(240)
        panes.selection_changed.connect(self._refresh)  # it announces edits too
        jobs.busy_changed.connect(content.setDisabled)

    def follow(self, items: list[Item] | None) -> None:
        """Show this one item, or none, whatever is selected; with None, the selection again."""
        self._followed = items
        self._refresh()

    def _subject(self) -> Node | None:
        index = self._document.index
        items = self._panes.selected_items() if self._followed is None else self._followed
        if len(items) == 1 and (found := edits.find(index.root, {items[0].id})):
            return found[0]
        folders = self._panes.folders.selected_ids() & index.folders.keys()
        return index.folders[folders.pop()] if len(folders) == 1 and self._followed is None else None

    def _refresh(self) -> None:
        subject, was_shown = self._subject(), self.isVisible()
        self._panes.want_details(subject is not None)
        if was_shown:
            self._show(subject)

    def _show(self, subject: Node | None) -> None:
        if isinstance(subject, Item):
            self.folder.hide()
            self.item.show_item(subject, suggest=not self._followed)  # the review has its own
            self.item.show()
        elif isinstance(subject, Folder):
            self.item.hide()
            self.folder.show_folder(subject)
            self.folder.show()

    def showEvent(self, event: QShowEvent) -> None:
        self._show(self._subject())
