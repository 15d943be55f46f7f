"""Former folders against present ones, joined by bands as wide as the number of items that went that way."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent

from organizer.collection import wording
from organizer.collection.flows import AFTER, BEFORE, Journeys, Scope, flows, journeys
from organizer.collection.index import FolderIndex
from organizer.collection.model import Folder
from organizer.ui.features.charts.chart import Chart, ChartPage, Mark, hue
from organizer.ui.kit.widgets import LEFT, RIGHT, ground, rounded, shorten, write
from organizer.ui.state.document import Document

Scopes = tuple[Scope, Scope]
End = tuple[int, Scope]  # a side, and a part of it
EVERYTHING = Scope(), Scope()
BAR = 8
GAP = 4


class Band(NamedTuple):
    ends: tuple[Mark[End], Mark[End]]
    size: int
    shape: QPainterPath


def _name(index: FolderIndex, scope: Scope) -> str:
    if scope.without:
        return "Other folders"
    if not scope.path:
        return "In no folder"
    last = scope.path[-1]
    return index.name(last) if isinstance(last, int) else last or "Untitled folder"


def _ribbon(start: QPointF, end: QPointF, width: float) -> QPainterPath:
    middle, down = (start.x() + end.x()) / 2, QPointF(0, width)
    first, second = QPointF(middle, start.y()), QPointF(middle, end.y())
    shape = QPainterPath(start)
    shape.cubicTo(first, second, end)
    shape.lineTo(end + down)
    shape.cubicTo(second + down, first + down, start + down)
    return shape


class FlowChart(Chart[End]):
    def __init__(self) -> None:
        super().__init__("Former folders and present folders")
        self._shown: tuple[FolderIndex, Journeys, Scopes] | None = None
        self._bars: dict[Mark[End], QRectF] = {}
        self.bands: list[Band] = []

    def show_scopes(self, index: FolderIndex, counted: Journeys, scopes: Scopes) -> None:
        self._shown = index, counted, scopes
        self.rebuild()

    def _label_width(self) -> int:
        return min(260, int(self.width() * 0.3))

    def arrange(self) -> list[Mark[End]]:
        self._bars, self.bands = {}, []
        if not self._shown:
            return []
        index, counted, scopes = self._shown
        line = self.fontMetrics().height()
        top, width = line + 10, self._label_width()
        height = self.height() - top
        found = flows(counted, scopes, max(3, int(height * 0.85 / (line + GAP))))
        if not found.bands:
            return []

        # Every row is tall enough for its label, so the bars get the largest scale that still fits.
        scale = height * 0.8 / found.bands.total()
        while scale * found.bands.total() > 1 and any(
            sum(max(line, count * scale) + GAP for _, count in parts) > height for parts in found.sides
        ):
            scale *= 0.96

        marks: dict[End, Mark[End]] = {}
        for side, parts in enumerate(found.sides):
            rows = [max(line, count * scale) for _, count in parts]
            gap = min(18, (height - sum(rows)) / len(rows))
            y = top + (height - sum(rows) - gap * len(rows)) / 2
            left, bar = (0, width - BAR) if side == BEFORE else (self.width() - width,) * 2
            for rank, ((scope, count), row) in enumerate(zip(parts, rows, strict=True)):
                coloured = side == AFTER and scope.path and not scope.without
                name = _name(index, scope)
                if scope.loose and scope.path and len(parts) > 1:
                    name = f"Directly in {name}"
                rect = QRectF(left, y, width, row + gap)
                mark = marks[side, scope] = Mark(
                    rect, name, count, hue(rank if coloured else None), (side, scope)
                )
                self._bars[mark] = QRectF(
                    bar, rect.center().y() - count * scale / 2, BAR, max(count * scale, 2)
                )
                y += row + gap

        used = {mark: bar.top() for mark, bar in self._bars.items()}
        joined = [
            (marks[BEFORE, start], marks[AFTER, end], size) for (start, end), size in found.bands.items()
        ]
        for source, target, size in sorted(joined, key=lambda band: (band[0].rect.y(), band[1].rect.y())):
            start, end = QPointF(width + 1, used[source]), QPointF(self.width() - width - 1, used[target])
            self.bands.append(Band((source, target), size, _ribbon(start, end, max(size * scale, 0.6))))
            used[source] += size * scale
            used[target] += size * scale
        return list(marks.values())

    def paintEvent(self, event: QPaintEvent) -> None:
        shares: Counter[Mark[End]] = Counter()  # of the current folder's items
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for band in self.bands:
                lit = self.current in band.ends
                colour = QColor(band.ends[AFTER].colour)
                colour.setAlphaF(0.75 if lit else 0.07 if self.current else 0.36)
                painter.fillPath(band.shape, colour)
                if lit:
                    shares.update(dict.fromkeys(band.ends, band.size))
            width, line = self._label_width(), self.fontMetrics().height()
            write(painter, QRect(0, 0, width, line), "Before", "muted", align=RIGHT, bold=True)
            write(painter, QRect(self.width() - width, 0, width, line), "After", "muted", bold=True)
            for mark in self.marks:
                if mark is self.current:
                    rounded(painter, mark.rect, ground(0.08), radius=4)
                painter.setOpacity(0.4 if self.current and mark not in shares else 1)
                rounded(painter, self._bars[mark], mark.colour, radius=2)
                self._label(painter, mark, shares[mark] or mark.count)
                painter.setOpacity(1)

    def _label(self, painter: QPainter, mark: Mark[End], count: int) -> None:
        text, room = f"{count:,}", mark.rect.toRect()
        taken = self.fontMetrics().horizontalAdvance(f"{max(m.count for m in self.marks):,}") + 8
        if mark.subject[0] == BEFORE:
            room.adjust(4, 0, -BAR - 6, 0)
            write(painter, room, text, "muted", align=RIGHT)
            write(painter, room.adjusted(0, 0, -taken, 0), mark.name, align=RIGHT)
        else:
            room.adjust(BAR + 6, 0, -4, 0)
            write(painter, room, text, "muted", align=LEFT)
            write(painter, room.adjusted(taken, 0, 0, 0), mark.name)


class BeforeAfterPage(ChartPage[Scopes]):
    def __init__(self, document: Document, reveal: Callable[[int], object]) -> None:
        chart = FlowChart()
        super().__init__(document, chart, reveal)
        self.chart = chart
        self._root: Folder | None = None
        self._journeys: Journeys = Counter()
        chart.activated.connect(self._open)

    def _scopes(self) -> Scopes:
        return self.trail[-1] if self.trail else EVERYTHING

    def refresh(self) -> None:
        index = self.document.index
        if index.root is not self._root:
            self._root, self._journeys = index.root, journeys(index.root)
            while self.trail and not flows(self._journeys, self.trail[-1], 2).bands:
                self.trail.pop()
        scopes = self._scopes()
        self.chart.show_scopes(index, self._journeys, scopes)
        before, after = (shorten(_name(index, scope), 40) if scope != Scope() else "" for scope in scopes)
        if before and after:
            self.heading.set_text(f"From “{before}” to “{after}”")
        elif after:
            self.heading.set_text(f"Where “{after}” came from")
        else:
            self.heading.set_text(f"Where “{before}” went" if before else "Where everything went")
        items = wording.count(sum(band.size for band in self.chart.bands), self.document.index.noun)
        self.hint.setText(f"{items}. Click a folder to follow it, or use the arrow keys and Enter.")
        self.back_button.setVisible(bool(self.trail))

    def _open(self, end: End) -> None:
        side, scope = end
        before, after = self._scopes()
        if not scope.loose or sum(mark.subject[0] == side for mark in self.chart.marks) > 1:
            self.go_into((scope, after) if side == BEFORE else (before, scope))
        elif side == AFTER:  # nothing is left to tell apart
            self.reveal(int(scope.path[-1]) if scope.path else self.document.root.id)
