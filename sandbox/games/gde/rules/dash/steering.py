"""The triggers that act on the bodies, at the end of a tick."""

from sandbox.games.gde.rules.dash.angles import start_spin
from sandbox.games.gde.rules.dash.body import NOTHING, ONE, STEP, TICKS_PER_SECOND, rounded, up_of
from sandbox.games.gde.rules.dash.geometry import seen, seen_angle, unseen
from sandbox.games.gde.rules.dash.portals import send
from sandbox.games.gde.rules.dash.stage.firing import fire_passed
from sandbox.games.gde.rules.dash.stage.moving import note_height
from sandbox.games.gde.rules.dash.stage.tables import (
    CAMERA_MODE,
    CONTROL,
    END,
    GRAVITY,
    NEVER,
    NUMBER,
    OPTIONS,
    REVERSE,
    SEND,
    TURN,
    WARP,
    trigger_of,
)
from sandbox.games.gde.rules.dash.stage.watching import watch
from sandbox.games.gde.rules.dash.state import ASTRAY, body_of, raise_doubt
from sandbox.games.gde.rules.dash.throws import flip
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner, large_inner
from sandbox.kernels.records import row_of

UP, DOWN, LEFT, RIGHT = range(1, 5)
SLOWEST_WARP = 0.1
_LONGEST_ASTRAY = 2 * TICKS_PER_SECOND
_STRONGEST_GRAVITY = 100.0


@large_inner
def obey_triggers(terrain: Record, game: Record) -> None:
    """Fires what the leading body has passed, and does what is waiting. A turn may put more triggers behind it."""
    watch(terrain, game)
    if terrain.height_count:
        note_height(terrain, game)
    if game.is_reversing:
        _reverse(game)
    if _awaits_a_reverse(game) and game.now - game.turned_at > _LONGEST_ASTRAY:
        raise_doubt(game, ASTRAY)
    while True:
        fire_passed(terrain, game)
        if game.waiting_count == 0:
            if terrain.height_count or _awaits_a_reverse(game):  # That brings it back on every tick.
                game.next_trigger_x = -NEVER
            return
        trigger = trigger_of(terrain, as_int(row_of(game, terrain.waiting, NUMBER, 0).value))
        game.waiting_count -= 1
        for index in range(game.waiting_count):
            row_of(game, terrain.waiting, NUMBER, index).value = row_of(game, terrain.waiting, NUMBER, index + 1).value
        if trigger.does == TURN:
            if not trigger.only_channel:
                _turn_gameplay(game, trigger)
            if trigger.changes_channel:
                game.channel = int(trigger.new_channel)
            game.turned_at = game.now
            if trigger.travel_direction or not trigger.only_channel:
                game.gates_run_back = trigger.travel_direction in (DOWN, LEFT)
        elif trigger.does == REVERSE:
            _reverse(game)
        elif trigger.does == WARP:
            # A faster game takes more ticks a second, and not longer ones.
            game.warp = min(max(trigger.warp, SLOWEST_WARP), 1.0)
        elif trigger.does == OPTIONS and trigger.controls:
            game.is_deaf = trigger.controls == 1
        elif trigger.does == CONTROL and trigger.releases:
            for place in range(1 + game.is_dual):
                body_of(game, place).held = body_of(game, place).unspent = False
        elif trigger.does == GRAVITY:
            game.gravity = min(max(trigger.gravity, -_STRONGEST_GRAVITY), _STRONGEST_GRAVITY)
        elif trigger.does == CAMERA_MODE:
            game.is_free = trigger.frees != 0
        elif trigger.does == SEND:
            send(terrain, game, body_of(game, 0), trigger, as_int(0), as_int(0))
        game.has_ended |= trigger.does == END


@inner
def _awaits_a_reverse(game: Record) -> bool:
    """The channel runs back but the body does not, so the level's maker meant it to turn round here."""
    return bool(game.gates_run_back and not game.backwards)


@inner
def _reverse(game: Record) -> None:
    """The bodies keep their gravity and their speed, and the channel keeps its direction."""
    game.is_reversing = False
    game.backwards = not game.backwards
    for place in range(1 + game.is_dual):
        body = body_of(game, place)
        body.x = -body.x
        body.angle = -body.angle
        body.stair = NOTHING


@inner
def _turn_gameplay(game: Record, trigger: Record) -> None:
    for place in range(1 + game.is_dual):
        body = body_of(game, place)
        body.x, body.y = unseen(game, body.x, body.y)
        body.angle = seen_angle(game, body.angle)
    is_a_quarter_turn = game.sideways != (trigger.gravity_direction >= LEFT)
    game.sideways = trigger.gravity_direction >= LEFT
    game.backwards = trigger.travel_direction == DOWN or trigger.travel_direction == LEFT
    for place in range(1 + game.is_dual):
        body = body_of(game, place)
        body.x, body.y = seen(game, body.x, body.y)
        body.angle = seen_angle(game, body.angle)
        if body.upside_down != (trigger.gravity_direction == UP or trigger.gravity_direction == RIGHT):
            flip(game, body)
        if is_a_quarter_turn:  # Its forward speed becomes its speed away from the new floor.
            speed = 1.0 if trigger.overrides_speed else 4 * STEP[game.speed]
            body.v = rounded(up_of(body) * (trigger.speed_factor if trigger.changes_speed else 1.0) * speed * ONE)
            body.force = body.force_ahead if body.forced_at == game.now else 0.0
            body.rising = body.uncapped = True
            body.settled = body.on_slope = False
            body.platform = NOTHING
            start_spin(game, body, 0.0)
