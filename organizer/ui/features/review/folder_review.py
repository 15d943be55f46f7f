"""A doubtful folder, a sample of what is in it, and the five things that can be done about it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QWidget

from organizer.collection import decisions, doubts
from organizer.collection.doubts import Doubt
from organizer.collection.model import Item
from organizer.ui.kit import icons, messages
from organizer.ui.kit.banner import Banner
from organizer.ui.kit.layouts import STRETCH, column, row
from organizer.ui.kit.widgets import Choice, Choices, Line, Section, Symbol, paragraph
from organizer.ui.panes.folder_picker import FolderPicker
from organizer.ui.panes.item_columns import address
from organizer.ui.state.document import Document

Key = Qt.Key
FRONT, END = Qt.TextElideMode.ElideLeft, Qt.TextElideMode.ElideRight


class _SampleRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.icon, self.title = Symbol(16), Line("text", END)
        row(self.icon, (self.title, 1), parent=self, spacing=8)

    def show_item(self, item: Item) -> None:
        self.icon.set_icon(icons.of_item(item))
        self.title.set_text(item.title or address(item))


class FolderReview(QWidget):
    def __init__(self, document: Document, banner: Banner) -> None:
        super().__init__()
        self._document = document
        self._banner = banner
        self._folder_id = 0
        self._favoured: int | None = None
        self.path = Line("text", FRONT, "heading")
        self.reason = paragraph(style="muted")
        self.samples = [_SampleRow() for _ in range(doubts.MOST_SAMPLES)]
        self.more = messages.label(style="muted")
        self.more.setIndent(24)
        self.keep_button = Choice("Keep it as it is", key="Enter")
        self.names = Choices(doubts.MOST_NAMES, "Rename to", "rename", numbered=True)
        self.rename_button = Choice("Another name…", key="N")
        self.favoured_button = Choice(icon="folder", key="G")
        self.favoured_button.elide = FRONT
        self.merge_button = Choice("Another folder…", key="F")
        self.move_button = Choice("Move it to…", key="M")
        self.dissolve_button = Choice(key="D")

        renaming = column(Section("Rename it", self.names, self.rename_button), STRETCH)
        merging = Section("Merge it into", self.favoured_button, self.merge_button)
        placing = column(
            merging,
            Section("Move or dissolve it", self.move_button, self.dissolve_button),
            STRETCH,
            spacing=12,
        )
        heading = row(Symbol(22, icons.icon("folder", "accent")), (self.path, 1), spacing=8)
        column(
            column(heading, self.reason, spacing=4),
            column(*self.samples, self.more, spacing=3),
            self.keep_button,
            row((renaming, 1), (placing, 1), spacing=16),
            parent=self,
            spacing=12,
        )

        self.commands: list[tuple[Choice, Callable[[], object], tuple[int, ...]]] = [
            (self.keep_button, self._keep, (Key.Key_Return, Key.Key_Enter, Key.Key_A)),
            (self.rename_button, self._ask_name, (Key.Key_N, Key.Key_F2)),
            (self.favoured_button, lambda: self._merge(self._folder_id, self._favoured), (Key.Key_G,)),
            (self.merge_button, lambda: self._pick("Merge Into", "Merge", self._merge), (Key.Key_F,)),
            (self.move_button, lambda: self._pick("Move To", "Move", self._move), (Key.Key_M,)),
            (self.dissolve_button, self._dissolve, (Key.Key_D,)),
        ]
        self.names.chosen.connect(lambda row: document.rename(self._folder_id, self.names.captions()[row]))

    def shortcuts(self) -> list[tuple[str, str]]:
        return [
            ("Rename a folder", f"1 to {len(self.names.buttons)}, {self.rename_button.key}"),
            ("Merge a folder into the suggested one", self.favoured_button.key),
            ("Merge a folder into another", self.merge_button.key),
            ("Dissolve a folder", self.dissolve_button.key),
        ]

    def show_doubt(self, doubt: Doubt) -> None:
        index, sample = self._document.index, doubt.sample()
        self._folder_id = folder_id = doubt.folder.id
        self.path.set_text(index.path(folder_id))
        self.reason.setText(doubt.reason)
        for place, line in enumerate(self.samples):
            line.setVisible(place < len(sample))
        for line, item in zip(self.samples, sample, strict=False):
            line.show_item(item)
        others = index.counts[folder_id] - len(sample)
        self.more.setText(
            f"and {others:,} more" + ", with its subfolders" * bool(index.subfolders[folder_id])
        )
        self.more.setVisible(others > 0)
        self.names.set_captions(doubts.other_names(index, doubt.folder))
        self._favoured = doubts.favoured_folder(self._document.collection, index, doubt)
        self.favoured_button.setVisible(self._favoured is not None)
        if self._favoured is not None:
            self.favoured_button.set_caption(index.path(self._favoured), "Merge into")
        self.dissolve_button.set_caption(f"Dissolve it into “{index.name(index.parents[folder_id])}”")

    def _keep(self) -> None:
        self._document.change("Keep Folder", doubts.keep(self._document.collection, self._folder_id))

    def _ask_name(self) -> None:
        dialog = QInputDialog(self.window())
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Rename Folder")
        dialog.setLabelText("Name:")
        dialog.setOkButtonText("Rename")
        dialog.setTextValue(self._document.index.name(self._folder_id))
        dialog.textValueSelected.connect(partial(self._document.rename, self._folder_id))
        dialog.open()

    def _pick(self, title: str, verb: str, act: Callable[[int, int], None]) -> None:
        own = self._folder_id

        def chosen(target: int) -> None:
            self._banner.attempt(lambda: act(own, target))

        FolderPicker(self.window(), title, verb, self._document.index, {own}, chosen).open()

    def _move(self, folder_id: int, into: int) -> None:
        self._document.move({folder_id}, into)

    def _merge(self, folder_id: int, into: int | None) -> None:
        if into is not None:
            self._document.change(
                "Merge", decisions.merge_folders(self._document.collection, {folder_id}, into)
            )

    def _dissolve(self) -> None:
        self._document.change("Dissolve", decisions.dissolve(self._document.collection, self._folder_id))
