"""How a body lands on a solid, bumps it, is carried by it or dies of it."""

import numpy as np

from sandbox.games.gde.rules.dash.body import (
    BALL,
    BLOCK,
    CUBE,
    FLIPS_ON_BUMP,
    GRACE_TICKS,
    HAS_HARD_HEAD,
    MAY_NOT_JUMP,
    NOTHING,
    ONE,
    SLIDES,
    SPIDER,
    UFO,
    UNIT,
    WAVE,
    full_half,
    in_thousandths,
    is_flying,
    is_in,
    put,
    rounded,
    up_of,
)
from sandbox.games.gde.rules.dash.contacts import note_face, slope_in
from sandbox.games.gde.rules.dash.geometry import meets, place, surface_of
from sandbox.games.gde.rules.dash.nearby import use
from sandbox.games.gde.rules.dash.stage.tables import is_present
from sandbox.games.gde.rules.dash.state import twin_of
from sandbox.games.gde.rules.dash.terrain import BREAKABLE, PIECE, PLAIN_SOLID, piece_in, prop_of
from sandbox.games.gde.rules.dash.throws import flip, hurl, stop, throw
from sandbox.games.gde.rules.rule_set import DEAD
from sandbox.kernels.bits import as_bool, as_int
from sandbox.kernels.decorators import Record, inner, large_inner
from sandbox.kernels.records import on_stack

SINK = 5 * UNIT // 4  # A body keeps up with a floor that sinks by less than this in a tick.

# By speed: how far apart the steps of a regular stair are that goes one block up, one down or two up; and the nudge.
_STAIRS = UNIT * np.array(
    [[90, 120, 60, 1], [120, 150, 90, 1], [150, 195, 120, 2], [180, 225, 135, 2], [120, 150, 90, 1]]
)
_ONE_UP, _ONE_DOWN, _TWO_UP, _NUDGE = range(4)


