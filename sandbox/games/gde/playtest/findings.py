"""What the play-tester can find, and what it asks of a rule set. Lengths are in px."""

import functools
import pkgutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levels.model import CELL, Level
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import copied
from sandbox.games.gde.rules.solving import ShouldStop, Window
from sandbox.games.gde.rules.trajectory import Trajectory
from sandbox.games.gde.solver.verdict import Verdict

OUT_OF_WORK = "the search ran out of time"
SKIPS, WAYS_ROUND, COIN = "skippable", "ways_round", "coins"  # the questions that can stay open

_LEAD_IN = 5 * CELL  # Of a way, this much is drawn before and after what matters.


@dataclass(frozen=True, eq=False)
class Way:
    """A run that has been played from the start to the finish. It keeps only the bodies that are worth drawing."""

    jumps: NDArray[np.int32]
    stretch: Trajectory
    is_detour: bool  # Otherwise the stretch lies on the usual path.

    @classmethod
    def of(cls, path: Trajectory, usual: Trajectory, left: float, right: float) -> Self:
        """Its stretch ends after `right`. It begins where it leaves the `usual` path, or else before `left`."""
        jumps, reach, is_apart = _compared(path, usual)
        first, last = np.searchsorted(reach, np.array([left - _LEAD_IN, right + _LEAD_IN], reach.dtype))
        first = min(first, path.ticks)
        is_detour = bool(is_apart[first:last].any())
        if is_detour:
            first = np.flatnonzero(~is_apart[: first + is_apart[first:last].argmax()]).max(initial=0)
        return cls(jumps, Trajectory(path.level, copied(path.bodies[first : last + 1])), is_detour)


@functools.lru_cache(maxsize=1)  # One run can skip thousands of orbs.
def _compared(path: Trajectory, usual: Trajectory) -> tuple[NDArray[np.int32], NDArray[Any], NDArray[np.bool_]]:
    """Gives a run's jumps, and for each tick its furthest x so far and whether it is off the usual path."""
    shared = min(path.ticks, usual.ticks) + 1
    is_apart = path.y[:shared] != usual.y[:shared]
    return np.array(path.jumps, np.int32), np.maximum.accumulate(path.bodies["x"]), is_apart


class Skip(NamedTuple):
    """A portal or an orb that a winning run does without."""

    name: str  # such as "Ship portal"
    is_portal: bool
    x: float  # its centre
    y: float
    way: Way


class Section(NamedTuple):
    """A stretch of a level that a run passes wholly over or under."""

    is_over: bool
    left: float
    right: float
    y: float  # the run's underside, half way along

    @property
    def cells(self) -> int:
        return round((self.right - self.left) / CELL)

    @property
    def side(self) -> str:
        return "over" if self.is_over else "under"


class WayRound(NamedTuple):
    section: Section
    way: Way


class Coin(NamedTuple):
    number: int  # from 0, and from left to right
    x: float  # its centre
    y: float
    way: Way | None  # that takes it and wins


class OpenQuestion(NamedTuple):
    """Something that the play-tester cannot tell."""

    about: str  # SKIPS, WAYS_ROUND or COIN
    reason: str  # It follows "because".
    coin: int | None = None


Finding = Skip | WayRound | Coin | OpenQuestion


@dataclass(frozen=True)
class Scout:
    explore: Callable[[Verdict, ShouldStop], Iterator[Finding]]
    """It yields what it finds in a winnable level, the quickest first. Once it should stop, the rest may be wrong."""
    windows_along: Callable[[Verdict, ShouldStop], list[Window]] = lambda verdict, should_stop: []
    """It measures the windows of a path that the solver has left without any."""
    twists: Callable[[NDArray[Any]], NDArray[Any]] = lambda bodies: np.zeros(len(bodies))
    """(bodies): in how many ways each differs from a plain cube."""
    skips_of: Callable[[Trajectory], list[Skip]] = lambda path: []
    """It gives all that a winning run has done without."""
    moving_ground: Callable[[Level], ArrayLike] = lambda level: []
    """It gives the stretches in which solids move. A ride on one is no way round."""
    px_a_unit: float = 1
    """Commands and Python give lengths in this unit."""


def scout_of(level: Level) -> Scout:
    solver = rules_of(level).solver
    return pkgutil.resolve_name(solver.scout) if solver and solver.scout else _NO_SCOUT


_NO_SCOUT = Scout(lambda verdict, should_stop: iter(()))
