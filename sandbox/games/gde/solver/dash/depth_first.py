"""A depth-first search over decisions. It moves exact bodies, so any path that it finds is real.

It skips a body that is like one that has already failed. The grain of the search says how alike the two must be.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.rules.dash.body import SHIP, TICKS_PER_DECISION, WAVE, flies
from sandbox.games.gde.rules.dash.likeness import dash_likeness
from sandbox.games.gde.rules.dash.physics import move
from sandbox.games.gde.rules.dash.terrain import DashTerrain
from sandbox.games.gde.rules.rule_set import DEAD, WON, Bodies
from sandbox.games.gde.rules.training import EVERYTHING, HISTORY, INPUTS, Grain, folded
from sandbox.games.gde.solver.seen_states import UNSEEN, SeenStates, add_state, find_state, new_seen_states
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, inner, kernel

REACHED, EXHAUSTED, OUT_OF_PATIENCE, PAUSED = range(4)

COARSE, MEDIUM, FINE, FINEST, EXACT = range(5)
_GRAINS = (
    Grain(x=0.5, y=0.8, v=1.0, detail=HISTORY),
    Grain(x=1.0, y=2.0, v=2.5, detail=HISTORY),
    Grain(x=4.0, y=8.0, v=5.0, detail=INPUTS),
    Grain(x=16.0, y=32.0, v=50 / 3, detail=INPUTS),
    Grain(x=np.inf, y=np.inf, v=np.inf, detail=EVERYTHING),
)
_COARSE_STEERING = 3  # In a coarse search, a flier may change the button only on every so many decisions.

DEPTH, SAVED_DEPTH, SAVED_X, SAME_UNTIL, STEPS, STEPS_AT_RECORD = range(6)
"""The places in `Paths.counters`. Depths count decisions. The two paths agree up to and including SAME_UNTIL."""


class Paths(NamedTuple):
    """A path has a body before each decision, whose `held` is the choice that led to it."""

    current: Bodies
    tries: NDArray[np.int8]  # how many choices have been tried from each of those bodies
    saved: Bodies  # the path that got furthest
    failures: SeenStates  # When it is full it forgets, which only costs time.
    counters: NDArray[np.int64]
    widest_solid: int


def new_failures() -> SeenStates:
    return new_seen_states(1 << 21, probes=4, window=1 << 15, stride=1 << 9)


@inner
def decide(terrain: DashTerrain, before: Record, held: bool, after: Record) -> None:
    copy_record(after, before)
    after.held = held
    for _ in range(TICKS_PER_DECISION):
        if after.status < DEAD:
            move(terrain, after)


@kernel
def descend(
    terrain: DashTerrain, paths: Paths, grain: int, turn_at: int, free_from: int, goal: int, patience: int, steps: int
) -> int:
    """Goes on from DEPTH, until it wins or is alive at depth `goal`, for at most `steps` decisions.

    Before `free_from` it has no choice: the button stays as it is, but for one change at `turn_at`. With such a
    beginning it is a trial, which saves nothing. Patience is the steps that it may take without getting further.
    """
    current = paths.current
    tries = paths.tries
    counters = paths.counters
    depth = counters[DEPTH]
    outcome = PAUSED
    for _ in range(steps):
        # Backtrack to the latest body that has a choice left.
        while tries[depth] > _may_change(current[depth], depth, grain) and depth >= free_from:
            if _may_change(current[depth], depth, grain):
                _note_failure(paths, depth, grain)
            depth -= 1
            if depth < free_from:
                return EXHAUSTED

        body, after = current[depth], current[depth + 1]
        if depth < free_from:
            held = body.held != (depth == turn_at)
        elif tries[depth]:
            held = not after.held
        else:  # The lazy choice comes first: a ship or a wave keeps its course, and the others let go.
            held = body.held and (body.mode == SHIP or body.mode == WAVE)
        tries[depth] += 1
        counters[STEPS] += 1
        counters[SAME_UNTIL] = min(counters[SAME_UNTIL], depth)
        decide(terrain, body, held, after)
        if after.status >= DEAD and free_from == 0 and (after.exact_x > counters[SAVED_X] or after.status == WON):
            _save_record(paths, depth + 1)
        if after.status == DEAD:
            if depth < free_from:
                return EXHAUSTED
        elif not (_may_change(after, depth + 1, grain) and _has_failed(paths, depth + 1, grain)):
            depth += 1
            tries[depth] = 0
            if after.status == WON or (depth >= goal and (free_from > 0 or after.exact_x > counters[SAVED_X])):
                outcome = REACHED
                break
        elif depth < free_from:
            return EXHAUSTED
        is_in_the_open = free_from == 0 and depth - counters[SAVED_DEPTH] > patience  # Only a death marks a record.
        if counters[STEPS] - counters[STEPS_AT_RECORD] > patience and not is_in_the_open:
            return OUT_OF_PATIENCE
    counters[DEPTH] = depth
    return outcome


@inner
def _save_record(paths: Paths, depth: int) -> None:
    """Saves the current path, which has got further than any before it."""
    counters = paths.counters
    for each in range(counters[SAME_UNTIL] + 1, depth + 1):
        copy_record(paths.saved[each], paths.current[each])
    counters[SAME_UNTIL] = counters[SAVED_DEPTH] = depth
    counters[SAVED_X] = paths.current[depth].exact_x
    counters[STEPS_AT_RECORD] = counters[STEPS]


@inner
def _may_change(body: Record, depth: int, grain: int) -> bool:
    return bool(grain != COARSE or not flies(body.mode) or depth % _COARSE_STEERING == 0)


@inner
def _likeness(paths: Paths, depth: int, grain: int) -> int:
    """The grain is a part of it, since a finer search may succeed where a coarse one has failed."""
    return folded(dash_likeness(paths.current[depth], _GRAINS[grain], paths.widest_solid), grain)


@inner
def _has_failed(paths: Paths, depth: int, grain: int) -> bool:
    return find_state(paths.failures, depth, _likeness(paths, depth, grain)) != UNSEEN


@inner
def _note_failure(paths: Paths, depth: int, grain: int) -> None:
    add_state(paths.failures, depth, _likeness(paths, depth, grain))
