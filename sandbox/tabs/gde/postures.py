"""How bodies stand in the picture, whichever way the level has turned them. It needs no Qt."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sandbox.games.gde.rules.rule_set import LEFT, UP, Bodies, RuleSet
from sandbox.games.gde.rules.trajectory import pose_between

_TURNS = np.array([0, 180, -90, 90])  # degrees clockwise, for each way of travel


class Postures(NamedTuple):
    x: NDArray[Any]
    y: NDArray[Any]
    angle: NDArray[Any]
    mode: NDArray[Any]
    size: NDArray[Any]
    is_flipped: NDArray[Any]

    def only(self, chosen: Any) -> "Postures":
        return Postures(*(each[chosen] for each in self))


def postures_of(rules: RuleSet, before: Bodies, after: Bodies, part: ArrayLike) -> tuple[Postures, Postures]:
    """Gives bodies that are part of the way through a tick, and their twins. A missing twin has no size."""
    directions = rules.directions(before)
    is_reflected = (directions == LEFT) | (directions == UP)  # A reflection is the same as a flip and a turn.

    def between(before: Bodies, after: Bodies) -> Postures:
        x, y, angle = pose_between(before, after, np.where(after["size"] > 0, part, 0))
        angle = _TURNS[directions] + np.where(is_reflected, -angle, angle)
        return Postures(x, y, angle, before["mode"], before["size"], before["upside_down"] ^ is_reflected)

    return between(before, after), between(rules.twins(before), rules.twins(after))
