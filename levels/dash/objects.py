"""A Dash level's objects: between its table of obstacles, in whole px, and their exact places in units.

A row names the record that it came from. It is that object, moved and turned by as much as the row has been.
"""

import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.dash.pieces import BLOCK, BY_ID, CLASS_NUMBERS, PALETTE, PX_A_UNIT, Role
from levels.dash.source import DashSource, Objects
from levels.model import HALF_CELL, KIND, MAX_X, MAX_Y, RECORD, TURN, Level, Obstacles, X, Y, stable_order

QUARTERS, FLIP_X, FLIP_Y = 3, 4, 8  # the bits of a row's TURN

HITBOX = np.dtype(
    [
        ("row", np.int32),  # in the level's obstacles
        ("piece_class", np.int8),
        ("role", np.int8),
        ("x", float),  # its centre, in units
        ("y", float),
        ("width", float),
        ("height", float),
        ("upside_down", bool),
        ("is_slanted", bool),  # its hitbox is that of the nearest quarter turn
    ]
)

_DECIMALS = 4


def rows_of(objects: Objects, numbers: NDArray[Any]) -> Obstacles:
    """Like a classic obstacle's, a row's y is the underside of a cell around the object."""
    x, y = (np.floor(objects[axis] * PX_A_UNIT + 0.500001) for axis in "xy")
    turn = _quarters(objects["rotation"]) % 4 + FLIP_X * objects["flip_x"] + FLIP_Y * objects["flip_y"]
    columns = x.clip(-MAX_X, MAX_X), (y - HALF_CELL).clip(-MAX_Y, MAX_Y), objects["id"], turn, numbers
    return np.column_stack(columns).astype(np.int32)


def new_row(level: Level, object_id: int, quarters: int = 0) -> Obstacles:
    """A new object in the level's first cell, to be moved by whole cells. Its lift turns with it."""
    shift, lift = next(((piece.shift, piece.lift) for piece in PALETTE if piece.object_id == object_id), (0, 0))
    across, up = ((shift, lift), (lift, -shift), (-shift, -lift), (-lift, shift))[quarters % 4]
    rotation = f",6,{90 * (quarters % 4)}" if quarters % 4 else ""
    return rows_for(level, [f"1,{object_id},2,{BLOCK / 2 + across:g},3,{BLOCK / 2 + up:g}{rotation}"])


def rows_for(level: Level, records: list[str]) -> Obstacles:
    """Rows that `level` can take, for objects in a file's own words, such as another level's."""
    source = source_of(level)
    numbers = np.array(source.numbers_of(records), np.int64)
    return rows_of(source.objects[numbers], numbers)


def source_of(level: Level) -> DashSource:
    assert level.source, "only a Dash level has one"
    return level.source


def objects_of(level: Level, rows: Obstacles) -> Objects:
    """One for each of `rows`, exactly as saving and opening the level would give them."""
    objects = source_of(level).objects.take(rows[:, RECORD])
    unchanged = rows_of(objects, rows[:, RECORD])
    if np.array_equal(rows, unchanged):
        return objects
    changed_bits = rows[:, TURN] ^ unchanged[:, TURN]
    exact = objects["x"] * PX_A_UNIT + 1j * (objects["y"] * PX_A_UNIT - HALF_CELL)
    fraction = exact - (unchanged[:, X] + 1j * unchanged[:, Y])
    drift = _turned_along(fraction, unchanged[:, TURN], rows[:, TURN]) - fraction
    for axis, column, extra in (("x", X, drift.real), ("y", Y, drift.imag)):
        moved = rows[:, column] - unchanged[:, column] + np.where(changed_bits, extra, 0).round(_DECIMALS)
        objects[axis] = np.where(moved, (objects[axis] + moved / PX_A_UNIT).round(_DECIMALS), objects[axis])
    slant = objects["rotation"] - 90 * _quarters(objects["rotation"])
    is_mirrored = (changed_bits & FLIP_X > 0) != (changed_bits & FLIP_Y > 0)
    turned = (90 * (rows[:, TURN] & QUARTERS) + np.where(is_mirrored, -slant, slant)).round(_DECIMALS)
    objects["rotation"] = np.where(changed_bits, turned, objects["rotation"])
    objects["flip_x"], objects["flip_y"] = rows[:, TURN] & FLIP_X > 0, rows[:, TURN] & FLIP_Y > 0
    return objects


def file_order(level: Level) -> NDArray[np.intp]:
    """Of its rows. It decides which of two contacts comes first."""
    return stable_order(level.obstacles[:, RECORD])


@functools.lru_cache(maxsize=8)
def hitboxes_of(level: Level) -> NDArray[Any]:
    """A HITBOX for each object that is more than decoration, in the order of the file."""
    order = file_order(level)
    order = order[BY_ID["role"][level.obstacles[order, KIND]] != Role.DECORATION]
    objects = objects_of(level, level.obstacles[order])
    order, objects = order[~objects["no_hitbox"]], objects[~objects["no_hitbox"]]
    figures, turn, boxes = BY_ID[objects["id"]], objects["rotation"] % 360, np.zeros(len(order), HITBOX)
    # A negative scale mirrors an object, and leaves its hitbox as large as it was.
    width = figures["width"] * abs(objects["scale"]) * abs(objects["scale_x"])
    height = figures["height"] * abs(objects["scale"]) * abs(objects["scale_y"])
    offset = figures["offset"] * objects["scale"] * np.where(objects["flip_x"], -1, 1)
    is_sideways = _quarters(turn) % 2 == 1
    boxes["row"], boxes["piece_class"], boxes["role"] = order, figures["piece_class"], figures["role"]
    boxes["x"] = objects["x"] + offset * np.cos(np.radians(turn))
    boxes["y"] = objects["y"] - offset * np.sin(np.radians(turn))
    boxes["width"], boxes["height"] = np.where(is_sideways, height, width), np.where(is_sideways, width, height)
    boxes["upside_down"] = ((turn > 90) & (turn < 270)) != objects["flip_y"]
    has_corners = (figures["role"] <= Role.PORTAL) & (figures["piece_class"] != CLASS_NUMBERS["saw"])
    boxes["is_slanted"] = has_corners & (turn % 90 != 0)
    boxes.flags.writeable = False
    return boxes


def _turned_along(fraction: NDArray[Any], before: NDArray[Any], after: NDArray[Any]) -> NDArray[Any]:
    """The part of a px, as x + yj, that a row leaves out. It turns too, so that a flipped slab lies exactly flush."""
    own, flips = fraction * 1j ** (before & QUARTERS), before ^ after
    own = np.where(flips & FLIP_X, -own.real, own.real) + 1j * np.where(flips & FLIP_Y, -own.imag, own.imag)
    turned = own / 1j ** (after & QUARTERS)
    within: NDArray[Any] = turned.real.clip(-0.499, 0.499) + 1j * turned.imag.clip(-0.499, 0.499)
    return within


def _quarters(rotation: NDArray[np.float64]) -> NDArray[np.int64]:
    quarters: NDArray[np.int64] = np.round(rotation / 90).astype(np.int64)
    return quarters
