"""The board, the snake and the apple."""

import itertools
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen, QRadialGradient, QTransform

from sandbox.games.snake.rules import Fate
from sandbox.tabs.snake.scene import BoardState, Place, direction, moved
from sandbox.ui import theme

Skin = tuple[QColor, QColor]
"""The colours of the neck and of the tail."""

SKIN = theme.GREEN, theme.mixed(theme.mixed(theme.GREEN, theme.BLUE, 0.6), theme.NIGHT, 0.35)
PLAYER_SKIN = theme.CYAN, theme.mixed(theme.VIOLET, theme.NIGHT, 0.25)
PERFECT_SKIN = theme.GOLD, theme.GREEN
FLOOR = theme.mixed(theme.DUSK, theme.NIGHT, 0.35)
WALL = theme.mixed(theme.GRID, theme.MUTED, 0.3)

_THICKNESS = 0.72
_BUMP = 0.2  # how far a snake gets into the step that kills it


@dataclass(frozen=True)
class Grid:
    """Where a board lies in a picture."""

    left: float
    top: float
    side: float
    board: Place

    @classmethod
    def fitting(cls, board: Place, area: QRectF, pixel_ratio: float = 1) -> "Grid":
        """Its lines fall on whole pixels."""
        side = max(math.floor(min(area.width() / board[0], area.height() / board[1]) * pixel_ratio), 1) / pixel_ratio
        corner = area.center() - QPointF(*board) * side / 2
        return cls(round(corner.x()), round(corner.y()), side, board)

    @property
    def area(self) -> QRectF:
        return QRectF(self.left, self.top, self.board[0] * self.side, self.board[1] * self.side)

    def centre(self, x: float, y: float) -> QPointF:
        return QPointF(self.left + (x + 0.5) * self.side, self.top + (y + 0.5) * self.side)

    def square(self, place: Place, size: float = 1) -> QRectF:
        reach = QPointF(1, 1) * self.side * size / 2
        return QRectF(self.centre(*place) - reach, self.centre(*place) + reach)


