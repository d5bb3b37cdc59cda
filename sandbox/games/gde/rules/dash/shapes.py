"""The shapes of a Dash level's pieces, as a general learner sees them and as a plain frame draws them."""

import functools
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.objects import FLIP_X, FLIP_Y, QUARTERS, hitboxes_of
from levels.dash.pieces import CLASSES, PX_A_UNIT, Role
from levels.model import CELL, TURN, Level
from levels.motion import carried
from sandbox.games.gde.rules.dash.body import PX
from sandbox.games.gde.rules.dash.building.whole import built
from sandbox.games.gde.rules.dash.foresight import boxes_of
from sandbox.games.gde.rules.dash.scene import DashStaging
from sandbox.games.gde.rules.rule_set import HITBOX, Area, Outline, State
from sandbox.games.polygons import CIRCLE, SQUARE, Point, placed, ring

_TRIANGLE: list[Point] = [(-1, 1), (1, 1), (0, -1)]
_ARROW: list[Point] = [(-1, -1), (0, -1), (1, 0), (0, 1), (-1, 1), (0, 0)]
_SLOPE: list[Point] = [(-1, 1), (1, 1), (1, -1)]
_MONSTER = 40  # px across. Its hitbox is far smaller.
_TINTS = {
    "yellow": "yellow gravity_up swing 0",
    "pink": "pink ship mini dash_flip 3",
    "blue": "blue gravity_down single 1",
    "green": "green dash cube big gravity_flip 2",
    "orange": "ufo dual",
    "red": "red hazard ball 4",
    "violet": "spider",
    "ink": "robot toggle",
    "muted": "black",
}
_TINT_OF = {variant: tint for tint, variants in _TINTS.items() for variant in variants.split()}


def hitboxes(level: Level) -> NDArray[Any]:
    exact = boxes_of(level)
    boxes = np.zeros(len(exact), HITBOX)
    for side in ("left", "right", "bottom", "top"):
        boxes[side] = exact[side] / PX
    boxes["role"] = exact["role"]
    return boxes


def outlines(level: Level, area: Area, state: State) -> Iterator[Outline]:
    boxes = hitboxes_of(level)
    boxes = boxes[boxes["role"] <= Role.PORTAL]
    staging, parts = _staging_in_play(level)
    poses = staging.poses(state)[parts[boxes["row"]]]
    x, y = carried(poses, boxes["x"] * PX_A_UNIT, boxes["y"] * PX_A_UNIT)
    reach = np.maximum(boxes["width"], boxes["height"]) + CELL
    is_along = (x > area.left - reach) & (x < area.right + reach)
    shown = np.flatnonzero(poses["is_present"] & is_along & (y > area.bottom - reach) & (y < area.top + reach))
    for each in shown[np.argsort(boxes["role"][shown] == Role.SOLID, kind="stable")]:  # A wall may hide half a saw.
        yield _outline(boxes[each], (float(x[each]), -float(y[each])), int(level.obstacles[boxes["row"][each], TURN]))


@functools.lru_cache(maxsize=2)
def _staging_in_play(level: Level) -> tuple[DashStaging, NDArray[np.intp]]:
    """It comes with the part of each of the level's rows. The last part never moves."""
    staging, parts = DashStaging(level, built(level)), np.full(len(level.obstacles), -1)
    parts[staging.loose.rows] = staging.loose.parts
    return staging, parts


def _outline(box: Any, centre: Point, turn: int) -> Outline:
    width, height = (float(box[name]) * PX_A_UNIT for name in ("width", "height"))
    shape, _, variant = CLASSES[box["piece_class"]].name.partition("_")
    tint = _TINT_OF.get(variant, "cyan")
    if shape == "slope":
        across, down = (height, width) if turn & 1 else (width, height)
        size = -across if turn & FLIP_X else across, -down if turn & FLIP_Y else down
        return Outline(placed(_SLOPE, centre, size, 90 * (turn & QUARTERS)), tint)
    if shape == "monster":
        return Outline(placed(ring(16, 0.6), centre, (_MONSTER, _MONSTER)), "red")
    if shape == "hazard":  # a spike is much larger than its hitbox
        base, tall = (height, width) if turn & 1 else (width, height)
        size = max(min(5 * base, CELL), base), max(min(2.5 * tall, CELL), tall) * (-1 if turn & FLIP_Y else 1)
        return Outline(placed(_TRIANGLE, centre, size, 90 * (turn & QUARTERS)), "red")
    if shape == "saw":
        return Outline(placed(ring(24, 0.78), centre, (1.2 * width, 1.2 * width)), "red")
    if shape == "orb":
        return Outline(placed(CIRCLE, centre, (0.6 * width, 0.6 * height)), tint)
    if shape == "speed":
        return Outline(placed(_ARROW, centre, (0.7 * width, height)), tint)
    return Outline(placed(CIRCLE if shape == "portal" else SQUARE, centre, (width, height)), tint)
