"""What Evolve and Play both draw: the following camera, bodies, trails, corridors, bursts and captions."""

import math
from bisect import bisect_left
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPen

from editors.level.painting.figures import Form, Points, paint_cube
from editors.level.painting.scenery import BODY_AT
from editors.level.painting.sprites import fading, polygon
from editors.level.painting.vehicles import CUBE, WAVE
from editors.level.viewport import Viewport
from levels.model import CELL, HALF_CELL
from sandbox.games.gde.rules.trajectory import Trajectory
from sandbox.kernels.decorators import Record
from sandbox.tabs.gde.camera_heights import glided_height as glided_height
from sandbox.ui import theme

BURST_SECONDS = 0.28
_WORLD_HEIGHT, _LEAST_WORLD_WIDTH = 540, 1000
_USUAL_ZOOM = 0.82  # so that a corridor fits
_ROOM_FOR_A_CAPTION = 64  # screen pixels below the ground
_TRAIL_PX = 750
_SHARDS = [(math.cos(2.4 * shard), math.sin(2.4 * shard), 0.45 + 0.55 * (shard * 7 % 5) / 4) for shard in range(14)]


def following_place(size: QSize, x: float, height: float, zoom: float = 1.0) -> Viewport:
    """What the camera shows of a body there. `height` should be `camera_height`, smoothed."""
    scale = zoom * _USUAL_ZOOM * min(size.height() / _WORLD_HEIGHT, size.width() / _LEAST_WORLD_WIDTH)
    across, up = size.width() / scale, size.height() / scale
    ground = min(max(0.13 * up, _ROOM_FOR_A_CAPTION / scale), 0.2 * up)
    return Viewport(x - BODY_AT * across, max(height - up / 2, -ground), scale, size.width(), size.height())


def following_body(size: QSize, body: Record, x: float, height: float, zoom: float = 1.0) -> Viewport:
    """The same, but the body never leaves the picture."""
    view, y = following_place(size, x, height, zoom), float(body["y"])
    up = view.top - view.bottom
    return replace(view, bottom=min(max(view.bottom, y + CELL - 0.95 * up), y - 0.05 * up))


def form_of(bodies: Record) -> Form:
    """Of one body, or of an array of them."""
    return Form(*(bodies[name] if bodies.shape else int(bodies[name]) for name in Form._fields))