def stroke(colour: QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(colour, width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def text_scale(area: QRectF) -> float:
    """The words around a board grow with it."""
    return min(max(min(area.width(), area.height()) / 560, 1), 1.7)


def dimmed(skin: Skin) -> Skin:
    return theme.mixed(skin[0], theme.GRID, 0.62), theme.mixed(skin[1], theme.GRID, 0.62)


def paint_floor(painter: QPainter, grid: Grid, accent: QColor) -> None:
    area = grid.area
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for spread in range(7, 0, -1):
        painter.setPen(QPen(theme.faded(accent, 0.16 / spread), 1.5))
        painter.drawRoundedRect(area.adjusted(-2 - spread, -2 - spread, 2 + spread, 2 + spread), 5 + spread, 5 + spread)
    painter.setPen(QPen(theme.faded(accent, 0.75), 1.5))
    painter.setBrush(FLOOR)
    painter.drawRoundedRect(area.adjusted(-2, -2, 2, 2), 5, 5)
    lighter = theme.mixed(FLOOR, theme.SLATE, 0.5)
    for x, y in itertools.product(*map(range, grid.board)):
        if (x + y) % 2:
            painter.fillRect(grid.square((x, y)), lighter)


def paint_walls(painter: QPainter, grid: Grid, rows: Sequence[int], accent: QColor) -> None:
    """Bit x of `rows[y]` is a wall. Walls that touch are one shape, with a glowing edge like the board's."""
    shape = QPainterPath()
    shape.setFillRule(Qt.FillRule.WindingFill)
    for y, bits in enumerate(rows):
        for stretch in re.finditer("1+", f"{bits:b}"[::-1]):
            shape.addRect(stretch.start(), y, len(stretch[0]), 1)
    shape = QTransform(grid.side, 0, 0, grid.side, grid.left, grid.top).map(shape.simplified())
    painter.strokePath(shape, stroke(theme.faded(accent, 0.1), min(grid.side * 0.3, 7)))
    painter.fillPath(shape, WALL)
    painter.strokePath(shape, stroke(theme.faded(accent, 0.75), min(grid.side * 0.1, 1.5)))


def paint_apple(painter: QPainter, grid: Grid, place: Place) -> None:
    centre, side = grid.centre(*place), grid.side
    _paint_glow(painter, centre, max(side * 0.95, 12), theme.RED)
    painter.setBrush(theme.RED)
    for lobe in (-0.07, 0.07):
        painter.drawEllipse(centre + QPointF(lobe, 0.05) * side, side * 0.25, side * 0.29)
    painter.setBrush(theme.faded(theme.INK, 0.55))
    painter.drawEllipse(centre + QPointF(-0.14, -0.06) * side, side * 0.05, side * 0.08)
    painter.setPen(stroke(theme.GREEN, side * 0.11))
    painter.drawLine(centre + QPointF(0.03, -0.27) * side, centre + QPointF(0.16, -0.36) * side)


def paint_snake(painter: QPainter, grid: Grid, scene: BoardState, skin: Skin, under_head: Callable[[], object]) -> None:
    """Paints straight stretches and round bends, which cost far less than one stroked path."""
    if scene.fate is not Fate.ALIVE:
        skin = PERFECT_SKIN if scene.fate is Fate.PERFECT else dimmed(skin)
    radius = grid.side * _THICKNESS / 2
    bends = [(grid.centre(x, y), theme.mixed(*skin, share)) for x, y, share in _bends(scene)]
    painter.setPen(Qt.PenStyle.NoPen)
    for point, colour in bends:
        painter.setBrush(colour)
        painter.drawEllipse(point, radius, radius)
    for (start, start_colour), (end, end_colour) in itertools.pairwise(reversed(bends)):
        girth = QPointF(radius, 0) if start.x() == end.x() else QPointF(0, radius)
        shading = QLinearGradient(start, end)
        shading.setStops([(0, start_colour), (1, end_colour)])
        painter.fillRect(
            QRectF(start, end).normalized().adjusted(-girth.x(), -girth.y(), girth.x(), girth.y()), shading
        )
    under_head()
    _paint_head(painter, bends[0][0], grid.side, scene, skin[0])


def _bends(scene: BoardState) -> list[tuple[float, float, float]]:
    """Gives the x, y and share of the length at both ends and at each bend, part of the way into the next step."""
    points, lengths = scene.body.astype(float), np.arange(len(scene.body), dtype=float)
    target = moved(scene.head, scene.heading + scene.turn)
    has_crashed = scene.fate in (Fate.WALL, Fate.SELF)
    glide = _BUMP if has_crashed else scene.glide * (1 if scene.is_free(target) else _BUMP)
    if glide:
        if target != scene.apple and not has_crashed:
            points[-1] += (points[-2] - points[-1]) * glide
            lengths[-1] -= glide
        points = np.vstack([points[0] + (target - points[0]) * glide, points])
        lengths = np.append(0, lengths + glide)
    is_upright = np.diff(points[:, 0]) == 0
    kept = np.concatenate([[True], is_upright[1:] != is_upright[:-1], [True]])
    return list(zip(*points[kept].T.tolist(), (lengths[kept] / lengths[-1]).tolist(), strict=True))


def _paint_head(painter: QPainter, centre: QPointF, side: float, scene: BoardState, colour: QColor) -> None:
    is_dead = scene.fate not in (Fate.ALIVE, Fate.PERFECT)
    forward = QPointF(*direction(scene.heading + (scene.turn if scene.glide else 0))) * side
    sideways = QPointF(-forward.y(), forward.x())
    _paint_glow(painter, centre, max(side * 1.1, 12), theme.RED if is_dead else colour)
    painter.setBrush(theme.mixed(colour, theme.INK, 0.18))
    painter.drawEllipse(centre, side * 0.44, side * 0.44)
    gaze = QLineF(QPointF(*scene.head), QPointF(*scene.apple))
    look = QPointF(gaze.dx(), gaze.dy()) * side * 0.05 / max(gaze.length(), 1)
    for eye in (centre + forward * 0.1 + sideways * each for each in (-0.2, 0.2)):
        if is_dead:
            paint_cross(painter, eye, side * 0.08, stroke(theme.INK, side * 0.06))
            continue
        painter.setBrush(theme.INK)
        painter.drawEllipse(eye, side * 0.145, side * 0.145)
        painter.setBrush(theme.NIGHT)
        painter.drawEllipse(eye + look, side * 0.08, side * 0.08)


def paint_cross(painter: QPainter, centre: QPointF, reach: float, pen: QPen) -> None:
    painter.setPen(pen)
    for arm in (QPointF(reach, reach), QPointF(reach, -reach)):
        painter.drawLine(centre - arm, centre + arm)


def _paint_glow(painter: QPainter, centre: QPointF, radius: float, colour: QColor) -> None:
    glow = QRadialGradient(centre, radius)
    glow.setStops([(0, theme.faded(colour, 0.4)), (1, theme.faded(colour, 0))])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)
    painter.drawEllipse(centre, radius, radius)
