"""A field for a path, with a button that opens a file dialog."""

import contextlib
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from organizer.support.errors import OrganizerError
from organizer.ui.kit.choosers import Choosers
from organizer.ui.kit.layouts import row


class PathField(QWidget):
    def __init__(self, name: str, placeholder: str, *, folder: bool) -> None:
        super().__init__()
        self._name, self._folder = name, folder
        self.edit = QLineEdit(placeholderText=placeholder, clearButtonEnabled=True)
        self.edit.setAccessibleName(name)
        self.browse = QPushButton("Choose…", autoDefault=False)
        self.browse.setAccessibleName(f"Choose the {name.lower()}")
        self.browse.clicked.connect(self._browse)
        self.setFocusProxy(self.edit)
        row(self.edit, self.browse, parent=self)

    def set_path(self, path: Path | None) -> None:
        self.edit.setText(str(path or ""))

    def path(self) -> Path | None:
        if not (text := self.edit.text().strip()):
            return None
        try:
            path = Path(text).expanduser().absolute()
            if path.is_dir() if self._folder else path.is_file():
                return path
        except (OSError, RuntimeError):
            pass
        raise OrganizerError(f"The {self._name.lower()} was not found. Choose another, or leave it empty.")

    def required_path(self) -> Path:
        with contextlib.suppress(OrganizerError):
            if path := self.path():
                return path
        raise OrganizerError(f"The {self._name.lower()} was not found. Choose one.")

    def _browse(self) -> None:
        choosers = Choosers(self.window())
        (choosers.folder if self._folder else choosers.file)(self._name, lambda p: self.set_path(p[0]))
