"""What the button and gravity do to each vehicle."""

import numpy as np

from sandbox.games.gde.rules.dash.angles import SLOW_FALL, start_spin
from sandbox.games.gde.rules.dash.body import (
    BALL,
    CUBE,
    JUMP,
    NOTHING,
    ONE,
    ROBOT,
    SPIDER,
    STEP,
    SWING,
    UFO,
    UNIT,
    USUAL_SPEED,
    WAVE,
    in_thousandths,
    is_flying,
    put,
    rounded,
    up_of,
)
from sandbox.games.gde.rules.dash.spider import leap
from sandbox.games.gde.rules.dash.state import JUMPED
from sandbox.games.gde.rules.dash.throws import flip, run_up, throw
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner, large_inner

# These have a figure for each speed.
_GRAVITY = np.array([211_545, 215_595, 215_370, 216_270, 216_270])
_FALLING_BELOW = np.array([1_880_398, 1_916_398, 1_914_398, 1_922_398, 1_922_398])

# By vehicle, it is how much a force block pushes. The second row is for a mini body.
_FORCE = np.array([[1, 0.47, 0.6, 0.58, 1, 0.9, 0.6, 0.4], [1, 0.5875, 0.6, 0.725, 1, 0.9, 0.6, 0.61538464]])
_ROBOT_TICKS = 67
_FASTEST_FALL = -15 * ONE


@large_inner
def jump(terrain: Record, game: Record, body: Record) -> None:
    game.happened |= JUMPED
    if body.mode == SPIDER:
        leap(terrain, game, body)
        return
    throw(body, JUMP[game.speed] * (0.8 if body.mini else 1.0) * (0.5 if body.mode == ROBOT else 1.0))
    body.unspent = False
    body.thrust = _ROBOT_TICKS
    if _is_on_a_slope(body) and up_of(body) * body.slope_throw > 0:
        extra = up_of(body) * body.slope_throw * (1.0 if body.mode == BALL else run_up(game, body)) / 4
        body.v = in_thousandths(min(body.v + extra, body.v * 1.4))
    start_spin(game, body, 0.0)
    if body.mode == BALL:
        flip(game, body)
        body.v = body.v * 6 // 10
        body.held = False


@inner
def accelerate(terrain: Record, game: Record, body: Record) -> None:
    if is_flying(body):
        _fly(terrain, game, body)
    elif body.grounded and body.held and not body.is_dashing and (body.unspent or body.mode != ROBOT):
        jump(terrain, game, body)
    else:
        _fall(terrain, game, body)
    if body.force != 0:
        share = _FORCE[int(body.mini), body.mode]
        push = up_of(body) * np.float64(np.float32(body.force)) * share * 225_000 * game.warp
        body.v = in_thousandths(body.v + push)
        body.uncapped = True
        body.force = 0


@inner
def travel(game: Record, body: Record) -> None:
    step = STEP[game.speed] * game.warp
    if body.is_dashing:
        body.v = 0
        rise = rounded(body.dash_slope * step * UNIT)
    elif body.mode == WAVE:
        rise = up_of(body) * (1 if body.held else -1) * (2 if body.mini else 1) * rounded(step * UNIT)
    else:
        rise = up_of(body) * _rise_at(body.v, game.warp)
    put(body, body.y + rise)
    x = np.float32(body.x * (1 / UNIT)) + np.float32(step)  # Real replays need the game's 32 bits.
    body.x = int(np.float64(x) * UNIT + 0.5)


