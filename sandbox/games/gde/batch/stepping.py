"""Moves each body of a batch on by one decision, through its rule set's own step."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import CELL, DASH, Level
from sandbox.games.gde.batch.observation import OBSERVATION_SIZE, HitboxIndex, index_of, observe
from sandbox.games.gde.rules.lookup import RULE_SETS, rules_of
from sandbox.games.gde.rules.rule_set import DEAD, WON, Bodies
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, inner, kernel
from sandbox.training.streams import uniform

Flags = NDArray[np.bool_]


class BatchStep(NamedTuple):
    """An element, or a row, for each body."""

    observations: NDArray[np.float32]
    gains: NDArray[np.float64]  # cells moved
    ended: Flags
    won: Flags
    progress: NDArray[np.float64]  # x over the finish


class BodyBatch:
    """With the chance `stickiness`, a decision is ignored and the button stays as it was."""

    def __init__(self, level: Level, count: int, stickiness: float = 0.0) -> None:
        rules = rules_of(level)
        self.level, self._stickiness = level, float(stickiness)
        self._terrain, self._index, self._start = rules.terrain_of(level), index_of(level), rules.start(level, None)
        self.bodies: Bodies = self._start.repeat(count)
        self.streams = np.zeros((count, 1), np.uint64)

    def restart(self, chosen: Flags) -> BatchStep:
        self.bodies[chosen] = self._start[0]
        return self._run(np.zeros(len(self.bodies), bool), False)

    def step(self, held: Flags) -> BatchStep:
        """A body whose run had ended goes back to the start instead."""
        return self._run(held, True)

    def _run(self, held: Flags, moves: bool) -> BatchStep:
        count, level = len(self.bodies), self.level
        observations = np.empty((count, OBSERVATION_SIZE), np.float32)
        out = BatchStep(observations, np.empty(count), np.empty(count, bool), np.empty(count, bool), np.empty(count))
        where = self._terrain, self._index, level.finish, self._start
        _stepper(level.rules)(*where, self.bodies, self.streams, self._stickiness, held, moves, out)
        return out


@inner
def _dash_speed(body: Record) -> int:
    return int(body.speed)


@inner
def _classic_speed(body: Record) -> int:
    return 1


@functools.cache
def _stepper(rules: str) -> Callable[..., None]:
    step, ticks, rise_of = RULE_SETS[rules].step, RULE_SETS[rules].ticks_per_decision, RULE_SETS[rules].rise
    speed_of = _dash_speed if rules == DASH else _classic_speed

    @kernel
    def step_all(
        terrain: Any,
        index: HitboxIndex,
        finish: int,
        start: Bodies,
        bodies: Bodies,
        streams: NDArray[np.uint64],
        stickiness: float,
        held: Flags,
        moves: bool,
        out: BatchStep,
    ) -> None:
        observations, gains, ended, won, progress = out
        for number in range(len(bodies)):
            body, gains[number] = bodies[number], 0
            if moves and body.status >= DEAD:
                copy_record(body, start[0])
            elif moves:
                if not (stickiness and uniform(streams[number]) < stickiness):
                    body.held = held[number]
                before = float(body.x)
                for _ in range(ticks):
                    if body.status < DEAD:
                        step(terrain, finish, body)
                gains[number] = (body.x - before) / CELL
            ended[number], won[number] = body.status >= DEAD, body.status == WON
            progress[number] = 1.0 if won[number] else body.x / finish
            observe(index, body, rise_of(body), speed_of(body), observations[number])

    return step_all
