"""File dialogs that start where the user last was."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from organizer.collection.project_file import ENDING
from organizer.ui.kit import messages

ALL_FILES = "All files (*)"


def name_filter(name: str, endings: Sequence[str]) -> str:
    return f"{name} ({' '.join('*' + ending for ending in endings)})"


PROJECTS = name_filter("Organizer projects", (ENDING,))


class Choosers:
    def __init__(self, parent: QWidget) -> None:
        self._parent = parent
        self.directory = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)

    def files(self, title: str, filters: list[str], chosen: Callable[[list[Path]], object]) -> None:
        self._open(self._dialog(title, [*filters, ALL_FILES], QFileDialog.FileMode.ExistingFiles), chosen)

    def file(self, title: str, chosen: Callable[[list[Path]], object]) -> None:
        self._open(self._dialog(title, [ALL_FILES], QFileDialog.FileMode.ExistingFile), chosen)

    def folder(self, title: str, chosen: Callable[[list[Path]], object]) -> None:
        dialog = self._dialog(title, [], QFileDialog.FileMode.Directory)
        dialog.setOption(QFileDialog.Option.ShowDirsOnly)
        self._open(dialog, chosen)

    def save(
        self,
        title: str,
        name: str,
        endings: Mapping[str, Sequence[str]],
        write: Callable[[Path, bool], object],
    ) -> None:
        """`endings` are by name filter. `write` also learns whether the user agreed to overwrite."""
        dialog = self._dialog(title, list(endings), QFileDialog.FileMode.AnyFile)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(name + next(iter(endings.values()))[0])

        def chosen(paths: list[Path]) -> None:
            path = paths[0]
            if any(path.suffix.lower() in group for group in endings.values()):
                write(path, path.exists())  # the dialog has asked about this very name
                return
            path = path.with_name(path.name + endings[dialog.selectedNameFilter()][0])
            if path.exists():
                question = f"{path.name} already exists. Replace it?"
                messages.ask(self._parent, question, {"Replace": lambda: write(path, True)})
            else:
                write(path, False)

        self._open(dialog, chosen)

    def _dialog(self, title: str, filters: list[str], mode: QFileDialog.FileMode) -> QFileDialog:
        dialog = QFileDialog(self._parent, title, self.directory)
        dialog.setNameFilters(filters)
        dialog.setFileMode(mode)
        dialog.setWindowModality(Qt.WindowModality.WindowModal)
        dialog.finished.connect(dialog.deleteLater)
        return dialog

    def _open(self, dialog: QFileDialog, chosen: Callable[[list[Path]], object]) -> None:
        def accept() -> None:
            paths = [Path(name) for name in dialog.selectedFiles()]
            self.directory = str(paths[0].parent)
            chosen(paths)

        dialog.accepted.connect(accept)
        dialog.open()
