"""A creature's eyes, drawn over the level where they look."""

import functools
import itertools
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QImage, QPainter, QPen

from editors.level.painting.sprites import blank, unit_painter
from editors.level.viewport import Viewport
from editors.network.symbols import colour_of, sprite
from levels.model import CELL, HALF_CELL
from sandbox.games.gde.brain.analysis.graphs import EYE_KINDS
from sandbox.games.gde.brain.analysis.words import number
from sandbox.games.gde.brain.creature import Detector, Eye
from sandbox.games.gde.brain.creature_brain import CreatureReplay
from sandbox.games.gde.brain.playing import States
from sandbox.tabs.gde.evolve.replay_scene import Viewpoint
from sandbox.tabs.gde.inspector.diagram import COLOURS
from sandbox.tabs.gde.inspector.overlay import Handle, Overlay
from sandbox.ui import theme

_MOST_NUMBERED_EYES = 32
_CLEAR_PX = 0.7 * CELL  # Dots any nearer to the body would hide it.


class EyeOverlay(Overlay):
    def paint(
        self,
        painter: QPainter,
        view: Viewport,
        run: CreatureReplay,
        tick: float,
        seen_from: Viewpoint,
        lit: Collection[int],
    ) -> None:
        """While some eyes are lit, the others fade. Too many to number are dots, which are larger while they are on."""
        states = run.states_at(tick)
        eyes = run.brain.creature.eyes
        centre = view.point(seen_from.x, seen_from.y + HALF_CELL)
        radius = _radius(view)
        ratio = painter.device().devicePixelRatio()
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if len(eyes) > _MOST_NUMBERED_EYES:
            _paint_dots(painter, view, _eye_table(run), states, seen_from)
            eyes = tuple(eye for eye in eyes if eye.id in lit)
        for eye in eyes:
            kind = EYE_KINDS[eye.detector]
            is_on = bool(states[eye.id])
            point = eye_point(view, seen_from, eye)
            is_outside = not view.shows(*eye_place(seen_from, eye))
            painter.setOpacity(1 if eye.id in lit else 0.25 if lit else 0.5 if is_outside else 1)
            ray = QLineF(centre, point)
            if ray.length() > 0.7 * CELL * view.scale:
                painter.setPen(QPen(theme.faded(colour_of(kind, 1, COLOURS), 0.75 if is_on else 0.2), 0))
                painter.drawLine(ray.pointAt(0.7 * CELL * view.scale / ray.length()), point)
            symbol = sprite(kind, str(number(eye.id)), radius, float(is_on), COLOURS, ratio)
            half = symbol.width() / ratio / 2
            painter.drawImage(point - QPointF(half, half), symbol)
            if eye.id in lit:
                painter.setPen(QPen(theme.INK, 1.5))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(point, radius + 6, radius + 6)
        painter.restore()

    def handle_at(self, point: QPointF, view: Viewport, run: CreatureReplay, seen_from: Viewpoint) -> Handle | None:
        near = [(QLineF(point, eye_point(view, seen_from, eye)).length(), eye) for eye in run.brain.creature.eyes]
        if not near:
            return None
        distance, eye = min(near)
        return Handle(eye.id, eye.dx, eye.dy) if distance <= _radius(view) + 3 else None


def eye_point(view: Viewport, seen_from: Viewpoint, eye: Eye) -> QPointF:
    """An eye outside the picture waits at its edge."""
    point = view.point(*eye_place(seen_from, eye))
    inset = _radius(view) + 2
    return QPointF(min(max(point.x(), inset), view.width - inset), min(max(point.y(), inset), view.height - inset))


def _radius(view: Viewport) -> int:
    return round(min(max(12 * view.scale, 8), 15))


def eye_place(seen_from: Viewpoint, eye: Eye) -> tuple[float, float]:
    """Eyes turn with gravity and with the way of travel, about the body's centre."""
    return seen_from.place_of(eye.dx, eye.dy - HALF_CELL)


@functools.lru_cache(maxsize=2)  # the window's replay, and a film's
def _eye_table(run: CreatureReplay) -> NDArray[np.int64]:
    return np.fromiter(itertools.chain.from_iterable(run.brain.creature.eyes), np.int64).reshape(-1, len(Eye._fields))


def _paint_dots(
    painter: QPainter, view: Viewport, eyes: NDArray[np.int64], states: States, seen_from: Viewpoint
) -> None:
    """The dots are sprites, since a round point costs ten times as much."""
    ratio, every = painter.device().devicePixelRatio(), Eye(*eyes.T)
    x, y = np.array(eye_place(seen_from, every))
    places = np.column_stack([x - view.left, view.top - y]) * view.scale * ratio
    dots = np.column_stack([states[every.id], every.detector, places.round()]).astype(np.int64)
    dots = dots[np.hypot(every.dx, every.dy - HALF_CELL) > _CLEAR_PX]
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    for is_on in (False, True):
        size = round(_radius(view) * ratio * (0.7 if is_on else 0.35))
        for detector in EYE_KINDS:
            dot, own = _dot(detector, is_on, size), dots[(dots[:, 0] == is_on) & (dots[:, 1] == detector)]
            for left, top in (own[:, 2:] - size // 2).tolist():
                painter.drawImage(left, top, dot)
    painter.restore()


@functools.lru_cache(48)
def _dot(detector: Detector, is_on: bool, size: int) -> QImage:
    image = blank(size, size)
    with unit_painter(image, size) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.faded(colour_of(EYE_KINDS[detector], 1, COLOURS), 0.9 if is_on else 0.35))
        painter.drawEllipse(QPointF(), 0.5, 0.5)
    return image
