"""Draws a replay over a level: in Evolve mode, over the editor, and into a GIF."""

import functools
from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QLinearGradient, QPainter, QPen

from editors.level.painting.figures import Form, paint_ghosts, paint_label
from editors.level.painting.sprites import blank, unit_painter
from editors.level.viewport import Viewport
from editors.network.symbols import colour_of, sprite
from levels.model import CELL, HALF_CELL
from sandbox.games.gde.brain.analysis.graphs import EYE_KINDS
from sandbox.games.gde.brain.analysis.words import number
from sandbox.games.gde.brain.creature import Detector, Eye
from sandbox.games.gde.brain.playing import States
from sandbox.tabs.gde.colours import level_colours
from sandbox.tabs.gde.evolve.replay_scene import GhostGroup, Poses, ReplayScene
from sandbox.tabs.gde.figures import BURST_SECONDS, following_body, form_of, paint_body, paint_burst, paint_trail
from sandbox.tabs.gde.inspector.diagram import COLOURS
from sandbox.ui import theme

GHOST = theme.mixed(theme.BLUE, theme.INK, 0.35)
STAR = theme.GOLD
_MOST_BURSTS = 14
_MOST_NUMBERED_EYES = 32


def view_of(scene: ReplayScene, size: QSize, tick: float, zoom: float = 1.0) -> Viewport:
    x, height = scene.camera(tick)
    return following_body(size, scene.body(tick), max(x, 4 * CELL), height, zoom)


def paint_scene(painter: QPainter, view: Viewport, scene: ReplayScene, tick: float, bursts: bool = True) -> None:
    """`tick` may pass the end, while the last burst plays out."""
    trajectory, body = scene.run.trajectory, scene.body(tick)
    if scene.crowd and scene.names:
        _paint_race(painter, view, scene.crowd.poses(tick), form_of(scene.crowd.bodies(tick)), scene.names, bursts)
    elif scene.crowd:
        _paint_crowd(painter, view, scene.crowd, tick, bursts)
    (x, y, angle), age = trajectory.pose(tick), (tick - trajectory.ticks) / scene.ticks_per_second
    paint_trail(painter, view, trajectory, tick, STAR)
    if age <= 0 or trajectory.won:
        paint_body(painter, view, body, (x, y, angle), STAR)
    else:
        paint_ghosts(painter, view, x, y, STAR, angle, form_of(body))
        if bursts:
            paint_burst(painter, view, x, y, age, STAR)


def eye_radius(view: Viewport) -> int:
    return round(min(max(12 * view.scale, 8), 15))


def eye_place(cube: tuple[float, float], eye: Eye, up: int) -> tuple[float, float]:
    """Eyes turn with gravity, about the body's centre."""
    return cube[0] + eye.dx, cube[1] + HALF_CELL + up * (eye.dy - HALF_CELL)


def eye_point(view: Viewport, cube: tuple[float, float], eye: Eye, up: int = 1) -> QPointF:
    """An eye outside the picture waits at its edge."""
    point, inset = view.point(*eye_place(cube, eye, up)), eye_radius(view) + 2
    return QPointF(min(max(point.x(), inset), view.width - inset), min(max(point.y(), inset), view.height - inset))


def paint_eyes(
    painter: QPainter,
    view: Viewport,
    scene: ReplayScene,
    tick: float,
    cube: tuple[float, float],
    lit: Collection[int] = (),
) -> None:
    """With `lit`, the other eyes fade. Too many to number are dots, larger while they are on."""
    states = scene.run.states[min(int(tick), scene.run.trajectory.ticks)]
    centre, radius = view.point(cube[0], cube[1] + HALF_CELL), eye_radius(view)
    ratio = painter.device().devicePixelRatio()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    eyes, up = scene.creature.eyes, scene.up(tick)
    if len(eyes) > _MOST_NUMBERED_EYES:
        _paint_dots(painter, view, scene.eye_table, states, cube, up)
        eyes = tuple(eye for eye in eyes if eye.id in lit)
    for eye in eyes:
        kind, is_on, point = EYE_KINDS[eye.detector], bool(states[eye.id]), eye_point(view, cube, eye, up)
        is_outside = not view.shows(*eye_place(cube, eye, up))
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


def paint_heat(painter: QPainter, view: Viewport, scene: ReplayScene, until_x: float = np.inf) -> None:
    """Bars that hang from the ground line, or rise from the bottom edge: the longer, the more died there."""
    places, shares = scene.heat
    first, last = np.searchsorted(places, [view.left, min(view.right, until_x)])
    ground, longest = view.point(0, 0).y() + 3, 0.17 * view.height
    hangs = ground < view.height - longest / 2
    start, direction = (ground, 1) if hangs else (view.height, -1)
    for x, share in zip(places[first:last].tolist(), shares[first:last].tolist(), strict=True):
        length = direction * longest * (0.15 + 0.85 * share**0.5)
        glow = QLinearGradient(0, start, 0, start + length)
        glow.setColorAt(0, theme.mixed(theme.RED, theme.GOLD, share))
        glow.setColorAt(1, theme.faded(theme.RED, 0.1))
        width = max(8 * view.scale, 2)
        painter.fillRect(QRectF(view.point(x + HALF_CELL, 0).x() - width, start, width, length).normalized(), glow)


def _paint_dots(
    painter: QPainter, view: Viewport, eyes: NDArray[np.int64], states: States, cube: tuple[float, float], up: int
) -> None:
    """From sprites, since a round point costs ten times as much."""
    ratio, every = painter.device().devicePixelRatio(), Eye(*eyes.T)
    x, y = np.array(eye_place(cube, every, up))
    places = np.column_stack([x - view.left, view.top - y]) * view.scale * ratio
    dots = np.column_stack([states[every.id], every.detector, places.round()]).astype(np.int64)
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    for is_on in (False, True):
        size = round(eye_radius(view) * ratio * (0.7 if is_on else 0.35))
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


def _paint_crowd(painter: QPainter, view: Viewport, crowd: GhostGroup, tick: float, bursts: bool) -> None:
    poses = crowd.poses(tick)
    running = (poses.age <= 0) | crowd.wins
    forms = Form(*(each[running] for each in form_of(crowd.bodies(tick))))
    paint_ghosts(painter, view, poses.x[running], poses.y[running], GHOST, poses.angle[running], forms)
    bursting = ~running & (poses.age < BURST_SECONDS) & bursts
    ends = dict.fromkeys(zip(*(each[bursting].tolist() for each in (poses.x, poses.y, poses.age)), strict=True))
    for x, y, age in list(ends)[:_MOST_BURSTS]:
        paint_burst(painter, view, x, y, age, theme.faded(GHOST, 0.8), shards=8)


def _paint_race(
    painter: QPainter, view: Viewport, poses: Poses, forms: Form, names: tuple[str, ...], bursts: bool
) -> None:
    colours = [each for each in theme.SERIES if each != STAR]
    taken: list[QPointF] = []
    for index, (x, y, angle, age) in enumerate(zip(*poses, strict=True)):
        colour = colours[index % len(colours)]
        paint_ghosts(painter, view, x, y, colour, angle, Form(*(each[index] for each in forms)))
        if bursts:
            paint_burst(painter, view, x, y, age or -1, colour)
        foot = view.point(x, y + 1.3 * CELL)
        while any(abs(foot.x() - each.x()) < 62 and abs(foot.y() - each.y()) < 22 for each in taken):
            foot -= QPointF(0, 6)
        taken.append(foot)
        if foot.x() > 0:
            paint_label(painter, view.area, foot, names[index], colour, level_colours())
