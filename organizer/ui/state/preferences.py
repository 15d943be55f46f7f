"""The settings as this window uses them."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from organizer.collection.model import Collection
from organizer.workflows import choosing
from organizer.workflows.settings import Options, SettingsFile


class Preferences(QObject):
    recent_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.file = SettingsFile()
        self._saved = self.file.read().options  # not read again: another window's choice is its own
        self.options = self._saved  # with the open project's method, language and depth
        self._followed: object = None

    def follow(self, collection: Collection) -> None:
        """A collection that is opened, or that undo brings back, brings back its options."""
        used = collection.approach
        followed = (collection.root.id, used.method, used.language, used.depth) if used.is_chosen else None
        if followed != self._followed:
            self._followed = followed
            self.options = _with_shaping(self.options, choosing.shaped_by(self._saved, used), self.options)

    def choose(self, options: Options) -> None:
        """What came with the project, and was left as it was, does not become a setting."""
        self._saved, self.options = _with_shaping(options, self._saved, self.options), options
        self.file.keep_options(self._saved)

    def remember(self, *paths: Path) -> None:
        self.file.remember(*paths)
        self.recent_changed.emit()

    def set_recent(self, paths: tuple[Path, ...]) -> None:
        self.file.update(recent=paths)
        self.recent_changed.emit()


def _with_shaping(options: Options, source: Options, shown: Options) -> Options:
    """With the source's method, language and depth, wherever `options` has the one that was shown."""
    return replace(
        options,
        method=(source if options.method == shown.method else options).method,
        language=(source if options.language == shown.language else options).language,
        shape=replace(
            options.shape, depth=(source if options.shape.depth == shown.shape.depth else options).shape.depth
        ),
    )
