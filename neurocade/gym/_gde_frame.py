"""A body and the level around it, without decoration."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.objects import FLIP_Y, QUARTERS, hitboxes_of
from levels.dash.pieces import CLASSES, MODES, PX_A_UNIT, Role
from levels.model import CELL, TURN, Level
from levels.pieces import PIECES, PieceEffect
from neurocade.gym._sheet import CIRCLE, SQUARE, Point, Sheet, colour, placed, ring
from sandbox.games.gde.rules.rule_set import DEAD
from sandbox.kernels.decorators import Record

WIDTH, HEIGHT = 640, 400
_SCALE = 0.64  # pixels a px
_BEHIND, _BELOW = 4 * CELL, 1.2 * CELL  # px that are in view left of the body and under the floor

_TRIANGLE: list[Point] = [(-1, 1), (1, 1), (0, -1)]
_VEHICLES: dict[str, list[Point]] = {
    "cube": SQUARE,
    "ship": [(-1.2, -0.8), (-0.4, -0.3), (0.2, -0.7), (1.4, 0.2), (0.6, 0.7), (-1.2, 0.7), (-0.9, 0)],
    "ball": CIRCLE,
    "ufo": [(-0.4, -0.8), (0.4, -0.8), (0.7, -0.1), (1.3, 0.3), (0.7, 0.8), (-0.7, 0.8), (-1.3, 0.3), (-0.7, -0.1)],
    "wave": [(-1.5, -1.4), (1.9, 0), (-1.5, 1.4), (-0.8, 0)],
}
_TINTS = {
    "yellow": "yellow gravity_up 0",
    "pink": "pink ship mini 3",
    "blue": "blue gravity_down 1",
    "green": "cube big 2",
    "orange": "ufo",
    "red": "ball 4",
}
_TINT_OF = {variant: tint for tint, variants in _TINTS.items() for variant in variants.split()}

Outline = tuple[list[Point], str]
"""Corners in px, with y downwards from the ground, and a colour's name."""


def gde_frame(level: Level, body: Record) -> NDArray[np.uint8]:
    x, size, floor, ceiling = (float(body[name]) for name in ("x", "size", "floor", "ceiling"))
    y, across, high = float(body["y"]) + size / 2, WIDTH / _SCALE, HEIGHT / _SCALE
    left, top = x - _BEHIND, (floor + ceiling + high) / 2 if ceiling else max(high - _BELOW, y + 3 * CELL)
    sheet = Sheet(WIDTH, HEIGHT)

    def seen(points: list[Point]) -> list[Point]:
        return [(_SCALE * (along - left), _SCALE * (down + top)) for along, down in points]

    for along in range(int(left // CELL) * CELL, int(left + across) + 1, CELL):
        sheet.line(seen([(along, -top), (along, high - top)]), colour("grid", 0.3), 0.5)
    for corners, tint in (_dash_outlines if level.source else _classic_outlines)(level, left, left + across, top, high):
        sheet.shape(seen(corners), colour(tint, 0.2), colour(tint))
    sheet.line(seen([(level.finish, -top), (level.finish, high - top)]), colour("green"), 4)
    for height, beyond in [(floor, floor - high), *[(ceiling, ceiling + high)] * bool(ceiling)]:
        edge = [(left, -height), (left + across, -height)]
        sheet.shape(seen([*edge, (left + across, -beyond), (left, -beyond)]), colour("night"))
        sheet.line(seen(edge), colour("cyan"))

    tint, angle, look = "red" if body["status"] == DEAD else "gold", float(body["angle"]), MODES[body["mode"]]
    shape = size, -size if body["upside_down"] else size
    sheet.shape(seen(placed(_VEHICLES[look], (x, -y), shape, angle)), colour(tint), colour("ink"))
    eye = placed(SQUARE, (0.2, 0), (0.55, 0.55))
    sheet.shape(seen(placed(eye, (x, -y), shape, angle)), colour("night"))
    sheet.text((12, 16), level.name, colour("muted"))
    sheet.text((WIDTH - 12, 16), f"{int(100 * min(x / level.finish, 1))}%", colour("ink"), anchor="rm")
    return sheet.pixels()


def _classic_outlines(level: Level, left: float, right: float, top: float, high: float) -> Iterator[Outline]:
    for x, y, kind in level.between(left - CELL, right + CELL).tolist():
        if top - high - CELL < y < top:
            piece = PIECES[kind]
            corners: list[Point] = [(x + along, -y - up) for along, up in piece.hitbox.outline]
            yield corners, "red" if piece.effect is PieceEffect.KILLS else "cyan"


def _dash_outlines(level: Level, left: float, right: float, top: float, high: float) -> Iterator[Outline]:
    boxes = hitboxes_of(level)
    boxes = boxes[abs(boxes["x"] * PX_A_UNIT - (left + right) / 2) < (right - left) / 2 + boxes["width"] + CELL]
    boxes = boxes[abs(boxes["y"] * PX_A_UNIT - top + high / 2) < high / 2 + boxes["height"] + CELL]
    boxes = boxes[boxes["role"] <= Role.PORTAL]
    for box in boxes[np.argsort(boxes["role"] == Role.SOLID, kind="stable")]:  # a saw may be half sunk in a wall
        yield _dash_outline(box, int(level.obstacles[box["row"], TURN]))


def _dash_outline(box: Any, turn: int) -> Outline:
    x, y, width, height = (float(box[name]) * PX_A_UNIT for name in ("x", "y", "width", "height"))
    shape, _, variant = CLASSES[box["piece_class"]].name.partition("_")
    centre, tint = (x, -y), _TINT_OF.get(variant, "cyan")
    if shape == "hazard":  # a spike is much larger than its hitbox
        base, tall = (height, width) if turn & 1 else (width, height)
        size = max(min(5 * base, CELL), base), max(min(2.5 * tall, CELL), tall) * (-1 if turn & FLIP_Y else 1)
        return placed(_TRIANGLE, centre, size, 90 * (turn & QUARTERS)), "red"
    if shape == "saw":
        return placed(ring(24, 0.78), centre, (1.2 * width, 1.2 * width)), "red"
    if shape == "orb":
        return placed(CIRCLE, centre, (0.6 * width, 0.6 * height)), tint
    if shape == "speed":
        return placed([(-1, -1), (0, -1), (1, 0), (0, 1), (-1, 1), (0, 0)], centre, (0.7 * width, height)), tint
    return placed(CIRCLE if shape == "portal" else SQUARE, centre, (width, height)), tint
