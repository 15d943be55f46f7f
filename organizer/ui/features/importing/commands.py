"""The File menu, and how projects, bookmarks and folders get into the window."""

import functools
import os
from collections.abc import Callable
from importlib import resources
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QPlainTextEdit

from organizer import api
from organizer.collection import wording
from organizer.collection.model import Collection, Folder
from organizer.collection.project_file import ENDING, is_project
from organizer.files.report import Report
from organizer.formats import FORMATS
from organizer.support.errors import OrganizerError
from organizer.support.progress import Progress
from organizer.ui.features.exporting.commands import ExportCommands, LastImport
from organizer.ui.features.importing import additions
from organizer.ui.features.importing.profiles import ProfileMenu, caption
from organizer.ui.features.importing.recent import RecentMenu
from organizer.ui.kit import messages
from organizer.ui.kit.choosers import name_filter
from organizer.ui.kit.messages import shown
from organizer.ui.panes.panes import Workspace
from organizer.ui.state.project import PROJECTS, Origin, Project, fingerprint

if TYPE_CHECKING:
    from organizer.browsers.profiles import Profile

Key = QKeySequence.StandardKey

SAMPLE = Path(str(resources.files("organizer.resources") / "sample.html"))
SAMPLE_ORIGIN = Origin(name="Sample")
READABLE = tuple(dict.fromkeys(ending for format in FORMATS for ending in format.endings))


def _origin(paths: list[Path]) -> Origin:
    if paths == [SAMPLE]:
        return SAMPLE_ORIGIN
    for path in paths:
        if path.suffix.lower() == ENDING and is_project(path):
            return Origin(name=shown(path.stem), path=path.absolute(), fingerprint=fingerprint(path))
    return Origin(name=shown(paths[0].absolute().stem or "Untitled"))


class FileCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._document = workspace.document
        self._project = project = Project.of(workspace)
        self._choosers = project.choosers
        self._report = Report()
        self._last = LastImport()
        self.recent = RecentMenu(workspace.window, project, self._open_recent)
        actions = workspace.actions
        is_open = self._is_open
        actions.add("new", "File", "&New", self.close, keys=[Key.New], when=is_open)
        actions.add("open", "File", "&Open…", self.choose_files, keys=[Key.Open]).setIconText("Open")
        actions.add("open-folder", "File", "Open &Folder…", self.choose_folder, keys=["Ctrl+Shift+O"])
        recent = actions.add(
            "recent", "File", "Open &Recent", lambda: None, when=lambda: bool(self.recent.paths)
        )
        recent.setMenu(self.recent)
        self.recent.filled.connect(actions.refresh)
        actions.add("sample", "File", "Open the Sa&mple Collection", lambda: self.open([SAMPLE]))
        actions.add_separator("File")
        self.profiles = ProfileMenu(workspace.window, self.import_profile)
        actions.add("profiles", "File", "&Import from Browser", lambda: None).setMenu(self.profiles)
        actions.add("backups", "File", "Browser &Backups…", self.show_backups, during_jobs=True)
        actions.add(
            "add", "File", "Add &to Collection…", self.choose_additions, keys=["Ctrl+Shift+A"], when=is_open
        )
        actions.add(
            "add-folder", "File", "Add Fo&lder to Collection…", self.choose_added_folder, when=is_open
        )
        actions.add(
            "scan-report",
            "File",
            "&Unreadable and Identical Files…",
            self.show_report,
            when=lambda: self._report != Report(),
        )
        actions.add_separator("File")
        actions.add("save", "File", "&Save", project.save, keys=[Key.Save], when=is_open)
        actions.add("save-as", "File", "Save &As…", project.save_as, keys=["Ctrl+Shift+S"], when=is_open)
        actions.add_separator("File")
        self.export = ExportCommands(workspace, self._last).export
        actions.add_separator("File")
        actions.add("close-collection", "File", "&Close", self.close, keys=["Ctrl+W"], when=is_open)
        leave = actions.add(
            "quit", "File", "&Quit", workspace.window.close, keys=["Ctrl+Q"], during_jobs=True
        )
        leave.setMenuRole(QAction.MenuRole.QuitRole)

    def _is_open(self) -> bool:
        return bool(self._document.root.children or self._project.origin.path)

    def close(self) -> None:
        def clear() -> None:
            self._report, self._last.root, self._last.profile = Report(), None, None
            self._workspace.banner.dismiss()
            self._project.begin(Collection(), Origin())

        self._project.confirm_discard("Close Anyway", clear)

    def choose_files(self) -> None:
        filters = [name_filter("Bookmarks and projects", (*READABLE, ENDING)), PROJECTS]
        self._choosers.files("Open bookmarks or a project", filters, self.open)

    def choose_folder(self) -> None:
        self._choosers.folder("Open a folder of files", self.open)

    def choose_additions(self) -> None:
        self._choosers.files("Add bookmarks", [name_filter("Bookmarks", READABLE)], self.add)

    def choose_added_folder(self) -> None:
        self._choosers.folder("Add a folder of files", self.add)

    def import_profile(self, profile: "Profile") -> None:
        self.load([profile.path], profile)

    def load(self, paths: list[Path], profile: "Profile | None" = None) -> None:
        """Take what was dropped: where it could join the open collection, the user chooses."""
        just_looking = self._project.origin is SAMPLE_ORIGIN and not self._document.modified
        if not self._document.root.children or just_looking or any(map(is_project, paths)):
            self.open(paths, profile)
            return
        what = f"“{shown(paths[0].name)}”" if len(paths) == 1 else f"these {len(paths):,} files and folders"
        what = f"the bookmarks of {caption(profile)}" if profile else what
        messages.ask(
            self._workspace.window,
            f"Add {what} to “{self._project.origin.name}”?\n\nAdding keeps your folders and edits.",
            {"Add": lambda: self.add(paths, profile), "Open Instead": lambda: self.open(paths, profile)},
        )

    def open(self, paths: list[Path], profile: "Profile | None" = None) -> None:
        """Show this project, or these bookmark files and folders, in the place of the present collection."""
        report = Report()

        def read(progress: Progress) -> tuple[Origin, Collection]:
            # The fingerprint comes first, so that a change during the reading counts as a later one.
            origin = Origin(name=profile.browser) if profile else _origin(paths)
            return origin, self._document.prepare(api.load(*paths, progress=progress, report=report))

        def show(result: tuple[Origin, Collection]) -> None:
            origin, collection = result
            self._project.begin(collection, origin, modified=bool(origin.path) and len(paths) > 1)
            self._workspace.folders.go_to(collection.root.id)
            self._last.root, self._last.profile = None if origin.path else collection.root, profile
            self._note_import(paths, report, profile)
            hint = "" if origin.path else " Press Organize to sort them into folders."
            opened = f"Opened {wording.count(self._document.item_count, self._document.outline.noun)}.{hint}"
            if profile:
                self._offer(opened, "Backups…", self.show_backups)
            else:
                self._workspace.banner.tell(opened)

        self._project.confirm_discard(
            "Open Anyway", lambda: self._workspace.jobs.start("Opening", read, show)
        )

    def add(self, paths: list[Path], profile: "Profile | None" = None) -> None:
        report = Report()

        def read(progress: Progress) -> Collection:
            if any(map(is_project, paths)):
                raise OrganizerError("A project cannot be added to another. Export it, and add that file.")
            return api.load(*paths, progress=progress, report=report)

        join = functools.partial(api.add, only_new=self._project.origin.path is not None)
        self._join(read, join, lambda: self._note_import(paths, report, profile))

    def add_links(self, find: Callable[[], Folder]) -> None:
        """Add pasted or dragged links. `find` runs in the job."""

        def read(_: Progress) -> Collection:
            if not (root := find()).items():
                raise OrganizerError("There are no links in that. Copy or drag one from your browser.")
            return Collection(root)

        self._join(read, additions.add_by_hand, lambda: None)

    def _join(
        self,
        read: Callable[[Progress], Collection],
        join: Callable[[Collection, Collection], Collection],
        note: Callable[[], None],
    ) -> None:
        collection, banner = self._document.collection, self._workspace.banner
        has_folders = bool(collection.root.subfolders())

        def work(progress: Progress) -> tuple[Collection, str]:
            more = read(progress)
            joined = join(collection, more)
            known = {item.id for item in collection.root.items()}
            new = [item for item in joined.root.items() if item.id not in known]
            skipped = len(more.root.items()) - len(new)
            others = f" Left out {skipped:,} that the collection has had before." if skipped else ""
            return joined, f"Added {messages.count_items(new)}.{others}" if new else ""

        def show(result: tuple[Collection, str]) -> None:
            joined, added = result
            note()
            if not added:
                banner.tell("Nothing was added: none of it is new to the collection.")
                return
            self._document.apply("Add to Collection", joined)
            self._last.root = None  # the browser may hold more by now
            self._workspace.folders.go_to(joined.root.id)
            if has_folders and joined.root.own_items():
                self._offer(added, "File into My Folders", self._file_loose)
            else:
                banner.tell(f"{added} Press Organize to sort what is new; your edits stay.")

        self._workspace.jobs.start("Adding", work, show)

    def _offer(self, text: str, button: str, accept: Callable[[], object]) -> None:
        """Unlike a plain offer, this keeps what the import said that it could not read."""
        banner = self._workspace.banner
        notes = banner.text().splitlines()
        banner.offer(text, button, accept)
        for line in notes:
            banner.tell(line)

    def _file_loose(self) -> None:
        self._workspace.actions["keep-folders"].setChecked(True)
        self._workspace.actions["organize"].trigger()

    def _note_import(self, paths: list[Path], report: Report, profile: "Profile | None") -> None:
        self._report = report
        if paths != [SAMPLE] and not profile:  # no file dialog should start inside a profile
            self._choosers.directory = str(paths[0].absolute().parent)
            self._project.remember(*paths)
        self._workspace.actions.refresh()
        if report != Report():
            self._workspace.banner.tell("For the full list, choose File › Unreadable and Identical Files.")

    def _open_recent(self, path: Path) -> None:
        if os.path.exists(path):  # noqa: PTH110 (Path.exists can raise)
            self.open([path])
        else:
            self._project.set_recent(tuple(other for other in self.recent.paths if other != path))
            self._workspace.banner.warn(f"{shown(path)} is no longer there.")

    def show_report(self) -> None:
        from organizer.ui.features.help.commands import show_dialog

        title = "Unreadable and Identical Files"
        listing = QPlainTextEdit(readOnly=True)
        listing.setPlainText(self._report.text())
        listing.setAccessibleName(title)
        show_dialog(self._workspace.window, title, listing).resize(720, 480)

    def show_backups(self) -> None:
        from organizer.browsers import backups
        from organizer.ui.features.importing.backups_dialog import BackupsDialog

        self._workspace.attempt(lambda: BackupsDialog(self._workspace.window, backups.folder()).open())
