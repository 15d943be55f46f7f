"""What must be settled before the engine runs with CHC."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication

from organizer.collection import wording
from organizer.engine.options import Options
from organizer.engine.wikipedia.estimate import expected_seconds, in_words
from organizer.support.errors import OrganizerError
from organizer.ui.kit import messages
from organizer.ui.panes.panes import Workspace

NO_SOURCE = "CHC needs Wikipedia. Download Simple English, or use a dump, an index or the live API."


def is_clear(options: Options) -> bool:
    """Whether the engine can start with no word to the user."""
    if options.method != "chc":
        return True
    from organizer.engine.wikipedia.opening import is_live  # slow to import

    return not is_live(options.wikipedia) and not index_problem(options)


def index_problem(options: Options) -> str:
    from organizer.engine.wikipedia import opening

    try:
        with opening.open_wikipedia(options):
            return ""
    except OrganizerError as error:
        return NO_SOURCE if isinstance(error, opening.NoSource) else str(error)


def when_clear(workspace: Workspace, n_items: int, start: Callable[[], object]) -> None:
    """Call `start` now, or once the user agrees to the live API, or say how to get a source."""
    options = workspace.options
    if is_clear(options):
        start()
        return
    from organizer.engine.wikipedia.opening import is_live

    if not is_live(options.wikipedia):
        workspace.banner.offer(
            index_problem(options), "Set Up Wikipedia…", workspace.actions["wikipedia"].trigger
        )
    elif not QApplication.activeModalWidget():  # a slider may move on while its question is open
        question = (
            f"Phrases from your documents will leave this machine for {options.wikipedia}.\n\n"
            f"Expect {in_words(expected_seconds(n_items))} for {wording.count(n_items, 'item')}. "
            "You can cancel, and go on later."
        )
        messages.ask(workspace.window, question, {"Send Phrases": start})
