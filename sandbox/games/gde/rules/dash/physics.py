"""The one Dash physics step. Training, replays, the solver and a person all use it."""

from sandbox.games.gde.rules.dash.angles import start_spin, turn
from sandbox.games.gde.rules.dash.body import BALL, BLOCK, BODY, NOTHING, ONE, UNIT, USED_WORDS, full_half, sized
from sandbox.games.gde.rules.dash.contacts import CONTACTS, clear, slope_in
from sandbox.games.gde.rules.dash.corridor import set_corridor, stay_in_bounds
from sandbox.games.gde.rules.dash.geometry import is_looked_for, meets, meets_body, place, touches, unseen
from sandbox.games.gde.rules.dash.items import meet_item
from sandbox.games.gde.rules.dash.nearby import ROOM, is_used, nearby, order_of
from sandbox.games.gde.rules.dash.orbs import change_button
from sandbox.games.gde.rules.dash.slopes import leave_slope, meet_slope
from sandbox.games.gde.rules.dash.solids import follow_platform, meet_solid
from sandbox.games.gde.rules.dash.stage.motion import advance_stage
from sandbox.games.gde.rules.dash.state import ASTRAY, BODIES_AT, ENDLESS, body_of, raise_doubt
from sandbox.games.gde.rules.dash.steering import obey_triggers
from sandbox.games.gde.rules.dash.terrain import BREAKABLE, column_at, is_near, piece_in
from sandbox.games.gde.rules.dash.throws import flip
from sandbox.games.gde.rules.dash.vehicles import accelerate, travel
from sandbox.games.gde.rules.rule_set import AIRBORNE, DEAD, GROUNDED, WON
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner, large_inner
from sandbox.kernels.records import on_stack, row_of

_WITHIN_A_TICK = 50 * UNIT  # No contact moves a body's edge further than this from where its centre came to be.


@large_inner
def play(terrain: Record, game: Record, button: bool, ticks: int, is_shown: bool) -> None:
    """Plays so many ticks of 1/240 s, or until the run ends.

    Unless the run is shown, the bodies' angles are left alone wherever they can change nothing.
    """
    game.happened = 0
    for _ in range(ticks):
        if game.status >= DEAD:
            return
        _tick(terrain, game, button and not game.is_deaf, is_shown)
        game.now += 1


@inner
def _tick(terrain: Record, game: Record, button: bool, is_shown: bool) -> None:
    first = as_int(game.lead)
    count = 1 + game.is_dual
    button_changes = game.button != button
    game.button = button
    for each in range(count):
        body = body_of(game, each)
        body.x_before = body.x
        body.y_before = body.y
        if button_changes:
            change_button(terrain, game, body)
    if game.speed != game.next_speed:
        game.speed = game.next_speed
        for each in range(count):
            if body_of(game, each).mode == BALL:
                start_spin(game, body_of(game, each), 1.0)
    if game.action_count:
        advance_stage(terrain, game)

    for each in range(count):  # A twin that appears on this tick waits for the next, and one that goes is left.
        if each == 0 or game.is_dual:
            _step(terrain, game, row_of(game, BODIES_AT, BODY, first ^ each))
            if game.status == DEAD:
                return
    lead = body_of(game, 0)
    game.last_step_x = lead.x - lead.x_before
    game.last_step_y = lead.y - lead.y_before
    if is_shown or lead.x <= terrain.last_slant:
        for each in range(min(count, 1 + game.is_dual)):
            turn(game, body_of(game, each))
    if game.is_dual:
        _repel(game, lead, body_of(game, 1))

    if lead.x >= game.next_trigger_x or game.waiting_count:
        obey_triggers(terrain, game)
    if game.holds_camera:
        set_corridor(game)
    x = unseen(game, lead.x, lead.y)[0]
    if terrain.may_turn_back:
        game.travelled += min(abs(game.last_step_x), 3 * UNIT)
        game.furthest = max(game.furthest, x)
        if x < -BLOCK:  # No real run shows what the game does with a body that runs out at the start.
            raise_doubt(game, ASTRAY)
    game.status = WON if game.has_ended or x >= terrain.finish else GROUNDED if lead.grounded else AIRBORNE
    if game.now >= terrain.most_ticks:
        raise_doubt(game, ENDLESS)
        game.status = DEAD


