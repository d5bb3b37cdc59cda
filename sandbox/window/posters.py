"""The welcome view's still picture of each game. They are drawn before any kernel has loaded."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QLinearGradient, QPainter, QPainterPath, QPen

from editors.level.painting.figures import paint_cube, paint_ghosts, paint_path
from editors.level.painting.scenery import Scenery
from editors.level.viewport import Viewport
from levels.model import CELL, HALF_CELL, Kind, Level
from sandbox.games.sorcerai.gems import named
from sandbox.tabs.gde.colours import level_colours
from sandbox.tabs.sorcerai.cauldron_art import draw_cauldron
from sandbox.tabs.sorcerai.gem_art import draw_gem, draw_glow, draw_sparkle
from sandbox.ui import theme

_SKETCH = (
    "..........##.",
    "........#.##.",
    "....^^^.#^##^",
)
_SNAKE = ((-3, 2), (2, 2), (2, 1), (-2, 1), (-2, 0), (-4, 0), (-4, -2), (-1, -2), (-1, -1), (1, -1))


def paint_gde(painter: QPainter, size: QSize) -> None:
    kinds = {"#": Kind.BOX, "^": Kind.SPIKE}
    cells = [(i, j, mark) for j, line in enumerate(reversed(_SKETCH)) for i, mark in enumerate(line) if mark in kinds]
    level = Level.of("", [(HALF_CELL + CELL * i, CELL * j, kinds[mark]) for i, j, mark in cells])
    scale = min(size.width() / 620, size.height() / 380)
    view = Viewport(325 - size.width() / scale / 2, -80, scale, size.width(), size.height())
    Scenery(level_colours()).paint(painter, view, level)
    ghost = theme.mixed(theme.BLUE, theme.INK, 0.35)
    for take_off, x, colour in ((20, 170, ghost), (60, 215, ghost), (110, 150, ghost), (175, 300, theme.GOLD)):
        along = np.arange(-100, x + 1, 5)
        flown = np.maximum(along - take_off, 0) / 210
        heights = 4 * 156 * flown * (1 - flown)
        paint_path(painter, view, np.column_stack([along, heights]), theme.faded(colour, 0.5))
        if colour is ghost:
            paint_ghosts(painter, view, x, heights[-1], colour, 180 * flown[-1])
        else:
            paint_cube(painter, view, x, heights[-1], colour, 17)


def paint_snake(painter: QPainter, size: QSize) -> None:
    _enter_scene(painter, size, 7.2)
    for x in range(-12, 13):
        for y in range(-6 + x % 2, 7, 2):
            painter.fillRect(QRectF(x - 0.5, y - 0.5, 1, 1), theme.faded(theme.SLATE, 0.5))
    points = [QPointF(*place) for place in _SNAKE]
    body, skin, head, apple = QPainterPath(points[0]), QLinearGradient(0, 2, 0, -2), points[-1], QPointF(3.6, -1)
    for point in points[1:]:
        body.lineTo(point)
    skin.setStops([(0, theme.mixed(theme.GREEN, theme.BLUE, 0.6).darker(140)), (1, theme.GREEN)])
    draw_glow(painter, head, 1.6, theme.GREEN, 0.5)
    draw_glow(painter, apple, 1.2, theme.RED, 0.6)
    painter.strokePath(body, QPen(skin, 0.72, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    spots = [(head, 0.46, theme.GREEN), (apple, 0.34, theme.RED), (apple + QPointF(0.12, -0.38), 0.1, theme.GREEN)]
    for side in (-0.2, 0.2):
        spots += [(head + QPointF(0.1, side), 0.15, theme.INK), (head + QPointF(0.15, side), 0.08, theme.NIGHT)]
    painter.setPen(Qt.PenStyle.NoPen)
    for centre, radius, colour in spots:
        painter.setBrush(colour)
        painter.drawEllipse(centre, radius, radius)


def paint_sorcerai(painter: QPainter, size: QSize) -> None:
    _enter_scene(painter, size, 250)
    draw_glow(painter, QPointF(0, 0), 190, theme.VIOLET, 0.45)
    for index in range(16):
        place = QPointF(170 * math.sin(2.4 * index), 95 * math.sin(1.7 * index + 1) - 15)
        draw_sparkle(painter, place, 2 + index % 4, theme.faded(theme.GOLD if index % 2 else theme.INK, 0.7))
    draw_cauldron(painter, QPointF(0, 18), 150, glass=True, detail=True)
    gems = named(
        "Small Uncut Nol",
        "Medium Lucent Hecat",
        "Large Brilliant Tivyst",
        "Medium Refined Lilite",
        "Small Lucent Tivyst",
    )
    for slot, gem in enumerate(gems, -2):
        draw_gem(painter, gem, QPointF(60 * slot, 11 * slot**2 - 62), 34)


def _enter_scene(painter: QPainter, size: QSize, height: float) -> None:
    """Paints the backdrop and centres a scene of that height."""
    theme.paint_backdrop(painter, QRectF(0, 0, size.width(), size.height()), 0)
    zoom = min(size.height(), size.width() / 1.5) / height
    painter.translate(size.width() / 2, size.height() / 2)
    painter.scale(zoom, zoom)


POSTERS = {"gde": paint_gde, "snake": paint_snake, "sorcerai": paint_sorcerai}
