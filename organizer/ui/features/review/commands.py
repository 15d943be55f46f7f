"""Puts together the details pane, the review and the commands that correct a tree."""

from collections.abc import Callable

from organizer.ui.features.review.details import Details, ItemCard
from organizer.ui.features.review.review_page import ReviewPage
from organizer.ui.features.review.rules_dialog import RuleCommands
from organizer.ui.features.review.senses import Senses
from organizer.ui.features.review.similar import SimilarOffer
from organizer.ui.kit.banner import Banner
from organizer.ui.panes.panes import Panes
from organizer.ui.shell.commands import Commands
from organizer.ui.state.document import Document
from organizer.ui.state.jobs import Jobs
from organizer.ui.state.preferences import Preferences


class Review:
    def __init__(
        self,
        commands: Commands,
        document: Document,
        jobs: Jobs,
        banner: Banner,
        panes: Panes,
        preferences: Preferences,
        *,
        organize: Callable[[], object],
    ) -> None:
        self._rules = RuleCommands(commands, document, banner, panes)
        self._similar = SimilarOffer(commands, document, banner)
        senses = Senses(document, banner, preferences, organize)
        self.details = Details(
            document, jobs, panes, ItemCard(document, senses, panes.reveal, self._rules.keep_site)
        )
        self.page = ReviewPage(document, jobs, banner, self._similar.action)
        self.page.showing.connect(self.details.follow)
