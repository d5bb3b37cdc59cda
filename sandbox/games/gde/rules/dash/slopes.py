"""How a body rides a slope, and is thrown from its end."""

import math

from sandbox.games.gde.rules.dash.angles import lean_on_slope, start_spin
from sandbox.games.gde.rules.dash.body import (
    BALL,
    GRACE_TICKS,
    HAS_HARD_HEAD,
    NOTHING,
    ONE,
    SHIP,
    SLIDES,
    STEP,
    UFO,
    UNIT,
    WAVE,
    in_thousandths,
    is_flying,
    is_in,
    put,
    rounded,
    sized,
    up_of,
)
from sandbox.games.gde.rules.dash.contacts import note_face, note_slope
from sandbox.games.gde.rules.dash.geometry import meets, meets_body, stretch_of, surface_of
from sandbox.games.gde.rules.dash.solids import SINK, meet_solid
from sandbox.games.gde.rules.dash.terrain import PIECE, SPIKED_SLOPE
from sandbox.games.gde.rules.dash.throws import hurl, run_up, stop
from sandbox.games.gde.rules.rule_set import DEAD
from sandbox.kernels.arithmetic import direction
from sandbox.kernels.bits import as_bool, as_int, copy_record
from sandbox.kernels.decorators import Record, inner, large_inner
from sandbox.kernels.records import on_stack

_HALF_AN_EDGE = UNIT // 2
_RADIANS = math.pi / 180


@large_inner
def meet_slope(terrain: Record, game: Record, body: Record, contacts: Record, slope: Record) -> None:
    if slope.number != body.slope:
        if _meets_its_back(terrain, game, body, contacts, slope):
            return
        if not body.on_slope:
            note_slope(game, contacts, slope)
        if not meets_body(slope, body):
            return
    up = up_of(body)
    was_riding = body.was_on_slope and body.slope != NOTHING
    is_underfoot = slope.side == up
    is_downhill = slope.climbs == body.upside_down
    climb = rounded(4 * STEP[game.speed] * ONE * slope.half_height / slope.half_width)
    cling = (4 if was_riding else 1) * UNIT * is_downhill + min(max(-up * slope.rise, 0), SINK)
    if was_riding:
        is_a_crest = climb < body.slope_climb or (is_downhill and is_underfoot and body.slope_side == slope.side)
        if is_a_crest and up * body.slope_throw > 0:
            return  # The body flies on.
        if up * (body.y - slope.y) - body.half * body.slope_stretch - cling > slope.half_height:
            return
    elif not meets(slope, body.x, body.y, body.half, body.half - UNIT):
        return

    # The body rests as a circle would. Between two slopes that face each other, it is crushed once it is well in.
    is_pinched = was_riding and body.slope_side != slope.side
    give = sized(body, 20 * UNIT) * is_pinched
    height = slope.side * (surface_of(slope, body.x) - slope.y) + rounded(body.half * stretch_of(slope)) - give
    rest = slope.y + slope.side * max(min(height, slope.half_height + body.half - give), -slope.half_height)
    depth = slope.side * (rest - body.y)
    if depth + _cling(body, slope, cling, was_riding, is_pinched) <= 0:
        return

    has_hard_head = is_in(body, HAS_HARD_HEAD)
    if not (is_underfoot or is_flying(body) or body.mode == BALL or has_hard_head):
        _bump_head(game, body, rest, depth)
        return
    cannot_slide = body.mode == WAVE and not is_in(body, SLIDES)
    if slope.kind == SPIKED_SLOPE or ((is_pinched or cannot_slide) and not has_hard_head):
        game.status = DEAD
        return
    is_leaving = is_underfoot and is_downhill and body.mode == WAVE and body.held
    if not (is_leaving or (was_riding and rest == body.slope_y)):
        _ride(game, body, contacts, slope, rest, climb)


@inner
def _meets_its_back(terrain: Record, game: Record, body: Record, contacts: Record, slope: Record) -> bool:
    """A slope's two straight sides are solids one unit thick. It returns whether the body is on their side."""
    is_before_wall = slope.wall_first and body.x < slope.x - slope.half_width
    if slope.side == 1:
        is_beyond_base = body.y <= slope.y - slope.half_height + UNIT
    else:
        is_beyond_base = body.y >= slope.y + slope.half_height
    edge = on_stack(PIECE)
    for is_wall in (True, False):
        if is_before_wall if is_wall else is_beyond_base:
            copy_record(edge, slope)
            if is_wall:
                edge.x += _HALF_AN_EDGE - slope.half_width
                edge.half_width = _HALF_AN_EDGE
            else:
                edge.y -= slope.side * (slope.half_height - _HALF_AN_EDGE)
                edge.half_height = _HALF_AN_EDGE
            if meets_body(edge, body) and game.status != DEAD:
                meet_solid(terrain, game, body, contacts, edge)
    return bool(is_before_wall or is_beyond_base)


