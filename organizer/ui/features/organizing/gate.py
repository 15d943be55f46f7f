"""What must be settled before the engine runs with a method that reads Wikipedia."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication

from organizer import workflows
from organizer.support.errors import OrganizerError
from organizer.ui.kit import messages
from organizer.ui.kit.banner import Banner
from organizer.ui.state.preferences import Preferences
from organizer.workflows.settings import METHODS

NO_SOURCE = "CHC needs Wikipedia. Download Simple English, or use a dump, an index or the live API."


class WikipediaGate:
    def __init__(self, banner: Banner, preferences: Preferences, *, set_up: Callable[[], object]) -> None:
        self._banner = banner
        self._preferences = preferences
        self._set_up = set_up

    def when_clear(self, n_items: int, start: Callable[[], object]) -> bool:
        """Call `start` now, and say so; or once the user agrees to the live API; or offer to get a source."""
        options = self._preferences.options
        if METHODS[options.method].needs_wikipedia:  # asked first, since that workflow is slow to import
            if workflows.wikipedia.sends_phrases(options):
                if not QApplication.activeModalWidget():  # a slider may move on while its question is open
                    question = workflows.wikipedia.consent_text(options, n_items)
                    messages.ask(self._banner.window(), question, {"Send Phrases": start})
                return False
            try:
                workflows.wikipedia.check_source(options)
            except OrganizerError as error:
                text = NO_SOURCE if isinstance(error, workflows.wikipedia.NoSource) else str(error)
                self._banner.offer(text, "Set Up Wikipedia…", self._set_up)
                return False
        start()
        return True
