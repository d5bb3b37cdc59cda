"""What there is to tell of a Dash run: what the body used, which coins lay in reach, and what ended it."""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.objects import hitboxes_of
from levels.dash.pieces import CLASS_NUMBERS, PX_A_UNIT, Role
from levels.model import Level
from sandbox.games.gde.rules.dash.body import BALL, CUBE, UFO, UNIT
from sandbox.games.gde.rules.dash.terrain import COLUMN_SHIFT, terrain_of
from sandbox.games.gde.rules.happenings import Happening, Happenings
from sandbox.games.gde.rules.rule_set import AIRBORNE, COIN, GROUNDED, Bodies
from sandbox.kernels.decorators import Record

_OF_ROLES = {Role.PAD: Happening.PAD, Role.ORB: Happening.ORB, Role.PORTAL: Happening.PORTAL}


def happenings(level: Level, bodies: Bodies) -> Happenings:
    before, after = bodies[:-1], bodies[1:]
    is_new_press = before["held"] > before["was_held"]
    eventful = (before["status"] != after["status"]) | (before["used"] != after["used"]).any(axis=1) | is_new_press
    ticks = np.flatnonzero(eventful).tolist()
    return [(tick, each) for tick in ticks for each in _in_one_tick(level, before[tick], after[tick])]


def _in_one_tick(level: Level, before: Record, after: Record) -> list[Happening]:
    found = _items_used(level, before, after)
    if before["held"] and Happening.PAD not in found and Happening.ORB not in found:
        takes_off = before["mode"] in (CUBE, BALL) and (before["status"], after["status"]) == (GROUNDED, AIRBORNE)
        if takes_off or (before["mode"] == UFO and not before["was_held"]):
            found.append(Happening.JUMP)
    return found


def _items_used(level: Level, before: Record, after: Record) -> list[Happening]:
    fresh = (after["used"] & ~before["used"]).tolist()
    if not any(fresh):
        return []
    terrain = terrain_of(level)
    roles = {}
    for body in (before, after):
        column = terrain.columns[min(max(body["exact_x"] >> COLUMN_SHIFT, 0), len(terrain.columns) - 1)]
        roles.update(terrain.pieces[column["items"] : column["solids"]][["used_bit", "role"]].tolist())
    return [_OF_ROLES[role] for bit, role in roles.items() if fresh[bit // 64] >> bit % 64 & 1]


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
    boxes = hitboxes_of(level)
    boxes = boxes[np.isin(boxes["role"], (Role.SOLID, Role.DEADLY))]
    x, y, half = np.array([body["x"], body["y"] + body["size"] / 2, body["size"] / 2]) / PX_A_UNIT
    gaps = np.maximum(np.abs(boxes["x"] - x) - boxes["width"] / 2, np.abs(boxes["y"] - y) - boxes["height"] / 2) - half
    deadly = boxes[(gaps < 1) & (boxes["role"] == Role.DEADLY)]
    if len(deadly):
        return "the saw" if deadly["piece_class"][0] == CLASS_NUMBERS["saw"] else "the spikes"
    return "the wall" if (gaps < 1).any() else "the spot"


def positions(bodies: Bodies) -> tuple[NDArray[Any], NDArray[Any]]:
    """As in Geometry Dash, a position is a centre, in units."""
    return bodies["exact_x"] / UNIT, bodies["exact_y"] / UNIT
