"""The user's rules: this site, tag, file type, name or text goes to that folder."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QTreeWidgetItem,
    QWidget,
)

from organizer.collection import decisions, rules
from organizer.collection.model import Item, Rule, RuleKind
from organizer.collection.review import rule_subject, with_first
from organizer.collection.urls import host_of
from organizer.support.errors import OrganizerError
from organizer.ui.kit import icons, messages
from organizer.ui.kit.banner import Banner
from organizer.ui.kit.layouts import column, row
from organizer.ui.kit.widgets import Choice, paragraph, shorten, table
from organizer.ui.panes.folder_picker import FolderPicker
from organizer.ui.panes.panes import Panes
from organizer.ui.shell.commands import Commands
from organizer.ui.state.document import Document

KINDS = (
    (RuleKind.SITE, "Site", "example.org"),
    (RuleKind.TAG, "Tag", "recipes"),
    (RuleKind.ENDING, "File type", "pdf"),
    (RuleKind.NAME, "Name", "invoice, or IMG_*"),
    (RuleKind.TEXT, "Text", "policy number"),
)


class RuleCommands:
    def __init__(self, commands: Commands, document: Document, banner: Banner, panes: Panes) -> None:
        self._document = document
        self._banner = banner
        self._panes = panes
        commands.bind("rules", self._edit, when=lambda: document.root.children)
        commands.bind("site-rule", lambda: self.keep_site(panes.current_item()), when=self._has_site)

    def keep_site(self, item: Item | None) -> None:
        if item is None:
            return
        collection, index = self._document.collection, self._document.index
        home = index.home_of(item.id).id
        if home in decisions.locked_in(collection):
            self._banner.warn("Nothing enters a locked folder. Unlock it to make a rule for it.")
            return
        rule = rules.make_rule(RuleKind.SITE, item.url, home)
        lead = f"{rule_subject(rule)} now goes to “{shorten(index.name(home), 60)}”."
        self._apply("Add Rule", lead, with_first(rule, collection.constraints.rules))

    def _has_site(self) -> bool:
        item = self._panes.current_item()
        return bool(item and self._panes.items.isVisible() and host_of(item.url))

    def _edit(self) -> None:
        apply = partial(self._apply, "Change Rules", "Rules applied.")
        RulesDialog(self._panes.window(), self._document, self._panes.current_folder().id, apply).open()

    def _apply(self, text: str, lead: str, new_rules: Sequence[Rule]) -> None:
        document, before = self._document, self._document.index
        if not document.change(text, decisions.set_rules(document.collection, new_rules)):
            return
        arrivals: list[Item] = []
        for folder_id in {rule.folder for rule in new_rules}:
            old = {item.id for item in before.items[folder_id]}
            arrivals += [item for item in document.index.items[folder_id] if item.id not in old]
        self._banner.dismiss()
        self._banner.tell(f"{lead} {messages.count_items(arrivals) if arrivals else 'Nothing'} moved.")


class RulesDialog(QDialog):
    def __init__(
        self, window: QWidget, document: Document, current: int, apply: Callable[[list[Rule]], None]
    ) -> None:
        super().__init__(window)
        self._apply = apply
        self._index = index = document.index
        self._rules = [rule for rule in document.collection.constraints.rules if rule.folder in index.folders]
        self.setWindowTitle("Rules")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        self.kind = QComboBox()
        self.kind.setAccessibleName("Kind of rule")
        self.kind.addItems([title for _, title, _ in KINDS])
        self.value = QLineEdit()
        self.value.setAccessibleName("What to match")
        self._locked = decisions.locked_in(document.collection)
        open_ids = [id_ for id_ in index.parents if id_ not in self._locked]
        self._folder_id: int | None = None
        self.folder = Choice("No folder", "folder")
        self.folder.elide = Qt.TextElideMode.ElideLeft
        self.folder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.folder.setEnabled(bool(open_ids))
        if open_ids:
            self._set_folder(current if current in open_ids else open_ids[0])
        self.add_button = QPushButton("&Add")
        self.problem = paragraph()
        self.list = table("Rules", "What", "Goes to")
        self.up_button = QPushButton("Move &Up", autoDefault=False)
        self.remove_button = QPushButton("&Remove", autoDefault=False)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.apply_button = buttons.addButton("Apply Rules", QDialogButtonBox.ButtonRole.AcceptRole)

        form = row(self.kind, (self.value, 2), messages.label("goes to"), (self.folder, 3), self.add_button)
        foot = row(self.up_button, self.remove_button, (buttons, 1))
        about = "Rules outrank Organize, and the first that fits counts. What you placed yourself stays put."
        column(
            paragraph("Rules", "heading"),
            paragraph(about, "muted"),
            form,
            self.problem,
            (self.list, 1),
            foot,
            parent=self,
            margins=18,
            spacing=10,
        )
        self.resize(720, 440)

        self.kind.currentIndexChanged.connect(self._update)
        self.value.textChanged.connect(self._update)
        self.list.itemSelectionChanged.connect(self._update)
        self.folder.clicked.connect(self._pick_folder)
        self.add_button.clicked.connect(self._add)
        self.up_button.clicked.connect(self._move_up)
        self.remove_button.clicked.connect(self._remove)
        buttons.accepted.connect(self._finish)
        buttons.rejected.connect(self.reject)
        self._fill(0)
        self.value.setFocus()

    def _pick_folder(self) -> None:
        picker = FolderPicker(
            self, "Folder for the Rule", "Choose", self._index, self._locked, self._set_folder, root=False
        )
        if self._folder_id is not None:
            picker.suggest(self._folder_id)
        picker.open()

    def _set_folder(self, folder_id: int) -> None:
        self._folder_id = folder_id
        self.folder.set_caption(self._index.path(folder_id), "Change the folder:")

    def _row(self) -> int:
        return self.list.currentIndex().row()

    def _fill(self, current: int) -> None:
        self.list.clear()
        for place, rule in enumerate(self._rules):
            entry = QTreeWidgetItem(self.list, [rule_subject(rule), self._index.path(rule.folder)])
            entry.setIcon(1, icons.icon("folder", "accent"))
            if place <= current:
                self.list.setCurrentItem(entry)
        self._update()

    def _update(self) -> None:
        typing = bool(self.value.text().strip()) and self._folder_id is not None
        self.value.setPlaceholderText(KINDS[self.kind.currentIndex()][2])
        self.add_button.setEnabled(typing)
        (self.add_button if typing else self.apply_button).setDefault(True)
        self.up_button.setEnabled(self._row() > 0)
        self.remove_button.setEnabled(self._row() >= 0)
        self.problem.setText("Make a folder first, for a rule to fill.")
        self.problem.setVisible(self._folder_id is None)

    def _add(self) -> bool:
        kind, folder_id = KINDS[self.kind.currentIndex()][0], self._folder_id
        if folder_id is None:
            return False
        try:
            self._rules = with_first(rules.make_rule(kind, self.value.text(), folder_id), self._rules)
        except OrganizerError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return False
        self.value.setFocus()
        self.value.clear()
        self._fill(0)
        return True

    def _move_up(self) -> None:
        place = self._row()
        self._rules.insert(place - 1, self._rules.pop(place))
        self._fill(place - 1)

    def _remove(self) -> None:
        place = self._row()
        del self._rules[place]
        self._fill(place)

    def _finish(self) -> None:
        if self.add_button.isEnabled() and not self._add():  # a rule that was typed but not added is meant
            return
        self._apply(self._rules)
        self.accept()
