"""The slider that cuts the clustering into fewer or more folders as it moves."""

import dataclasses
from dataclasses import dataclass
from typing import TYPE_CHECKING

from organizer.collection.model import Collection
from organizer.engine.options import Shape
from organizer.support.progress import Progress
from organizer.ui.features.organizing import gate
from organizer.ui.panes.panes import Workspace
from organizer.ui.panes.sidebar import NOTCHES
from organizer.ui.state.document import Tuning
from organizer.ui.state.jobs import Jobs
from organizer.workflows.organizing import Clustered, cluster_again

if TYPE_CHECKING:
    pass


@dataclass(eq=False)
class _Gesture:
    """One drag, or one run of key presses: a single step of undo, with every cut made from `start`."""

    start: Collection
    dragged: bool
    checked: bool = False  # the clustering is known to fit `start`
    agreed: bool = False  # to one clustering with the live Wikipedia


class Reshaper:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._document = workspace.document
        self._slider = workspace.sidebar.slider
        self.clustered: Clustered | None = None
        self.cuts = Jobs(workspace)  # apart from the window's jobs, so that nothing is greyed out for them
        self._gesture: _Gesture | None = None
        self._clustering = False
        self._applying = False

        self._slider.sliderPressed.connect(self._forget_gesture)
        self._slider.valueChanged.connect(self._moved)
        self._document.changed.connect(self._follow)
        self.cuts.failed.connect(workspace.banner.warn)
        self.cuts.failed.connect(self._follow)
        self.cuts.ended.connect(self._catch_up)
        workspace.jobs.ended.connect(self._after_job)
        workspace.jobs.busy_changed.connect(
            lambda busy: self._slider.setEnabled(self._clustering or not busy)
        )

    @property
    def shape(self) -> Shape:
        """The settings' shape, with the slider's detail once that shows."""
        shape = self._workspace.options.shape
        if not self._document.collection.placements:
            return shape
        return dataclasses.replace(shape, detail=self._slider.value() / NOTCHES)

    def _notch(self) -> int:
        """Where the slider stands for the tree that is shown."""
        return round(self._document.tuning.detail * NOTCHES)

    def _forget_gesture(self) -> None:
        self._gesture = None

    def _follow(self) -> None:
        """Any other change, such as undo, outranks a cut that is under way."""
        if not self._applying:
            self._gesture = None
            self._slider.blockSignals(True)
            self._slider.setValue(self._notch())
            self._slider.blockSignals(False)
            self._workspace.sidebar.shape_box.setVisible(bool(self._document.collection.placements))

    def _moved(self) -> None:
        dragged = self._slider.isSliderDown()
        if self._gesture is None or self._gesture.dragged != dragged:
            self._gesture = _Gesture(self._document.collection, dragged)
        self._catch_up()

    def _catch_up(self) -> None:
        gesture, options, shape = self._gesture, self._workspace.options, self.shape
        if (
            not gesture
            or self.cuts.busy
            or self._workspace.jobs.busy
            or self._slider.value() == self._notch()
        ):
            return
        known = self.clustered
        if known and not gesture.checked:
            gesture.checked = known.run is self._document.tuning.run and known.covers(gesture.start, options)
        if not (gesture.checked or gesture.agreed or gate.is_clear(options)):
            self._ask_first()
            return
        gesture.agreed = False

        def cut(progress: Progress) -> tuple[Clustered, Collection]:
            clustered = (
                known if known and gesture.checked else cluster_again(gesture.start, options, progress)
            )
            reshaped = self._document.prepare(clustered.proposal.cut(shape, gesture.start))
            progress.check()
            return clustered, reshaped

        def show(result: tuple[Clustered, Collection]) -> None:
            self._clustering = False
            if self._document.editable and self._gesture:
                self.clustered, gesture.checked = result[0], True
                if self._gesture is gesture or self._gesture.start is gesture.start:
                    self._apply(result[1], Tuning(shape.detail, result[0].run), gesture)

        self._clustering = not gesture.checked
        (self.cuts if gesture.checked else self._workspace.jobs).start("Reshaping", cut, show)

    def _ask_first(self) -> None:
        """The slider goes back, and returns if the user agrees."""
        wanted = self._slider.value()
        self._slider.setSliderDown(False)
        self._follow()

        def go_on() -> None:
            self._gesture = _Gesture(self._document.collection, dragged=False, agreed=True)
            self._slider.setValue(wanted)

        gate.when_clear(self._workspace, self._document.item_count, go_on)

    def _apply(self, collection: Collection, tuning: Tuning, gesture: _Gesture) -> None:
        self._applying = True
        try:
            self._workspace.banner.dismiss()  # it counted the folders of another tree
            self._document.apply("Fewer or More Folders", collection, tuning, gesture)
        finally:
            self._applying = False

    def _after_job(self) -> None:
        if self._clustering:  # it was cancelled, or it failed
            self._clustering = False
            self._follow()
        self._catch_up()
