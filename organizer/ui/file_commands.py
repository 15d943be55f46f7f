"""Bookmarks and folders in and out of the window."""

from collections.abc import Callable
from importlib import resources
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QPlainTextEdit, QVBoxLayout

from organizer import api
from organizer.collection.model import Collection
from organizer.collection.progress import Progress
from organizer.files.report import Report
from organizer.formats import FORMATS
from organizer.ui import messages
from organizer.ui.workspace import Workspace

Key = QKeySequence.StandardKey

SAMPLE = Path(str(resources.files("organizer.resources") / "sample.html"))


def _filter(name: str, endings: tuple[str, ...]) -> str:
    return f"{name} ({' '.join('*' + ending for ending in endings)})"


def _count(collection: Collection) -> str:
    items = collection.root.items()
    files = sum(item.file is not None for item in items)
    return messages.count(len(items), "bookmark" if not files else "file" if files == len(items) else "item")


class FileCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._document = workspace.document
        self._directory = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        self._report = Report()
        actions = workspace.actions
        actions.add("open", "File", "&Open…", self.choose_files, keys=[Key.Open]).setIconText("Open")
        actions.add("open-folder", "File", "Open &Folder…", self.choose_folder, keys=["Ctrl+Shift+O"])
        actions.add("sample", "File", "Open the &Sample Collection", lambda: self.load([SAMPLE]))
        actions.add(
            "scan-report",
            "File",
            "&Unreadable and Identical Files…",
            self.show_report,
            when=lambda: self._report != Report(),
        )
        actions.add_separator("File")
        actions.add(
            "export",
            "File",
            "&Export…",
            self.choose_export,
            keys=["Ctrl+E", Key.Save],
            when=lambda: self._document.item_count > 0,
        )
        actions.add_separator("File")
        actions.add("quit", "File", "&Quit", workspace.window.close, keys=["Ctrl+Q"], during_jobs=True)

    def choose_files(self) -> None:
        endings = tuple(ending for format in FORMATS for ending in format.endings)
        dialog = self._dialog("Open bookmarks", [_filter("Bookmarks", endings), "All files (*)"])
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.accepted.connect(lambda: self.load([Path(name) for name in dialog.selectedFiles()]))
        dialog.open()

    def choose_folder(self) -> None:
        dialog = self._dialog("Open a folder of files", [])
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setOption(QFileDialog.Option.ShowDirsOnly)
        dialog.accepted.connect(lambda: self.load([Path(name) for name in dialog.selectedFiles()]))
        dialog.open()

    def load(self, paths: list[Path]) -> None:
        """Show these bookmark files and folders in the place of the present collection."""
        report = Report()

        def read(progress: Progress) -> Collection:
            return api.load(*paths, progress=progress, report=report)

        def show(collection: Collection) -> None:
            self._report = report
            self._document.apply("Open", collection)
            self._document.history.setClean()
            self._workspace.folders.go_to(collection.root.id)
            if paths != [SAMPLE]:
                self._directory = str(paths[0].absolute().parent)
            banner = self._workspace.banner
            if report != Report():
                banner.tell("For the full list, choose File › Unreadable and Identical Files.")
            banner.tell(f"Opened {_count(collection)}. Press Organize to sort them into folders.")

        def start() -> None:
            self._workspace.jobs.start("Opening", read, show)

        if self._document.modified:
            self.confirm_discard("Open Anyway", start)
        else:
            start()

    def show_report(self) -> None:
        dialog = QDialog(self._workspace.window)
        dialog.setWindowTitle("Unreadable and identical files")
        listing = QPlainTextEdit(readOnly=True)
        listing.setPlainText(self._report.text())
        listing.setAccessibleName(dialog.windowTitle())
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(dialog.reject)
        layout = QVBoxLayout(dialog)
        layout.addWidget(listing)
        layout.addWidget(buttons)
        dialog.resize(720, 480)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def confirm_discard(self, choice: str, go_on: Callable[[], None]) -> None:
        export = {} if self._workspace.jobs.busy else {"Export…": self.choose_export}
        question = "You have changes that are not exported yet. Leave them behind?"
        messages.ask(self._workspace.window, question, {**export, choice: go_on})

    def choose_export(self) -> None:
        endings = {_filter(format.name, format.endings): format.endings for format in FORMATS if format.write}
        known = {ending for group in endings.values() for ending in group}
        dialog = self._dialog("Export bookmarks", list(endings))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(f"Organized bookmarks{next(iter(endings.values()))[0]}")

        def chosen() -> None:
            path = Path(dialog.selectedFiles()[0])
            if path.suffix.lower() in known:
                self.export(path, overwrite=path.exists())  # the dialog has asked about this very name
                return
            path = path.with_name(path.name + endings[dialog.selectedNameFilter()][0])
            if path.exists():
                replace = {"Replace": lambda: self.export(path, overwrite=True)}
                messages.ask(self._workspace.window, f"{path.name} already exists. Replace it?", replace)
            else:
                self.export(path)

        dialog.accepted.connect(chosen)
        dialog.open()

    def export(self, path: Path, *, overwrite: bool = False) -> None:
        collection = self._document.collection

        def announce(_: None) -> None:
            self._document.history.setClean()
            self._directory = str(path.parent)
            what = _count(collection)
            self._workspace.banner.tell(
                f"Exported {what} to {path.name}. Import that file in your browser’s bookmark manager."
            )

        self._workspace.jobs.start(
            "Exporting",
            lambda progress: api.save(collection, path, overwrite=overwrite, progress=progress),
            announce,
        )

    def _dialog(self, title: str, filters: list[str]) -> QFileDialog:
        dialog = QFileDialog(self._workspace.window, title, self._directory)
        dialog.setNameFilters(filters)
        dialog.setWindowModality(Qt.WindowModality.WindowModal)
        dialog.finished.connect(dialog.deleteLater)
        return dialog
