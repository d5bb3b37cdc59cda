"""The stage's tables. Some are in the terrain and never change, and the others are in the state of an attempt.

Objects that are in the same groups always move as one, so they form a part, and only the part has a place.
"""

import numpy as np

from levels.dash.trigger_keys import KEYS
from levels.dash.trigger_kinds import Does
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner
from sandbox.kernels.records import row_of

TOUCH, SPAWN, SCALE, ROTATE, MOVE, FOLLOW_BODY, FOLLOW, FADE, ZOOM, CAMERA = range(Does.AREA)
AREA, COLLISION, STATE, COUNT, TOGGLE, SWITCH, STOP, SEQUENCE = range(Does.AREA, Does.CHECK_COLLISION)
CHECK_COLLISION, CHECK_COUNT, COMPARE_ITEMS, PICK_UP = range(Does.CHECK_COLLISION, Does.CHANGE_ITEM)
CHANGE_ITEM, EDIT_ITEM, DOUBT = range(Does.CHANGE_ITEM, Does.TURN)
TURN, REVERSE, WARP, OPTIONS, CONTROL, GRAVITY, CAMERA_MODE, SEND, END = range(Does.TURN, Does.TELEPORT)

NUMBER = np.dtype([("value", np.int32)])
SPAN = np.dtype([("first", np.int32), ("end", np.int32)])
"""It gives a list, as a stretch of the table of numbers."""

TRIGGER = np.dtype(
    [
        *((name, np.float64) for name in KEYS),
        ("last_x", np.int64),  # Past this, no body can meet what it moves.
        ("lag", np.float64),  # ticks that it waits in an ordered spawn
        ("least_shift", np.float64),  # An area moves a piece by between these two lengths.
        ("most_shift", np.float64),
        ("does", np.int32),
        ("part", np.int32),  # that it is in itself. This and the rest are -1 where there is none.
        ("handles", np.int32),  # a span of the numbers by which a stop trigger finds it
        ("target", np.int32),  # in the file's own numbers
        ("centre", np.int32),  # in the file's own numbers
        ("targets", np.int32),  # a span of parts
        ("marker", np.int32),
        ("start_marker", np.int32),  # from which a move to a goal is measured
        ("first_blocks", np.int32),  # a span of markers
        ("second_blocks", np.int32),
        ("first_branch", np.int32),
        ("branch_count", np.int32),
        ("item", np.int32),  # the count that it changes
        ("first_item", np.int32),  # the counts that it reads
        ("second_item", np.int32),
        ("touched_at", np.int32),  # a count, for one that fires on every new touch
        ("off_flag", np.int32),  # It is set while the target group is off.
        ("spent_flag", np.int32),
        ("opacity_slot", np.int32),
        ("doubt", np.int32),  # It raises this if it comes to do what Dash cannot honour.
        ("room", np.int32),  # It starts only while fewer actions than this are under way.
        ("patience", np.int32),  # It acts only while the stage's effort is less than this.
        ("only_for_show", np.bool_),
        ("has_own_exit", np.bool_),  # It is a teleport whose exit is straight above or below it.
        ("has_known_reach", np.bool_),  # It is an area, and nothing random decides which pieces it moves.
        ("has_known_way", np.bool_),  # It is an area, and nothing random decides which way they go.
    ],
    align=True,
)
BRANCH = np.dtype([(name, np.int32) for name in ("triggers", "spawned_at", "times")])
"""A group that a trigger can spawn. It has a span, the count that says when it was last fired, and for a sequence
how many steps it takes."""
MARKER = np.dtype(
    [
        *((name, np.int64) for name in ("x", "y", "half_width", "half_height")),
        ("part", np.int32),
        *((name, np.bool_) for name in ("is_alone", "is_dynamic", "is_slanted")),
    ],
    align=True,
)
"""A collision block, or the object that stands for a group, such as the centre of a turn or the exit of a teleport."""
PART = np.dtype(
    [
        ("height", np.int64),  # at the start, if it follows the body. All of its objects then have the same.
        ("most_growth", np.float64),  # Its bunches are made large enough for this.
        ("swivel", np.int32),  # A part that may turn or grow has a row among the swivels, and the others have -1.
        ("first_bunch", np.int32),
        ("end_bunch", np.int32),
        ("has_marker", np.bool_),
    ],
    align=True,
)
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
        ("growth", np.float64, 2),  # of its pieces, across and up
    ]
)
ACTION = np.dtype(
    [
        ("ticks", np.float64),
        ("share", np.float64),  # of its motion that is done
        ("start", np.float64),  # It is what a fade or the camera began with, or what a watch saw last.
        ("across", np.float64),  # the whole of a move
        ("up", np.float64),
        ("trigger", np.int32),  # It is -1 once it is over.
        ("member", np.int32),  # In an ordered spawn, it is where the next trigger is among the numbers.
        ("is_paused", np.bool_),
    ],
    align=True,
)
"""A trigger that is under way."""

EFFORT, FIRST_CHANNEL = range(2)  # The counts begin with these. Each channel's says how many gates have been passed.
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
    return as_int(row_of(terrain, terrain.numbers, NUMBER, index).value)


@inner
def branch_of(terrain: Record, trigger: Record, index: int) -> Record:
    return row_of(terrain, terrain.branches, BRANCH, trigger.first_branch + index)


@inner
def flag_of(terrain: Record, game: Record, number: int) -> Record:
    return row_of(game, terrain.flags, FLAG, number)


@inner
def count_of(terrain: Record, game: Record, number: int) -> Record:
    return row_of(game, terrain.counts, NUMBER, number)


@inner
def action_of(terrain: Record, game: Record, index: int) -> Record:
    return row_of(game, terrain.actions, ACTION, index)


@inner
def place_of(terrain: Record, game: Record, part: int) -> Record:
    return row_of(game, terrain.places, PLACE, part)


@inner
def part_of(terrain: Record, part: int) -> Record:
    return row_of(terrain, terrain.parts, PART, part)


@inner
def marker_of(terrain: Record, number: int) -> Record:
    return row_of(terrain, terrain.markers, MARKER, number)


@inner
def swivel_number(terrain: Record, part: int) -> int:
    return as_int(part_of(terrain, part).swivel)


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
    marker = marker_of(terrain, number)
    return carried_along(terrain, game, as_int(marker.part), marker.x, marker.y)