@inner
def _rise_at(v: int, warp: float) -> int:
    thousandths = as_int(np.uint64(abs(v)) // np.uint64(1_000))
    if warp == 1 and 1_000 * thousandths == abs(v):  # This is the usual case, and needs no slow division.
        return int(9 * thousandths if v >= 0 else -9 * thousandths)
    return rounded(v * warp * 9 / 1_000)


@inner
def _is_on_a_slope(body: Record) -> bool:
    return bool((body.on_slope or body.was_on_slope) and body.slope != NOTHING)


@inner
def _is_falling(terrain: Record, game: Record, body: Record) -> bool:
    """In older levels, a body that is upside down or has a twin counts as falling only once it falls fast."""
    is_lopsided = (body.upside_down or game.is_dual) and not (terrain.has_even_gravity or body.mode == SWING)
    return bool(body.v < (-_FALLING_BELOW[game.speed] if is_lopsided else _FALLING_BELOW[game.speed]))


@inner
def _fall(terrain: Record, game: Record, body: Record) -> None:
    if body.mode == CUBE:
        gravity = int(_GRAVITY[game.speed] * game.warp * game.gravity)
    elif body.mode == ROBOT:
        gravity = int(_GRAVITY[game.speed] * 9 // 10 * game.warp * game.gravity)
    else:
        gravity = int(_GRAVITY[USUAL_SPEED] * 6 // 10 * game.warp * game.gravity)
    if body.rising:
        if body.mode == ROBOT and body.held and body.thrust:
            body.v = in_thousandths(body.v + gravity)
            body.thrust -= 1
        body.v = in_thousandths(body.v - gravity)
        body.rising = not _is_falling(terrain, game, body)
        body.settled &= body.rising
    else:
        body.grounded &= not _is_falling(terrain, game, body)
        body.v = max(in_thousandths(body.v - gravity), _FASTEST_FALL)
        body.settled &= body.v >= -4 * ONE
        if body.mode == CUBE and body.v < SLOW_FALL and not (body.spin != 0 or body.on_slope or body.sinking):
            start_spin(game, body, 0.0)


@inner
def _fly(terrain: Record, game: Record, body: Record) -> None:
    least = -7_529_412 if body.mini else -6_400_000
    most = 9_411_765 if body.mini else 8_000_000
    body.uncapped &= not least < body.v < most
    body.settled &= not body.held
    if body.held and body.unspent and (body.mode == UFO or body.mode == SWING):
        _flap(game, body)
    if body.mode == WAVE:
        body.v = in_thousandths((4 if body.held else -4) * STEP[game.speed] * ONE)
    else:
        if body.mode == SWING:
            least = -8 * ONE
            most = 8 * ONE
        pull = _pull(terrain, game, body)
        v = body.v - int(_GRAVITY[USUAL_SPEED] * pull * game.warp * (game.gravity if pull > 0 else 1.0))
        body.v = in_thousandths(v if body.uncapped else min(max(v, least), most))
    body.rising &= not _is_falling(terrain, game, body)


@inner
def _pull(terrain: Record, game: Record, body: Record) -> float:
    """Gives what pulls on a flyer, as a share of a cube's gravity. It is negative for a ship that is lifted."""
    if body.mode == SWING:
        return 0.6 if body.mini else 0.4
    is_falling = _is_falling(terrain, game, body)
    nimbleness = 1 / 0.85 if body.mini else 1.0
    if body.mode == UFO:
        return (0.4 if is_falling else 0.6) * nimbleness
    if not body.held and not is_falling:
        return 0.48 * nimbleness
    is_lifted = body.v < 0 if body.uncapped else body.held
    return (-1.0 if is_lifted else 0.8) * (0.5 if body.held and is_falling else 0.4) * nimbleness


@large_inner
def _flap(game: Record, body: Record) -> None:
    game.happened |= JUMPED
    body.unspent = False
    flap = 6_800_000 if body.mini else 7_000_000
    if body.mode == SWING:
        flip(game, body)
        body.v = in_thousandths(body.v * 1.6)
    elif body.v < flap:
        body.v = flap
        if _is_on_a_slope(body) and body.slope_throw > 0:
            upwards = up_of(body) * flap
            body.v = up_of(body) * in_thousandths(min(upwards + body.slope_throw / 2, upwards * 1.4))
