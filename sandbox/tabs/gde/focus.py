"""Where the following camera looks. It is worked out from a run's bodies, so it needs no memory and no Qt."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import CELL
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import DOWN, LEFT, RIGHT, UP, Bodies
from sandbox.games.gde.rules.trajectory import Trajectory

_GLIDE_TICKS = 130  # of Dash's
_CUT_PX = 300  # The camera does not glide after a body that is carried further than this in one tick.
_LEAD_PX = 110  # ahead of a body that travels up or down


class CameraFocus(NamedTuple):
    x: float
    height: float
    ahead: float = 1.0  # It goes from 1, with most of the room on the right, to -1.


def focus_on(trajectory: Trajectory, ticks: float, reach: int = _GLIDE_TICKS, looks_ahead: bool = False) -> CameraFocus:
    """The camera keeps pace along the way of travel. Across it, it takes a weighted mean of the moments nearby."""
    moments = np.arange(int(ticks) - reach, int(ticks) + 2 + reach * looks_ahead)
    weights = np.maximum(reach - np.abs(moments - ticks), 0) * (looks_ahead or np.clip(ticks + 1 - moments, 0, 1))
    first = min(max(moments[0], 0), trajectory.ticks)
    bodies = trajectory.bodies[first : moments[-1] + 1]
    places = (moments - first).clip(0, len(bodies) - 1)
    directions = rules_of(trajectory.level).directions(bodies)[places]
    is_sideways = directions >= UP
    x, y, _ = trajectory.pose(ticks)

    heights = np.where(is_sideways, bodies["y"][places] + CELL, _across(bodies, bodies["y"] + CELL)[places])
    cuts = np.diff(heights, prepend=heights[0]) * (np.abs(np.diff(bodies["y"][places], prepend=y)) > _CUT_PX)
    heights = heights - cuts.cumsum() + cuts[: reach + 1].sum()

    def mean(values: NDArray[Any]) -> float:
        return float(values @ weights / weights.sum())

    ahead = mean(directions == RIGHT) - mean(directions == LEFT)
    if not (share := mean(is_sideways)):
        return CameraFocus(x, mean(heights), ahead)
    lead = _LEAD_PX * (mean(directions == UP) - mean(directions == DOWN))
    across = mean(_across(bodies, bodies["x"])[places] * is_sideways)
    return CameraFocus((1 - share) * x + across, mean(heights * ~is_sideways) + share * y + lead, ahead)


def _across(bodies: Bodies, own: NDArray[Any]) -> NDArray[Any]:
    """Gives the middle of each body's corridor, or `own` where there is none."""
    return np.where(bodies["ceiling"] == 0, own, (bodies["floor"] + bodies["ceiling"]) / 2)
