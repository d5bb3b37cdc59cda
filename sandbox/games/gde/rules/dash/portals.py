"""What portals and teleports do."""

from levels.dash.pieces import CLASS_NUMBERS
from sandbox.games.gde.rules.dash.angles import start_spin
from sandbox.games.gde.rules.dash.body import (
    BALL,
    CUBE,
    ONE,
    ROBOT,
    SPIDER,
    UNIT,
    USED_WORDS,
    WAVE,
    halved,
    in_thousandths,
    is_flying,
    put,
    reset,
    rounded,
)
from sandbox.games.gde.rules.dash.corridor import set_corridor
from sandbox.games.gde.rules.dash.geometry import anchor_of, seen, unseen
from sandbox.games.gde.rules.dash.stage.tables import DOUBT, flag_of, marker_at, trigger_of
from sandbox.games.gde.rules.dash.state import ENTERED_A_PORTAL, body_of, raise_doubt, twin_of
from sandbox.games.gde.rules.dash.terrain import prop_of
from sandbox.games.gde.rules.dash.throws import flip, flip_both, throw
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner, large_inner

CUBE_PORTAL, LAST_VEHICLE_PORTAL, GRAVITY_UP, GRAVITY_FLIP, MINI_PORTAL, DUAL_PORTAL, SINGLE_PORTAL, TELEPORT = (
    CLASS_NUMBERS[f"portal_{name}"]
    for name in ("cube", "swing", "gravity_up", "gravity_flip", "mini", "dual", "single", "teleport")
)
SLOWEST = CLASS_NUMBERS["speed_0"]


@large_inner
def enter_portal(terrain: Record, game: Record, body: Record, portal: Record) -> None:
    game.happened |= ENTERED_A_PORTAL
    kind = portal.kind
    number = as_int(portal.number)
    if kind <= LAST_VEHICLE_PORTAL:
        _change_vehicle(game, body, kind - CUBE_PORTAL)
        game.portal_y = anchor_of(terrain, game, number)[1]
        game.is_free = prop_of(terrain, number).frees
        set_corridor(game)
    elif kind <= GRAVITY_FLIP:
        if kind == GRAVITY_FLIP or body.upside_down != (kind == GRAVITY_UP):
            flip_both(game, body)
    elif kind <= MINI_PORTAL:
        if body.mini != (kind == MINI_PORTAL):
            body.mini = not body.mini
            if body.mode == BALL and body.rolling != 0 and body.spin != 0:
                start_spin(game, body, 1.0)
    elif kind == DUAL_PORTAL:
        if not game.is_dual:
            game.dual_y = portal.y
            split(terrain, game, body)
    elif kind == SINGLE_PORTAL:
        if game.is_dual:
            _leave_alone(terrain, game, body)
    elif kind == TELEPORT:
        teleport(terrain, game, body, number)
    else:
        game.next_speed = kind - SLOWEST


@inner
def _change_vehicle(game: Record, body: Record, mode: int) -> None:
    if game.is_dual and mode != WAVE:
        twin = twin_of(game, body)
        if twin.mode == mode and twin.upside_down == body.upside_down:
            flip(game, body)
    before = body.mode
    if mode == before:
        return
    was_flying = is_flying(body)
    body.mode = mode
    body.changed_at = game.now
    body.spin = 0
    if before == BALL:
        body.angle = 180 * body.upside_down
    for _ in range(was_flying + is_flying(body)):  # Leaving the air and taking to it each halve the speed.
        body.v = halved(body.v)
        body.grounded = body.settled = False
        body.angle = 0
        put(body, body.y)
    if mode in (ROBOT, SPIDER):
        body.thrust = 0
        body.angle = 0
    elif mode == CUBE and (was_flying or before == SPIDER):
        start_spin(game, body, 0.0)


@large_inner
def split(terrain: Record, game: Record, body: Record) -> None:
    """The twin starts with the opposite gravity, so it moves the opposite way."""
    twin = twin_of(game, body)
    reset(twin)
    twin.number = 1 - body.number
    twin.x = twin.x_before = body.x
    twin.y = twin.y_before = body.y
    twin.v = in_thousandths(float(body.v))
    twin.half = body.half
    twin.mode = body.mode
    twin.mini = body.mini
    twin.upside_down = not body.upside_down
    twin.flipped_at = game.now
    twin.held = body.held
    twin.unspent = body.unspent
    for number in range(terrain.use_flags):
        flag_of(terrain, game, number).bits &= 1 << body.number
    game.is_dual = True
    set_corridor(game)


@inner
def _leave_alone(terrain: Record, game: Record, body: Record) -> None:
    """Whichever body takes the portal remains. What the leading body had used stays used."""
    if body.number != game.lead:  # In the game it is the leading body that goes on, so the angle is that one's.
        body.angle = body_of(game, 0).angle
        body.spin = body_of(game, 0).spin
        if body.mode == BALL:
            start_spin(game, body, 1.0)
    for word in range(USED_WORDS):
        body.used[word] |= body_of(game, 0).used[word]
    for number in range(terrain.use_flags):
        flag = flag_of(terrain, game, number)
        flag.bits |= (flag.bits >> game.lead & 1) << body.number
    game.lead = body.number
    game.is_dual = False
    set_corridor(game)


@inner
def teleport(terrain: Record, game: Record, body: Record, number: int) -> None:
    """`number` is that of the portal or orb."""
    x, y = anchor_of(terrain, game, number)
    send(terrain, game, body, trigger_of(terrain, as_int(prop_of(terrain, number).trigger)), x, y)


@large_inner
def send(terrain: Record, game: Record, body: Record, keys: Record, entry_x: int, entry_y: int) -> None:
    """Puts a body at the exit that a teleport's keys name. Without an exit, it stays where it is."""
    if keys.does == DOUBT:
        raise_doubt(game, as_int(keys.doubt))
    exit_x, exit_y = x, y = unseen(game, body.x, body.y)
    if keys.marker >= 0:
        exit_x, exit_y = marker_at(terrain, game, as_int(keys.marker))
        if keys.keeps_offset:
            exit_x += x - entry_x
            exit_y += y - entry_y
    elif keys.has_own_exit:
        exit_y = entry_y + rounded(keys.exit_height * UNIT)
    body.x, y = seen(game, x if keys.keeps_x else exit_x, y if keys.keeps_y else exit_y)
    put(body, y)
    body.teleported = True
    body.settled = False
    if keys.exit_gravity == 3 or keys.exit_gravity == (1 if body.upside_down else 2):
        flip(game, body)
    if keys.throws:
        throw(body, keys.throw_speed * ONE)
