"""What the editor draws over a level: the solver's findings, hitboxes, the selection and the cursor."""

import functools
import math
from dataclasses import dataclass, field

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from editors.level import edits
from editors.level.colours import LevelColours
from editors.level.corridors import NO_CORRIDORS, Corridors
from editors.level.painting import sprites
from editors.level.painting.figures import Points, paint_ghosts, paint_label, paint_path
from editors.level.painting.renderer import MOST_OUTLINES, in_view
from editors.level.painting.renderers import renderer_of
from editors.level.viewport import Viewport
from editors.shades import faded
from levels.model import CELL, HALF_CELL, Level, Obstacles, X, Y

_FOOTER = 24  # pixels high
_HEADER = 44  # pixels that the level's name takes
_LABEL_GAP = 6  # pixels between a label and what it points at


@dataclass(frozen=True)
class TakeOff:
    """The stretch of a surface from which a jump works."""

    left: int
    right: int
    y: int
    text: str
    level: Level  # Its label keeps clear of the pieces.


@dataclass(frozen=True, eq=False)
class Route:
    """A cube's path, and whether it ends well."""

    points: Points
    succeeds: bool
    tightest: TakeOff | None = None
    ending: str = ""  # It stands at the end of one that fails.
    crashes: bool = True  # Otherwise one that fails only stops, where nothing more is known.
    corridors: Corridors = field(default_factory=NO_CORRIDORS.copy)


class Selected:
    """Compares by identity, so that what is worked out for a selection lasts from frame to frame."""

    def __init__(self, rows: Obstacles, cells: Obstacles, bounds: tuple[edits.Place, edits.Place]) -> None:
        self.rows, self.cells, self.bounds = rows, cells, bounds


class Marks:
    """Paints one frame's marks."""

    def __init__(self, painter: QPainter, view: Viewport, colours: LevelColours) -> None:
        self._painter, self._view, self._colours = painter, view, colours

    def solution(self, route: Route) -> None:
        colours, view = self._colours, self._view
        paint_path(self._painter, view, route.points, faded(colours.good if route.succeeds else colours.warning, 0.8))
        if (jump := route.tightest) and view.left < jump.right and jump.left < view.right:
            strip = QRectF(view.point(jump.left, jump.y), view.point(jump.right, jump.y))
            self._painter.fillRect(strip.adjusted(-1, -CELL * view.scale, 1, 0), faded(colours.warning, 0.2))
            self._painter.fillRect(strip.adjusted(-1, -2, 1, 2), colours.warning)
            self._label_take_off(jump, strip, route.points)
        x, y = route.points[-1]
        if not route.succeeds and view.left < x < view.right:
            wall = view.point(x + HALF_CELL, 0).x()
            self._painter.fillRect(QRectF(wall, 0, view.width, view.height), faded(colours.night, 0.35))
            colour = colours.spike if route.crashes else colours.warning
            self._painter.fillRect(QRectF(wall - 1, 0, 2, view.height), faded(colour, 0.7))
            if route.crashes:
                self._crash(x, y)
            self.label(QPointF(wall, 62), route.ending, colour)

    def dotted_route(self, route: Route, colour: QColor) -> None:
        """A jump's arc or an attempt's trail."""
        paint_path(self._painter, self._view, route.points, colour, dotted=True)
        x, y = route.points[-1]
        if route.succeeds:
            paint_ghosts(self._painter, self._view, x, y, colour)
        else:
            self._crash(x, y)

    def hitboxes(self, level: Level) -> None:
        legend = renderer_of(level).paint_hitboxes(self._painter, self._view, level, self._colours)
        self.label(QPointF(self._view.width, 0), legend or "Zoom in to see hitboxes", self._colours.muted)

    def selection(self, selected: Selected) -> None:
        self._painter.setPen(Qt.PenStyle.NoPen)
        self._painter.setBrush(faded(self._colours.warning, 0.3))
        self._painter.drawRects(_cells_in_view(selected, self._view))
        (left, low), (right, high) = selected.bounds
        self.frame((left - HALF_CELL, low), (right + HALF_CELL, high + CELL), self._colours.warning)

    def frame(self, corner: tuple[float, float], opposite: tuple[float, float], colour: QColor) -> None:
        area = QRectF(self._view.point(*corner), self._view.point(*opposite)).normalized().adjusted(-1, -1, 1, 1)
        self._painter.setPen(QPen(colour, 1, Qt.PenStyle.DashLine))
        self._painter.setBrush(faded(colour, 0.07))
        self._painter.drawRect(area.intersected(self._view.area.adjusted(-4, -4, 4, 4)))

    def cursor(self, place: edits.Place, kind: int | None, colour: QColor) -> None:
        square = self._view.cell(*place)
        if kind is not None:
            size = math.ceil(square.width() * self._painter.device().devicePixelRatio())
            glow = square.width() * sprites.margin(size) / size
            self._painter.setOpacity(0.6)
            sprite = sprites.obstacle_sprite(self._colours, size, kind)
            self._painter.drawImage(square.adjusted(-glow, -glow, glow, glow), sprite)
            self._painter.setOpacity(1)
        self._painter.setPen(faded(colour, 0.7))
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.drawRect(square.adjusted(-1, -1, 1, 1))

    def piece(self, level: Level, row: Obstacles) -> None:
        """Shows the piece that a click would place."""
        self._painter.setOpacity(0.6)
        renderer_of(level).paint_piece(self._painter, self._view, level, row, self._colours)
        self._painter.setOpacity(1)

    def label(self, foot: QPointF, text: str, colour: QColor) -> None:
        paint_label(self._painter, self._view.area, foot, text, colour, self._colours)

    def footer(self, left: str, right: str) -> None:
        area = self._view.area.adjusted(12, 0, -12, -6)
        self._painter.setFont(self._colours.font)
        self._painter.setPen(faded(self._colours.muted, 0.85))
        metrics = self._painter.fontMetrics()
        left = metrics.elidedText(
            left, Qt.TextElideMode.ElideRight, int(area.width()) - metrics.horizontalAdvance(right) - 20
        )
        self._painter.drawText(area, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignLeft, left)
        self._painter.drawText(area, Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight, right)

    def _label_take_off(self, jump: TakeOff, strip: QRectF, path: Points) -> None:
        metrics, colour = QFontMetrics(self._colours.font), self._colours.warning
        pill = QRectF(0, 0, metrics.horizontalAdvance(jump.text) + 18, metrics.height() + 7)
        pill.moveCenter(strip.center())
        pill.moveLeft(min(max(pill.left(), _LABEL_GAP), self._view.width - pill.width() - _LABEL_GAP))
        pill = clear_place(pill, self._view, jump.level, path)
        middle = strip.center()
        self._painter.setPen(QPen(faded(colour, 0.7), 1, Qt.PenStyle.DotLine))
        self._painter.drawLine(middle, QPointF(middle.x(), min(max(middle.y(), pill.top()), pill.bottom())))
        self.label(QPointF(pill.center().x(), pill.bottom()), jump.text, colour)

    def _crash(self, x: float, y: float) -> None:
        paint_ghosts(self._painter, self._view, x, y, self._colours.spike)
        centre, arm = self._view.point(x, y + HALF_CELL), max(10 * self._view.scale, 3)
        self._painter.save()
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._painter.setPen(QPen(self._colours.spike, 2.4, c=Qt.PenCapStyle.RoundCap))
        for slant in (arm, -arm):
            self._painter.drawLine(centre - QPointF(arm, slant), centre + QPointF(arm, slant))
        self._painter.restore()