@inner
def meet_solid(terrain: Record, game: Record, body: Record, contacts: Record, solid: Record) -> None:
    """The body's box lands on a solid, or slides under it. Failing both, its small core must stay clear of it.

    The solid may also be one straight edge of a slope.
    """
    up = up_of(body)
    lift = max(up * solid.rise, 0) * (4 * ONE // UNIT)  # It is a speed.
    slack = (6 if is_flying(body) else 10) * UNIT + lift * UNIT // ONE
    if body.was_on_slope and body.slope != NOTHING:
        slack += rounded(body.half * body.slope_stretch) - body.half
    if lift:
        contacts.carried = lift
    if body.mode != WAVE or is_in(body, SLIDES):
        bumps = is_flying(body) or body.mode == BALL or is_in(body, HAS_HARD_HEAD | FLIPS_ON_BUMP)
        for side in (1, -1):
            if side != up and (solid.is_passable or not bumps):
                continue
            rest = solid.y + side * (solid.half_height + body.half)
            if min(side * (rest - body.y), side * (rest - contacts.y_before)) > slack:
                continue
            if side != up and body.mode == UFO and solid.kind == BREAKABLE:
                break
            _rest_against(terrain, game, body, contacts, solid, side, lift)
            return
    core = full_half(body) * 3 // 10
    if solid.is_passable or not meets(solid, body.x, body.y, core, core):
        return
    is_overhead = min(up * body.y, up * contacts.y_before) - body.half + slack <= up * solid.y - solid.half_height
    if is_overhead and game.now - body.flipped_at < GRACE_TICKS:
        body.y = solid.y - up * (solid.half_height + body.half)
        stop(game, body, as_bool(True))
        body.settled = False
    elif solid.kind == BREAKABLE:
        use(terrain, game, body, as_int(solid.used_bit))
        if game.is_dual:
            use(terrain, game, twin_of(game, body), as_int(solid.used_bit))
    elif not (body.mode == SPIDER and game.now - body.leapt_at < 10 and solid.x + solid.half_width < body.x + core):
        game.status = DEAD


@inner
def _rest_against(
    terrain: Record, game: Record, body: Record, contacts: Record, solid: Record, side: int, lift: int
) -> None:
    """Side 1 is the solid's top on the screen, and -1 its bottom."""
    up = up_of(body)
    is_underfoot = side == up
    is_edge = solid.side != 0
    v = body.v
    is_closing = side * up * v <= 0 or body.was_on_slope or lift > 5 * ONE
    if is_closing and not (contacts.slope_count and _is_buried(body, contacts, solid, side)):
        if body.mode == CUBE and not is_edge:
            _nudge_on_stairs(terrain, game, body, solid)
        if is_underfoot and body.mode == CUBE and body.orb_fired and is_in(body, MAY_NOT_JUMP):
            body.held = False
        v = in_thousandths(float(lift)) if is_flying(body) and not is_underfoot else 0
    elif is_underfoot and lift:
        v = in_thousandths(float(max(v, lift)))
    elif not is_underfoot and up * solid.rise < 0:
        v = min(v, -ONE)
    else:
        return
    face = solid.y + side * solid.half_height
    note_face(contacts, side, face)
    put(body, face + side * body.half)
    stop(game, body, is_underfoot)
    body.v = v
    if is_underfoot and not is_edge:
        contacts.platform = solid.number
        contacts.carried = lift
    elif not is_underfoot and is_in(body, FLIPS_ON_BUMP):
        flip(game, body)
        throw(body, -2.0 * ONE)
        if is_in(body, MAY_NOT_JUMP):
            body.held = body.unspent = False


@large_inner
def _is_buried(body: Record, contacts: Record, solid: Record, side: int) -> bool:
    """Says whether that face of a solid is hidden inside a slope that the body is near."""
    for index in range(contacts.slope_count):
        slope = slope_in(contacts, index)
        is_ridden = slope.number == body.slope
        is_under_it = abs(solid.x - slope.x) < slope.half_width
        if not (solid.side or is_ridden or body.on_slope or body.was_on_slope or is_under_it):
            continue
        is_on_end = slope.angle == 90 or slope.angle == 270
        width = slope.half_width * (11 if is_on_end else 12) // 10
        height = slope.half_height * (12 if is_on_end else 11) // 10
        is_near_body = abs(body.x - slope.x) <= width + body.half and abs(body.y - slope.y) <= height + body.half
        if (is_ridden or slope.side == side) and is_near_body and meets(solid, slope.x, slope.y, width, height):
            thin_end = solid.x + solid.half_width if slope.wall_first else solid.x - solid.half_width
            if side * (solid.y - surface_of(slope, thin_end)) + solid.half_height <= 2 * UNIT:
                return True
    return False


@inner
def _nudge_on_stairs(terrain: Record, game: Record, body: Record, solid: Record) -> None:
    """On a regular stair, a cube is moved a little towards the place where it left the last step."""
    if body.stair != NOTHING and body.stair != solid.number:
        if body.stair_moves:
            last = on_stack(PIECE)
            place(terrain, game, as_int(body.stair), last)
            body.stair_x = last.x
            body.stair_y = last.y
        speed = game.speed
        nudge = _STAIRS[speed, _NUDGE]
        rise = up_of(body) * (solid.y - body.stair_y)
        regular = 0
        if abs(rise - BLOCK) <= nudge:
            regular = 3 * BLOCK if body.mini and 1 <= speed <= 3 else _STAIRS[speed, _ONE_UP]
        elif abs(rise + BLOCK) <= nudge:
            regular = _STAIRS[speed, _ONE_DOWN]
        elif abs(rise - 2 * BLOCK) <= nudge:
            regular = _STAIRS[speed, _TWO_UP]
        if regular and abs(solid.x - body.stair_x - regular) <= nudge:
            body.x += min(max(solid.x + body.stair_offset - body.x, -nudge), nudge)
    body.stair = solid.number if solid.kind == PLAIN_SOLID else NOTHING
    body.stair_moves = solid.moves or terrain.may_turn_back
    body.stair_x = solid.x
    body.stair_y = solid.y
    body.stair_offset = body.x - solid.x


@inner
def follow_platform(terrain: Record, game: Record, body: Record, contacts: Record, near: Record) -> None:
    """A body sinks with a slow platform, and is thrown by a fast one that slows."""
    body.sinking = False
    platform = as_int(body.platform) if contacts.platform == NOTHING else contacts.platform
    if game.moved_at == game.now and platform != NOTHING and not body.on_slope:
        _sink(terrain, game, body, contacts, near, platform)
    if body.carried > max(5 * ONE, contacts.carried + ONE // 2) and body.v <= min(body.carried, 20 * ONE):
        hurl(body, float(min(body.carried, 20 * ONE)))
    body.platform = contacts.platform
    body.carried = contacts.carried


@large_inner
def _sink(terrain: Record, game: Record, body: Record, contacts: Record, near: Record, number: int) -> None:
    part = as_int(prop_of(terrain, number).part)
    if part < 0 or not is_present(terrain, game, part):
        return
    up = up_of(body)
    platform = on_stack(PIECE)
    place(terrain, game, number, platform)
    if up * platform.rise >= 0 or up * (body.y - platform.y) - body.half - platform.half_height >= SINK:
        return
    for index in range(near.hazards, near.solids - 1, -1):  # The platform itself comes first.
        solid = platform if index == near.hazards else piece_in(near, index)
        if up * solid.rise < 0 and meets(solid, body.x, body.y - up * SINK // 2, body.half, body.half + SINK // 2):
            body.sinking = True
            meet_solid(terrain, game, body, contacts, solid)
            return
