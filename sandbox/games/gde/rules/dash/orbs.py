"""What orbs and pads do, and what a press of the button does at once."""

import numpy as np

from levels.dash.pieces import CLASS_NUMBERS
from sandbox.games.gde.rules.dash.angles import start_spin
from sandbox.games.gde.rules.dash.body import BALL, JUMP, MOST_ORBS, SPIDER, SWING, is_flying
from sandbox.games.gde.rules.dash.geometry import place
from sandbox.games.gde.rules.dash.nearby import is_used, use
from sandbox.games.gde.rules.dash.portals import teleport
from sandbox.games.gde.rules.dash.spider import leap
from sandbox.games.gde.rules.dash.stage.firing import fire_by_touch
from sandbox.games.gde.rules.dash.stage.tables import NEVER
from sandbox.games.gde.rules.dash.state import FIRED_AN_ORB, HIT_A_PAD, TOO_CROWDED, raise_doubt
from sandbox.games.gde.rules.dash.terrain import ORB, PIECE, prop_of
from sandbox.games.gde.rules.dash.throws import flip, flip_both, throw
from sandbox.games.gde.rules.dash.vehicles import jump
from sandbox.kernels.arithmetic import sine_and_cosine, wrapped
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner, large_inner
from sandbox.kernels.records import on_stack

_YELLOW_PAD, BLUE_PAD, _RED_PAD, _SPIDER_PAD = (
    CLASS_NUMBERS[f"pad_{name}"] for name in ("yellow", "blue", "red", "spider")
)
_YELLOW, _BLUE, _RED, _GREEN, _BLACK, _SPIDER, _TELEPORT, _TOGGLE, _DASH, _FLIPPING_DASH = (
    CLASS_NUMBERS[f"orb_{name}"]
    for name in ("yellow", "blue", "red", "green", "black", "spider", "teleport", "toggle", "dash", "dash_flip")
)

# Each table has a row for each colour and a column for each vehicle. The second is for a mini body.
_PAD_PERCENT = np.array(
    2
    * [
        [
            [100, 100, 100, 100, 100, 100, 100, 100],  # yellow
            [65, 35, 70, 40, 65, 65, 70, 65],  # pink
            [80, 80, 80, 80, 80, 80, 80, 80],  # blue
            [125, 63, 125, 60, 125, 125, 125, 125],  # red
        ]
    ]
)
_PAD_PERCENT[1, 3] = 125, 95, 125, 98, 125, 125, 125, 125
_ORB_PERCENT = np.array(
    2
    * [
        [
            [100, 100, 100, 100, 100, 90, 100, 100],  # yellow
            [72, 37, 77, 42, 72, 72, 72, 72],  # pink
            [80, 80, 80, 80, 80, 80, 80, 80],  # blue
            [138, 100, 134, 102, 138, 128, 134, 138],  # red
            [100, 70, 100, 100, 100, 100, 100, 100],  # green
        ]
    ]
)
_ORB_PERCENT[1, 3] = 138, 140, 134, 136, 138, 128, 134, 138
_ORB_TENTHS = np.array([10, 10, 7, 10, 10, 10, 7, 6])
_BLACK_ORB_SPEED = np.array([150, 140, 150, 112, 140, 150, 165, 140]) * -100_000

_ORB_TICKS = 3  # A press fires an orb that was touched on either of the last two ticks.
_STEEPEST_DASH = 70.0  # degrees


@large_inner
def change_button(terrain: Record, game: Record, body: Record) -> None:
    body.held = body.unspent = game.button
    if not game.button:
        body.thrust = 0
        end_dash(game, body)
        return
    body.orb_fired = False
    claiming = toggle = portal = other = -1
    for index in range(body.orb_count - 1, -1, -1):  # The first that was touched wins.
        number = as_int(body.orbs[index])
        orb = prop_of(terrain, number)
        is_in_reach = orb.role == ORB and game.now - body.orbs_at[index] < _ORB_TICKS
        if is_in_reach and not is_used(terrain, game, body, as_int(orb.used_bit)):
            if orb.claims_press:
                claiming = number
            elif orb.kind == _TOGGLE:
                toggle = number
            elif orb.kind == _TELEPORT:
                portal = number
            else:
                other = number
    if claiming >= 0:
        body.held = False
        toggle = portal = other = -1
    for number in (claiming, toggle, portal, other):  # One press can fire a toggle orb, a teleport orb and another.
        if number >= 0:
            fire_orb(terrain, game, body, number)
    if max(claiming, toggle, portal, other) < 0 and body.grounded and not is_flying(body):
        jump(terrain, game, body)