def clear_place(pill: QRectF, view: Viewport, level: Level, path: Points) -> QRectF:
    """Moves a label up or down from a take-off, to the nearest height at which it hides no piece and no path.

    Where there is none, it goes to the edge of the view that is further from the take-off.
    """
    height, spot = pill.height(), pill.center().y()
    lowest = view.height - _FOOTER - height
    below = np.arange(spot + _LABEL_GAP, lowest, _LABEL_GAP)
    above = np.arange(spot - CELL * view.scale - _LABEL_GAP - height, _HEADER, -_LABEL_GAP)
    tops = np.concatenate([below, above])
    tops = tops[(tops >= _HEADER) & (tops <= lowest)]

    # A saw or a portal reaches beyond its cell, but nothing shows below the ground that it stands on.
    left, right = view.world(pill.topLeft())[0], view.world(pill.topRight())[0]
    pieces = np.unique(level.between(left - 1.5 * CELL, right + 1.5 * CELL)[:, Y])
    passing = path[(path[:, 0] > left) & (path[:, 0] < right), 1]
    lows = np.concatenate([np.maximum(pieces - CELL, np.minimum(pieces, 0)), passing])
    highs = np.concatenate([pieces + 2 * CELL, passing + CELL])

    ceilings = view.top - tops[:, None] / view.scale
    is_clear = ~((lows < ceilings) & (highs > ceilings - height / view.scale)).any(axis=1)
    edge = lowest if spot < view.height / 2 else _HEADER
    top = min(tops[is_clear].tolist(), key=lambda top: abs(top - spot), default=edge)
    return QRectF(pill.left(), top, pill.width(), height)


@functools.lru_cache(1)
def _cells_in_view(selected: Selected, view: Viewport) -> list[QRectF]:
    """Empty if there are too many to tell apart."""
    shown = in_view(selected.cells, view)
    return [view.cell(x, y) for x, y in shown[:, [X, Y]].tolist()] if len(shown) <= MOST_OUTLINES else []
