"""Where a level holds evolution up, and why."""

from collections import Counter
from typing import NamedTuple

from levels.model import CELL
from sandbox.games.gde.brain.senses import DX_RANGE, FAR_DX_RANGE
from sandbox.games.gde.diagnosis import diagnose
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.trajectory import Trajectory
from sandbox.games.gde.solver.verdict import solve
from sandbox.games.gde.stump.look_alikes import differ_in_spikes, look_alikes
from sandbox.games.gde.stump.match import Match

_RUN_UP = 3 * CELL
_WITHOUT_MEMORY = "A creature with no memory does the same at both."


class Spot(NamedTuple):
    x: int
    y: int
    caption: str


class Reason(NamedTuple):
    text: str
    spots: tuple[Spot, ...]  # from left to right
    reach: int  # how far ahead an eye can be
    leader: Trajectory | None  # of a champion that is stuck
    way: Trajectory  # to the finish


def reason_for(match: Match) -> Reason:
    """For a winnable level."""
    level, reach = match.level, (FAR_DX_RANGE if match.opponent.long_sight else DX_RANGE)[1]
    way = solve(level, smooth=False).path
    return _why_stuck(match, reach, way) if match.is_stumped else _hardest_place(match, reach, way)


def _hardest_place(match: Match, reach: int, way: Trajectory) -> Reason:
    deaths = Counter(cell for result in match.results for cell in result.death_cells)
    cell = max(deaths, key=deaths.__getitem__, default=0)
    x, y = map(int, way.points[min(int(way.bodies["x"].searchsorted(cell * CELL - _RUN_UP)), way.ticks)])
    if not deaths:
        return Reason("No one place has held the AI up.", (Spot(x, y, "The start"),), reach, None, way)
    spot = Spot(x, y, f"Cell {cell}: the hardest place")
    return Reason(f"The AI spends longest getting past cell {cell}.", (spot,), reach, None, way)


def _why_stuck(match: Match, reach: int, way: Trajectory) -> Reason:
    """It explains the place where most of the seeds end."""
    level = match.level
    runs = [(result.champion, result.champion.play(level).trajectory) for result in match.results if result.champion]
    ends = Counter(run.end_x // CELL for _, run in runs)
    champion, leader = max(runs, key=lambda each: ends[each[1].end_x // CELL])
    diagnosis = diagnose(level, champion, reach)
    assert diagnosis
    if not (pair := look_alikes(diagnosis, leader, way, reach)):
        spot = Spot(diagnosis.x, diagnosis.y, f"Cell {diagnosis.x // CELL}: where they go wrong")
        return Reason(diagnosis.text, (spot,), reach, leader, way)
    left, right = sorted(x // CELL for x, _ in pair)
    needs = ("go high", "stay low") if rules_of(level).steers_in_air else ("jump", "do not jump")
    spots = sorted(Spot(x, y, f"Cell {x // CELL}: {need}") for (x, y), need in zip(pair, needs, strict=True))
    text = f"Cells {left} and {right} look the same as far as an eye can see, yet need opposite choices. "
    if differ_in_spikes(level, pair, reach):
        text += "An eye cannot tell which way a spike points. "
    text += "No creature learnt to remember which is which." if match.opponent.memory else _WITHOUT_MEMORY
    return Reason(text, tuple(spots), reach, leader, way)
