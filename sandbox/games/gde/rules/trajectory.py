"""The one record of a run, under any rule set, and the runs whose button presses are given."""

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levels.model import Level
from sandbox.games.gde.rules.happenings import Happening, Happenings
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import DEAD, GROUNDED, WON, Bodies, Place, RuleSet, State, copied
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, kernel

LONGEST_STEP = 45  # px a tick; a body that gets further has leapt or been teleported

_FIRST_ROOM = 1 << 12  # ticks
_LAST_TICK = np.iinfo(np.int32).max
_ENDS = {DEAD: Happening.DEATH, WON: Happening.WIN}
_COIN_MARGIN = 30  # px: half a body, and a stair's nudge back
_FASTEST_TURN = 45  # degrees a tick; a larger change is a snap, as on landing


class Doubt(NamedTuple):
    """Where a run first meets something that the rules cannot honour. Nothing is known of it from there on."""

    tick: int  # counted from the run's first body
    share: float  # of the level's length, and below 1
    cause: str  # such as "a random trigger"

    @property
    def text(self) -> str:
        return f"Can't tell past {int(100 * self.share)}%, because of {self.cause}"


@dataclass(frozen=True, eq=False)
class Trajectory:
    level: Level
    bodies: Bodies  # before each tick, and one more for where it ended

    @property
    def ticks(self) -> int:
        return len(self.bodies) - 1

    @property
    def y(self) -> NDArray[Any]:
        return self.bodies["y"]

    @property
    def status(self) -> NDArray[np.int8]:
        return self.bodies["status"]

    @property
    def has_choice(self) -> NDArray[np.bool_]:
        return self.bodies["has_choice"]

    @functools.cached_property
    def jumps(self) -> list[int]:
        """The ticks on which the button was held and mattered. Following them gives this run again."""
        matters = self.has_choice | self.bodies["is_steered"]
        jumps: list[int] = self.bodies["tick"][:-1][(matters & self.bodies["held"])[:-1]].tolist()
        return jumps

    @property
    def end_x(self) -> int:
        return int(self.bodies["x"][-1])

    @property
    def won(self) -> bool:
        """Whether it reached the finish under our rules. To tell a person of a win, ask `surely_won`."""
        return bool(self.status[-1] == WON)

    @property
    def progress(self) -> float:
        """How much of the level it got through, from 0 to 1."""
        return 1.0 if self.won else float(rules_of(self.level).progress(self.bodies[-1:])[0]) / self.level.finish

    @property
    def surely_won(self) -> bool:
        return self.won and not self.doubt

    @functools.cached_property
    def doubt(self) -> Doubt | None:
        doubts = self.bodies["doubt"]
        if not doubts[-1]:
            return None
        rules = rules_of(self.level)
        tick = int((doubts != 0).argmax())
        along = rules.progress(self.bodies[tick : tick + 1])[0]
        return Doubt(tick, share_of(self.level, along), rules.doubt_cause(self.level, int(doubts[tick])))

    @property
    def points(self) -> NDArray[Any]:
        """An (x, y) for each position: x is the body's centre and y its underside."""
        return np.column_stack([self.bodies["x"], self.y])

    @property
    def reported_x(self) -> float:
        """Where it ended, in the measure that commands and Python use for its rule set."""
        x: float = rules_of(self.level).positions(self.bodies[-1:])[0].item()
        return x

    def happenings(self) -> Happenings:
        """What its bodies show, in order. That leaves out coins and checkpoints."""
        found = rules_of(self.level).happenings(self.level, self.bodies)
        if self.ticks and self.status[-1] in _ENDS and self.status[-2] < DEAD:
            found.append((self.ticks - 1, _ENDS[int(self.status[-1])]))
        return found

    def coins_touched(self) -> list[int]:
        """Their places among the level's coins."""
        touched = []
        coins = rules_of(self.level).coins(self.level)
        margins = coins["width"] / 2 + _COIN_MARGIN
        spans = np.searchsorted(self.bodies["x"], np.column_stack([coins["x"] - margins, coins["x"] + margins]))
        for number in np.flatnonzero(spans[:, 0] < spans[:, 1]).tolist():
            coin, near = coins[number], self.bodies[slice(*spans[number])]
            half = near["size"] / 2
            is_beside = abs(near["x"] - coin["x"]) <= half + coin["width"] / 2
            is_level = abs(near["y"] + half - coin["y"]) <= half + coin["height"] / 2
            if (is_beside & is_level).any():
                touched.append(number)
        return touched

    def pose(self, ticks: float) -> tuple[float, float, float]:
        """Its x, y and angle that long after its start. It stays where it ended."""
        before, after = (self.bodies[min(int(ticks) + ahead, self.ticks)] for ahead in (0, 1))
        x, y, angle = pose_between(before, after, ticks % 1)
        return float(x), float(y), float(angle)


def share_of(level: Level, x: float) -> float:
    """How much of the level lies before x, for a place short of the finish."""
    return float(max(min(x, level.finish - 1), 0) / max(level.finish, 1))


