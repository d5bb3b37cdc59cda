"""The trail that a body leaves: a line that fades, the wave's ribbon, and a beam where it leapt or was teleported."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen

from editors.level.painting.sprites import polygon
from editors.level.painting.vehicles import WAVE
from editors.level.viewport import Viewport
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import UP, Bodies
from sandbox.games.gde.rules.trajectory import LONGEST_STEP, Trajectory
from sandbox.ui import theme

_TRAIL_PX = 750
_LONGEST_SECONDS = 2
_BEAM_PX = 260  # A beam has faded once the body has gone so far.
_STRIDE = 4  # ticks between the points of a trail


def paint_trail(painter: QPainter, view: Viewport, trajectory: Trajectory, ticks: float, colour: QColor) -> None:
    """Where the body and its twin have just been, `ticks` after their start."""
    rules, end = rules_of(trajectory.level), min(int(ticks), trajectory.ticks) + 1
    bodies = trajectory.bodies[max(end - _LONGEST_SECONDS * rules.ticks_per_second, 0) : end]
    is_sideways = rules.directions(bodies) >= UP
    steps = np.abs(np.where(is_sideways[1:], np.diff(bodies["y"]), np.diff(bodies["x"]))).clip(max=LONGEST_STEP)
    behind = np.r_[steps[::-1].cumsum()[::-1], 0]
    first = int(np.argmax(behind <= _TRAIL_PX))
    bodies, behind, is_sideways = bodies[first:], behind[first:], is_sideways[first:]
    dashes = rules.is_dashing(bodies)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for each, tint in ((rules.twins(bodies), twin_colour(colour)), (bodies, colour)):
        if each["size"].any():
            _paint_one(painter, view, each, behind, is_sideways, dashes, tint)
    painter.restore()


def twin_colour(colour: QColor) -> QColor:
    return theme.mixed(colour, theme.PINK, 0.55)


def _paint_one(
    painter: QPainter,
    view: Viewport,
    bodies: Bodies,
    behind: NDArray[Any],
    is_sideways: NDArray[Any],
    dashes: NDArray[Any],
    colour: QColor,
) -> None:
    """`behind` says how many px the body has travelled since each of `bodies`."""
    centres = np.column_stack([bodies["x"] - view.left, view.top - bodies["y"] - bodies["size"] / 2])
    points, ages = centres * view.scale, behind / _TRAIL_PX
    exists = (bodies["size"][1:] > 0) & (bodies["size"][:-1] > 0)
    leaps = np.abs(np.diff(centres, axis=0)).max(axis=1, initial=0) > LONGEST_STEP
    for at in np.flatnonzero(exists & leaps & (behind[1:] < _BEAM_PX)).tolist():
        _paint_beam(painter, QLineF(*points[at : at + 2].ravel().tolist()), 1 - behind[at + 1] / _BEAM_PX, view, colour)

    # A stretch of ticks ends wherever the kind of trail changes.
    is_ribbon = (bodies["mode"] == WAVE) | dashes
    kinds = (exists & ~leaps) * (1 + is_ribbon[1:] * (1 + is_sideways[1:]))
    is_corner = bodies["tick"] % _STRIDE == 0
    for start, end in pairwise(np.flatnonzero(np.diff(kinds, prepend=-1, append=-1)).tolist()):
        if kinds[start] > 1:
            _paint_ribbon(painter, points[start : end + 1], ages[[start, end]], is_sideways[end], view.scale, colour)
        elif kinds[start]:
            corners = np.r_[start, start + 1 + np.flatnonzero(is_corner[start + 1 : end]), end]
            _paint_line(painter, points[corners], ages[corners], view.scale, colour)


def _paint_line(painter: QPainter, points: NDArray[Any], ages: NDArray[Any], scale: float, colour: QColor) -> None:
    for segment, age in zip(np.hstack([points[:-1], points[1:]]).tolist(), ages[1:].tolist(), strict=True):
        width = max(7 * scale * (1 - age) ** 2, 1.2)
        painter.setPen(QPen(theme.faded(colour, 0.55 * (1 - age)), width, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QLineF(*segment))


def _paint_beam(painter: QPainter, line: QLineF, strength: float, view: Viewport, colour: QColor) -> None:
    for width, tint, opacity in ((34, colour, 0.2), (14, colour, 0.55), (4, theme.INK, 0.9)):
        painter.setPen(QPen(theme.faded(tint, opacity * strength), width * strength * view.scale))
        painter.drawLine(line)


def _paint_ribbon(
    painter: QPainter, points: NDArray[Any], ages: NDArray[Any], is_sideways: bool, scale: float, colour: QColor
) -> None:
    """It is made of bands of a fixed height, which meet cleanly at sharp turns. `ages` are those of its two ends."""
    bends = np.abs(np.diff(points, 2, axis=0)).max(axis=1, initial=0) > 0.05 * scale
    corners = points[np.r_[True, bends, True]]
    along = np.array([0, 1] if is_sideways else [1, 0])
    painter.setPen(Qt.PenStyle.NoPen)
    for half, tint, opacity in ((15, colour, 0.16), (8, colour, 0.8), (2.5, colour.lighter(170), 1)):
        light = QLinearGradient(QPointF(*(points[0] * along).tolist()), QPointF(*(points[-1] * along).tolist()))
        for share in (0, 0.5, 0.7, 1):
            age = ages[0] + share * (ages[1] - ages[0])
            light.setColorAt(share, theme.faded(tint, opacity * min((1 - age) / 0.7, 1)))
        painter.setBrush(light)
        shift = along[::-1] * half * scale
        painter.drawPolygon(polygon(np.vstack([corners - shift, corners[::-1] + shift]).tolist()))
