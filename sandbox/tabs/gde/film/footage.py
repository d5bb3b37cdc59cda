"""Draws GDE's replays for a film."""

import math
from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPen

from editors.level.painting.scenery import Scenery
from editors.level.viewport import Viewport
from levels.formats import format_of
from levels.model import CELL, HALF_CELL, Level
from sandbox.games.gde.brain.interface import Explanation
from sandbox.games.gde.description import show_doubt, show_progress
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.trajectory import Trajectory, share_of
from sandbox.sound.effects import Sound
from sandbox.tabs.gde.colours import level_colours
from sandbox.tabs.gde.evolve.families import paint_standings
from sandbox.tabs.gde.evolve.replay_scene import ReplayScene
from sandbox.tabs.gde.evolve.scene_painter import STAR, paint_overlay, paint_remains, paint_scene, view_of
from sandbox.tabs.gde.figures import paint_burst, paint_corridor, paint_runner
from sandbox.tabs.gde.inspector.diagram import COLOURS
from sandbox.tabs.gde.shows import ready_show
from sandbox.tabs.gde.sounds import cues_of
from sandbox.tabs.gde.trails import paint_trail
from sandbox.ui import theme
from sandbox.ui.film.brain import BrainPainter
from sandbox.ui.film.shots import PaintMoment, Reading, Take

_ZOOM, _UPRIGHT_ZOOM = 1.0, 1.9  # so that a corridor fits between the bar and the caption
_ROOM_FOR_WORDS, _UPRIGHT_ROOM_FOR_WORDS = 0.03, 0.08  # of the height, by which the ground is raised
_RUN_OUT = 3 * CELL  # that the camera glides on past the finish
_RUN_OUT_SECONDS = 0.35
_RING_SECONDS, _RINGS = 0.9, 3


class Footage:
    """All takes of one level. They share its caches, so paint them on one thread at a time."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.per_second = rules_of(level).ticks_per_second
        self._scenery = Scenery(level_colours())
        self._show = ready_show(level)

    def take(self, scene: ReplayScene, highlight: int | None = None, explained: Explanation | None = None) -> Take:
        """`highlight` is a tick. The eyes are drawn only when they are being explained."""
        trajectory = scene.run.trajectory
        is_crowded = not (scene.names or explained)
        if scene.crowd:  # A film holds a dozen crowds at once.
            scene.crowd.ghosts.thin_out()

        def paint(painter: QPainter, size: QSize, seconds: float) -> None:
            tick = seconds * self.per_second
            since_win = (tick - trajectory.ticks) / self.per_second if trajectory.surely_won else 0
            view = _view_of(scene, size, min(tick, trajectory.ticks), since_win)
            self._scenery.paint(painter, view, self.level, moment=scene.moment(self._show, tick))
            paint_corridor(painter, view, trajectory, tick)
            if is_crowded and scene.crowd:
                paint_remains(painter, view, scene.crowd, tick)
            if since_win > 0:
                _paint_finish(painter, view, scene, since_win)
            else:
                paint_scene(painter, view, scene, tick)
            if explained:
                lit = explained.spotlight.nodes if explained.spotlight else ()
                paint_overlay(painter, view, scene, tick, scene.viewpoint(tick), lit)

        def paint_scores(painter: QPainter, size: QSize, seconds: float) -> None:
            if is_crowded and scene.crowd:
                paint_standings(
                    painter, Viewport(0, 0, 1, size.width(), size.height()), scene.crowd, seconds * self.per_second
                )

        cues = cues_of(trajectory)
        if trajectory.doubt:
            cues = [(second, sound) for second, sound in cues if sound is not Sound.WIN]
        return Take(
            seconds=trajectory.ticks / self.per_second,
            paint=paint,
            accent=theme.CYAN,
            highlight=None if highlight is None else highlight / self.per_second,
            reading=lambda seconds: _reading(trajectory, int(seconds * self.per_second + 1e-6)),
            paint_scores=paint_scores,
            cues=cues,
            has_music=rules_of(self.level).has_music,
            song_offset=format_of(self.level).song_offset(self.level),
        )

    def brain(self, scene: ReplayScene, choice: int, explained: Explanation) -> PaintMoment:
        """The brain works up to the tick of a choice, and then stays as it was there, with its reason lit."""
        run, inset = scene.run, BrainPainter(COLOURS)
        graph = run.brain.graph(run.states[choice])

        def paint(painter: QPainter, size: QSize, seconds: float) -> None:
            tick = min(seconds * self.per_second, choice)
            values = run.brain.node_values(graph, run.states_at(tick))
            inset.paint(painter, size, graph, values, spotlight=explained.spotlight if tick == choice else None)

        return paint


def _view_of(scene: ReplayScene, size: QSize, tick: float, since_win: float) -> Viewport:
    is_upright = size.height() > size.width()
    view = view_of(scene, size, tick, _UPRIGHT_ZOOM if is_upright else _ZOOM)
    room = (_UPRIGHT_ROOM_FOR_WORDS if is_upright else _ROOM_FOR_WORDS) * (view.top - view.bottom)
    return replace(view, left=view.left + _run_out(since_win), bottom=view.bottom - room)


def _run_out(since_win: float) -> float:
    return _RUN_OUT * (1 - math.exp(-max(since_win, 0) / _RUN_OUT_SECONDS))


def _paint_finish(painter: QPainter, view: Viewport, scene: ReplayScene, since_win: float) -> None:
    """The winner runs on over the line and goes up in sparks, while rings spread from it."""
    trajectory, run_out = scene.run.trajectory, _run_out(since_win)
    x, y, _ = trajectory.pose(trajectory.ticks)
    if since_win < _RUN_OUT_SECONDS:
        painter.save()
        painter.setOpacity(1 - (since_win / _RUN_OUT_SECONDS) ** 3)
        moved = replace(view, left=view.left - run_out)
        paint_trail(painter, moved, trajectory, trajectory.ticks, STAR)
        paint_runner(painter, moved, trajectory, trajectory.ticks, STAR)
        painter.restore()
    end = x + _run_out(_RUN_OUT_SECONDS)
    paint_burst(painter, view, end, y, (since_win - _RUN_OUT_SECONDS) / 2, STAR)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for ring in range(_RINGS):
        if 0 < (share := (since_win - _RUN_OUT_SECONDS - 0.15 * ring) / _RING_SECONDS) < 1:
            radius = 8 * CELL * view.scale * math.sqrt(share)
            painter.setPen(QPen(theme.faded(STAR, 1 - share), 6 * (1 - share)))
            painter.drawEllipse(view.point(end, y + HALF_CELL), radius, radius)


def _reading(trajectory: Trajectory, tick: int) -> Reading:
    tick, doubt = min(tick, trajectory.ticks), trajectory.doubt
    if doubt and tick >= doubt.tick:
        return Reading(doubt.share, show_doubt(doubt.share))
    along = rules_of(trajectory.level).progress(trajectory.bodies[tick : tick + 1])[0]
    share = trajectory.progress if tick == trajectory.ticks else share_of(trajectory.level, along)
    return Reading(share, show_progress(share))
