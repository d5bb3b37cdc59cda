"""Puts the searches of a Dash level in order."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levels.dash.pieces import PX_A_UNIT, Role
from levels.model import CELL, Level
from sandbox.games.gde.playtest.dash.coins import coin_findings
from sandbox.games.gde.playtest.dash.searches import SWEEP_WORK, Searches
from sandbox.games.gde.playtest.dash.skips import SkipFinder, skips_of
from sandbox.games.gde.playtest.dash.timing import windows_along
from sandbox.games.gde.playtest.findings import WAYS_ROUND, Finding, OpenQuestion, Scout, WayRound
from sandbox.games.gde.playtest.sections import NO_END, Skyline, new_ways_round, skylines_of
from sandbox.games.gde.rules.dash.body import CUBE, PX, USUAL_SPEED
from sandbox.games.gde.rules.dash.building.whole import built
from sandbox.games.gde.rules.dash.foresight import glide
from sandbox.games.gde.rules.dash.running import first_state
from sandbox.games.gde.rules.rule_set import Bodies
from sandbox.games.gde.rules.solving import ShouldStop
from sandbox.games.gde.solver.dash.depth_first import REACHED
from sandbox.games.gde.solver.dash.errands import GO_ROUND, STILL_GOING_ROUND, Errand
from sandbox.games.gde.solver.verdict import Verdict

_MOST_SLICES = 1 << 16


def _explore(verdict: Verdict, should_stop: ShouldStop) -> Iterator[Finding]:
    searches = Searches(verdict.path, should_stop)
    skips = SkipFinder(searches)
    yield from skips.on_the_usual_path()
    skylines = []
    for whole in skylines_of(verdict.level):
        found, skyline = new_ways_round(verdict.path, verdict.path, whole)
        skylines.append(skyline)
        yield from found
    yield from coin_findings(searches)
    yield from skips.nearby()
    if built(verdict.level).header["may_turn_back"]:
        yield OpenQuestion(WAYS_ROUND, "gameplay turns in this level")
    else:
        for skyline in skylines:
            yield from _ways_round(searches, skyline)
    yield from skips.anywhere()


def _ways_round(searches: Searches, skyline: Skyline) -> Iterator[WayRound | OpenQuestion]:
    work = SWEEP_WORK
    while (skyline.section_ends < NO_END).any():
        search = searches.new()
        heights = np.rint(skyline.heights * PX).astype(np.int64)
        errand = Errand(GO_ROUND, side=skyline.side, skyline=heights, section_ends=skyline.section_ends)
        outcome = searches.sweep(search, errand, searches.grain, work)
        work -= search.work
        if outcome != REACHED:
            if reason := searches.why_unsure(search, outcome):
                yield OpenQuestion(WAYS_ROUND, reason)
            return
        found, skyline = new_ways_round(searches.played(search), searches.usual, skyline)
        yield from found
        stops = search.path
        done_at = stops["x"][np.argmax(stops["mark"] == STILL_GOING_ROUND)] / PX
        skyline = skyline.without(done_at - CELL, done_at)  # Whatever has been found, the next sweep looks elsewhere.


def _moving_ground(level: Level) -> ArrayLike:
    """Where gameplay can turn, no x says which pieces a body is among, so all of the level counts."""
    whole = built(level)
    if whole.header["may_turn_back"]:
        return [(0, level.finish)]
    if not ((whole.props["part"] >= 0) & (whole.props["role"] == Role.SOLID)).any():
        return []
    pieces, stretches = glide(level, whole, first_state(level, whole), whole.header["finish"], _MOST_SLICES)
    lefts = np.maximum(pieces["x"] - pieces["half_width"], stretches[:, 0]) / PX
    rights = np.minimum(pieces["x"] + pieces["half_width"], stretches[:, 1]) / PX
    return np.column_stack([lefts, rights]).compress(pieces["role"] == Role.SOLID, axis=0)


def _twists(bodies: Bodies) -> NDArray[Any]:
    twists: NDArray[Any] = np.sum(
        [
            bodies["mode"] != CUBE,
            bodies["upside_down"],
            bodies["mini"],
            bodies["twin_size"] > 0,
            bodies["speed"] > USUAL_SPEED,
        ],
        axis=0,
    )
    return twists


SCOUT = Scout(_explore, windows_along, _twists, skips_of, _moving_ground, PX_A_UNIT)
