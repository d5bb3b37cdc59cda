"""A run's levels side by side, under either rule set, and a body's moves and looks in them.

A kernel is compiled once for each rule set: numba drops the branch whose terrain is None.
"""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import CELL, CLASSIC, HALF_CELL, Level
from sandbox.games.gde.brain.genome import EYE_STEP
from sandbox.games.gde.brain.senses import classic_rise, dash_rise, feelings
from sandbox.games.gde.engines.picture import BELOW_GROUND, Picture, picture_of
from sandbox.games.gde.rules.classic.physics import SPEED, Terrain
from sandbox.games.gde.rules.classic.rule_set import CLASSIC_RULES
from sandbox.games.gde.rules.dash.body import PX, TICKS_PER_DECISION, UNIT
from sandbox.games.gde.rules.dash.body import up_of as gravity_of
from sandbox.games.gde.rules.dash.physics import move
from sandbox.games.gde.rules.dash.sight import NO_CEILING, corridor_rows, square_of
from sandbox.games.gde.rules.dash.terrain import DashTerrain
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import DEAD, GROUNDED, WON, Bodies
from sandbox.kernels.decorators import Record, inner
from sandbox.storage.errors import UserError

MAX_CELLS = 400_000  # of all the levels of a run

PLACE = np.dtype(
    [
        (name, np.int64)
        for name in (
            *("finish", "exact_finish", "column_shift"),
            *("first_column", "last_column", "first_piece", "last_piece"),  # in the joined terrain
            "origin",  # the picture's column for x = 0
            "decisions",  # no run has more
        )
    ]
)
VIEW = np.dtype(
    [
        *((name, np.int32) for name in ("column", "row", "floor", "ceiling")),  # in the picture; `row` is its feet's
        ("memory", np.int32),  # a bit for each that is on
        ("memory_after", np.int32),
        ("motion", np.int32),  # alike for bodies at the same height and speed
        ("up", np.int8),  # rows for each step of an eye
        ("rise", np.int8),
        ("felt", np.uint8),
        ("has_choice", np.bool_),
        ("button", np.bool_),  # as decided
    ],
    align=True,
)
"""All that a creature can know at one decision, and what it made of that."""

_classic_step = CLASSIC_RULES.step
_SHORTEST_DASH_DECISION = 6  # px
_FEET = HALF_CELL // EYE_STEP


class Course(NamedTuple):
    classic: Terrain | None
    dash: DashTerrain | None
    places: NDArray[Any]  # a PLACE for each level
    starts: Bodies
    picture: Picture


def check_length(levels: Sequence[Level]) -> None:
    if sum(level.cells for level in levels) > MAX_CELLS:
        raise UserError(f"The levels of this run can have at most {MAX_CELLS:,} cells of length in all.")


@functools.lru_cache(maxsize=4)
def course_of(levels: tuple[Level, ...]) -> Course:
    """They are all of one rule set."""
    rules, is_classic = rules_of(levels[0]), levels[0].rules == CLASSIC
    terrains, places = [rules.terrain_of(level) for level in levels], np.zeros(len(levels), PLACE)
    joined = []
    for part, name in enumerate(("column", "piece")):
        sizes = np.array([len(terrain[part]) for terrain in terrains])
        places[f"first_{name}"], places[f"last_{name}"] = sizes.cumsum() - sizes, sizes.cumsum()
        joined.append(np.concatenate([terrain[part] for terrain in terrains], dtype=terrains[0][part].dtype))
    terrain = type(terrains[0])(*joined, *terrains[0][2:])
    picture, places["origin"] = picture_of(levels)
    places["finish"] = [level.finish for level in levels]
    places["decisions"] = (places["finish"] + CELL) // (SPEED if is_classic else _SHORTEST_DASH_DECISION)
    starts = [rules.start(level, None) for level in levels]
    if not is_classic:
        places[["exact_finish", "column_shift"]] = [(each.finish, each.column_shift) for each in terrains]
    classic, dash = (terrain, None) if is_classic else (None, terrain)
    return Course(classic, dash, places, np.concatenate(starts, dtype=starts[0].dtype), picture)


@inner
def advance(classic: Any, dash: Any, place: Record, body: Record) -> int:
    """Moves a body on to its next decision, and returns its x in px. That is the finish only if it has won."""
    x, columns, pieces = 0, slice(place.first_column, place.last_column), slice(place.first_piece, place.last_piece)
    if classic is not None:
        _classic_step(Terrain(classic[0][columns], classic[1][pieces], classic.hitboxes), place.finish, body)
        x = body.x
    if dash is not None:
        terrain = DashTerrain(dash.columns[columns], dash.pieces[pieces], place.column_shift, place.exact_finish, 0)
        for _ in range(TICKS_PER_DECISION):
            move(terrain, body)
            if body.status >= DEAD:
                break
        x = body.exact_x // PX
    return int(place.finish if body.status == WON else min(x, place.finish - 1))


@inner
def look(classic: Any, dash: Any, course: Course, place: Record, body: Record, view: Record) -> None:
    """Fills in all of a view but the memory and the decision."""
    view.felt = feelings(body)
    if classic is not None:
        view.up, view.floor, view.ceiling = EYE_STEP // course.picture.row_height, 0, 2 * NO_CEILING
        view.column, view.row = place.origin + body.x // EYE_STEP, (body.y + BELOW_GROUND) // course.picture.row_height
        view.rise, view.has_choice = classic_rise(body), body.status == GROUNDED
    if dash is not None:
        column, row = square_of(body)
        view.column, view.row, view.up = place.origin + column, row - gravity_of(body) * _FEET, gravity_of(body)
        view.floor, view.ceiling = corridor_rows(body)
        view.rise, view.has_choice = dash_rise(body), True
    view.motion = motion_of(classic, dash, body)


@inner
def motion_of(classic: Any, dash: Any, body: Record) -> int:
    height = 0
    if classic is not None:
        height = body.y
    if dash is not None:
        height = body.exact_y
    return int((height * 40_503 + body.v) & 0x7FFF_FFFF)


@inner
def likeness(classic: Any, dash: Any, body: Record, fineness: int) -> int:
    """Alike for bodies that a search may take for one another. With more `fineness`, fewer are."""
    key = 0
    if classic is not None:
        key = (body.y << 16) + body.v
    if dash is not None:
        kind = body.mode | body.speed << 3 | body.upside_down << 6 | body.mini << 7 | body.grounded << 8
        press = (body.held | body.has_press << 1) * (body.mode != 1)
        key = ((body.exact_y * fineness // (4 * UNIT) << 16) + body.v * fineness // 1000 << 11) + (kind | press << 9)
    return int(key)
