"""The file that the window's collection belongs to: its title, saving, and the question before leaving."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from organizer import api
from organizer.collection.model import Collection
from organizer.collection.project_file import ENDING
from organizer.support.progress import Progress
from organizer.ui.kit import messages
from organizer.ui.kit.choosers import Choosers, name_filter
from organizer.ui.kit.messages import shown
from organizer.ui.panes.panes import Workspace
from organizer.workflows.projects import Origin as Origin
from organizer.workflows.projects import fingerprint as fingerprint
from organizer.workflows.settings import SettingsFile

MOST_RECENT = 8
PROJECTS = name_filter("Organizer projects", (ENDING,))

Step = Callable[[], object]


class Project(QObject):
    changed = Signal()  # the collection, its origin, or whether it is saved
    recent_changed = Signal()

    @classmethod
    def of(cls, workspace: Workspace) -> "Project":
        """The one that all of a window's commands share."""
        return workspace.findChild(cls) or cls(workspace)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.document = workspace.document
        self.settings = SettingsFile()
        self.choosers = Choosers(workspace.window)
        self.origin = Origin()
        self.document.changed.connect(self.changed)
        self.changed.connect(self._show_title)

    def _show_title(self) -> None:
        name = self.origin.name.replace("[*]", "[*][*]")  # Qt's place for the modified mark
        is_open = self.document.root.children or self.origin.path
        self._workspace.window.setWindowTitle(f"{name}[*] — Organizer" if is_open else "Organizer")
        self._workspace.window.setWindowModified(self.document.modified)

    def begin(self, collection: Collection, origin: Origin, *, modified: bool = False) -> None:
        """Start a new history. Undoing past this point would put one project's items in another's file."""
        self.origin = origin
        self.document.apply("Open", collection)
        self.document.history.clear()
        if modified:
            self.document.history.resetClean()
        self.document.changed.emit()  # for what shows the history, such as the Undo command

    def mark_clean(self) -> None:
        self.document.history.setClean()
        self.changed.emit()

    def mark_exported(self) -> None:
        """The work counts as saved, unless a project file is behind or the export could not hold it all."""
        if self.origin.path is None and not self._project_only():
            self.mark_clean()

    def _project_only(self) -> list[str]:
        """The kinds of decision in the collection that no export holds."""
        decided = self.document.collection.constraints
        kinds = {
            "locks": decided.locked,
            "rules": decided.rules,
            "corrected meanings": decided.senses or any(decided.item_senses.values()),
        }
        return [kind for kind, present in kinds.items() if present]

    def remember(self, *paths: Path) -> None:
        recent = dict.fromkeys((*(path.absolute() for path in paths), *self.settings.read().recent))
        self.set_recent(tuple(recent)[:MOST_RECENT])

    def set_recent(self, paths: tuple[Path, ...]) -> None:
        self.settings.update(recent=paths)
        self.recent_changed.emit()

    def confirm_discard(self, choice: str, go_on: Step) -> None:
        """Go on at once if nothing would be lost, and otherwise as the user decides."""
        if not self.document.modified:
            go_on()
            return
        save = {} if self._workspace.jobs.busy else {"Save": lambda: self.save(go_on)}
        question = f"Your changes to “{self.origin.name}” are not saved."
        if kinds := self._project_only():
            question += f"\n\nOnly a saved project keeps your {' and '.join(kinds)}; an export does not."
        messages.ask(self._workspace.window, question, {**save, choice: go_on})

    def save(self, then: Step = lambda: None) -> None:
        if self.origin.path:
            self._write(self.origin.path, then, expected=self.origin.fingerprint)
        else:
            self.save_as(then)

    def save_as(self, then: Step = lambda: None) -> None:
        self.choosers.save(
            "Save project",
            self.origin.name,
            {PROJECTS: (ENDING,)},
            lambda path, overwrite: self._write(path, then, expected=None if overwrite else ""),
        )

    def _write(self, path: Path, then: Step, *, expected: str | None) -> None:
        """`expected` is the fingerprint of what may be replaced; None allows anything."""
        collection = self.document.collection

        def work(progress: Progress) -> str | None:
            if expected is not None and fingerprint(path) not in (expected, ""):
                return None
            api.save(collection, path, overwrite=True, progress=progress)
            return fingerprint(path)

        def done(written: str | None) -> None:
            if written is None:
                question = f"{shown(path.name)} has changed on disk. Replacing it loses those changes."
                choices: dict[str, Step] = {
                    "Save As…": lambda: self.save_as(then),
                    "Replace": lambda: self._write(path, then, expected=None),
                }
                messages.ask(self._workspace.window, question, choices)
                return
            self.origin = Origin(name=shown(path.stem), path=path, fingerprint=written)
            self.remember(path)
            self.mark_clean()
            then()

        self._workspace.jobs.start("Saving", work, done)