@inner
def note_touch(game: Record, body: Record, number: int) -> bool:
    """Notes that a body touches an orb, or a piece that repeats. It says whether it did so on the last tick too."""
    kept = 0
    is_new = True
    goes_on = False
    for index in range(body.orb_count):
        is_the_same = body.orbs[index] == number
        goes_on |= is_the_same and game.now - body.orbs_at[index] <= 1
        if is_the_same or game.now - body.orbs_at[index] < _ORB_TICKS:
            body.orbs[kept] = body.orbs[index]
            body.orbs_at[kept] = game.now if is_the_same else body.orbs_at[index]
            is_new &= not is_the_same
            kept += 1
    if is_new and kept == MOST_ORBS:
        raise_doubt(game, TOO_CROWDED)
    elif is_new:
        body.orbs[kept] = number
        body.orbs_at[kept] = game.now
        kept += 1
    body.orb_count = kept
    return goes_on


@inner
def end_dash(game: Record, body: Record) -> None:
    if body.is_dashing:
        body.is_dashing = False
        if body.mode == BALL:
            start_spin(game, body, 1.0)


@large_inner
def fire_orb(terrain: Record, game: Record, body: Record, number: int) -> None:
    orb = on_stack(PIECE)
    place(terrain, game, number, orb)
    if not prop_of(terrain, number).repeats:
        use(terrain, game, body, as_int(orb.used_bit))
    _reverse_if_asked(terrain, game, number)
    game.happened |= FIRED_AN_ORB
    body.orb_fired = True
    if orb.kind == _GREEN or orb.kind == _FLIPPING_DASH:
        flip_both(game, body)
    if orb.kind == _TOGGLE:
        fire_by_touch(terrain, game, as_int(prop_of(terrain, number).trigger))
        return
    if orb.kind >= _DASH:
        _start_dash(body, orb)
        return
    body.unspent = False
    if orb.kind == _TELEPORT:
        teleport(terrain, game, body, number)
    elif orb.kind == _SPIDER:
        _leap_from(terrain, game, body, orb)
    else:
        _throw_from_orb(game, body, orb.kind)


@inner
def _reverse_if_asked(terrain: Record, game: Record, number: int) -> None:
    if prop_of(terrain, number).reverses:
        game.is_reversing = True
        game.next_trigger_x = -NEVER


@inner
def _throw_from_orb(game: Record, body: Record, kind: int) -> None:
    if kind == _BLACK:
        body.v = _BLACK_ORB_SPEED[body.mode]
    else:
        percent = _ORB_PERCENT[int(body.mini), kind - _YELLOW, body.mode]
        throw(body, float(JUMP[game.speed] * percent * (8 if body.mini else 10) // 1_000))
        body.v = body.v * _ORB_TENTHS[body.mode] // 10
    if body.mode == BALL or body.mode == SWING or (body.mode == SPIDER and kind != _BLACK):
        body.held = False
    body.uncapped |= kind in (_RED, _BLACK)
    start_spin(game, body, 0.0)
    if kind == _BLUE:
        flip_both(game, body)


@inner
def _start_dash(body: Record, orb: Record) -> None:
    """An orb that points backwards sends the body along its mirror image."""
    turned = wrapped(orb.angle + 180 * orb.is_mirrored + 90, 360.0)
    heading = (turned if turned <= 180 else 360 - turned) - 90
    body.angle = min(max(heading, -_STEEPEST_DASH), _STEEPEST_DASH)
    sine, cosine = sine_and_cosine(body.angle)
    body.dash_slope = -sine / cosine
    body.is_dashing = True
    body.spin = 0


@inner
def _leap_from(terrain: Record, game: Record, body: Record, piece: Record) -> None:
    """The piece says which way the leap goes, whatever the body's gravity."""
    if piece.upside_down != body.upside_down:
        flip(game, body)
    leap(terrain, game, body)


@inner
def fire_pad(terrain: Record, game: Record, body: Record, pad: Record) -> None:
    _reverse_if_asked(terrain, game, as_int(pad.number))
    game.happened |= HIT_A_PAD
    if pad.kind == _SPIDER_PAD:
        held = body.held
        _leap_from(terrain, game, body, pad)
        body.held = held
        body.thrust = 0
        return
    percent = _PAD_PERCENT[int(body.mini), pad.kind - _YELLOW_PAD, body.mode]
    throw(body, 16_000.0 * percent * (8 if body.mini else 10))
    if body.mode == BALL or body.mode == SPIDER or body.mode == SWING:
        body.v = body.v * 6 // 10
    body.on_slope = body.was_on_slope = False
    start_spin(game, body, 1.0)
    if pad.kind == BLUE_PAD:
        body.orb_fired = True
        flip_both(game, body)
    else:
        body.uncapped = pad.kind == _RED_PAD
        body.thrust = 0