@inner
def _step(terrain: Record, game: Record, body: Record) -> None:
    """Moves one body. On most ticks it is in the open, and meets nothing."""
    y_before = body.y
    was_riding = body.on_slope
    body.zones_before = body.zones
    body.zones = 0
    accelerate(terrain, game, body)
    travel(game, body)
    body.was_on_slope = body.on_slope
    body.on_slope = False
    stay_in_bounds(terrain, game, body)

    column = column_at(terrain, game, body.x)
    for word in range(USED_WORDS):  # A bit serves again once its piece is out of reach.
        body.used[word] &= column.used_bits[word]
    bands = column.item_bands | column.solid_bands | column.hazard_bands
    if is_near(bands, body.y) or terrain.stretch_count or body.slope != NOTHING:
        _collide(terrain, game, body, column, y_before, was_riding)


@inner
def _collide(terrain: Record, game: Record, body: Record, column: Record, y_before: int, was_riding: bool) -> None:
    """A body meets slopes and items, then solids from last to first, and then hazards."""
    contacts = on_stack(CONTACTS)
    clear(contacts, y_before)
    if was_riding:
        place(terrain, game, as_int(body.slope), slope_in(contacts, 0))
        contacts.slope_count = 1
    x = body.x
    room = on_stack(ROOM)
    near = nearby(terrain, game, x, body.y, _WITHIN_A_TICK, room) if terrain.stretch_count else column
    if is_near(near.item_bands, body.y) and game.status != DEAD:
        _meet_items(terrain, game, body, contacts, near, room)
        if body.teleported or body.leapt_at == game.now:
            near = nearby(terrain, game, x, body.y, _WITHIN_A_TICK, room)
    if is_near(near.solid_bands, body.y):
        for index in range(near.hazards - 1, near.solids - 1, -1):
            solid = piece_in(near, index)
            if not meets_body(solid, body) or not is_looked_for(solid, x) or game.status == DEAD:
                continue
            if solid.kind != BREAKABLE or not is_used(terrain, game, body, as_int(solid.used_bit)):
                meet_solid(terrain, game, body, contacts, solid)
    if is_near(near.hazard_bands, body.y):
        for index in range(near.hazards, near.end):
            hazard = piece_in(near, index)
            is_met = meets_body(hazard, body) and is_looked_for(hazard, x)
            if is_met and touches(terrain, hazard, body.x, body.y, body.half, body.half, body.angle):
                game.status = DEAD
    if game.status == DEAD:
        return

    if body.was_on_slope and not body.on_slope:
        leave_slope(game, body)
    if 0 < contacts.face_above - contacts.face_below < body.half * 14 // 10:
        game.status = DEAD  # It is crushed.
        return
    if terrain.stretch_count:
        follow_platform(terrain, game, body, contacts, near)
    if not (body.on_slope or body.was_on_slope):
        body.slope = NOTHING


@large_inner
def _meet_items(terrain: Record, game: Record, body: Record, contacts: Record, near: Record, room: Record) -> None:
    """The box that is tested follows a slope or a teleport at once, but not an orb, a pad or a new size."""
    is_armed = body.held and body.unspent
    x = looked_from = body.x
    y = body.y
    half = body.half
    index = 0
    while index < near.solids:
        piece = piece_in(near, index)
        index += 1
        if piece.side:
            if not meets(piece, x, y, half + piece.half_width, half + piece.half_height):
                continue
            if is_looked_for(piece, looked_from):
                meet_slope(terrain, game, body, contacts, piece)
            if game.status == DEAD:
                return
        else:
            if not meets(piece, x, y, half, half) or is_used(terrain, game, body, as_int(piece.used_bit)):
                continue
            new_half = sized(body, full_half(body))
            is_touched = touches(terrain, piece, body.x, body.y, new_half, new_half, body.angle)
            if is_touched and is_looked_for(piece, looked_from):
                meet_item(terrain, game, body, contacts, piece, is_armed)
            if not body.teleported:
                continue
            if terrain.stretch_count and body.y != y:  # The list has only what is near the old height.
                order = order_of(piece)
                near = nearby(terrain, game, looked_from, body.y, _WITHIN_A_TICK, room)
                index = 0
                while index < near.solids and order_of(piece_in(near, index)) <= order:
                    index += 1
        x = body.x
        y = body.y
        half = body.half


@large_inner
def _repel(game: Record, first: Record, second: Record) -> None:
    """Two balls with the same gravity do not share a floor."""
    are_alike = first.mode == BALL and second.mode == BALL and first.upside_down == second.upside_down
    are_close = abs(first.y - second.y) < first.half + second.half + 5 * UNIT
    if are_alike and are_close and (first.settled or second.settled):
        loser = second if first.settled else first
        flip(game, loser)
        loser.v = -2 * ONE
