"""The sudden changes of a body's speed that many rules share."""

from sandbox.games.gde.rules.dash.angles import start_spin
from sandbox.games.gde.rules.dash.body import BALL, CUBE, ONE, WAVE, halved, in_thousandths, up_of
from sandbox.games.gde.rules.dash.state import twin_of
from sandbox.kernels.decorators import Record, inner, large_inner


@large_inner
def flip(game: Record, body: Record) -> None:
    """Turns its gravity over. It keeps half of its speed on the screen."""
    body.upside_down = not body.upside_down
    body.flipped_at = game.now
    body.grounded = False
    body.v = halved(-body.v)
    if body.mode == BALL:
        start_spin(game, body, 0.0)


@inner
def flip_both(game: Record, body: Record) -> None:
    """A twin in the same vehicle keeps the opposite gravity. Here a wave counts as a cube."""
    flip(game, body)
    if game.is_dual:
        twin = twin_of(game, body)
        are_alike = twin.mode == body.mode or (1 << twin.mode | 1 << body.mode) == (1 << CUBE | 1 << WAVE)
        if are_alike and twin.upside_down == body.upside_down:
            flip(game, twin)


@inner
def throw(body: Record, v: float) -> None:
    body.v = in_thousandths(v)
    body.rising = True
    body.grounded = body.settled = False


@inner
def hurl(body: Record, v: float) -> None:
    """A slope or a platform throws a body past a flyer's speed limit, and sets a cube spinning slowly backwards."""
    throw(body, v)
    body.uncapped = True
    if body.mode == CUBE and not body.is_dashing:
        body.spin = -up_of(body) * 180 / (2 / 3 if body.mini else 2.6 / 3)


@inner
def stop(game: Record, body: Record, lands: bool) -> None:
    if lands:
        body.grounded |= body.v <= 5 * ONE
        body.settled = True
    body.v = 0
    if body.mode != BALL:
        body.spin = 0
    elif body.spin == 0 or not (body.rolling == 1 or (body.rolling != 0 and body.on_slope)):
        start_spin(game, body, 1.0)


@inner
def run_up(game: Record, body: Record) -> float:
    """Gives the share of a slope's throw that the body has earned: from 0.4, to all of it after 24 ticks."""
    return float(min(max((game.now - body.slope_since) / 24, 0.4), 1.0))
