"""The state of a Dash attempt, in one block of memory.

It begins with what the rest of GDE sees of it. Then come the game, its one or two bodies, and what its triggers have
done. A level without a twin or triggers needs no room for them.
"""

import numpy as np

from sandbox.games.gde.rules.dash.body import BODY
from sandbox.games.gde.rules.rule_set import State, body_type
from sandbox.kernels.decorators import Record, inner
from sandbox.kernels.records import row_of

SHOWN = body_type(
    np.float32,
    ("speed", np.int8),  # in SPEEDS
    ("mini", np.bool_),
    ("rise", np.int8),  # away from its own floor, in cells a second
    ("happened", np.uint8),  # It has the bits below, for the tick that led here.
    ("sideways", np.bool_),  # It travels up or down, and falls to one side.
    ("backwards", np.bool_),
    ("is_dashing", np.bool_),
    ("twin_mode", np.int8),
    ("twin_upside_down", np.bool_),
    ("twin_size", np.int8),  # It is 0 while there is no twin.
    ("twin_x", np.float32),
    ("twin_y", np.float32),
    ("twin_angle", np.float32),
    ("progress", np.float32),  # px. It is x, unless gameplay turns or goes back.
    ("eye_column", np.int32),  # These four are in the squares of sight.py.
    ("eye_row", np.int32),
    ("floor_row", np.int32),
    ("ceiling_row", np.int32),
    ("exact_x", np.int64),  # This is its centre, in the level's own directions.
    ("exact_y", np.int64),
)
JUMPED, HIT_A_PAD, FIRED_AN_ORB, ENTERED_A_PORTAL = (1 << place for place in range(4))

GAME = np.dtype(
    [
        ("now", np.int64),  # ticks
        ("warp", np.float64),  # A time warp makes this less than 1.
        ("gravity", np.float64),  # A gravity trigger makes this other than 1.
        ("floor", np.int64),  # of the corridor
        ("ceiling", np.int64),
        ("portal_y", np.int64),  # The corridor is centred on this, or with two bodies on the next.
        ("dual_y", np.int64),
        ("corridor_middle", np.int64),
        ("camera_y", np.float64),  # while a trigger holds the camera
        ("zoom", np.float64),
        ("last_step_x", np.int64),  # of the leading body
        ("last_step_y", np.int64),
        ("next_trigger_x", np.int64),
        ("travelled", np.int64),
        ("furthest", np.int64),
        ("history", np.int64),  # It is a hash of all that triggers have done, and when.
        ("choices", np.int64),  # It is a hash of the triggers that a body has set off by touch.
        ("moved_at", np.int32),  # the last tick on which a trigger moved anything
        ("turned_at", np.int32),  # the last tick on which a turn trigger acted
        ("action_count", np.int16),
        ("channel", np.int16),
        ("doubt", np.int16),
        ("waiting_count", np.int8),  # of triggers that act on the bodies at the end of this tick
        ("status", np.int8),
        ("speed", np.int8),
        ("next_speed", np.int8),
        ("lead", np.int8),  # the number of the body that triggers and the camera follow
        ("happened", np.uint8),
        ("button", np.bool_),
        ("is_dual", np.bool_),
        ("is_free", np.bool_),  # No vehicle has a corridor.
        ("is_deaf", np.bool_),  # The button does nothing.
        ("holds_camera", np.bool_),
        ("has_ended", np.bool_),
        ("sideways", np.bool_),
        ("backwards", np.bool_),
        ("gates_run_back", np.bool_),  # The channel's triggers are passed leftwards or downwards.
        ("is_reversing", np.bool_),  # The bodies turn round at the end of this tick.
    ],
    align=True,
)

# Every level's list of doubts begins with these.
TOO_CROWDED = 1
ENDLESS = 2
TOO_BUSY = 3
ASTRAY = 4

GAME_AT = SHOWN.itemsize
BODIES_AT = GAME.itemsize  # This and all of the stage's tables are counted from the game.


@inner
def game_of(state: State) -> Record:
    return row_of(state, GAME_AT, GAME, 0)


@inner
def body_of(game: Record, place: int) -> Record:
    """Place 0 is the leading body, and 1 is its twin."""
    return row_of(game, BODIES_AT, BODY, game.lead ^ place)


@inner
def twin_of(game: Record, body: Record) -> Record:
    """Ask only while the game is dual."""
    return row_of(game, BODIES_AT, BODY, 1 - body.number)


@inner
def raise_doubt(game: Record, doubt: int) -> None:
    """Only the first counts, since nothing is known of the run from there on."""
    if not game.doubt:
        game.doubt = doubt