@inner
def _cling(body: Record, slope: Record, usual: int, was_riding: bool, is_pinched: bool) -> int:
    """Says from how far away the slope draws the body onto its line."""
    is_downhill = slope.climbs == body.upside_down
    if slope.side != up_of(body):
        if is_downhill or is_pinched or body.on_slope:
            return 0
        return (2 if was_riding else 1) * UNIT if is_flying(body) and body.held else usual
    if not is_downhill:
        return usual if up_of(body) * slope.rise < 0 else 0
    is_lifted = (body.mode == SHIP and body.held) or (body.mode == UFO and body.v > 0)
    is_leaving = is_lifted or (body.rising and not is_flying(body))
    return 0 if is_leaving or is_pinched or body.on_slope else usual


@inner
def _bump_head(game: Record, body: Record, rest: int, depth: int) -> None:
    body.grounded = body.settled = False
    if game.now - max(body.flipped_at, body.changed_at) < GRACE_TICKS:
        body.y = rest
        body.v = min(body.v, -2 * ONE)
    elif depth > 2 * UNIT:
        game.status = DEAD


@inner
def _ride(game: Record, body: Record, contacts: Record, slope: Record, rest: int, climb: int) -> None:
    was_riding = body.was_on_slope and body.slope != NOTHING
    rolls_or_flies = is_flying(body) or body.mode == BALL
    tilt = direction(float(slope.half_height), float(slope.half_width))
    is_a_new_line = not was_riding or body.slope_tilt != tilt or body.slope_climbs != slope.climbs
    speed = climb * 1.4 * min(0.8 / (tilt * _RADIANS), 1.1) * (0.75 if rolls_or_flies else 1.0)
    if not was_riding:
        body.slope_since = game.now
    body.slope = slope.number
    body.slope_side = slope.side
    body.slope_climbs = slope.climbs
    body.slope_tilt = tilt
    body.slope_stretch = stretch_of(slope)
    body.slope_y = rest
    body.slope_climb = climb
    body.slope_throw = rounded(speed if slope.climbs else -speed)
    body.on_slope = True
    face = rest - slope.side * body.half
    put(body, rest)
    note_slope(game, contacts, slope)

    is_downhill = slope.climbs == body.upside_down
    if slope.side != up_of(body):
        is_pushed = is_downhill and not body.held
        if not (is_pushed and was_riding and rolls_or_flies):
            body.v = min(body.v, 0)
            body.grounded = body.settled = False
            note_face(contacts, as_int(slope.side), face)
        if is_pushed and is_flying(body):
            body.v = min(body.v, -2 * ONE)
    elif is_flying(body) and body.held and not is_downhill:
        body.v = max(body.v, 2 * ONE)
    else:
        v = body.v
        note_face(contacts, as_int(slope.side), face)
        stop(game, body, as_bool(True))
        body.v = in_thousandths(float(v)) if v > 5 * ONE else 0

    if body.mode != BALL and not body.is_dashing:
        lean_on_slope(game, body)
    elif is_a_new_line:
        start_spin(game, body, body.slope_stretch if body.slope_stretch <= 2 else 0.7 * body.slope_stretch + 0.3)


@large_inner
def leave_slope(game: Record, body: Record) -> None:
    """The top of a slope throws the body, and at its foot the body keeps its speed downhill."""
    up = up_of(body)
    away = body.slope_side * body.slope_throw  # This and the next are measured from the slope into the open.
    speed = body.slope_side * up * body.v
    if away > 0:
        if away * run_up(game, body) > speed and (is_flying(body) or body.mode == BALL or not body.rising):
            hurl(body, up * body.slope_throw * run_up(game, body))
    elif body.slope_side == up and not (body.rising or body.held or body.unspent):
        body.v = -in_thousandths(float(body.slope_climb))
        body.grounded = body.settled = False
        start_spin(game, body, 1.0)
