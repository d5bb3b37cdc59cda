"""Places to play from, other than the start: the cursor, and checkpoints."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from levels.model import CELL, Level
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import DEAD, GROUNDED, Place, State
from sandbox.games.gde.rules.show import Presses
from sandbox.games.gde.rules.trajectory import Attempt, follow
from sandbox.kernels.decorators import Record

_HOPELESS_SECONDS = 0.17
_RUN_UP_CELLS = 6
_APART_SECONDS, _SURVIVED_SECONDS, _REACTION_SECONDS = 2, 1, 0.4
_LOOKS_A_SECOND = 10


class PracticeCheckpoint(NamedTuple):
    state: State
    coins: frozenset[int]  # taken on the way to it
    presses: Presses  # that led to it

    @property
    def body(self) -> Record:
        return self.state[0]


def starting_place(level: Level, x: int, y: int) -> Place:
    """Where to play from. A cursor is often on the spike just placed, so that gets a run-up."""

    def seconds_to_live(place: Place) -> float:
        trajectory = follow(level, (), place)
        return np.inf if trajectory.won else trajectory.ticks / rules_of(level).ticks_per_second

    here, *behind = ((x - CELL * back, y) for back in range(_RUN_UP_CELLS + 1))
    return here if seconds_to_live(here) > _HOPELESS_SECONDS else max(behind, key=seconds_to_live)


class Checkpoints:
    def __init__(self) -> None:
        self.placed: list[PracticeCheckpoint] = []
        self._start: PracticeCheckpoint | None = None
        self._presses_before: Presses = np.zeros(0, np.bool_)
        self._taken_at: dict[int, int] = {}  # the attempt's tick on which it took each coin
        self._quiet_from = 0  # the attempt's tick at which one was last placed or removed

    def resume(self, level: Level, place: Place | None) -> tuple[Attempt, frozenset[int]]:
        """From the last checkpoint, with its coins, or else from `place`, which must always be the same."""
        if not self._start:  # It is kept, since a start from the cursor replays the way there.
            self._start = PracticeCheckpoint(rules_of(level).start(level, place), frozenset(), np.zeros(0, np.bool_))
        state, coins, self._presses_before = self.placed[-1] if self.placed else self._start
        self._taken_at, self._quiet_from = dict.fromkeys(coins, 0), 0
        return Attempt(level, place, state), coins

    def presses_of(self, attempt: Attempt) -> Presses:
        """They include those that led to the checkpoint from which it went on."""
        return np.concatenate([self._presses_before, attempt.trajectory.bodies["held"][:-1]])

    def note_coins(self, attempt: Attempt, coins: Iterable[int]) -> None:
        self._taken_at |= dict.fromkeys(coins, attempt.ticks)

    def place(self, attempt: Attempt, ticks: int) -> None:
        """Where the attempt was after so many ticks."""
        coins = frozenset(coin for coin, tick in self._taken_at.items() if tick <= ticks)
        presses = self.presses_of(attempt)[: len(self._presses_before) + ticks]
        self.placed.append(PracticeCheckpoint(attempt.state_after(ticks), coins, presses))
        self._quiet_from = ticks

    def remove_last(self, attempt: Attempt) -> None:
        del self.placed[-1:]
        self._quiet_from = attempt.ticks

    def place_if_safe(self, attempt: Attempt) -> bool:
        """A second behind the player, who so has outlived it, and only where there is time to react."""
        second = attempt.rules.ticks_per_second
        ticks = attempt.ticks - _SURVIVED_SECONDS * second
        if ticks < self._quiet_from + _APART_SECONDS * second or ticks % (second // _LOOKS_A_SECOND):
            return False
        body = attempt.trajectory.bodies[ticks]
        if body["status"] != GROUNDED and not body["mode"]:  # a cube in the air
            return False
        idle = Attempt(attempt.level, state=attempt.state_after(ticks))
        while idle.ticks < _REACTION_SECONDS * second and not idle.is_over:
            idle.advance(False)
        if idle.status != DEAD:
            self.place(attempt, ticks)
        return idle.status != DEAD
