"""The slider that cuts the clustering into fewer or more folders as it moves."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker

from organizer import workflows
from organizer.collection.model import Collection
from organizer.support.interpreter import collector_paused
from organizer.support.progress import Progress
from organizer.ui.features.organizing.gate import WikipediaGate
from organizer.ui.kit.banner import Banner
from organizer.ui.panes.sidebar import Sidebar
from organizer.ui.state.document import Document, Prepared, prepare
from organizer.ui.state.jobs import Jobs
from organizer.ui.state.preferences import Preferences
from organizer.workflows.settings import NOTCHES, Shape

if TYPE_CHECKING:
    from organizer.workflows.organizing import Clustered


@dataclass(eq=False)
class _Gesture:
    """One drag, or one run of key presses: a single step of undo, with every cut made from `start`."""

    start: Collection
    dragged: bool
    clustered: "Clustered | None"  # None until there is one that fits `start`
    shown: Collection | None = None  # its latest cut


class DetailSlider:
    """Clustering is one of the window's jobs. Cuts have their own, so that nothing is greyed out for them."""

    def __init__(
        self,
        document: Document,
        jobs: Jobs,
        banner: Banner,
        sidebar: Sidebar,
        preferences: Preferences,
        gate: WikipediaGate,
    ) -> None:
        self._document = document
        self._jobs = jobs
        self._banner = banner
        self._sidebar = sidebar
        self._preferences = preferences
        self._gate = gate
        self._slider = sidebar.slider
        self._gesture: _Gesture | None = None
        self.clustered: Clustered | None = None  # the latest
        self.cuts = Jobs(jobs)

        self._slider.sliderPressed.connect(self._forget_gesture)
        self._slider.valueChanged.connect(self._moved)
        document.changed.connect(self._follow)
        self.cuts.failed.connect(banner.warn)
        self.cuts.failed.connect(self._reset)
        self.cuts.ended.connect(self._catch_up)
        jobs.ended.connect(self._catch_up)
        jobs.busy_changed.connect(self._set_busy)

    @property
    def shape(self) -> Shape:
        """The settings' shape, with the slider's detail once that shows."""
        shape = self._preferences.options.shape
        if not self._document.collection.placements:
            return shape
        return replace(shape, detail=self._slider.value() / NOTCHES)

    def step(self, notches: int) -> None:
        self._slider.setValue(self._slider.value() + notches)

    def _notch(self) -> int:
        """Where the slider stands for the tree that is shown."""
        return round(self._document.collection.approach.detail * NOTCHES)

    def _set_busy(self, busy: bool) -> None:
        is_clustering = self._gesture is not None and self._gesture.clustered is None
        self._slider.setEnabled(is_clustering or not busy)  # or its own job would end the drag

    def _forget_gesture(self) -> None:
        self._gesture = None

    def _follow(self) -> None:
        """Any other change, such as undo, outranks a cut that is under way."""
        if not (self._gesture and self._gesture.shown is self._document.collection):
            self._reset()

    def _reset(self) -> None:
        self._set(None, self._notch())
        self._sidebar.shape_box.setVisible(bool(self._document.collection.placements))

    def _set(self, gesture: _Gesture | None, notch: int) -> None:
        self._gesture = gesture
        with QSignalBlocker(self._slider):
            self._slider.setValue(notch)

    def _moved(self) -> None:
        dragged, start, known = self._slider.isSliderDown(), self._document.collection, self.clustered
        if self._gesture is None or self._gesture.dragged != dragged:
            fits = (
                known and known.run is self._document.run and known.covers(start, self._preferences.options)
            )
            self._gesture = _Gesture(start, dragged, known if fits else None)
        self._catch_up()

    def _catch_up(self) -> None:
        gesture, wanted = self._gesture, self._slider.value()
        if not gesture or self.cuts.busy or self._jobs.busy or wanted == self._notch():
            return
        if gesture.clustered:
            self._cut(gesture, wanted)
        elif not self._gate.when_clear(self._document.index.n_items, lambda: self._cut(gesture, wanted)):
            self._slider.setSliderDown(False)  # it goes back, and returns if the user agrees
            self._reset()

    def _cut(self, gesture: _Gesture, notch: int) -> None:
        self._set(gesture, notch)
        options, shape, known = self._preferences.options, self.shape, gesture.clustered

        @collector_paused()
        def work(progress: Progress) -> "tuple[Clustered, Prepared]":
            clustered = known or workflows.organizing.cluster_again(gesture.start, options, progress)
            prepared = prepare(clustered.proposal.cut(shape, gesture.start))
            progress.check()
            return clustered, prepared

        def show(result: "tuple[Clustered, Prepared]") -> None:
            (clustered, prepared), latest = result, self._gesture
            if self._document.editable and latest and latest.start is gesture.start:
                self.clustered = latest.clustered = clustered
                latest.shown = prepared.collection
                self._banner.dismiss()  # it counted the folders of another tree
                self._document.apply("Fewer or More Folders", prepared, clustered.run, latest)

        if known:
            self.cuts.start("Reshaping", work, show)
        else:
            self._jobs.start("Reshaping", work, show, lambda _: self._reset())
