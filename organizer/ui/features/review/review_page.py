"""The doubtful folders and then the least certain placements, one at a time, decided with one key each."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QAction, QHideEvent, QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from organizer import workflows
from organizer.collection import decisions, review, wording
from organizer.collection.model import Item
from organizer.collection.review_queue import ReviewQueue, Standing, Tally
from organizer.ui.features.review.folder_review import FolderReview
from organizer.ui.features.review.item_parts import ItemHeader, Reason
from organizer.ui.kit import icons, messages, opening
from organizer.ui.kit.banner import Banner
from organizer.ui.kit.layouts import STRETCH, column, row
from organizer.ui.kit.widgets import (
    Choice,
    Choices,
    Meter,
    Section,
    Surface,
    Symbol,
    paragraph,
    scrolling,
)
from organizer.ui.panes.folder_picker import FolderPicker
from organizer.ui.panes.page import Page
from organizer.ui.state.document import Document
from organizer.ui.state.jobs import Jobs

WIDEST = 680
Key = Qt.Key


class ReviewPage(Page):
    showing = Signal(object)  # a list of the item, if one shows; None once the page is hidden

    def __init__(self, document: Document, jobs: Jobs, banner: Banner, move_similar: QAction) -> None:
        super().__init__(document)
        self._banner = banner
        self.item: Item | None = None
        self._suggested: list[int] = []
        self.queue = ReviewQueue(document.collection, document.index, set())
        self._folder_ids: list[int] = []  # those that wait, of which the first shows
        self._skipped: list[tuple[set[int], int]] = []  # ids, and how far the history had come
        self._first_step = 0  # undo here goes no further back, and so never takes back Organize itself

        self.progress = messages.label(style="muted")
        self.meter = Meter("Review progress")
        self.folder = FolderReview(document, banner)
        self.header = ItemHeader("heading")
        self.reason = Reason()
        self.accept_button = Choice(icon="folder", key="Enter")
        self.accept_button.elide = Qt.TextElideMode.ElideLeft
        self.suggestions = Choices(review.MOST_SUGGESTIONS, "Move to", "folder", numbered=True)
        self.other_button = Choice("Another folder…", key="M")
        self.skip_button = Choice("Skip", key="S", framed=False)
        self.items_button = Choice("Skip to the items", key="I", framed=False)
        self.undo_button = Choice("Undo", key="U", framed=False)
        self.open_button = Choice("Open", key="O", framed=False)
        self.similar_button = Choice("Move similar", key="L", framed=False)
        self.again_button = Choice("Review the skipped ones", key="R")
        self.end_title = paragraph(style="heading")
        self.end_hint = paragraph(style="muted")
        self._lay_out()

        commands: list[tuple[Choice, Callable[[], object], tuple[int, ...]]] = [
            *self.folder.commands,
            (self.accept_button, self._accept, (Key.Key_Return, Key.Key_Enter, Key.Key_A)),
            (self.other_button, self._pick, (Key.Key_M,)),
            (self.skip_button, self._skip, (Key.Key_S, Key.Key_Right)),
            (self.items_button, lambda: self._pass_over(set(self._folder_ids)), (Key.Key_I,)),
            (self.undo_button, self._undo, (Key.Key_U, Key.Key_Left, Key.Key_Backspace)),
            (self.open_button, self._open, (Key.Key_O,)),
            (self.similar_button, move_similar.trigger, (Key.Key_L,)),
            (self.again_button, self._start_again, (Key.Key_R,)),
        ]
        self._buttons: dict[int, list[Choice]] = defaultdict(list)  # a key works the one that shows
        for button, command, keys in commands:
            button.clicked.connect(command)
            for key in keys:
                self._buttons[key].append(button)
        for numbered in (self.suggestions, self.folder.names):
            for place, button in enumerate(numbered.buttons):
                self._buttons[Key.Key_1 + place].append(button)
        for button in self.findChildren(Choice):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # each has its key, and Enter must mean one thing
        self.suggestions.chosen.connect(lambda row: self._move(self._suggested[row]))
        self.similar_button.setEnabled(False)
        move_similar.enabledChanged.connect(self.similar_button.setEnabled)
        jobs.busy_changed.connect(self._body.setDisabled)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Review")

    def shortcuts(self) -> list[tuple[str, str]]:
        """What each key does, and the key, as the buttons show them."""
        captioned = [self.other_button, self.skip_button, self.undo_button, self.open_button]
        captioned += [self.similar_button, self.again_button, self.items_button]
        return [
            ("Keep it where it is", self.accept_button.key),
            ("Move it to a suggested folder", f"1 to {len(self.suggestions.buttons)}"),
            *((button.caption, button.key) for button in captioned),
            *self.folder.shortcuts(),
        ]

    def _lay_out(self) -> None:
        self._card = QWidget()
        column(
            self.header,
            Section("Keep it in", self.accept_button, self.reason),
            Section("Or move it to", self.suggestions, self.other_button),
            parent=self._card,
            spacing=18,
        )

        self._end = QWidget()
        end = column(parent=self._end, spacing=8)
        end.addSpacing(70)
        end.addWidget(Symbol(48, icons.icon("done", "accent")), 0, Qt.AlignmentFlag.AlignHCenter)
        for label in (self.end_title, self.end_hint):
            label.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            end.addWidget(label)
        end.addWidget(self.again_button, 0, Qt.AlignmentFlag.AlignHCenter)

        top = row((self.meter, 1), self.progress, spacing=12)
        keys = row(
            self.skip_button,
            self.undo_button,
            self.open_button,
            self.similar_button,
            STRETCH,
            self.items_button,
        )
        content = Surface()
        column(self.folder, self._card, self._end, STRETCH, parent=content, spacing=0)
        self._body = QWidget(maximumWidth=WIDEST)
        column(top, (scrolling(content), 1), keys, parent=self._body, spacing=14)
        centre = QGridLayout(self)
        centre.setContentsMargins(24, 16, 24, 12)
        centre.addWidget(self._body)

    def refresh(self) -> None:
        collection, index, step = self.document.collection, self.document.index, self.document.history.index()
        if not review.is_same_run(collection.placements, self.queue.placements):
            broad_names = workflows.reviewing.broad_names() if collection.placements else set()
            self.queue = ReviewQueue(collection, index, broad_names)
            self._skipped, self._first_step = [], step
        self._first_step = min(self._first_step, step)
        now = self.queue.standing(collection, index, {id_ for ids, _ in self._skipped for id_ in ids})
        self._folder_ids = [doubt.folder.id for doubt in now.waiting_folders]
        at_folders = bool(self._folder_ids)
        self.item = None if at_folders else next(iter(now.waiting_items), None)

        card = self.folder if at_folders else self._card if self.item else self._end
        for other in {self.folder, self._card, self._end} - {card}:
            other.hide()
        card.show()
        if at_folders:
            self._show_progress(now.folders, wording.count(now.folders.total, "folder"))
            self.folder.show_doubt(now.waiting_folders[0])
            self.setAccessibleDescription(f"{self.folder.path.text()}. {self.folder.reason.text()}")
        else:
            self._show_progress(now.items, f"{now.items.total:,}")
            if self.item:
                self._show_item(self.item)
            else:
                self._show_end(now)
        self.skip_button.setEnabled(card is not self._end)
        self.open_button.setEnabled(bool(self.item))
        self.undo_button.setEnabled(bool(self._skipped) or step > self._first_step)
        self.items_button.setVisible(at_folders and bool(now.waiting_items))
        for button in (self.open_button, self.similar_button):
            button.setVisible(not at_folders)
        self.showing.emit([self.item] if self.item else [])

    def _show_progress(self, tally: Tally, total: str) -> None:
        self.meter.set_share((tally.decided + tally.skipped) / max(tally.total, 1))
        self.progress.setText(
            f"{tally.decided:,} of {total} decided" + f", {tally.skipped:,} skipped" * bool(tally.skipped)
        )
        for part in (self.meter, self.progress):
            part.setVisible(bool(tally.total))

    def _show_item(self, item: Item) -> None:
        index = self.document.index
        why = review.explanation(self.document.collection, index, item)
        self._suggested = why.suggestions
        self.header.show_item(item)
        self.reason.show_why(why)
        self.accept_button.set_caption(index.path(why.folder), "Keep in")
        self.suggestions.set_captions([index.path(id_) for id_ in why.suggestions])
        self.setAccessibleDescription(f"{self.header.title.text()}, in {self.accept_button.caption}")

    def _show_end(self, now: Standing) -> None:
        tallies = {"folder": now.folders, "item": now.items}
        skipped = [wording.count(tally.skipped, noun) for noun, tally in tallies.items() if tally.skipped]
        if not self.queue.placements:
            title, hint = "Nothing to review yet", "Press Organize, and what is doubtful will line up here."
        elif skipped:
            title, hint = "That was the last one", f"You skipped {' and '.join(skipped)}."
        elif now.folders.decided or now.items.decided:
            title, hint = "All reviewed", "Your decisions will outlast the next Organize."
        else:
            title, hint = "Nothing to review", "Organize is fairly sure of every item."
        self.end_title.setText(title)
        self.end_hint.setText(hint)
        self.again_button.setVisible(bool(skipped))
        self.setAccessibleDescription(title)

    def _accept(self) -> None:
        if self.item:
            self.document.change("Accept", decisions.pin(self.document.collection, {self.item.id}))

    def _move(self, folder_id: int) -> None:
        if self.item:
            self.document.move({self.item.id}, folder_id)

    def _pick(self) -> None:
        FolderPicker(self.window(), "Move To", "Move", self.document.index, set(), self._move).open()

    def _open(self) -> None:
        if self.item:
            self._banner.attempt(partial(opening.open_item, self.item))

    def _skip(self) -> None:
        self._pass_over({self.item.id} if self.item else set(self._folder_ids[:1]))

    def _pass_over(self, ids: set[int]) -> None:
        self._skipped.append((ids, self.document.history.index()))
        self.refresh()

    def _undo(self) -> None:
        if self._skipped and self._skipped[-1][1] >= self.document.history.index():
            self._skipped.pop()
            self.refresh()
        else:
            self.document.undo()

    def _start_again(self) -> None:
        self._skipped = []
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.showing.emit(None)

    def _buttons_for(self, event: QKeyEvent) -> list[Choice]:
        # Some layouts need Shift for the digits.
        held = event.modifiers() & ~(Qt.KeyboardModifier.KeypadModifier | Qt.KeyboardModifier.ShiftModifier)
        return [] if held else self._buttons.get(event.key(), [])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (buttons := self._buttons_for(event)):
            super().keyPressEvent(event)
        elif shown := next((button for button in buttons if button.isVisible()), None):
            shown.click()

    def event(self, event: QEvent) -> bool:
        overriding = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if overriding and isinstance(event, QKeyEvent) and self._buttons_for(event):
            event.accept()  # the window has other uses for some of these keys
            return True
        return super().event(event)
