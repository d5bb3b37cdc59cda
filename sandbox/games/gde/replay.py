"""Runs to look at: one brain with all its states, or a whole population as ghosts."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levels.model import Level
from sandbox.games.gde.brain.interface import Brain, Replay
from sandbox.games.gde.keyframes import keyframes_of
from sandbox.games.gde.rules.classic.physics import FASTEST_FALL, SPEED
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import DEAD, Bodies, RuleSet
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import kernel

_LONGEST_BREAK = 64  # ticks: between keyframes, but for a classic slide; and more than a fall takes to reach full speed
_FALL_A_TICK = -FASTEST_FALL // 10


@functools.lru_cache(maxsize=2)
def replay(level: Level, brain: Brain) -> Replay[Any]:
    return brain.play(level)


class Ghosts:
    """Many creatures on one level. Only keyframes are kept; the bodies between them are worked out when asked for."""

    def __init__(self, level: Level, genomes: NDArray[Any]) -> None:
        self.level, self._rules = level, rules_of(level)
        self._terrain = self._rules.terrain_of(level)
        self._keyframes, self._spans, self.end_x, self.end_ticks = keyframes_of(level, genomes)

    def __len__(self) -> int:
        return len(self.end_x)

    @property
    def ticks(self) -> int:
        """Until the last has ended."""
        return int(self.end_ticks.max())

    def at(self, ticks: ArrayLike) -> tuple[Bodies, Bodies]:
        """Their bodies before and after a tick, which may be another for each. One whose run is over stays put."""
        before, after = np.empty((2, len(self)), self._keyframes.dtype)
        each = np.full(len(self), ticks, np.int64)
        pose = _poser(self._rules)
        pose(self._terrain, self.level.finish, self._keyframes, self._spans, self.end_ticks, each, before, after)
        return before, after


@functools.cache
def _poser(rules: RuleSet) -> Callable[..., None]:
    step = rules.step

    @kernel
    def pose(
        terrain: Any,
        finish: int,
        keyframes: Bodies,
        spans: NDArray[np.int64],
        end_ticks: NDArray[np.int64],
        ticks: NDArray[np.int64],
        before: Bodies,
        after: Bodies,
    ) -> None:
        for ghost in range(len(ticks)):
            low, high = spans[ghost, 0] + 1, spans[ghost, 1]
            while low < high:
                middle = (low + high) >> 1
                if keyframes[middle].tick <= ticks[ghost]:
                    low = middle + 1
                else:
                    high = middle
            body = after[ghost]
            copy_record(body, keyframes[low - 1])
            # A classic cube may slide for the whole level. Only the fall at the end of that needs stepping.
            ends = keyframes[low].tick if low < spans[ghost, 1] else end_ticks[ghost]
            slid = min(ticks[ghost], ends - _LONGEST_BREAK - max(body.y, 0) // _FALL_A_TICK) - body.tick
            if slid > 0 and not body.held:
                body.tick += slid
                body.x += slid * SPEED
            while body.tick <= ticks[ghost]:
                copy_record(before[ghost], body)
                if body.status >= DEAD:
                    break
                step(terrain, finish, body)

    return pose
