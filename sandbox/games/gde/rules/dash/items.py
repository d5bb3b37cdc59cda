"""What happens when a body touches a piece that is neither solid nor deadly."""

import math

import numpy as np

from levels.dash.pieces import CLASS_NUMBERS, Role
from sandbox.games.gde.rules.dash.body import ENDS_DASH, is_flying
from sandbox.games.gde.rules.dash.contacts import MOST_FORCES
from sandbox.games.gde.rules.dash.geometry import anchor_of, heading_of, unseen
from sandbox.games.gde.rules.dash.nearby import use
from sandbox.games.gde.rules.dash.orbs import BLUE_PAD, end_dash, fire_orb, fire_pad, note_touch
from sandbox.games.gde.rules.dash.portals import enter_portal
from sandbox.games.gde.rules.dash.stage.firing import fire_by_touch
from sandbox.games.gde.rules.dash.stage.tables import trigger_of
from sandbox.games.gde.rules.dash.state import TOO_CROWDED, raise_doubt
from sandbox.games.gde.rules.dash.terrain import ORB, PAD, PORTAL, ZONE, prop_of
from sandbox.kernels.arithmetic import sine_and_cosine
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner, large_inner

_FIRST_ZONE = CLASS_NUMBERS["zone_slide"]
_TRIGGER = int(Role.TRIGGER)
_FORCE = CLASS_NUMBERS["force"]


@large_inner
def meet_item(terrain: Record, game: Record, body: Record, contacts: Record, item: Record, is_armed: bool) -> None:
    """A body is armed if it came to this tick's pieces with a press that it had not spent."""
    number = as_int(item.number)
    prop = prop_of(terrain, number)
    if prop.doubt:
        raise_doubt(game, as_int(prop.doubt))
    elif item.role == ORB:
        awaits_a_press = (note_touch(game, body, number) and prop.repeats and body.orb_fired) or prop.claims_press
        if is_armed and body.unspent and not (body.is_dashing or is_flying(body) or awaits_a_press):
            fire_orb(terrain, game, body, number)
    elif item.role == ZONE and item.kind >= _FORCE:
        _meet_force(terrain, game, body, contacts, number)
    elif item.role == ZONE:
        zone = 1 << (item.kind - _FIRST_ZONE)
        body.zones |= zone
        if zone == ENDS_DASH and body.is_dashing:
            end_dash(game, body)
            body.held = False
    elif _is_ready(terrain, body, item):
        if not prop.repeats:
            use(terrain, game, body, as_int(item.used_bit))
        elif item.role <= PORTAL and note_touch(game, body, number):
            return
        if item.role == PAD:
            fire_pad(terrain, game, body, item)
        elif item.role == PORTAL:
            enter_portal(terrain, game, body, item)
        else:
            fire_by_touch(terrain, game, as_int(prop.trigger))


@inner
def _is_ready(terrain: Record, body: Record, item: Record) -> bool:
    """A blue pad acts only from a body's own floor, and a trigger may wait for the body to reach its centre."""
    if item.role == _TRIGGER:
        prop = prop_of(terrain, as_int(item.number))
        return bool(body.x >= item.x or not trigger_of(terrain, as_int(prop.trigger)).waits_for_centre)
    return bool(item.kind != BLUE_PAD or item.upside_down == body.upside_down)


@inner
def _meet_force(terrain: Record, game: Record, body: Record, contacts: Record, number: int) -> None:
    """Forces add up, but of several with one id only the last counts."""
    prop = prop_of(terrain, number)
    force_id = int(trigger_of(terrain, as_int(prop.trigger)).force_id)
    slot = 0
    while slot < contacts.force_count and (force_id == 0 or contacts.force_ids[slot] != force_id):
        slot += 1
    if slot == MOST_FORCES:
        raise_doubt(game, TOO_CROWDED)
        return
    contacts.force_count = max(contacts.force_count, slot + 1)
    contacts.force_ids[slot] = force_id
    contacts.forces[slot], contacts.forces_ahead[slot] = _force_on(terrain, game, body, number)
    body.force = body.force_ahead = 0
    body.forced_at = game.now
    for each in range(contacts.force_count):
        body.force += contacts.forces[each]
        body.force_ahead += contacts.forces_ahead[each]


@inner
def _force_on(terrain: Record, game: Record, body: Record, number: int) -> tuple[float, float]:
    """Gives a block's push across the body's course, and along it. It pushes out of its top or its centre."""
    prop = prop_of(terrain, number)
    keys = trigger_of(terrain, as_int(prop.trigger))
    body_x, body_y = unseen(game, body.x, body.y)
    anchor_x, anchor_y = anchor_of(terrain, game, number)
    across = float(body_x - anchor_x)
    up = float(body_y - anchor_y)
    distance = math.sqrt(across * across + up * up)
    if keys.pushes_outwards:
        way_x, way_y = (across / distance, up / distance) if distance else (1.0, 0.0)
    else:
        way_x, way_y = sine_and_cosine(heading_of(terrain, game, prop))
    if prop.flip_y:
        way_x = -way_x
        way_y = -way_y
    force = keys.force
    if keys.fades:
        reach = max(prop.half_width, prop.half_height, 1.0)
        far = distance / reach if keys.pushes_outwards else (1 + (across * way_x + up * way_y) / reach) / 2
        force = keys.most_force + (keys.least_force - keys.most_force) * min(max(far, 0.0), 1.0)
    push_x = float(np.rint(1e6 * force * way_x) / 1e6)
    push_y = float(np.rint(1e6 * force * way_y) / 1e6)
    return (push_x, push_y) if game.sideways else (push_y, push_x)
