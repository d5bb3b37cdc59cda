"""Picks the objects that act on a body out of a level."""

import functools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levels.dash.fields import fields_in
from levels.dash.groups import number_in
from levels.dash.objects import file_order, objects_of, source_of
from levels.dash.pieces import BY_ID, CLASS_NUMBERS, Role
from levels.dash.source import DashSource
from levels.dash.unhonoured import OPTIONS, REVERSES
from levels.model import KIND, RECORD, Level
from sandbox.games.gde.rules.dash.body import UNIT
from sandbox.games.gde.rules.dash.terrain import PROP

Props = NDArray[Any]
Rows = NDArray[np.intp]
"""Places in a level's obstacles."""

_ALWAYS_ACT = np.isin(BY_ID["role"], (Role.SOLID, Role.DEADLY, Role.PAD, Role.ORB, Role.PORTAL, Role.ZONE))
_FLAGS = {
    "99": "repeats",
    "445": "claims_press",
    "111": "frees",
    REVERSES: "reverses",
    "134": "is_passable",
    "511": "is_extended",
}
_KEYS = tuple(_FLAGS | OPTIONS)
_LONGEST = 1e15


def exact(units: ArrayLike) -> NDArray[np.int64]:
    lengths: NDArray[np.int64] = np.rint(np.multiply(units, UNIT)).clip(-_LONGEST, _LONGEST).astype(np.int64)
    return lengths


def tangible(level: Level, rows: Rows) -> Rows:
    """Leaves out the objects that their maker has switched to No Touch."""
    return np.compress(~source_of(level).objects["no_hitbox"][level.obstacles[rows, RECORD]], rows)


def acting_rows(level: Level) -> Rows:
    """They are in the order of the file, and leave out pickups and triggers, which may not matter."""
    order = file_order(level)
    return tangible(level, order[_ALWAYS_ACT[level.obstacles[order, KIND]]])


def props_of(level: Level, rows: Rows) -> Props:
    objects = objects_of(level, level.obstacles[rows])
    figures = BY_ID[objects["id"]]
    props = np.zeros(len(rows), PROP)
    props["x"] = exact(objects["x"])
    props["y"] = exact(objects["y"])
    props["heading"] = objects["rotation"]
    # A negative scale mirrors an object, and leaves its hitbox as large as it was.
    across = abs(objects["scale"] * objects["scale_x"]) * UNIT
    props["half_width"] = figures["width"] * across / 2
    props["half_height"] = figures["height"] * abs(objects["scale"] * objects["scale_y"]) * UNIT / 2
    props["offset"] = figures["offset"] * across
    props["kind"] = figures["piece_class"]
    props["role"] = figures["role"]
    props["flip_x"] = objects["flip_x"]
    props["flip_y"] = objects["flip_y"]
    props[["part", "trigger", "used_bit"]] = -1
    for key, name in _FLAGS.items():
        props[name] = option_of(level, rows, key) != 0
    props["reverses"] &= np.isin(props["role"], (Role.ORB, Role.PAD))
    return props


def doubtful_copies(props: Props) -> Props:
    """Each covers its original at any angle, so that a body meets it first."""
    copies = props.copy()
    copies["half_width"] = copies["half_height"] = radius_of(props) + 4 * UNIT
    copies[["heading", "offset", "reverses"]] = 0
    copies[["kind", "role"]] = CLASS_NUMBERS["unknown"], Role.UNKNOWN
    return copies


def radius_of(props: Props) -> NDArray[np.float64]:
    """However a prop is turned, its hitbox stays within this distance of its anchor."""
    radius: NDArray[np.float64] = np.sqrt(props["half_width"] ** 2 + props["half_height"] ** 2) + abs(props["offset"])
    return radius


def option_of(level: Level, rows: Rows, key: str) -> NDArray[np.float64]:
    source = source_of(level)
    values: NDArray[np.float64] = _options(source, len(source.records))[key][level.obstacles[rows, RECORD]]
    return values


@functools.lru_cache(maxsize=4)  # Every edit asks again.
def _options(source: DashSource, count: int) -> dict[str, NDArray[np.float64]]:
    numbers = np.flatnonzero(_ALWAYS_ACT[source.objects["id"][:count]])
    options = {key: np.zeros(count) for key in _KEYS}
    for field in fields_in([source.records[each] for each in numbers.tolist()], _KEYS):
        options[field.key][numbers[field.numbers]] = list(map(number_in, field.values))
    return options
