"""How a body spins and leans. Its box turns with its picture, but that matters only against slanted pieces."""

import math

import numpy as np

from sandbox.games.gde.rules.dash.body import (
    BALL,
    CUBE,
    SHIP,
    STEP,
    TICKS_PER_SECOND,
    UFO,
    USUAL_SPEED,
    WAVE,
    is_flying,
    up_of,
)
from sandbox.kernels.arithmetic import direction, wrapped
from sandbox.kernels.decorators import Record, inner, large_inner

_HASTE = np.array([0.7, 0.9, 1.1, 1.3, 1.6]) * 0.04375  # By speed, it is the share of a turn that a tick makes.
_UFO_LEANS_BACK = math.degrees(0.1)
SLOW_FALL = -250_000


@large_inner
def start_spin(game: Record, body: Record, rolling: float) -> None:
    """`rolling` is 0 for a ball in the air, which spins backwards."""
    body.spin = 0
    body.rolling = rolling
    if body.is_dashing:
        return
    if body.mode == CUBE:
        body.spin = up_of(body) * game.gravity * 180 / (1 / 3 if body.mini else 1.3 / 3)
    elif body.mode == BALL:
        pace = STEP[game.speed] / STEP[USUAL_SPEED] / (0.8 if body.mini else 1.0)
        body.spin = up_of(body) * (600 * rolling if rolling else -425.0) * pace


@inner
def lean_on_slope(game: Record, body: Record) -> None:
    haste = _HASTE[game.speed] / (2 if body.mode == SHIP else 1)
    _turn_towards(game, body, -body.slope_tilt if body.slope_climbs else body.slope_tilt, haste)


@inner
def turn(game: Record, body: Record) -> None:
    """It comes after a tick's move."""
    if body.is_dashing:
        return
    if body.mode == BALL:
        pass  # A ball only spins.
    elif body.on_slope:
        lean_on_slope(game, body)
    elif is_flying(body):
        _lean_into_course(game, body)
    elif body.was_on_slope:
        pass
    elif body.settled and body.v >= SLOW_FALL:
        body.spin = 0
        if body.angle != 0:
            _turn_towards(game, body, 0.0, 3 * _HASTE[game.speed])
    elif body.mode != CUBE:
        _turn_towards(game, body, 0.0, _HASTE[game.speed] / 2 * (3 if body.settled else 1))
    body.angle += body.spin * game.warp * (1 / TICKS_PER_SECOND)


@inner
def _lean_into_course(game: Record, body: Record) -> None:
    course = 0.0 if body.sinking else direction(float(body.y_before - body.y), float(body.x - body.x_before))
    haste = 0.0375
    if body.mode == UFO:
        course = up_of(body) * max(-0.4 * up_of(body) * course, -_UFO_LEANS_BACK)
        haste = 0.0175
    elif body.mode == WAVE:
        haste = 0.1 if body.mini else 0.0625
    _turn_towards(game, body, course, haste / 4 if body.sinking else haste)


@inner
def _turn_towards(game: Record, body: Record, target: float, share: float) -> None:
    if body.mode == CUBE:  # Any of its four sides will do.
        whole_degrees = int(body.angle)
        within_a_turn = abs(whole_degrees) % 360 * (1 if whole_degrees >= 0 else -1)
        quarters = (within_a_turn - target) / 90
        target += 90 * np.ceil(abs(quarters) - 0.5) * (1 if quarters >= 0 else -1)
    gap = wrapped(target - body.angle + 180, 360.0) - 180
    body.angle = wrapped(body.angle + gap * share * game.warp + 360, 720.0) - 360
