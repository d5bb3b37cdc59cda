"""A Dash level as kernels read it: a header and its tables, in one block of memory. `building/` makes it.

Pieces that stand still are listed for each narrow column of the level. Those that triggers change are in `stage/`.
"""

import numpy as np
from numpy.typing import NDArray

from levels.dash.pieces import CLASS_NUMBERS, Role
from sandbox.games.gde.rules.dash.body import UNIT, USED_WORDS
from sandbox.kernels.decorators import Record, inner
from sandbox.kernels.records import row_of

DashTerrain = NDArray[np.int64]

FIXED_TABLES = (
    *("props", "layouts", "columns", "pieces"),
    *("triggers", "branches", "numbers", "spans", "markers", "parts", "bunches", "members", "gates"),
)
CHANGING_TABLES = ("flags", "places", "swivels", "counts", "actions", "waiting", "opacities")

TERRAIN = np.dtype(
    [
        *((name, np.int64) for name in FIXED_TABLES),  # Each says how many bytes after this header a table begins.
        *((name, np.int64) for name in CHANGING_TABLES),  # These are in a state, and are counted from its game.
        ("finish", np.int64),
        ("sky", np.int64),
        ("most_ticks", np.int64),
        ("last_slant", np.int64),  # Past this x no piece is slanted, so a body's angle changes nothing.
        ("widest_solid", np.int64),
        ("stretch_count", np.int64),  # of the spans that list the bunches along the level. They come first.
        ("stretch_shift", np.int64),
        ("channel_spans", np.int64),  # the first of the spans that list each channel's gates
        ("effort_a_tick", np.int64),  # that triggers may take in the long run
        ("first_height", np.int64),  # These counts are a ring of the body's last heights, for what follows it late.
        ("height_count", np.int64),
        ("last_eye_x", np.int64),
        ("use_flags", np.int64),  # how many of the flags, at their start, say which bodies have used a piece
        ("has_round_bodies", np.bool_),  # against saws
        ("has_even_gravity", np.bool_),  # An upside-down body then starts to fall as soon as another does.
        ("may_turn_back", np.bool_),
        ("has_many_rotations", np.bool_),  # Otherwise a rotation replaces one of the same group and centre.
    ],
    align=True,
)

PROP = np.dtype(
    [
        ("x", np.int64),  # This is its anchor at the start, in the level's own directions.
        ("y", np.int64),
        ("heading", np.float64),  # degrees clockwise
        ("half_width", np.float64),  # before it is turned
        ("half_height", np.float64),
        ("offset", np.float64),  # from its anchor to its hitbox
        ("parent_x", np.float32),  # An area moves it by the place of its parent, which is this far from it.
        ("parent_y", np.float32),
        ("part", np.int32),  # It is -1 if no trigger changes it.
        ("trigger", np.int32),  # that it sets off or takes its keys from, or -1
        ("used_bit", np.int32),  # From USED_BITS on, it is the number of a flag instead.
        ("doubt", np.int16),  # that a touch of it raises
        ("kind", np.int8),  # in CLASSES
        ("role", np.int8),
        ("flip_x", np.bool_),
        ("flip_y", np.bool_),
        ("is_passable", np.bool_),  # It holds a body up, but never kills it.
        ("is_extended", np.bool_),  # It is met however far its centre is.
        ("frees", np.bool_),  # It is a portal with free mode.
        ("reverses", np.bool_),  # It is an orb or a pad that turns the bodies round.
        ("repeats", np.bool_),  # It acts again on each new touch, or for an orb on each new press.
        ("claims_press", np.bool_),  # It is an orb that takes a press from everything else.
    ],
    align=True,
)
"""An object that acts on a body, as the level's file gives it. Its place in the table is its number."""

