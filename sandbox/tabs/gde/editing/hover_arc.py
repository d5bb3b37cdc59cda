"""The arc of a jump from the pointer. A thread works it out, since Dash must first play the level up to there."""

import math
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from editors.level.marks import Route
from levels.model import CELL, Level
from sandbox.games.gde.rules.rule_set import DEAD
from sandbox.games.gde.rules.trajectory import jump_arc
from sandbox.tabs.gde.figures import path_of
from sandbox.ui.tasks import Worker

_HOVER_HEIGHT = 2 * CELL  # above a surface, within which its jump arc shows
_STALE_BEYOND = 2 * CELL  # An arc from further away than this would mislead.


class _Question(NamedTuple):
    level: Level
    place: tuple[int, int]


class HoverArc(QObject):
    changed = Signal()

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self._worker = Worker(owner)
        self._asked: _Question | None = None
        self._answered: _Question | None = None
        self._arc: Route | None = None

    def at(self, level: Level, x: int, y: int) -> Route | None:
        """Gives the latest arc from about there, and asks for the exact one."""
        question = _Question(level, (x, y))
        if question != self._asked:
            self._asked = question
            self._worker.submit(partial(_arc_from, level, x, y), partial(self._take, question), replace=True)
        answered = self._answered
        is_near = answered and answered.level is level and math.dist(answered.place, (x, y)) < _STALE_BEYOND
        return self._arc if is_near else None

    def _take(self, question: _Question, arc: Route | None) -> None:
        if arc or self._arc:
            self.changed.emit()
        self._answered = question
        self._arc = arc


def _arc_from(level: Level, x: int, y: int) -> Route | None:
    """There is none unless the pointer is just above a surface."""
    arc = jump_arc(level, x, y)
    above = arc.y[0] + CELL - y if arc.bodies["upside_down"][0] else y - arc.y[0]
    return Route(path_of(arc), arc.status[-1] != DEAD) if -CELL <= above < _HOVER_HEIGHT else None
