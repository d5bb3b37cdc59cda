"""Finds a way through a Dash level: coarsely where that will do, and ever more finely where it gets stuck."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.pieces import Role
from levels.model import Level
from sandbox.games.gde.rules.dash.body import BLOCK, BODY, SHIP, TICKS_PER_DECISION, UFO, UNIT, new_body
from sandbox.games.gde.rules.dash.doubts import doubts_of
from sandbox.games.gde.rules.dash.items import CUBE_PORTAL
from sandbox.games.gde.rules.dash.terrain import COLUMN_SHIFT, finish_of, pieces_of, terrain_of
from sandbox.games.gde.rules.rule_set import DEAD, WON, Bodies
from sandbox.games.gde.rules.solving import ShouldStop
from sandbox.games.gde.solver.dash.depth_first import (
    COARSE,
    DEPTH,
    EXACT,
    EXHAUSTED,
    FINE,
    FINEST,
    MEDIUM,
    PAUSED,
    REACHED,
    SAME_UNTIL,
    SAVED_DEPTH,
    SAVED_X,
    STEPS,
    STEPS_AT_RECORD,
    Paths,
    descend,
    new_failures,
)

_EFFORTS = (
    (COARSE, 8_000),
    (MEDIUM, 20_000),
    (COARSE, 100_000),
    (FINE, 100_000),
    (MEDIUM, 400_000),
    (COARSE, 2_000_000),
    (FINEST, 1_000_000),
    (FINE, 2_000_000),
    (MEDIUM, 3_000_000),
    (EXACT, 4_000_000),
)
"""A grain, and the steps that it may take without getting further. Each is tried where the one before is stuck."""
_EFFORTS_WITHOUT_FLIERS = (*_EFFORTS[:4], (EXACT, 16_000_000), *_EFFORTS[4:-1])  # few states: a proof is likely
_PAST_THE_TROUBLE = 30  # decisions
_MOST_STEPS = 60_000_000
_PIECES_A_STEP = 16
_STEPS_AT_A_TIME = 50_000  # a few ms
NO_GOAL = 1 << 40


class Search:
    """`path` is the furthest that it has got. Work is counted in steps, so a level always gets the same answer."""

    def __init__(self, level: Level, should_stop: ShouldStop) -> None:
        self.is_impossible = self.was_stopped = False
        self._should_stop = should_stop
        doubts = doubts_of(level)
        self._terrain = doubts.terrain if doubts else terrain_of(level)  # It goes round whatever is doubtful.
        self.ends_early = self._terrain.finish < finish_of(level)
        self._work = 0
        room = (max(self._terrain.finish, 0) + BLOCK) // (TICKS_PER_DECISION * UNIT * 9 // 10) + 3
        pieces = pieces_of(level)
        widest = int(pieces["half_width"][pieces["role"] == Role.SOLID].max(initial=0))
        portal_modes = pieces["kind"] - CUBE_PORTAL
        may_fly = level.start.mode in (SHIP, UFO) or np.isin(portal_modes, (SHIP, UFO)).any()
        self._efforts = _EFFORTS if may_fly else _EFFORTS_WITHOUT_FLIERS
        current, saved = np.zeros((2, room), BODY)
        current[0] = saved[0] = new_body(level.start)[0]
        self._counters = np.zeros(STEPS_AT_RECORD + 1, np.int64)
        self._paths = Paths(current, np.zeros(room, np.int8), saved, new_failures(), self._counters, widest)
        self._current, self._saved = _as_bytes(current), _as_bytes(saved)
        self.held, self.modes, self._status = saved["held"], saved["mode"], saved["status"]
        self.tried_held = current["held"]
        self._tried_x = current["exact_x"]
        columns = self._terrain.columns
        self._costs = np.maximum((columns["end"] - columns["items"]) // _PIECES_A_STEP, 1)

    @property
    def depth(self) -> int:
        return int(self._counters[SAVED_DEPTH])

    @property
    def has_won(self) -> bool:
        return bool(self._status[self.depth] == WON)

    @property
    def path(self) -> Bodies:
        """A copy: the body before each decision, and the last."""
        return self._saved[: self.depth + 1].copy().view(BODY)[:, 0]

    def extend(self, goal: int = NO_GOAL) -> bool:
        """Until the path wins, or is alive at that depth. False if it gives up."""
        effort = 0
        while not (self.has_won or (self.depth >= goal and self._status[self.depth] < DEAD)):
            if self.is_impossible or effort == len(self._efforts) or self._must_give_up():
                return False
            (grain, patience), stuck_at = self._efforts[effort], self.depth
            tip = max(stuck_at - int(self._status[stuck_at] == DEAD), 0)
            self._go_back_to(tip)
            self._paths.tries[:tip] = 1
            outcome = self._descend(grain, 0, 0, min(goal, stuck_at + _PAST_THE_TROUBLE) if effort else goal, patience)
            if outcome == REACHED:
                self.keep()
            self.is_impossible = grain == EXACT and outcome == EXHAUSTED
            effort = 0 if outcome == REACHED else 1 if self.depth > stuck_at + _PAST_THE_TROUBLE else effort + 1
        return True

    def try_turning(self, depth: int, turn_at: int, free_from: int, goal: int, grain: int, patience: int) -> bool:
        """Whether it gets from the path at `depth` to `goal`, if it changes the button only at `turn_at` at first."""
        self._go_back_to(depth)
        return self._descend(grain, turn_at, free_from, max(goal, free_from), patience) == REACHED

    def keep(self) -> None:
        """Makes what has just reached its goal the path."""
        counters = self._counters
        same, depth = counters[SAME_UNTIL], counters[DEPTH]
        self._saved[same : depth + 1] = self._current[same : depth + 1]
        counters[SAME_UNTIL] = counters[SAVED_DEPTH] = depth
        counters[SAVED_X] = self._paths.saved["exact_x"][depth]

    def return_to(self, path: Bodies) -> None:
        self._current[: len(path)] = _as_bytes(path)
        self._counters[SAME_UNTIL], self._counters[DEPTH] = 0, len(path) - 1
        self.keep()

    def _go_back_to(self, depth: int) -> None:
        counters = self._counters
        if (same := counters[SAME_UNTIL]) < depth:
            self._current[same : depth + 1] = self._saved[same : depth + 1]
        counters[DEPTH] = counters[SAME_UNTIL] = depth
        counters[STEPS_AT_RECORD], self._paths.tries[depth] = counters[STEPS], 0

    def _descend(self, grain: int, turn_at: int, free_from: int, goal: int, patience: int) -> int:
        outcome = PAUSED
        while outcome == PAUSED and not self._must_give_up():
            cost, before = self._cost_of_a_step(), int(self._counters[STEPS])
            steps = _STEPS_AT_A_TIME // cost
            outcome = descend(self._terrain, self._paths, grain, turn_at, free_from, goal, patience, steps)
            self._work += cost * (int(self._counters[STEPS]) - before)
        return outcome

    def _cost_of_a_step(self) -> int:
        """A step takes longer among many pieces, so there it counts as several."""
        column = int(self._tried_x[self._counters[DEPTH]]) >> COLUMN_SHIFT
        return int(self._costs[min(column, len(self._costs) - 1)])

    def _must_give_up(self) -> bool:
        self.was_stopped = self.was_stopped or self._should_stop()
        return self.was_stopped or self._work > _MOST_STEPS


def _as_bytes(bodies: Bodies) -> NDArray[Any]:
    """A row for each. numpy would copy the bodies themselves field by field."""
    return bodies.view(np.uint8).reshape(len(bodies), -1)
