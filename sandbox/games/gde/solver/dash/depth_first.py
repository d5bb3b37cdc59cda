"""A depth-first search over decisions. It moves exact bodies, so any path that it finds is real.

It skips a body that is like one that has already failed. Its grain says how alike that is.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.rules.dash.body import BLOCK, SHIP, TICKS_PER_DECISION, UNIT, USED_WORDS, WAVE, flies
from sandbox.games.gde.rules.dash.physics import move
from sandbox.games.gde.rules.dash.terrain import DashTerrain
from sandbox.games.gde.rules.rule_set import DEAD, WON, Bodies
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, inner, kernel

REACHED, EXHAUSTED, OUT_OF_PATIENCE, PAUSED = range(4)

COARSE, MEDIUM, FINE, FINEST, EXACT = range(5)
# By grain: on every how many decisions a flier may change the button, and the buckets of x, y and v.
_GRAINS = np.array(
    [
        [3, 8 * UNIT, 5 * UNIT, 1000],
        [1, 4 * UNIT, 2 * UNIT, 400],
        [1, UNIT, UNIT // 2, 200],
        [1, UNIT // 4, UNIT // 8, 60],
        [1, 1, 1, 1],
    ]
)
_PER_BUCKET = 1 / _GRAINS[:, 1:]

FAILURE_SLOTS = 1 << 21
_SLOTS_A_DECISION, _SPREAD, _PROBES = 1 << 9, 1 << 15, 4  # bodies of one moment lie together, for the cache's sake
_LONGEST_STAIR = 9 * BLOCK
_MIXER = -0x61C8864680B583EB

DEPTH, SAVED_DEPTH, SAVED_X, SAME_UNTIL, STEPS, STEPS_AT_RECORD = range(6)
"""The places in `Paths.counters`. Depths count decisions. The two paths agree up to and including SAME_UNTIL."""


class Paths(NamedTuple):
    """A path has a body before each decision, whose `held` is the choice that led to it."""

    current: Bodies
    tries: NDArray[np.int8]  # how many choices each of those has had
    saved: Bodies  # the one that got furthest
    failures: NDArray[np.int64]  # fingerprints. When it is full it forgets, which only costs time.
    counters: NDArray[np.int64]
    widest_solid: int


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
    current, tries, counters = paths.current, paths.tries, paths.counters
    depth, outcome = counters[DEPTH], PAUSED
    for _ in range(steps):
        body, after = current[depth], current[depth + 1]
        while tries[depth] > _may_change(body, depth, grain) and depth >= free_from:
            if _may_change(body, depth, grain):
                _has_failed(paths, body, depth, grain, True)
            depth -= 1
            if depth < free_from:
                return EXHAUSTED
            body, after = current[depth], current[depth + 1]
        if depth < free_from:
            held = body.held != (depth == turn_at)
        elif tries[depth]:
            held = not after.held
        else:  # the lazy choice first: a ship or a wave keeps its course, and the others let go
            held = body.held and (body.mode == SHIP or body.mode == WAVE)
        tries[depth] += 1
        counters[STEPS] += 1
        counters[SAME_UNTIL] = min(counters[SAME_UNTIL], depth)
        decide(terrain, body, held, after)
        if after.status >= DEAD and free_from == 0 and (after.exact_x > counters[SAVED_X] or after.status == WON):
            for each in range(counters[SAME_UNTIL] + 1, depth + 2):
                copy_record(paths.saved[each], current[each])
            counters[SAME_UNTIL] = counters[SAVED_DEPTH] = depth + 1
            counters[SAVED_X], counters[STEPS_AT_RECORD] = after.exact_x, counters[STEPS]
        if after.status == DEAD:
            if depth < free_from:
                return EXHAUSTED
        elif not (_may_change(after, depth + 1, grain) and _has_failed(paths, after, depth + 1, grain, False)):
            depth += 1
            tries[depth] = 0
            if after.status == WON or (depth >= goal and (free_from > 0 or after.exact_x > counters[SAVED_X])):
                outcome = REACHED
                break
        elif depth < free_from:
            return EXHAUSTED
        is_in_the_open = free_from == 0 and depth - counters[SAVED_DEPTH] > patience  # only a death marks a record
        if counters[STEPS] - counters[STEPS_AT_RECORD] > patience and not is_in_the_open:
            return OUT_OF_PATIENCE
    counters[DEPTH] = depth
    return outcome


@inner
def _may_change(body: Record, depth: int, grain: int) -> bool:
    return bool(grain != COARSE or not flies(body.mode) or depth % _GRAINS[COARSE, 0] == 0)


@inner
def _has_failed(paths: Paths, body: Record, depth: int, grain: int, fails_now: bool) -> bool:
    mark = _fingerprint(body, grain, paths.widest_solid)
    first = np.uint64((depth * _SLOTS_A_DECISION + (mark >> 40 & _SPREAD - 1)) & FAILURE_SLOTS - _PROBES)
    slot = first + np.uint64(mark >> 20 & _PROBES - 1)
    for probe in range(_PROBES):
        found = paths.failures[first + np.uint64(probe)]
        if found == mark:
            return True
        if found == 0:
            slot = first + np.uint64(probe)
            break
    if fails_now:
        paths.failures[slot] = mark
    return False


@inner
def _fingerprint(body: Record, grain: int, widest_solid: int) -> int:
    """64 bits. At the exact grain they cover all that the future depends on."""
    facts = (((body.tick * 8 + grain) * 8 + body.mode) * 8 + body.speed) * 8 + 4 * body.mini + 2 * body.upside_down
    facts = (facts + body.grounded) * 8
    if grain > MEDIUM or not (body.mode == SHIP or body.mode == WAVE):
        facts += 4 * body.was_held + 2 * body.is_pushing + body.has_press
    mark = _mixed(_mixed(0, facts), body.exact_floor + (body.grace if grain == EXACT else body.grace > 0))
    x, y = int(body.exact_x * _PER_BUCKET[grain, 0]), int(body.exact_y * _PER_BUCKET[grain, 1])
    mark = _mixed(_mixed(mark, x), (y << 20) + int(np.floor(body.v * _PER_BUCKET[grain, 2])))
    for word in range(USED_WORDS):
        mark = _mixed(mark, body.used[word])
    if grain == EXACT and body.exact_x - body.stair_x <= _LONGEST_STAIR + widest_solid:
        mark = _mixed(_mixed(_mixed(mark, body.stair_x), body.stair_y), body.stair_offset)
    return mark | 1


@inner
def _mixed(mark: int, fact: Any) -> int:
    bits = (np.uint64(mark) + np.uint64(fact) + np.uint64(1)) * np.uint64(_MIXER)
    return int(np.int64(bits ^ bits >> np.uint64(29)))
