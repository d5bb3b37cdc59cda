"""What there is to tell of a Dash run: what the body used, which coins lay in reach, and what ended it."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.objects import hitboxes_of
from levels.dash.pieces import CLASS_NUMBERS, PX_A_UNIT, Role
from levels.model import Level
from sandbox.games.gde.rules.dash.body import UNIT
from sandbox.games.gde.rules.dash.state import ENTERED_A_PORTAL, FIRED_AN_ORB, HIT_A_PAD, JUMPED
from sandbox.games.gde.rules.happenings import Happening, Happenings
from sandbox.games.gde.rules.rule_set import COIN, Bodies, copied
from sandbox.kernels.decorators import Record

_HEARD = {
    HIT_A_PAD: Happening.PAD,
    FIRED_AN_ORB: Happening.ORB,
    ENTERED_A_PORTAL: Happening.PORTAL,
    JUMPED: Happening.JUMP,
}
_NAMES = {CLASS_NUMBERS[name]: f"the {name}" for name in ("saw", "monster", "slope")}


def happenings(level: Level, bodies: Bodies) -> Happenings:
    bits = bodies["happened"][1:]
    return [(tick, each) for tick in np.flatnonzero(bits).tolist() for bit, each in _HEARD.items() if bits[tick] & bit]


def twins(bodies: Bodies) -> Bodies:
    second = copied(bodies)
    for name in ("x", "y", "angle", "mode", "upside_down", "size"):
        second[name] = bodies[f"twin_{name}"]
    return second


@functools.lru_cache(maxsize=8)
def coins(level: Level) -> NDArray[Any]:
    boxes = hitboxes_of(level)
    boxes = np.sort(boxes[boxes["role"] == Role.COIN], order=["x", "y"])
    found = np.zeros(len(boxes), COIN)
    found["row"] = boxes["row"]
    for measure in ("x", "y", "width", "height"):
        found[measure] = boxes[measure] * PX_A_UNIT
    return found


def obstacle_at(level: Level, body: Record) -> str:
    """It names only what lies where the level put it."""
    boxes = hitboxes_of(level)
    boxes = boxes[np.isin(boxes["role"], (Role.SOLID, Role.DEADLY))]
    x, y, half = np.array([body["x"], body["y"] + body["size"] / 2, body["size"] / 2]) / PX_A_UNIT
    gaps = np.maximum(np.abs(boxes["x"] - x) - boxes["width"] / 2, np.abs(boxes["y"] - y) - boxes["height"] / 2) - half
    deadly = boxes[(gaps < 1) & (boxes["role"] == Role.DEADLY)]
    if len(deadly):
        return _NAMES.get(deadly["piece_class"][0], "the spikes")
    return _NAMES.get(boxes["piece_class"][gaps.argmin()], "the wall") if (gaps < 1).any() else "the spot"


def positions(bodies: Bodies) -> tuple[NDArray[Any], NDArray[Any]]:
    """As in Geometry Dash, a position is a centre, in units."""
    return bodies["exact_x"] / UNIT, bodies["exact_y"] / UNIT
