"""The stage's tables. Some are in the terrain and never change, and the others are in the state of an attempt.

Objects that are in the same groups always move as one, so they form a part, and only the part has a place.
"""

import numpy as np

from levels.dash.trigger_kinds import KEYS, Does
from sandbox.kernels.decorators import Record, inner
from sandbox.kernels.records import row_of

SPAWN, ROTATE, MOVE, FADE, ZOOM, CAMERA, TOGGLE, SWITCH, STOP, COUNT, COMPARE, PICK_UP, DOUBT = map(
    int, list(Does)[:13]
)
TURN, WARP, OPTIONS, END = map(int, (Does.TURN, Does.WARP, Does.OPTIONS, Does.END))

NUMBER = np.dtype([("value", np.int32)])
SPAN = np.dtype([("first", np.int32), ("end", np.int32)])
"""It gives a list, as a stretch of the table of numbers."""

TRIGGER = np.dtype(
    [
        *((name, np.float64) for name in KEYS),
        ("last_x", np.int64),  # Past this, no body can meet what it moves.
        ("does", np.int32),
        ("part", np.int32),  # that it is in itself. This and the rest are -1 where there is none.
        ("own_groups", np.int32),  # a span of the file's own group numbers
        ("target_group", np.int32),  # in the file's own numbers
        ("targets", np.int32),  # a span of parts
        ("marker", np.int32),
        ("spawns", np.int32),  # a span of triggers
        ("spawned_at", np.int32),  # the count that says when that span was last fired
        ("item", np.int32),  # a count
        ("off_flag", np.int32),  # It is set while the target group is off.
        ("spent_flag", np.int32),
        ("listening_flag", np.int32),
        ("opacity_slot", np.int32),
        ("doubt", np.int32),
    ],
    align=True,
)
MARKER = np.dtype([("x", np.int64), ("y", np.int64), ("part", np.int32), ("is_alone", np.bool_)], align=True)
"""The object that stands for a group, such as the centre of a turn or the exit of a teleport."""
PART = np.dtype([("swivel", np.int32)])
"""A part that may turn has a row among the swivels, and the others have -1."""
BUNCH = np.dtype(
    [
        *((name, np.int64) for name in ("x", "y", "half_width", "half_height")),
        *((name, np.int32) for name in ("part", "first", "end")),
    ],
    align=True,
)
"""A few members of one part that stand close together, and a box from outside which no body can meet them."""
MEMBER = np.dtype([("x", np.int64), ("y", np.int64), ("reach", np.int64), ("number", np.int64)])
GATE = np.dtype([("x", np.int64), ("y", np.int64), ("trigger", np.int64)])
"""A trigger fires when a body has passed this point."""

FLAG = np.dtype([("bits", np.uint8)])
OPACITY = np.dtype([("share", np.float32)])
PLACE = np.dtype(
    [
        ("x", np.float64),  # how far it has been moved
        ("y", np.float64),
        ("step_x", np.int32),  # how far that was on the tick `moved_at`
        ("step_y", np.int32),
        ("moved_at", np.int32),
        ("groups_off", np.int32),
    ]
)
SWIVEL = np.dtype(
    [
        ("matrix", np.float64, 4),  # By rows, it turns a part about the origin before that is moved.
        ("before", np.float64, 6),  # the matrix and the place, before the tick `moved_at`
        ("degrees", np.float64),  # by which its pieces have been turned
    ]
)
ACTION = np.dtype([("ticks", np.float64), ("share", np.float64), ("start", np.float64), ("trigger", np.int64)])
"""A trigger that is under way. Its `trigger` is -1 once it is over."""

MOST_WAITING = 16
NEVER = 1 << 60


@inner
def trigger_of(terrain: Record, number: int) -> Record:
    return row_of(terrain, terrain.triggers, TRIGGER, number)


@inner
def span_of(terrain: Record, number: int) -> Record:
    return row_of(terrain, terrain.spans, SPAN, number)


@inner
def number_at(terrain: Record, index: int) -> int:
    return int(np.int64(row_of(terrain, terrain.numbers, NUMBER, index).value))


@inner
def flag_of(terrain: Record, game: Record, number: int) -> Record:
    return row_of(game, terrain.flags, FLAG, number)


@inner
def count_of(terrain: Record, game: Record, number: int) -> Record:
    """The counts begin with how many gates of each channel have been passed."""
    return row_of(game, terrain.counts, NUMBER, number)


@inner
def action_of(terrain: Record, game: Record, index: int) -> Record:
    return row_of(game, terrain.actions, ACTION, index)


@inner
def place_of(terrain: Record, game: Record, part: int) -> Record:
    return row_of(game, terrain.places, PLACE, part)


@inner
def swivel_number(terrain: Record, part: int) -> int:
    return int(np.int64(row_of(terrain, terrain.parts, PART, part).swivel))


@inner
def swivel_of(terrain: Record, game: Record, number: int) -> Record:
    return row_of(game, terrain.swivels, SWIVEL, number)


@inner
def is_present(terrain: Record, game: Record, part: int) -> bool:
    return bool(part < 0 or place_of(terrain, game, part).groups_off == 0)


@inner
def carried_along(terrain: Record, game: Record, part: int, x: int, y: int) -> tuple[int, int]:
    """Says where a point of a part is now, given where it was at the start."""
    if part < 0:
        return x, y
    place = place_of(terrain, game, part)
    swivel = swivel_number(terrain, part)
    if swivel < 0:
        return x + int(place.x), y + int(place.y)
    matrix = swivel_of(terrain, game, swivel).matrix
    return int(np.rint(matrix[0] * x + matrix[1] * y + place.x)), int(np.rint(matrix[2] * x + matrix[3] * y + place.y))


@inner
def marker_at(terrain: Record, game: Record, number: int) -> tuple[int, int]:
    marker = row_of(terrain, terrain.markers, MARKER, number)
    return carried_along(terrain, game, np.int64(marker.part), marker.x, marker.y)
