"""What the solver finds in a Dash level, decision by decision. The last few levels' findings are remembered."""

import functools
from typing import NamedTuple

import numpy as np

from levels.model import Level
from sandbox.games.gde.rules.dash.body import TICKS_PER_DECISION
from sandbox.games.gde.rules.dash.pose import show
from sandbox.games.gde.rules.dash.terrain import finish_of
from sandbox.games.gde.rules.rule_set import WON, Bodies
from sandbox.games.gde.rules.solving import Plan, ShouldStop, Solver, Window
from sandbox.games.gde.solver.dash.search import Search
from sandbox.games.gde.solver.dash.smoothing import LOOK_AHEADS, Leeway, smoothed


class Findings(NamedTuple):
    bodies: Bodies  # before each decision, and the last. Their fields for drawing are blank.
    leeways: list[Leeway]  # only of a smoothed path
    is_impossible: bool
    was_stopped: bool

    @property
    def held_ticks(self) -> list[int]:
        ticks: list[int] = np.flatnonzero(self.bodies["held"][1:].repeat(TICKS_PER_DECISION)).tolist()
        return ticks

    def wins(self, level: Level) -> bool:
        """A search also ends, as if it had won, where all that lies ahead is in doubt."""
        return bool(self.bodies["status"][-1] == WON and self.bodies["exact_x"][-1] >= finish_of(level))


def findings_in(level: Level, should_stop: ShouldStop | None = None, smooth: bool = True) -> Findings:
    known = _known(level)
    if (rough := known.get(False)) and rough.bodies["status"][-1] != WON:  # only a win is smoothed
        return rough
    findings = known.get(smooth) or _search(level, should_stop or (lambda: False), smooth)
    if not findings.was_stopped:
        known[smooth] = findings
    return findings


@functools.lru_cache(maxsize=8)
def _known(level: Level) -> dict[bool, Findings]:
    return {}


def _search(level: Level, should_stop: ShouldStop, smooth: bool) -> Findings:
    search = Search(level, should_stop)
    has_won, path = search.extend(), search.path
    for look_ahead in LOOK_AHEADS if has_won and smooth and not search.ends_early else ():
        if (leeways := smoothed(search, look_ahead)) is not None:
            return Findings(search.path, leeways, False, search.was_stopped)
        search.return_to(path)
    return Findings(path, [], not has_won and search.is_impossible, search.was_stopped)


def _plan_for(level: Level, should_stop: ShouldStop, smooth: bool) -> Plan:
    findings = findings_in(level, should_stop, smooth)
    windows = [_window_of(level, findings.bodies, leeway) for leeway in findings.leeways]
    is_rough = not smooth and findings.wins(level)
    return Plan(findings.held_ticks, windows, findings.is_impossible, is_rough, findings.was_stopped)


def _window_of(level: Level, path: Bodies, leeway: Leeway) -> Window:
    first, last, chosen = bodies = path.take(leeway, mode="clip")
    for body in bodies:
        show(body, level.finish)
    ticks = TICKS_PER_DECISION * leeway.width
    return Window(
        TICKS_PER_DECISION * leeway.first, ticks, int(chosen["y"]), *(int(at["x"]) for at in (first, last, chosen))
    )


DASH_SOLVER = Solver(
    _plan_for,
    can_win=lambda level: findings_in(level, smooth=False).wins(level),
    narrowest_windows=(28, 20, 12, 8, 1),
)
