"""The shapes of a Dash level's pieces, as a general learner sees them and as a plain frame draws them."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.objects import FLIP_Y, QUARTERS, hitboxes_of
from levels.dash.pieces import CLASSES, PX_A_UNIT, Role
from levels.model import CELL, TURN, Level
from sandbox.games.gde.rules.dash.body import PX
from sandbox.games.gde.rules.dash.foresight import boxes_of
from sandbox.games.gde.rules.rule_set import HITBOX, Area, Outline
from sandbox.games.polygons import CIRCLE, SQUARE, Point, placed, ring

_TRIANGLE: list[Point] = [(-1, 1), (1, 1), (0, -1)]
_ARROW: list[Point] = [(-1, -1), (0, -1), (1, 0), (0, 1), (-1, 1), (0, 0)]
_TINTS = {
    "yellow": "yellow gravity_up 0",
    "pink": "pink ship mini 3",
    "blue": "blue gravity_down 1",
    "green": "cube big 2",
    "orange": "ufo",
    "red": "ball 4",
}
_TINT_OF = {variant: tint for tint, variants in _TINTS.items() for variant in variants.split()}


def hitboxes(level: Level) -> NDArray[Any]:
    exact = boxes_of(level)
    boxes = np.zeros(len(exact), HITBOX)
    for side in ("left", "right", "bottom", "top"):
        boxes[side] = exact[side] / PX
    boxes["role"] = exact["role"]
    return boxes


def outlines(level: Level, area: Area) -> Iterator[Outline]:
    boxes = hitboxes_of(level)
    for along, size, low, high in (("x", "width", area.left, area.right), ("y", "height", area.bottom, area.top)):
        boxes = boxes[abs(boxes[along] * PX_A_UNIT - (low + high) / 2) < (high - low) / 2 + boxes[size] + CELL]
    boxes = boxes[boxes["role"] <= Role.PORTAL]
    for box in boxes[np.argsort(boxes["role"] == Role.SOLID, kind="stable")]:  # a saw may be half sunk in a wall
        yield _outline(box, int(level.obstacles[box["row"], TURN]))


def _outline(box: Any, turn: int) -> Outline:
    x, y, width, height = (float(box[name]) * PX_A_UNIT for name in ("x", "y", "width", "height"))
    shape, _, variant = CLASSES[box["piece_class"]].name.partition("_")
    centre = x, -y
    tint = _TINT_OF.get(variant, "cyan")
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
