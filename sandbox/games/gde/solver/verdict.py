"""The verdict on a level: whether it can be won, by which path, and how precise a player must be."""

import functools
import time
from dataclasses import dataclass

from levels.model import CELL, CLASSIC, DASH, Level
from sandbox.games.gde.rules.classic.physics import x_at
from sandbox.games.gde.rules.dash.body import TICKS_PER_DECISION
from sandbox.games.gde.rules.lookup import doubts_of
from sandbox.games.gde.rules.trajectory import Doubt, Trajectory, follow, share_of
from sandbox.games.gde.solver.classic_plan import WIDEST_WINDOW as WIDEST_WINDOW
from sandbox.games.gde.solver.classic_plan import planned_jumps
from sandbox.games.gde.solver.dash.findings import findings_in
from sandbox.games.gde.solver.dash.search import ShouldStop
from sandbox.games.gde.solver.dash.smoothing import Leeway
from sandbox.games.gde.solver.state_graph import graph_of

WINNABLE, IMPOSSIBLE, NOT_FOUND, UNKNOWN = "winnable", "impossible", "not found", "unknown"
_LOSSES = {IMPOSSIBLE: "Impossible", NOT_FOUND: "No way found", UNKNOWN: "Can't tell"}

DIFFICULTIES = ("Easy", "Medium", "Hard", "Very hard", "Tick-perfect")
_NARROWEST_WINDOWS = {CLASSIC: (16, 9, 5, 2, 1), DASH: (28, 20, 12, 8, 1)}  # in ticks, for each difficulty


@dataclass(frozen=True)
class Window:
    """The ticks in a row on any of which a jump works, or in Dash one change of the button."""

    first_tick: int
    ticks: int
    y: int  # in px, as are the rest
    left: int
    right: int
    x: int  # its middle


@dataclass(frozen=True, eq=False)
class Verdict:
    level: Level
    path: Trajectory  # to the finish, or else to the furthest point that a body is sure to reach
    windows: tuple[Window, ...]  # one for each jump of the path; in Dash, only if it wins and was smoothed
    outcome: str
    seconds: float
    doubt: Doubt | None = None  # It says why the outcome is UNKNOWN.

    @property
    def winnable(self) -> bool:
        return self.outcome == WINNABLE

    @property
    def furthest_x(self) -> int:
        return self.path.end_x

    @functools.cached_property
    def tightest(self) -> Window | None:
        """None where no jump is needed."""
        return min(self.windows, key=lambda window: window.ticks, default=None)

    @property
    def difficulty(self) -> str:
        if not self.winnable:
            return _LOSSES[self.outcome]
        ticks = self.tightest.ticks if self.tightest else WIDEST_WINDOW
        return DIFFICULTIES[sum(ticks < narrowest for narrowest in _NARROWEST_WINDOWS[self.level.rules])]

    @functools.cached_property
    def unsupported(self) -> dict[str, int]:
        """How many of each kind of thing the verdict could not honour."""
        return unhonoured_in(self.level)


def unhonoured_in(level: Level) -> dict[str, int]:
    doubts = doubts_of(level)
    return dict(doubts.counts) if doubts else {}


def is_winnable(level: Level) -> bool:
    """Quicker than `solve`."""
    if level.rules == DASH:
        return follow(level, findings_in(level, smooth=False).held_ticks).surely_won
    return bool(graph_of(level).reach[0] >= level.finish)


def solve(level: Level, should_stop: ShouldStop | None = None, smooth: bool = True) -> Verdict:
    """Both options are for Dash. Once `should_stop()` is true, it returns what it has so far and forgets it.

    Without `smooth` it is several times quicker, but its path presses at the last moment, and has no windows.
    """
    known = _known(level)
    if smooth in known:
        return known[smooth]
    began = time.perf_counter()
    if level.rules == DASH:
        findings = findings_in(level, should_stop, smooth)
        path, is_proved, is_whole = follow(level, findings.held_ticks), findings.is_impossible, not findings.was_stopped
        windows = [_dash_window(path, leeway) for leeway in findings.leeways]
    else:
        jumps = planned_jumps(graph_of(level))
        path, is_proved, is_whole = follow(level, [jump[0] for jump in jumps]), True, True
        windows = [_classic_window(*jump[1:]) for jump in jumps]
    outcome = WINNABLE if path.won else IMPOSSIBLE if is_proved else NOT_FOUND
    if doubt := _doubt_about(path):
        outcome, path = UNKNOWN, Trajectory(level, path.bodies[: doubt.tick + 1])
    verdict = Verdict(level, path, tuple(windows), outcome, time.perf_counter() - began, doubt)
    if is_whole:
        known[smooth] = verdict
    return verdict


def _doubt_about(path: Trajectory) -> Doubt | None:
    """The solver goes round all that is doubtful. If it then fails, any of that might have been the way on."""
    if path.doubt or path.won:
        return path.doubt
    doubts = doubts_of(path.level)
    if doubts and doubts.first_x <= path.end_x + CELL // 10:  # A try can end a tick beyond the furthest.
        return Doubt(path.ticks, share_of(path.level, path.end_x), doubts.first_cause)
    return None


@functools.lru_cache(maxsize=8)
def _known(level: Level) -> dict[bool, Verdict]:
    return {}


def _classic_window(first: int, ticks: int, y: int) -> Window:
    return Window(first, ticks, y, x_at(first), x_at(first + ticks - 1), x_at(first + ticks // 2))


def _dash_window(path: Trajectory, leeway: Leeway) -> Window:
    first, last, chosen = (TICKS_PER_DECISION * decision for decision in leeway)
    left, right, x = (int(path.bodies["x"][min(tick, path.ticks)]) for tick in (first, last, chosen))
    return Window(first, last + TICKS_PER_DECISION - first, int(path.y[chosen]), left, right, x)