def path_of(trajectory: Trajectory) -> Points:
    """For `paint_path` and a Route: its points, shifted so that the line runs through a small body's centre too."""
    bodies = trajectory.bodies
    return np.column_stack([bodies["x"], bodies["y"] + (bodies["size"] - CELL) // 2])


def paint_body(
    painter: QPainter, view: Viewport, body: Record, pose: tuple[float, float, float], colour: QColor
) -> None:
    """`pose` is its x, y and angle, which may lie between two ticks."""
    x, y, angle = pose
    paint_cube(painter, view, x, y, colour, angle, form_of(body))


def paint_trail(painter: QPainter, view: Viewport, trajectory: Trajectory, ticks: float, colour: QColor) -> None:
    """Where the body has just been, `ticks` after its start: a line that fades, or the wave's ribbon."""
    bodies = trajectory.bodies[: min(int(ticks), trajectory.ticks) + 1]
    bodies = bodies[bisect_left(bodies["x"], bodies["x"][-1] - _TRAIL_PX) :]
    bodies = bodies[np.r_[np.flatnonzero(bodies["tick"][:-1] % 4 == 0), -1]]  # a wave turns only on those ticks
    xs, ys = (bodies["x"] - view.left) * view.scale, (view.top - bodies["y"] - bodies["size"] / 2) * view.scale
    ages = (bodies["x"][-1] - bodies["x"][1:]) / _TRAIL_PX
    segments = np.column_stack([xs[:-1], ys[:-1], xs[1:], ys[1:]])
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    is_wave = bodies["mode"][1:] == WAVE
    for segment, age in zip(segments[~is_wave].tolist(), ages[~is_wave].tolist(), strict=True):
        width = max(7 * view.scale * (1 - age) ** 2, 1.2)
        painter.setPen(QPen(theme.faded(colour, 0.55 * (1 - age)), width, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QLineF(*segment))
    if is_wave.any():
        _paint_ribbon(painter, segments[is_wave], float(xs[-1]), view.scale, colour)
    painter.restore()


def paint_corridor(painter: QPainter, view: Viewport, body: Record) -> None:
    """The floor and the ceiling that hold a body in, if it has any. What lies beyond them is dimmed."""
    if body["mode"] == CUBE:
        return
    cell = CELL * view.scale
    for height, outwards in ((float(body["ceiling"]), -1), (float(body["floor"]), 1)):
        edge = round(view.point(0, height).y())
        if height > 0:  # the ground is there already
            beyond = QRectF(0, edge, view.width, outwards * (view.height + abs(edge))).normalized()
            painter.fillRect(beyond.intersected(view.area), theme.faded(theme.NIGHT, 0.72))
            light = fading(QLinearGradient(0, edge, 0, edge + outwards * cell), theme.CYAN, 0.24)
            painter.fillRect(QRectF(0, edge, view.width, outwards * cell).normalized(), light)
            painter.fillRect(QRectF(0, edge, view.width, outwards * max(round(cell / 24), 1)).normalized(), theme.CYAN)


def _paint_ribbon(painter: QPainter, segments: NDArray[Any], head: float, scale: float, colour: QColor) -> None:
    """The wave's zigzag, as bands of a fixed height, which meet cleanly at its sharp turns."""
    slopes = (segments[:, 3] - segments[:, 1]) / np.maximum(segments[:, 2] - segments[:, 0], 1e-6)
    starts = np.flatnonzero(np.r_[True, np.abs(np.diff(slopes)) > 0.05])
    corners = np.vstack([segments[starts, :2], segments[-1, 2:]])
    painter.setPen(Qt.PenStyle.NoPen)
    for half, tint, opacity in ((15, colour, 0.16), (8, colour, 0.8), (2.5, colour.lighter(170), 1)):
        light = QLinearGradient(head, 0, head - _TRAIL_PX * scale, 0)
        light.setColorAt(0.3, theme.faded(tint, opacity))
        light.setColorAt(1, theme.faded(tint, 0))
        painter.setBrush(light)
        shift = np.array([0, half * scale])
        painter.drawPolygon(polygon(np.vstack([corners - shift, corners[::-1] + shift]).tolist()))


def paint_burst(
    painter: QPainter, view: Viewport, x: float, y: float, age: float, colour: QColor, shards: int = len(_SHARDS)
) -> None:
    """A cube that died `age` seconds ago."""
    share = age / BURST_SECONDS
    if not 0 <= share < 1:
        return
    centre, reach = view.point(x, y + HALF_CELL), 95 * view.scale * (1 - (1 - share) ** 2)
    shard_colour = theme.faded(colour, 1.2 * (1 - share) * colour.alphaF())
    for across, up, pace in _SHARDS[:shards]:
        side = 15 * view.scale * (1.4 - pace) * (1 - 0.5 * share)
        left, top = centre.x() + across * pace * reach, centre.y() + up * pace * reach + 25 * view.scale * share**2
        painter.fillRect(QRectF(left - side / 2, top - side / 2, side, side), shard_colour)


def paint_caption(painter: QPainter, view: Viewport, title: str, text: str, is_backed: bool = False) -> None:
    """In the top left corner. Back it on a Dash level, whose ceilings and walls pass behind it."""
    grown = min(max(view.height / 420, 1), 1.6)
    for line, top, font, colour in (
        (title, 9, theme.font(round(theme.LARGE * grown), True), theme.INK),
        (text, 32, theme.font(round(12 * grown)), theme.MUTED),
    ):
        painter.setFont(font)
        painter.setPen(colour)
        box = QRectF(14 * grown, top * grown, view.width, 30 * grown)
        if is_backed and line:
            area = QRectF(box.topLeft(), painter.fontMetrics().size(0, line).toSizeF()).adjusted(-6, -1, 6, 1)
            backing = QPainterPath()
            backing.addRoundedRect(area, 5, 5)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(backing, theme.faded(theme.NIGHT, 0.85))
        painter.drawText(box, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop, line)


def paint_invitation(painter: QPainter, view: Viewport, text: str) -> None:
    font = theme.font(12 if view.width < 520 else 15 if view.height < 600 else 20, True)
    painter.setFont(font)
    width, height = painter.fontMetrics().horizontalAdvance(text) + 40, 2.6 * font.pixelSize()
    pill = QRectF((view.width - width) / 2, max(0.27 * view.height, 56), width, height)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(theme.faded(theme.CYAN, 0.5))
    painter.setBrush(theme.faded(theme.NIGHT, 0.85))
    painter.drawRoundedRect(pill, height / 2, height / 2)
    painter.setPen(theme.INK)
    painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)
