"""The commands for projects and settings."""

from organizer.ui.workspace import Workspace


class Session:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def may_close(self) -> bool:
        """Whether the window may close now."""
        return not self._workspace.document.modified
