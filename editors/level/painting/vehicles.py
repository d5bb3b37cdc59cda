"""Dash's eight vehicles, solid or as ghosts. Each is drawn around the origin, one unit across."""

import functools
import itertools
import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QPen, QRadialGradient

from editors.level.painting.sprites import blank, fading, polygon, unit_painter
from editors.shades import faded

CUBE, SHIP, BALL, UFO, WAVE, ROBOT, SPIDER, SWING = range(8)

_FACES = {  # Each has an x, a y and a size.
    CUBE: (0, 0, 1),
    SHIP: (-0.05, -0.2, 0.5),
    BALL: (-0.02, 0, 0.85),
    UFO: (-0.02, -0.16, 0.58),
    ROBOT: (0.02, -0.2, 0.72),
    SPIDER: (0.02, -0.14, 0.66),
    SWING: (0.03, 0.02, 0.66),
}
# The outlines of limbs. A spider's legs are mirrored from left to right, and a swing's fins from top to bottom.
_ROBOT_LEG = (
    (-0.1, 0.05),
    (0.08, 0.05),
    (0.14, 0.24),
    (0.06, 0.36),
    (0.2, 0.38),
    (0.2, 0.48),
    (-0.13, 0.48),
    (-0.03, 0.24),
)
_SPIDER_LEGS = (
    ((0.25, -0.14), (0.54, -0.24), (0.64, 0.48), (0.45, -0.02), (0.25, 0.06)),
    ((0.06, 0.08), (0.36, 0.1), (0.27, 0.48), (0.2, 0.24)),
)
_SWING_FIN = ((0.2, 0.28), (-0.1, 0.52), (-0.58, 0.52), (-0.28, 0.16))


def paint_vehicle(painter: QPainter, mode: int, colour: QColor) -> None:
    body = QLinearGradient(-0.4, -0.5, 0.4, 0.5)
    body.setColorAt(0, colour.lighter(130))
    body.setColorAt(1, colour.darker(135))
    painter.setBrush(body)
    painter.setPen(QPen(colour.lighter(160), 0.06))
    _draw_hull(painter, mode)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour.darker(900))
    if mode == WAVE:
        painter.drawPolygon(polygon([(0.2, 0), (-0.17, -0.15), (-0.09, 0), (-0.17, 0.15)]))
        return
    if mode == UFO:
        for x in (-0.32, 0, 0.32):
            painter.drawEllipse(QPointF(x, 0.24), 0.06, 0.06)
    elif mode == SHIP:
        painter.drawRoundedRect(QRectF(-0.3, 0.14, 0.55, 0.08), 0.04, 0.04)
    x, y, size = _FACES[mode]
    painter.translate(x, y)
    painter.scale(size, size)
    painter.drawRoundedRect(QRectF(-0.3, -0.27, 0.68, 0.38), 0.13, 0.13)
    painter.drawRoundedRect(QRectF(-0.08, 0.22, 0.28, 0.07), 0.035, 0.035)
    painter.setBrush(colour.lighter(195))
    for left in (-0.13, 0.14):
        painter.drawRoundedRect(QRectF(left, -0.185, 0.12, 0.21), 0.05, 0.05)


@functools.lru_cache(64)
def solid_vehicle(rgba: int, size: int, mode: int) -> QImage:
    """Twice as wide as the body, for its halo."""
    colour, image = QColor.fromRgba(rgba), blank(2 * size, 2 * size)
    with unit_painter(image, size) as painter:
        painter.fillRect(QRectF(-1, -1, 2, 2), fading(QRadialGradient(0, 0, 1), colour, 2.0 if mode == CUBE else 1.2))
        paint_vehicle(painter, mode, colour)
    return image


@functools.lru_cache(512)
def ghost_vehicle(rgba: int, size: int, angle: int, mode: int, upside_down: bool) -> QImage:
    """Already turned, since turning costs more than copying."""
    colour, turn = QColor.fromRgba(rgba), math.radians(angle)
    side = math.ceil(size * (abs(math.cos(turn)) + abs(math.sin(turn)) if mode == CUBE else 1.7))
    image = blank(side, side)
    with unit_painter(image, size) as painter:
        painter.rotate(angle)
        painter.scale(1, -1 if upside_down else 1)
        painter.setBrush(faded(colour, 0.1 * colour.alphaF()))
        painter.setPen(QPen(faded(colour, 0.5 * colour.alphaF()), max(0.04, 1 / size)))
        _draw_hull(painter, mode)
    return image


def _draw_hull(painter: QPainter, mode: int) -> None:
    if mode == CUBE:
        painter.drawRoundedRect(QRectF(-0.47, -0.47, 0.94, 0.94), 0.13, 0.13)
    elif mode == SHIP:
        painter.drawRoundedRect(QRectF(-0.28, -0.44, 0.5, 0.52), 0.12, 0.12)
        corners = [(-0.62, -0.26), (-0.38, 0), (0.3, -0.02), (0.68, 0.2), (0.26, 0.42), (-0.56, 0.42), (-0.46, 0.22)]
        painter.drawPolygon(polygon(corners))
    elif mode == BALL:
        painter.drawEllipse(QPointF(), 0.48, 0.48)
    elif mode == UFO:
        painter.drawEllipse(QPointF(0, -0.1), 0.35, 0.37)
        painter.drawEllipse(QPointF(0, 0.23), 0.62, 0.21)
    elif mode == ROBOT:
        for hip in (-0.24, 0.2):
            painter.drawPolygon(polygon((hip + x, y) for x, y in _ROBOT_LEG))
        painter.drawRoundedRect(QRectF(-0.42, -0.48, 0.86, 0.58), 0.14, 0.14)
    elif mode == SPIDER:
        for way, leg in itertools.product((-1, 1), _SPIDER_LEGS):
            painter.drawPolygon(polygon((way * x, y) for x, y in leg))
        painter.drawEllipse(QPointF(0, -0.15), 0.4, 0.31)
    elif mode == SWING:
        for way in (-1, 1):
            painter.drawPolygon(polygon((x, way * y) for x, y in _SWING_FIN))
        painter.drawEllipse(QPointF(0.04, 0), 0.4, 0.37)
    else:
        painter.drawPolygon(polygon([(0.52, 0), (-0.42, -0.4), (-0.24, 0), (-0.42, 0.4)]))
