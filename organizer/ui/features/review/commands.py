"""Sets up the views, the details pane and the commands that explain and correct a tree."""

from organizer.collection.urls import host_of
from organizer.ui.features.charts.before_after import BeforeAfterPage
from organizer.ui.features.charts.treemap import MapPage
from organizer.ui.features.review.details import Details
from organizer.ui.features.review.review_page import ReviewPage
from organizer.ui.features.review.rules_dialog import RulesDialog, keep_site_here
from organizer.ui.features.review.similar import SimilarOffer
from organizer.ui.panes.panes import Workspace


class Insight:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        actions = workspace.actions
        actions.add_separator("Organize")
        actions.add(
            "rules",
            "Organize",
            "R&ules…",
            lambda: RulesDialog(workspace).open(),
            when=lambda: bool(workspace.document.root.children),
        )
        actions.add(
            "site-rule", "Organize", "&Always Put This Site Here", self._keep_site, when=self._has_site
        )
        self.similar = SimilarOffer(workspace)

        self.details = Details(workspace)
        self.review = ReviewPage(workspace)
        self.map = MapPage(workspace)
        self.before_after = BeforeAfterPage(workspace)
        self.review.showing.connect(self.details.follow)
        workspace.set_details(self.details)
        workspace.add_view("review", "Review", self.review)
        workspace.add_view("map", "Map", self.map)
        workspace.add_view("before-after", "Before and After", self.before_after)

    def _has_site(self) -> bool:
        item = self._workspace.current_item()
        return bool(item and self._workspace.items.isVisible() and host_of(item.url))

    def _keep_site(self) -> None:
        if item := self._workspace.current_item():
            keep_site_here(self._workspace, item)
