"""A Dash body, and the measures that the rules are written in."""

import numpy as np

from levels.dash.pieces import BLOCK as BLOCK_IN_UNITS
from levels.dash.pieces import MODES, PX_A_UNIT
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner

TICKS_PER_SECOND = 240
TICKS_PER_DECISION = 4
UNIT = 40_000  # Lengths are whole numbers, this many to one of the game's units.
BLOCK = BLOCK_IN_UNITS * UNIT
PX = round(UNIT / PX_A_UNIT)
ONE = 1_000_000  # Vertical speeds are whole numbers too. A speed of ONE climbs 0.225 units a tick.

CUBE, SHIP, BALL, UFO, WAVE, ROBOT, SPIDER, SWING = range(len(MODES))
FLYING = 1 << SHIP | 1 << UFO | 1 << WAVE | 1 << SWING

# These have a figure for each speed, from 0.5× to 4×.
STEP = np.array([1.04650033, 1.29825044, 1.61425054, 1.95000064, 2.40000081])  # units a tick
JUMP = np.array([10_620_032, 11_180_032, 11_420_032, 11_230_032, 11_230_032])
USUAL_SPEED = 1

GRACE_TICKS = 25  # For so long after a flip or a new vehicle, a body survives a bump on the head.
LONG_AGO = -1_000  # a tick
NOTHING = -1  # in place of a piece's number

# A body has one of these bits for each kind of letter block that it is in.
SLIDES, MAY_NOT_JUMP, ENDS_DASH, HAS_HARD_HEAD, FLIPS_ON_BUMP = (1 << place for place in range(5))

USED_WORDS = 2
MOST_ORBS = 10

BODY = np.dtype(
    [
        ("x", np.int64),  # This is its centre, as seen: see geometry.py.
        ("y", np.int64),
        ("v", np.int64),  # It is positive away from the body's own floor.
        ("half", np.int64),  # of its box's side. A new size counts only from the next time that it is moved.
        ("x_before", np.int64),  # this tick
        ("y_before", np.int64),
        ("used", np.int64, USED_WORDS),  # It has a bit for each piece in reach that acts only once.
        ("dash_slope", np.float64),  # rise over run
        ("force", np.float64),  # of the force blocks that it met on the last tick
        ("force_ahead", np.float32),  # It is along its course, so it counts only if gameplay turns on that tick.
        ("forced_at", np.int32),
        ("angle", np.float64),  # degrees clockwise
        ("spin", np.float64),  # degrees a second
        ("rolling", np.float64),  # It is 1 for a ball that spins as on the ground, and more as on a slope.
        # This is the solid that a cube last stood on, and how far along it the cube was.
        ("stair_x", np.int64),
        ("stair_y", np.int64),
        ("stair_offset", np.int64),
        ("stair", np.int32),
        # This is the slope that it touched last.
        ("slope", np.int32),
        ("slope_stretch", np.float64),  # its length for each unit across
        ("slope_tilt", np.float64),  # degrees
        ("slope_y", np.int64),  # where the body rested
        ("slope_climb", np.int64),  # the speed at which its line gains or loses height
        ("slope_throw", np.int64),  # the speed with which the body would leave it, up the screen
        ("slope_since", np.int32),  # the tick on which this run of slopes began
        ("platform", np.int32),  # the solid underfoot on the last tick
        ("carried", np.int64),  # the speed at which that rose
        ("flipped_at", np.int32),
        ("changed_at", np.int32),  # its vehicle
        ("leapt_at", np.int32),
        ("orbs", np.int32, MOST_ORBS),  # These are the orbs that it has just touched, and the ticks on which it did.
        ("orbs_at", np.int32, MOST_ORBS),
        ("orb_count", np.int8),
        ("number", np.int8),  # It is 0 or 1.
        ("mode", np.int8),
        ("thrust", np.int8),  # ticks left of a robot's jump
        ("zones", np.int8),
        ("zones_before", np.int8),
        ("slope_side", np.int8),
        ("slope_climbs", np.bool_),
        ("stair_moves", np.bool_),
        ("upside_down", np.bool_),
        ("mini", np.bool_),
        ("grounded", np.bool_),  # It may jump.
        ("settled", np.bool_),  # It has landed, and is not yet plainly in the air again.
        ("rising", np.bool_),  # It was thrown, and is not yet falling.
        ("uncapped", np.bool_),  # It was thrown so hard that a flyer's speed limit is off.
        ("held", np.bool_),  # This is the button, until a ball or a spider spends it.
        ("unspent", np.bool_),  # No jump, flap or orb has used this press yet.
        ("orb_fired", np.bool_),  # by this press
        ("is_dashing", np.bool_),
        ("teleported", np.bool_),
        ("outside", np.bool_),  # It was out of bounds on the last tick.
        ("sinking", np.bool_),  # It is going down with its platform.
        ("on_slope", np.bool_),
        ("was_on_slope", np.bool_),
    ],
    align=True,
)


@inner
def reset(body: Record) -> None:
    """Makes it a full-size cube that has met nothing, in the air at the origin."""
    body.x = body.y = body.v = body.x_before = body.y_before = body.carried = 0
    body.force = body.angle = body.spin = body.rolling = 0.0
    body.stair = body.slope = body.platform = NOTHING
    body.flipped_at = body.changed_at = body.leapt_at = body.forced_at = LONG_AGO
    body.orb_count = body.mode = body.thrust = body.zones = body.zones_before = 0
    body.upside_down = body.mini = body.grounded = body.settled = body.rising = body.uncapped = False
    body.held = body.unspent = body.orb_fired = body.is_dashing = body.teleported = body.outside = False
    body.sinking = body.on_slope = body.was_on_slope = False
    for word in range(USED_WORDS):
        body.used[word] = 0


@inner
def up_of(body: Record) -> int:
    return -1 if body.upside_down else 1


@inner
def is_flying(body: Record) -> bool:
    return bool(FLYING >> body.mode & 1)


@inner
def is_in(body: Record, zone: int) -> bool:
    """A letter block acts for one more tick after the body has left it."""
    return bool((body.zones | body.zones_before) & zone)


@inner
def sized(body: Record, length: int) -> int:
    return length * 6 // 10 if body.mini else length


@inner
def full_half(body: Record) -> int:
    """Gives half the side of its vehicle's box, at full size."""
    return 5 * UNIT if body.mode == WAVE else 27 * UNIT // 2 if body.mode == SPIDER else 15 * UNIT


@inner
def put(body: Record, y: int) -> None:
    body.y = y
    body.half = sized(body, full_half(body))


@inner
def rounded(value: float) -> int:
    return int(np.rint(value))


@inner
def in_thousandths(v: float) -> int:
    """The game keeps most speeds to thousandths, and rounds halves away from zero."""
    thousandths = as_int(np.uint64(int(abs(v)) + 500) // np.uint64(1_000))
    return int(1_000 * (thousandths if v >= 0 else -thousandths))


@inner
def halved(v: int) -> int:
    """It is rounded towards zero."""
    return (v + (v < 0)) >> 1
