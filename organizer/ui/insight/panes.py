"""Sets up the views, the details pane and the commands that explain and correct a tree."""

from organizer.ui.workspace import Workspace


class Insight:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
