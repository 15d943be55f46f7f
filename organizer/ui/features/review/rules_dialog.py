"""The user's rules: this site, tag or file type goes to that folder."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QTreeWidgetItem,
)

from organizer.collection import decisions, rules
from organizer.collection.model import Item, Rule, RuleKind
from organizer.collection.review import rule_subject
from organizer.support.errors import OrganizerError
from organizer.ui.kit import icons, messages
from organizer.ui.kit.widgets import Choice, column, paragraph, shorten, table
from organizer.ui.panes.folder_picker import FolderPicker
from organizer.ui.panes.panes import Workspace

icons.OUTLINES["rules"] = "M4 5h16l-6 7.5V19l-4-2v-4.5z"

KINDS = (
    (RuleKind.SITE, "Site", "example.org"),
    (RuleKind.TAG, "Tag", "recipes"),
    (RuleKind.ENDING, "File type", "pdf"),
)


def _with_first(rule: Rule, others: Sequence[Rule]) -> list[Rule]:
    """The newest rule wins, and replaces any about the same thing."""
    return [rule, *(other for other in others if (other.kind, other.value) != (rule.kind, rule.value))]


def _apply(workspace: Workspace, text: str, new_rules: Sequence[Rule], lead: str) -> None:
    document = workspace.document
    before = document.outline
    if not document.change(text, decisions.set_rules(document.collection, new_rules)):
        return
    arrivals: list[Item] = []
    for folder_id in {rule.folder for rule in new_rules}:
        old = {item.id for item in before.items[folder_id]}
        arrivals += [item for item in document.outline.items[folder_id] if item.id not in old]
    workspace.banner.dismiss()
    workspace.banner.tell(f"{lead} {messages.count_items(arrivals) if arrivals else 'Nothing'} moved.")


def keep_site_here(workspace: Workspace, item: Item) -> None:
    document = workspace.document
    home = document.outline.home_of(item.id).id
    if home in decisions.locked_in(document.collection):
        workspace.banner.warn("Nothing enters a locked folder. Unlock it to make a rule for it.")
        return
    rule = rules.make_rule(RuleKind.SITE, item.url, home)
    lead = f"{rule_subject(rule)} now goes to “{shorten(document.outline.name(home), 60)}”."
    _apply(workspace, "Add Rule", _with_first(rule, document.collection.constraints.rules), lead)


class RulesDialog(QDialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window)
        self._workspace = workspace
        self._outline = outline = workspace.document.outline
        self._rules = [
            r for r in workspace.document.collection.constraints.rules if r.folder in outline.folders
        ]
        self.setWindowTitle("Rules")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        self.kind = QComboBox()
        self.kind.setAccessibleName("Kind of rule")
        self.kind.addItems([title for _, title, _ in KINDS])
        self.value = QLineEdit()
        self.value.setAccessibleName("Site, tag or file type")
        self._locked = decisions.locked_in(workspace.document.collection)
        open_ids = [id_ for id_ in outline.parents if id_ not in self._locked]
        self._folder_id: int | None = None
        self.folder = Choice("No folder", "folder")
        self.folder.elide = Qt.TextElideMode.ElideLeft
        self.folder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.folder.setEnabled(bool(open_ids))
        if open_ids:
            current = workspace.current_folder().id
            self._set_folder(current if current in open_ids else open_ids[0])
        self.add_button = QPushButton("&Add")
        self.problem = paragraph()
        self.list = table("Rules", "What", "Goes to")
        self.up_button = QPushButton("Move &Up", autoDefault=False)
        self.remove_button = QPushButton("&Remove", autoDefault=False)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.apply_button = buttons.addButton("Apply Rules", QDialogButtonBox.ButtonRole.AcceptRole)

        form, foot = QHBoxLayout(), QHBoxLayout()
        form.addWidget(self.kind)
        form.addWidget(self.value, 2)
        form.addWidget(messages.label("goes to"))
        form.addWidget(self.folder, 3)
        form.addWidget(self.add_button)
        foot.addWidget(self.up_button)
        foot.addWidget(self.remove_button)
        foot.addWidget(buttons, 1)
        layout = column(self, 18, 10)
        layout.addWidget(paragraph("Rules", "heading"))
        about = "Rules outrank Organize, and the first that fits counts. What you placed yourself stays put."
        layout.addWidget(paragraph(about, "muted"))
        layout.addLayout(form)
        layout.addWidget(self.problem)
        layout.addWidget(self.list, 1)
        layout.addLayout(foot)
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
            self, "Folder for the Rule", "Choose", self._outline, self._locked, self._set_folder, root=False
        )
        if self._folder_id is not None:
            picker.suggest(self._folder_id)
        picker.open()

    def _set_folder(self, folder_id: int) -> None:
        self._folder_id = folder_id
        self.folder.set_caption(self._outline.path(folder_id), "Change the folder:")

    def _row(self) -> int:
        return self.list.currentIndex().row()

    def _fill(self, current: int) -> None:
        self.list.clear()
        for row, rule in enumerate(self._rules):
            entry = QTreeWidgetItem(self.list, [rule_subject(rule), self._outline.path(rule.folder)])
            entry.setIcon(1, icons.icon("folder", "accent"))
            if row <= current:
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
            self._rules = _with_first(rules.make_rule(kind, self.value.text(), folder_id), self._rules)
        except OrganizerError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return False
        self.value.setFocus()
        self.value.clear()
        self._fill(0)
        return True

    def _move_up(self) -> None:
        row = self._row()
        self._rules.insert(row - 1, self._rules.pop(row))
        self._fill(row - 1)

    def _remove(self) -> None:
        row = self._row()
        del self._rules[row]
        self._fill(row)

    def _finish(self) -> None:
        if self.add_button.isEnabled() and not self._add():  # a rule that was typed but not added is meant
            return
        _apply(self._workspace, "Change Rules", self._rules, "Rules applied.")
        self.accept()
