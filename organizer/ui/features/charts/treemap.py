"""The whole collection at a glance: each folder is a tile as large as its share of the items."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen

from organizer.collection import wording
from organizer.collection.index import FolderIndex
from organizer.ui.features.charts.chart import Chart, ChartPage, Mark, hue
from organizer.ui.kit import theme
from organizer.ui.kit.widgets import RIGHT, Choice, ground, rounded, shorten, write
from organizer.ui.state.document import Document

SMALLEST_TILE = 2600  # square pixels; folders that would get less share a tile
FEWEST_TILES = 8  # shown whatever their size, so that going into the shared tile always gets further


class Place(NamedTuple):
    folder: int
    skipped: int = 0  # how many of its largest parts are left out
    loose: bool = False  # only the items that are directly in it


class Block(NamedTuple):
    name: str
    size: int
    place: Place


def blocks(index: FolderIndex, place: Place, area: float, fewest: int = FEWEST_TILES) -> list[Block]:
    """The parts of a place, largest first."""
    found = [
        Block(index.name(folder.id), index.counts[folder.id], Place(folder.id))
        for folder in index.subfolders[place.folder]
        if index.counts[folder.id]
    ]
    if loose := index.counts[place.folder] - sum(block.size for block in found):
        found.append(Block("Loose items", loose, Place(place.folder, loose=True)))
    found = sorted(found, key=lambda block: -block.size)[place.skipped :]
    total = sum(block.size for block in found)
    shown = max(fewest, sum(block.size * area >= SMALLEST_TILE * total for block in found))
    if len(found) <= shown + 1:
        return found
    if fewest == FEWEST_TILES and shown == fewest:  # a crowd of equally small folders: take a page of them
        shown = max(shown, min(len(found) // 2, int(area / SMALLEST_TILE / 4)))
    rest, more = found[shown:], Place(place.folder, place.skipped + shown)
    return [
        *found[:shown],
        Block(f"{len(rest):,}\N{NO-BREAK SPACE}more", sum(block.size for block in rest), more),
    ]


def squarify(sizes: Sequence[float], bounds: QRectF) -> list[QRectF]:
    """Fill the bounds with rectangles in proportion, as near square as rows allow (Bruls et al., 2000)."""
    if bounds.isEmpty():
        return [QRectF() for _ in sizes]
    x, y, width, height = bounds.x(), bounds.y(), bounds.width(), bounds.height()
    scale = width * height / (sum(sizes) or 1)
    areas, rects = [size * scale for size in sizes], list[QRectF]()

    def worst(row: list[float], side: float) -> float:
        square = (sum(row) / side) ** 2
        return max(max(row) / square, square / min(row))

    while areas:
        side, length = min(width, height), 1
        while length < len(areas) and worst(areas[: length + 1], side) <= worst(areas[:length], side):
            length += 1
        row, areas = areas[:length], areas[length:]
        depth, offset, upright = sum(row) / side, 0.0, width >= height
        for area in row:
            span = area / depth
            rects.append(
                QRectF(x, y + offset, depth, span) if upright else QRectF(x + offset, y, span, depth)
            )
            offset += span
        if upright:
            x, width = x + depth, width - depth
        else:
            y, height = y + depth, height - depth
    return rects


def _is_divided(index: FolderIndex, place: Place) -> bool:
    return not place.loose and any(index.counts[folder.id] for folder in index.subfolders[place.folder])


class Treemap(Chart[Place]):
    def __init__(self) -> None:
        super().__init__("Map of the folders")
        self._shown: tuple[FolderIndex, Place] | None = None
        self._frames: set[Mark[Place]] = set()  # tiles with tiles in them
        self._inner: set[Mark[Place]] = set()

    def show_place(self, index: FolderIndex, place: Place) -> None:
        self._shown = index, place
        self.rebuild()

    def arrange(self) -> list[Mark[Place]]:
        self._frames, self._inner = set(), set()
        if not self._shown:
            return []
        index, place = self._shown
        marks, header = [], self.fontMetrics().height() + 10
        for rank, (block, rect) in enumerate(self._tiles(index, place, QRectF(self.rect()), FEWEST_TILES, 2)):
            is_folder = block.place.folder != place.folder
            mark = Mark(rect, block.name, block.size, hue(rank if is_folder else None), block.place)
            marks.append(mark)
            room = rect.adjusted(3, header, -3, -3)
            if is_folder and room.width() > 80 and room.height() > 44 and _is_divided(index, block.place):
                self._frames.add(mark)
                for part, inner in self._tiles(index, block.place, room, 1, 1):
                    marks.append(Mark(inner, part.name, part.size, mark.colour, part.place))
                    self._inner.add(marks[-1])
        return marks

    @staticmethod
    def _tiles(
        index: FolderIndex, place: Place, room: QRectF, fewest: int, gap: int
    ) -> list[tuple[Block, QRectF]]:
        parts = blocks(index, place, room.width() * room.height(), fewest)
        rects = squarify([part.size for part in parts], room)
        return [(part, rect.adjusted(gap, gap, -gap, -gap)) for part, rect in zip(parts, rects, strict=True)]

    def anchor(self, mark: Mark[Place]) -> QPointF:
        return (
            QPointF(mark.rect.center().x(), mark.rect.top()) if mark in self._frames else mark.rect.center()
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for mark in self.marks:
                share = (0.2 if mark in self._frames else 0.38) + 0.1 * (mark is self.current)
                rounded(painter, mark.rect, ground(share, mark.colour), radius=5)
                self._label(painter, mark)
            if self.current:
                edge = QPen(theme.colour("text"), 1.5)
                rounded(painter, self.current.rect, QColor(0, 0, 0, 0), edge, radius=5)

    def _label(self, painter: QPainter, mark: Mark[Place]) -> None:
        metrics, count = self.fontMetrics(), f"{mark.count:,}"
        line = mark.rect.toRect().adjusted(6, 4, -4, 0)
        room, lines = line.width(), (line.height() - 2) // metrics.height()
        line.setHeight(metrics.height())
        if room < 26 or lines < 1:
            return
        if mark in self._frames:
            line.adjust(2, 1, -4, 1)
            if metrics.horizontalAdvance(mark.name + count) * 1.15 + 16 < room:
                write(painter, line, count, "muted", align=RIGHT)
            write(painter, line, mark.name, bold=True)
            return
        bold = mark not in self._inner
        rows = [""]
        for word in mark.name.split(" "):
            fits = metrics.horizontalAdvance(f"{rows[-1]} {word}") * (1.15 if bold else 1) <= room
            if rows[-1] and not fits and len(rows) < lines:
                rows.append("")
            rows[-1] = f"{rows[-1]} {word}".strip()
        for row in rows:
            write(painter, line, row, bold=bold)
            line.translate(0, metrics.height())
        if len(rows) < lines:
            painter.setOpacity(0.72)
            write(painter, line, count)
            painter.setOpacity(1)


class MapPage(ChartPage[Place]):
    def __init__(self, document: Document, reveal: Callable[[int], object]) -> None:
        chart = Treemap()
        super().__init__(document, chart, reveal)
        self.chart = chart
        self.items_button = Choice("Show items", "folder")
        self.items_button.clicked.connect(lambda: reveal(self._place().folder))
        self.top.addWidget(self.items_button)
        chart.activated.connect(self._open)

    def _place(self) -> Place:
        if self.trail:
            return self.trail[-1]
        index = self.document.index
        place = Place(index.root.id)
        while len(parts := blocks(index, place, 0)) == 1 and _is_divided(index, parts[0].place):
            place = parts[0].place  # one tile around everything would say nothing
        return place

    def refresh(self) -> None:
        index = self.document.index
        self.trail = [p for p in self.trail if p.folder in index.folders and blocks(index, p, 0)]
        place = self._place()
        name = shorten(index.path(place.folder), 80)
        self.heading.set_text(f"{name}: smaller folders" if place.skipped else name)
        items = wording.count(index.counts[place.folder], index.noun)
        folders = wording.count(index.folder_counts[place.folder], "folder")
        self.hint.setText(f"{items}, {folders}. Click a tile, or use the arrow keys and Enter.")
        self.back_button.setVisible(bool(self.trail))
        self.items_button.setVisible(bool(self.trail))
        self.chart.show_place(index, place)

    def _open(self, place: Place) -> None:
        if _is_divided(self.document.index, place):
            self.go_into(place)
        else:
            self.reveal(place.folder)
