"""A body and the level around it, without decoration."""

import numpy as np
from numpy.typing import NDArray

from levels.dash.pieces import MODES
from levels.model import CELL, Level
from neurocade.gym._sheet import Sheet, colour
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import DEAD, Area, State
from sandbox.games.polygons import CIRCLE, SQUARE, Point, placed

WIDTH, HEIGHT = 640, 400
_SCALE = 0.64  # pixels a px
_BEHIND, _BELOW = 4 * CELL, 1.2 * CELL  # px that are in view left of the body and under the floor

_VEHICLES: dict[str, list[Point]] = {
    "cube": SQUARE,
    "ship": [(-1.2, -0.8), (-0.4, -0.3), (0.2, -0.7), (1.4, 0.2), (0.6, 0.7), (-1.2, 0.7), (-0.9, 0)],
    "ball": CIRCLE,
    "ufo": [(-0.4, -0.8), (0.4, -0.8), (0.7, -0.1), (1.3, 0.3), (0.7, 0.8), (-0.7, 0.8), (-1.3, 0.3), (-0.7, -0.1)],
    "wave": [(-1.5, -1.4), (1.9, 0), (-1.5, 1.4), (-0.8, 0)],
    "robot": [(-1, -1), (1, -1), (1, 0.4), (0.7, 1), (0.3, 1), (0, 0.4), (-0.3, 1), (-0.7, 1), (-1, 0.4)],
    "spider": [(-0.6, -0.9), (0.6, -0.9), (1.1, -0.3), (1.3, 1), (0.6, 0.4), (-0.6, 0.4), (-1.3, 1), (-1.1, -0.3)],
    "swing": [(-1.2, -1), (0.3, -0.9), (1, -0.3), (1, 0.3), (0.3, 0.9), (-1.2, 1), (-0.6, 0)],
}
_EYE = placed(SQUARE, (0.2, 0), (0.55, 0.55))


def gde_frame(level: Level, state: State) -> NDArray[np.uint8]:
    rules, body = rules_of(level), state[0]
    x, size, floor, ceiling = (float(body[name]) for name in ("x", "size", "floor", "ceiling"))
    y, across, high = float(body["y"]) + size / 2, WIDTH / _SCALE, HEIGHT / _SCALE
    left, top = x - _BEHIND, (floor + ceiling + high) / 2 if ceiling else max(high - _BELOW, y + 3 * CELL)
    sheet = Sheet(WIDTH, HEIGHT)

    def seen(points: list[Point]) -> list[Point]:
        return [(_SCALE * (along - left), _SCALE * (down + top)) for along, down in points]

    for along in range(int(left // CELL) * CELL, int(left + across) + 1, CELL):
        sheet.line(seen([(along, -top), (along, high - top)]), colour("grid", 0.3), 0.5)
    for corners, tint in rules.outlines(level, Area(left, left + across, top - high, top), state):
        sheet.shape(seen(corners), colour(tint, 0.2), colour(tint))
    sheet.line(seen([(level.finish, -top), (level.finish, high - top)]), colour("green"), 4)
    for height, beyond in [(floor, floor - high), *[(ceiling, ceiling + high)] * bool(ceiling)]:
        edge = [(left, -height), (left + across, -height)]
        sheet.shape(seen([*edge, (left + across, -beyond), (left, -beyond)]), colour("night"))
        sheet.line(seen(edge), colour("cyan"))

    twin = rules.twins(state[:1])[0]
    for each in (twin, body) if twin["size"] else (body,):
        centre = float(each["x"]), -float(each["y"]) - each["size"] / 2
        shape = float(each["size"]), float(each["size"]) * (-1 if each["upside_down"] else 1)
        tint = "red" if body["status"] == DEAD else "gold" if each is body else "green"
        hull, angle = _VEHICLES[MODES[each["mode"]]], float(each["angle"])
        sheet.shape(seen(placed(hull, centre, shape, angle)), colour(tint), colour("ink"))
        sheet.shape(seen(placed(_EYE, centre, shape, angle)), colour("night"))
    sheet.text((12, 16), level.name, colour("muted"))
    sheet.text(
        (WIDTH - 12, 16),
        f"{int(100 * min(rules.progress(state[:1])[0] / level.finish, 1))}%",
        colour("ink"),
        anchor="rm",
    )
    return sheet.pixels()
