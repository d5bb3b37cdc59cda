"""What a general learner sees: how near each kind of piece is in each lane ahead, and the state of its body.

A lane is half a cell high and reaches ten cells ahead. Together they cover four cells below the body's centre and four
above, lowest first. Nearness is 1 for here and 0 for out of reach. Up and down turn with gravity.
"""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.dash.pieces import SPEEDS, Role
from levels.model import CELL, HALF_CELL, Level
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import GROUNDED, RuleSet
from sandbox.kernels.decorators import Record, inner, kernel
from sandbox.training.environments import Indices, Observations
from sandbox.training.features import Feature, ObservationTable

LANES = 16
LANE_HEIGHT = HALF_CELL
REACH = 10 * CELL
VEHICLES = ("cube", "ship", "ball", "ufo", "wave")  # by a body's mode; one more would change every learner's inputs

OBSERVATION = ObservationTable(
    [
        Feature("solid", "How near the nearest solid is, in each lane.", shape=(LANES,)),
        Feature("solid ends", "How near the end of that stretch of solids is.", shape=(LANES,)),
        Feature("hazard", "How near the nearest hazard is, in each lane.", shape=(LANES,)),
        Feature("pad", "How near the nearest pad of any kind is, in each lane.", shape=(LANES,)),
        Feature("orb", "How near the nearest orb of any kind is, in each lane.", shape=(LANES,)),
        Feature("portal", "How near the nearest portal of any kind is, in each lane.", shape=(LANES,)),
        Feature("grounded", "Whether it is on the ground."),
        Feature("held", "Whether the button is held."),
        Feature("rising", "How fast it rises, where 1 is 40 cells a second.", low=-1),
        Feature("beneath", "The room to the level's floor or ceiling below it, where 1 is ten cells or more."),
        Feature("overhead", "The room to the level's floor or ceiling above it, where 1 is ten cells or more."),
        Feature("upside down", "Whether gravity pulls it upwards."),
        Feature("size", "Its size in cells."),
        Feature("speed", "Its speed, from 0 for the slowest to 1 for the fastest."),
        *(Feature(vehicle, f"Whether it is a {vehicle}.") for vehicle in VEHICLES),
    ]
)

# Kernels cannot read the table, so these are the places where its features start.
_SIZE = OBSERVATION.size
_SOLID = OBSERVATION.starts["solid"]
_SOLID_ENDS = OBSERVATION.starts["solid ends"]
_GROUNDED = OBSERVATION.starts["grounded"]
_HELD = OBSERVATION.starts["held"]
_RISING = OBSERVATION.starts["rising"]
_BENEATH = OBSERVATION.starts["beneath"]
_OVERHEAD = OBSERVATION.starts["overhead"]
_UPSIDE_DOWN = OBSERVATION.starts["upside down"]
_BODY_SIZE = OBSERVATION.starts["size"]
_SPEED = OBSERVATION.starts["speed"]
_FIRST_VEHICLE = OBSERVATION.starts[VEHICLES[0]]

_SEEN_AS = {Role.SOLID: "solid", Role.DEADLY: "hazard", Role.PAD: "pad", Role.ORB: "orb", Role.PORTAL: "portal"}
_SLACK = 0.05  # px: what only touches a lane's edge is not in it, and solids this close are one
_FASTEST_RISE = 40
_TOP_SPEED = len(SPEEDS) - 1


class HitboxIndex(NamedTuple):
    boxes: NDArray[Any]  # in the order of their left sides
    sights: NDArray[np.uint8]  # for each box, where the feature that shows it starts
    firsts: NDArray[np.int64]  # for each cell along x, the first box that reaches it


def index_of(level: Level) -> HitboxIndex:
    boxes = rules_of(level).hitboxes(level)
    boxes = boxes[np.argsort(boxes["left"], kind="stable")]
    sights = np.zeros(len(boxes), np.uint8)
    for role, feature in _SEEN_AS.items():
        sights[boxes["role"] == role] = OBSERVATION.starts[feature]
    cells = CELL * np.arange(max(level.cells, boxes["left"].max(initial=0) // CELL) + 1)
    firsts = np.searchsorted(np.maximum.accumulate(boxes["right"]), cells - CELL)
    return HitboxIndex(boxes, sights, firsts.astype(np.int64))


@functools.cache
def observer(rules: RuleSet) -> Callable[[HitboxIndex, Indices, NDArray[Any], Observations], None]:
    """Returns the kernel that writes the observations of some of the bodies, which are all on one level."""
    rise_of = rules.rise
    speed_of = rules.speed
    viewpoint_of = rules.viewpoint

    @kernel
    def observe_all(index: HitboxIndex, members: Indices, states: NDArray[Any], observations: Observations) -> None:
        for member in members:
            body = states[np.uint64(member), 0]
            out = observations[np.uint64(member)]
            for place in range(_SIZE):
                out[place] = 0
            x, y = viewpoint_of(body)
            _look(index, x, y, body.size / 2, body.upside_down, out)
            _feel(body, rise_of(body), speed_of(body), out)

    return observe_all


@inner
def _feel(body: Record, rise: int, speed: int, out: NDArray[np.float32]) -> None:
    under = min((body.y - body.floor) / REACH, 1.0)
    over = min((body.ceiling - body.y - body.size) / REACH, 1.0) if body.ceiling else 1.0
    out[_GROUNDED] = body.status == GROUNDED
    out[_HELD] = body.held
    out[_RISING] = min(max(rise / _FASTEST_RISE, -1.0), 1.0)
    out[_BENEATH] = max(over if body.upside_down else under, 0.0)
    out[_OVERHEAD] = max(under if body.upside_down else over, 0.0)
    out[_UPSIDE_DOWN] = body.upside_down
    out[_BODY_SIZE] = body.size / CELL
    out[_SPEED] = speed / _TOP_SPEED
    if _FIRST_VEHICLE + body.mode < _SIZE:
        out[_FIRST_VEHICLE + body.mode] = 1


@inner
def _look(index: HitboxIndex, x: float, y: float, half: float, is_upside_down: bool, out: NDArray[np.float32]) -> None:
    """Looks from the body's centre. Boxes come from left to right, so the first in a lane is the nearest."""
    for number in range(index.firsts[min(max(int(x) // CELL, 0), len(index.firsts) - 1)], len(index.boxes)):
        box = index.boxes[np.uint64(number)]
        if box.left >= x + REACH:
            return
        if box.right <= x - half:
            continue
        sight = index.sights[np.uint64(number)]
        low, high = (y - box.top, y - box.bottom) if is_upside_down else (box.bottom - y, box.top - y)
        first = max(int((low + _SLACK) * (1 / LANE_HEIGHT) + LANES // 2), 0)
        last = min(int((high - _SLACK) * (1 / LANE_HEIGHT) + LANES // 2 + 1), LANES)
        near = _nearness(box.left - x)
        far = _nearness(box.right - x)
        for lane in range(first, last):
            here = np.uint64(sight + lane)
            ends = np.uint64(_SOLID_ENDS + lane)
            if sight == _SOLID:
                if out[here] == 0:
                    out[ends] = far
                elif near + _SLACK / REACH >= out[ends]:
                    out[ends] = min(out[ends], far)
            out[here] = max(out[here], near)


@inner
def _nearness(ahead: float) -> np.float32:
    return np.float32(min(max(1 - ahead * (1 / REACH), 0.0), 1.0))