PIECE = np.dtype(
    [
        ("x", np.int64),  # These four give the upright box round its hitbox.
        ("y", np.int64),
        ("half_width", np.int32),
        ("half_height", np.int32),
        ("own_half_width", np.int32),  # before it is turned
        ("own_half_height", np.int32),
        ("angle", np.float64),
        ("rise", np.int32),  # how far a trigger lifted it on this tick
        ("number", np.int32),
        ("used_bit", np.int32),
        ("kind", np.int8),
        ("role", np.int8),
        ("side", np.int8),  # It is 1 for a slope whose open air is above it, -1 for one overhead, and 0 for no slope.
        ("climbs", np.bool_),
        ("wall_first", np.bool_),  # A body comes to the slope's straight side first.
        ("upside_down", np.bool_),
        ("is_mirrored", np.bool_),
        ("is_slanted", np.bool_),
        ("is_passable", np.bool_),
        ("is_wide", np.bool_),  # A body can touch it from further away than the game looks for pieces.
        ("moves", np.bool_),
    ],
    align=True,
)
"""A prop as a body meets it on one tick."""

COLUMN = np.dtype(
    [
        ("pieces", np.int64),  # how many bytes after this record they begin. Slopes and items come first.
        ("item_bands", np.int64),  # the heights at which a body might touch one: see `is_near`
        ("solid_bands", np.int64),
        ("hazard_bands", np.int64),
        ("used_bits", np.int64, USED_WORDS),  # those of its pieces
        ("solids", np.int32),  # where they begin among its pieces
        ("hazards", np.int32),
        ("end", np.int32),
    ],
    align=True,
)
LAYOUT = np.dtype([(name, np.int64) for name in ("origin", "first_column", "column_count", "eye_shift")])
"""Where the columns are for one of the four ways in which gameplay can be turned."""

ITEMS, SOLIDS, HAZARDS = range(3)  # Within each of these three, pieces are met by SECTION and then by number.
SECTION = 100 * UNIT
COLUMN_SHIFT = 19  # A column is 13 units wide.
BAND_SHIFT = 18
REACH = 23 * UNIT  # It covers half a body, a stair's nudge, and for an orb the two ticks after contact.
USED_BITS = 64 * USED_WORDS

SOLID, DEADLY, PAD, ORB, PORTAL, ZONE = map(int, (Role.SOLID, Role.DEADLY, Role.PAD, Role.ORB, Role.PORTAL, Role.ZONE))
PLAIN_SOLID, BREAKABLE, SLOPE, SPIKED_SLOPE, SAW, ROUND_FORCE = (
    CLASS_NUMBERS[name] for name in ("solid", "breakable", "slope", "slope_hazard", "saw", "force_round")
)


@inner
def header_of(terrain: DashTerrain) -> Record:
    """The rules take this as their `terrain`, since all the tables can be found from it."""
    return row_of(terrain, 0, TERRAIN, 0)


@inner
def prop_of(terrain: Record, number: int) -> Record:
    return row_of(terrain, terrain.props, PROP, number)


@inner
def layout_of(terrain: Record, game: Record) -> Record:
    return row_of(terrain, terrain.layouts, LAYOUT, 2 * game.sideways + game.backwards)


@inner
def column_at(terrain: Record, game: Record, x: int) -> Record:
    layout = layout_of(terrain, game)
    number = min(max((x - layout.origin) >> COLUMN_SHIFT, 0), layout.column_count - 1)
    return row_of(terrain, terrain.columns, COLUMN, layout.first_column + number)


@inner
def piece_in(column: Record, index: int) -> Record:
    return row_of(column, column.pieces, PIECE, index)


@inner
def is_near(bands: int, y: int) -> bool:
    """It is false only if a body at this height touches none of those pieces. The 64 bands repeat upwards."""
    return bool(bands >> (y >> BAND_SHIFT & 63) & 1)


@inner
def list_of(piece: Record) -> int:
    return ITEMS if piece.side else SOLIDS if piece.role == SOLID else HAZARDS if piece.role == DEADLY else ITEMS
