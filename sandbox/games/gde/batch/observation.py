"""What an outside learner sees: how near each kind of piece is in each lane ahead, and the state of its body."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.dash.pieces import MODES, SPEEDS, Role
from levels.model import CELL, HALF_CELL, KIND, Level, X, Y
from sandbox.games.gde.rules.classic.physics import BOTTOM, CARRIES, HALF_WIDTH, HITBOXES, TOP
from sandbox.games.gde.rules.dash.body import PX
from sandbox.games.gde.rules.dash.terrain import pieces_of
from sandbox.games.gde.rules.rule_set import GROUNDED
from sandbox.kernels.decorators import Record, inner

LANES, LANE_HEIGHT, REACH = 16, HALF_CELL, 10 * CELL
SIGHTS = ("solid", "solid ends", "hazard", "pad", "orb", "portal")
FEELINGS = ("grounded", "held", "rising", "beneath", "overhead", "upside down", "size", "speed", *MODES)
OBSERVATION_SIZE = LANES * len(SIGHTS) + len(FEELINGS)

_SOLID, _SOLID_ENDS, _HAZARD, _PAD, _ORB, _PORTAL = range(0, LANES * len(SIGHTS), LANES)  # where each begins
_FEELINGS = LANES * len(SIGHTS)
_SIGHT_OF = {Role.SOLID: _SOLID, Role.DEADLY: _HAZARD, Role.PAD: _PAD, Role.ORB: _ORB, Role.PORTAL: _PORTAL}
_SLACK = 0.05  # px: what only touches a lane's edge is not in it, and solids this close are one
_FASTEST_RISE, _TOP_SPEED = 40, len(SPEEDS) - 1

_BOX = np.dtype([*((side, np.float64) for side in ("left", "right", "bottom", "top")), ("sight", np.int64)])


class HitboxIndex(NamedTuple):
    boxes: NDArray[Any]  # in px, by their left side
    firsts: NDArray[np.int64]  # for each cell along x, the first box that reaches it


def index_of(level: Level) -> HitboxIndex:
    boxes = _dash_boxes(level) if level.source else _classic_boxes(level)
    boxes = boxes[np.argsort(boxes["left"], kind="stable")]
    cells = CELL * np.arange(max(level.cells, 0) + 1)
    return HitboxIndex(boxes, np.searchsorted(np.maximum.accumulate(boxes["right"]), cells - CELL).astype(np.int64))


def _classic_boxes(level: Level) -> NDArray[Any]:
    x, y, shapes = level.obstacles[:, X], level.obstacles[:, Y], HITBOXES[level.obstacles[:, KIND]]
    boxes = np.zeros(len(x), _BOX)
    boxes["left"], boxes["right"] = x - shapes[:, HALF_WIDTH], x + shapes[:, HALF_WIDTH]
    boxes["bottom"], boxes["top"] = y + shapes[:, BOTTOM], y + shapes[:, TOP]
    boxes["sight"] = np.where(shapes[:, CARRIES], _SOLID, _HAZARD)
    return boxes


def _dash_boxes(level: Level) -> NDArray[Any]:
    pieces = pieces_of(level)
    x, y, across, up = (pieces[name] / PX for name in ("x", "y", "half_width", "half_height"))
    boxes = np.zeros(len(x), _BOX)
    boxes["left"], boxes["right"], boxes["bottom"], boxes["top"] = x - across, x + across, y - up, y + up
    boxes["sight"] = np.array([_SIGHT_OF.get(role, 0) for role in Role])[pieces["role"]]
    return boxes


@inner
def observe(index: HitboxIndex, body: Record, rise: int, speed: int, out: NDArray[np.float32]) -> None:
    """`rise` is in cells a second, and `speed` is a place in SPEEDS. Up and down turn with gravity."""
    for place in range(OBSERVATION_SIZE):
        out[place] = 0
    half = body.size / 2
    _look(index, float(body.x), body.y + half, half, body.upside_down, out)
    under = min((body.y - body.floor) / REACH, 1.0)
    over = min((body.ceiling - body.y - body.size) / REACH, 1.0) if body.ceiling else 1.0
    out[_FEELINGS] = body.status == GROUNDED
    out[_FEELINGS + 1] = body.held
    out[_FEELINGS + 2] = min(max(rise / _FASTEST_RISE, -1.0), 1.0)
    out[_FEELINGS + 3] = max(over if body.upside_down else under, 0.0)
    out[_FEELINGS + 4] = max(under if body.upside_down else over, 0.0)
    out[_FEELINGS + 5] = body.upside_down
    out[_FEELINGS + 6] = body.size / CELL
    out[_FEELINGS + 7] = speed / _TOP_SPEED
    out[_FEELINGS + 8 + body.mode] = 1


@inner
def _look(index: HitboxIndex, x: float, y: float, half: float, is_upside_down: bool, out: NDArray[np.float32]) -> None:
    """From the body's centre. Boxes come from left to right, so the first in a lane is the nearest."""
    for number in range(index.firsts[min(max(int(x) // CELL, 0), len(index.firsts) - 1)], len(index.boxes)):
        box = index.boxes[np.uint64(number)]
        if box.left >= x + REACH:
            return
        if box.right <= x - half:
            continue
        low, high = (y - box.top, y - box.bottom) if is_upside_down else (box.bottom - y, box.top - y)
        first = max(int((low + _SLACK) * (1 / LANE_HEIGHT) + LANES // 2), 0)
        last = min(int((high - _SLACK) * (1 / LANE_HEIGHT) + LANES // 2 + 1), LANES)
        near, far = _nearness(box.left - x), _nearness(box.right - x)
        for lane in range(first, last):
            here, ends = np.uint64(box.sight + lane), np.uint64(_SOLID_ENDS + lane)
            if box.sight == _SOLID:
                if out[here] == 0:
                    out[ends] = far
                elif near + _SLACK / REACH >= out[ends]:
                    out[ends] = min(out[ends], far)
            out[here] = max(out[here], near)


@inner
def _nearness(ahead: float) -> np.float32:
    return np.float32(min(max(1 - ahead * (1 / REACH), 0.0), 1.0))