def pose_between(before: Record, after: Record, part: ArrayLike) -> tuple[Any, Any, Any]:
    """The x, y and angle part of the way through a tick, of one body or of an array of them."""
    across, up, turn = (after[name] - before[name] for name in ("x", "y", "angle"))
    part = part * (np.maximum(abs(across), abs(up)) <= LONGEST_STEP)
    turn = turn * (abs(turn) < _FASTEST_TURN)
    return before["x"] + part * across, before["y"] + part * up, before["angle"] + part * turn


def recorded(level: Level, dtype: np.dtype[Any], fill: Callable[[Bodies], int]) -> Trajectory:
    """`fill` plays on, and writes each body into an array, until the run ends or that is full. It returns the ticks."""
    room = _FIRST_ROOM
    parts: list[Bodies] = []
    while True:
        bodies = np.empty(room + 1, dtype)
        ticks = fill(bodies)
        if ticks < room:
            return Trajectory(level, _joined([*parts, bodies[: ticks + 1]]))
        parts.append(bodies[:room])
        room *= 2


def _joined(parts: list[Bodies]) -> Bodies:
    """As bytes, since numpy would copy field by field."""
    return np.concatenate([part.view(np.uint8) for part in parts]).view(parts[0].dtype)


def follow(
    level: Level, held_ticks: Iterable[int], place: Place | None = None, stop_on_landing: bool = False
) -> Trajectory:
    """Plays to the end with the button held on those ticks."""
    rules, held = rules_of(level), np.array(sorted(tick for tick in held_ticks if 0 <= tick <= _LAST_TICK), np.int64)
    state = rules.start(level, place)
    fill = functools.partial(_follower(rules), rules.terrain_of(level), level.finish, held, stop_on_landing, state)
    return recorded(level, state.dtype, fill)


def play_on(level: Level, terrain: Any, state: State, presses: NDArray[np.bool_]) -> Bodies:
    """Moves `state` on by a tick for each press, unless its run ends. It returns the bodies on the way."""
    bodies = np.empty(len(presses) + 1, state.dtype)
    held_ticks = np.flatnonzero(presses).astype(np.int64) + int(state["tick"][0])
    return bodies[: _follower(rules_of(level))(terrain, level.finish, held_ticks, False, state, bodies) + 1]


def jump_arc(level: Level, x: int, y: int) -> Trajectory:
    """One press, from the surface at or below (x, y) to its landing or its death."""
    rules = rules_of(level)
    tick = int(rules.start(level, (x, y))["tick"][0])
    return follow(level, range(tick, tick + rules.ticks_per_decision), (x, y), stop_on_landing=True)


class Attempt:
    """A person's run, one tick at a time."""

    def __init__(self, level: Level, place: Place | None = None, state: State | None = None) -> None:
        """With `state`, which `state_after` gave for an earlier attempt at this level, it goes on from there."""
        self.level, self.place, self.rules = level, place, rules_of(level)
        self.ticks = 0
        self._terrain = self.rules.terrain_of(level)
        self._first_state = self.rules.start(level, place) if state is None else state
        self.state = copied(self._first_state)
        self._bodies = copied(self.state[:1])

    @property
    def trajectory(self) -> Trajectory:
        """So far."""
        return Trajectory(self.level, self._bodies[: self.ticks + 1])

    @property
    def body(self) -> Record:
        return self._bodies[self.ticks]

    @property
    def x(self) -> int:
        return int(self.body["x"])

    @property
    def status(self) -> int:
        return int(self.body["status"])

    @property
    def is_over(self) -> bool:
        return self.status >= DEAD

    @property
    def reads_button(self) -> bool:
        """Whether the next tick does. Between two that do, the button stays as it was."""
        return bool(self.body["tick"] % self.rules.ticks_per_decision == 0)

    def advance(self, held: bool) -> None:
        if self.ticks + 1 == len(self._bodies):
            self._bodies = _joined([self._bodies, self._bodies])
        is_held = held if self.reads_button else self.body["held"]
        held_ticks = np.full(int(is_held), self.body["tick"], np.int64)
        pair = self._bodies[self.ticks : self.ticks + 2]
        self.ticks += _follower(self.rules)(self._terrain, self.level.finish, held_ticks, False, self.state, pair)

    def state_after(self, ticks: int) -> State:
        """Only its bodies are kept, so it plays those ticks again."""
        state = copied(self._first_state)
        bodies = copied(self._bodies[: ticks + 1])
        held_ticks = bodies["tick"][bodies["held"]].astype(np.int64)
        _follower(self.rules)(self._terrain, self.level.finish, held_ticks, False, state, bodies)
        return state


@functools.cache
def _follower(rules: RuleSet) -> Callable[..., int]:
    step = rules.step

    @kernel
    def fill(
        terrain: Any, finish: int, held: NDArray[np.int64], stop_on_landing: bool, state: State, bodies: Bodies
    ) -> int:
        body = state[0]
        upcoming = 0
        for now in range(len(bodies)):
            is_last = now == len(bodies) - 1
            if is_last or body.status >= DEAD or (stop_on_landing and now > 0 and body.status == GROUNDED):
                copy_record(bodies[now], body)
                return now
            while upcoming < len(held) and held[upcoming] < body.tick:
                upcoming += 1
            body.held = upcoming < len(held) and held[upcoming] == body.tick
            copy_record(bodies[now], body)
            step(terrain, finish, state)
        return 0

    return fill
