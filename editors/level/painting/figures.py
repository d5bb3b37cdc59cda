"""What moves or is drawn over a level: cubes, paths and labels."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QWidget

from editors.level.colours import LevelColours
from editors.level.painting.sprites import ghost_cube, solid_cube
from editors.level.viewport import Viewport
from editors.shades import faded
from levels.model import CELL, HALF_CELL

Points = NDArray[np.integer] | NDArray[np.floating]
"""An N x 2 array of a cube's (x, y), with x rising."""

_ANGLE_STEP = 5
_MOST_BOLD_SEGMENTS = 500


def paint_cube(painter: QPainter, view: Viewport, x: float, y: float, colour: QColor, angle: float = 0.0) -> None:
    """The solid cube, turned clockwise by `angle` degrees."""
    side = CELL * view.scale
    sprite = solid_cube(colour.rgba(), math.ceil(side * painter.device().devicePixelRatio()))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.translate(view.point(x, y + HALF_CELL))
    painter.rotate(angle)
    painter.drawImage(QRectF(-side, -side, 2 * side, 2 * side), sprite)
    painter.restore()


def paint_ghosts(
    painter: QPainter, view: Viewport, xs: ArrayLike, ys: ArrayLike, colour: QColor, angles: ArrayLike = 0
) -> None:
    """See-through cubes. Each argument is a number or an array; ghosts that coincide are drawn once."""
    ratio = painter.device().devicePixelRatio()
    zoom, size = view.scale * ratio, math.ceil(CELL * view.scale * ratio)
    columns = (np.asarray(xs) - view.left) * zoom
    rows = (view.top - HALF_CELL - np.asarray(ys)) * zoom
    turns = np.asarray(angles) % 90 // _ANGLE_STEP * _ANGLE_STEP
    table = np.column_stack(np.broadcast_arrays(columns, rows, turns)).round().astype(np.int64)
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    for column, row, turn in dict.fromkeys(map(tuple, table.tolist())):
        if -size < column < view.width * ratio + size:
            sprite = ghost_cube(colour.rgba(), size, turn)
            painter.drawImage(column - sprite.width() // 2, row - sprite.height() // 2, sprite)
    painter.restore()


def paint_path(painter: QPainter, view: Viewport, points: Points, colour: QColor, dotted: bool = False) -> None:
    """The line that a cube's centre draws. Only the part in view costs anything."""
    first, last = np.searchsorted(points[:, 0], np.array([view.left - CELL, view.right + CELL]).astype(points.dtype))
    stride = max(round((1.4 if dotted else 0.6) / view.scale), 1)
    if last - first < 2:
        return
    shown = points[np.r_[first - first % stride : last - 1 : stride, last - 1]]
    xs, ys = (shown[:, 0] - view.left) * view.scale, (view.top - HALF_CELL - shown[:, 1]) * view.scale
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if dotted:
        painter.setPen(QPen(colour, 2.6, c=Qt.PenCapStyle.RoundCap))
        painter.drawPointsNp(xs.astype(np.float64), ys.astype(np.float64))  # type: ignore[arg-type]
    else:
        bends = np.r_[True, (ys[1:-1] != ys[:-2]) | (ys[1:-1] != ys[2:]), True]
        xs, ys = xs[bends], ys[bends]
        # Separate segments and hairlines are many times cheaper than one wide polyline.
        bold = len(xs) < _MOST_BOLD_SEGMENTS and view.scale > 0.15
        painter.setPen(QPen(colour, 1.8 if bold else 0, c=Qt.PenCapStyle.FlatCap))
        painter.drawLines([QLineF(*ends) for ends in np.column_stack([xs[:-1], ys[:-1], xs[1:], ys[1:]]).tolist()])
    painter.restore()


def paint_label(
    painter: QPainter, bounds: QRectF, foot: QPointF, text: str, colour: QColor, colours: LevelColours
) -> None:
    """A pill that stands on `foot`, moved if need be to stay inside `bounds`."""
    metrics = QFontMetrics(colours.font)
    width, height = metrics.horizontalAdvance(text) + 18, metrics.height() + 7
    left = min(max(foot.x() - width / 2, bounds.left() + 6), bounds.right() - width - 6)
    top = min(max(foot.y() - height, bounds.top() + 6), bounds.bottom() - height - 6)
    pill = QRectF(round(left) + 0.5, round(top) + 0.5, width, height)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(faded(colour, 0.55))
    painter.setBrush(faded(colours.night, 0.85))
    painter.drawRoundedRect(pill, height / 2, height / 2)
    painter.setFont(colours.font)
    painter.setPen(colour)
    painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


def round_corners(painter: QPainter, widget: QWidget, radius: float) -> None:
    """Paints the window's colour over a finished canvas's corners, which is much cheaper than clipping."""
    corner, disc = QPainterPath(), QRectF(0, 0, 2 * radius, 2 * radius)
    corner.arcTo(disc, 90, 90)
    for x, across in ((0, 1), (widget.width(), -1)):
        for y, down in ((0, 1), (widget.height(), -1)):
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(x, y)
            painter.scale(across, down)
            painter.fillPath(corner, widget.palette().window())
            painter.restore()
