"""One tick of every trigger that is under way."""

from sandbox.games.gde.rules.dash.body import TICKS_PER_SECOND, UNIT, rounded
from sandbox.games.gde.rules.dash.geometry import unseen
from sandbox.games.gde.rules.dash.stage.actions import is_running, may_act, spend
from sandbox.games.gde.rules.dash.stage.easing import eased
from sandbox.games.gde.rules.dash.stage.firing import fire_if_able, spawn_branch
from sandbox.games.gde.rules.dash.stage.moving import follow, follow_body, rotate, scale, slide, whole_move
from sandbox.games.gde.rules.dash.stage.tables import (
    AREA,
    COUNT,
    FADE,
    FOLLOW,
    FOLLOW_BODY,
    MOVE,
    NEVER,
    OPACITY,
    ROTATE,
    SCALE,
    SPAWN,
    TOUCH,
    ZOOM,
    action_of,
    branch_of,
    marker_at,
    number_at,
    span_of,
    trigger_of,
)
from sandbox.games.gde.rules.dash.stage.watching import hear_button
from sandbox.games.gde.rules.dash.state import body_of
from sandbox.games.gde.rules.training import folded
from sandbox.kernels.bits import as_int, copy_record
from sandbox.kernels.decorators import Record, inner, large_inner
from sandbox.kernels.records import row_of

_LONGEST_LOCKED_STEP = 4 * UNIT  # A move that is locked to the body's height does not follow a leap.


@large_inner
def advance_stage(terrain: Record, game: Record) -> None:
    """Each kind of trigger has its turn, in the order of Does. What a delay spawns has its first tick at once."""
    spend(terrain, game, game.action_count - terrain.effort_a_tick)
    kinds = _kinds_from(terrain, game, 0)
    for does in range(AREA):
        if kinds >> does & 1:
            count = as_int(game.action_count)
            for index in range(count):
                action = action_of(terrain, game, index)
                if is_running(action) and trigger_of(terrain, as_int(action.trigger)).does == does:
                    _act(terrain, game, action)
            kinds |= _kinds_from(terrain, game, count)
    if kinds & (1 << COUNT) - (1 << AREA):  # These look at the bodies once those have moved.
        game.next_trigger_x = -NEVER
    kept = 0
    for index in range(game.action_count):
        if action_of(terrain, game, index).trigger >= 0:
            if kept < index:
                copy_record(action_of(terrain, game, kept), action_of(terrain, game, index))
            kept += 1
    game.action_count = kept


@inner
def _kinds_from(terrain: Record, game: Record, first: int) -> int:
    """Gives a bit for each kind of trigger among the actions from `first` on."""
    kinds = 0
    for index in range(first, game.action_count):
        number = as_int(action_of(terrain, game, index).trigger)
        if number >= 0:
            kinds |= 1 << trigger_of(terrain, number).does
    return kinds


@inner
def _act(terrain: Record, game: Record, action: Record) -> None:
    trigger = trigger_of(terrain, as_int(action.trigger))
    if not may_act(terrain, game, trigger):
        action.trigger = -1
    elif trigger.does == TOUCH:
        hear_button(terrain, game, action)
    elif trigger.does == SPAWN:
        _wait(terrain, game, action, trigger)
    else:
        _advance(terrain, game, action, trigger)


@inner
def _wait(terrain: Record, game: Record, action: Record, trigger: Record) -> None:
    """It waits either for a spawn's delay, or for the turn of each trigger in an ordered spawn."""
    number = as_int(action.trigger)
    action.ticks = max(action.ticks, 0.0) + game.warp
    if action.member < 0 and action.ticks >= TICKS_PER_SECOND * trigger.delay:
        action.trigger = -1
        spawn_branch(terrain, game, number, as_int(0))
    while action.member >= 0 and is_running(action):
        member = number_at(terrain, as_int(action.member))
        if trigger_of(terrain, member).lag > action.ticks:
            return
        action.member += 1
        if action.member == span_of(terrain, as_int(branch_of(terrain, trigger, 0).triggers)).end:
            action.trigger = -1
        fire_if_able(terrain, game, member)


@inner
def _advance(terrain: Record, game: Record, action: Record, trigger: Record) -> None:
    action.ticks += game.warp if action.ticks >= 0 else 1.0
    duration = TICKS_PER_SECOND * trigger.seconds
    is_endless = duration < 0 and trigger.does < FADE
    time = min(action.ticks / duration, 1.0) if duration > 0 else 0.0 if is_endless else 1.0
    before = action.share
    action.share = eased(time, int(trigger.easing), trigger.rate if trigger.rate > 0 else 2.0)
    if trigger.does < FADE:
        parts = span_of(terrain, as_int(trigger.targets))
        spend(terrain, game, parts.end - parts.first)
    if trigger.does == MOVE:
        _move(terrain, game, action, trigger, before)
    elif trigger.does == ROTATE:
        rotate(terrain, game, trigger, (trigger.degrees + 360 * trigger.full_turns) * (action.share - before))
    elif trigger.does == SCALE:
        scale(terrain, game, trigger, before, action.share)
    elif trigger.does == FOLLOW:
        follow(terrain, game, trigger)
    elif trigger.does == FOLLOW_BODY:
        follow_body(terrain, game, trigger)
    elif trigger.does == FADE:
        opacity = row_of(game, terrain.opacities, OPACITY, trigger.opacity_slot)
        opacity.share = action.start + (trigger.opacity - action.start) * action.share
    elif trigger.does == ZOOM:
        game.zoom = max(action.start + (trigger.zoom - action.start) * action.share, 0.01)
    elif trigger.marker >= 0:
        _, height = marker_at(terrain, game, as_int(trigger.marker))
        game.camera_y = action.start + (height - action.start) * action.share
        game.holds_camera = True
    if time == 1 or body_of(game, 0).x > trigger.last_x:
        action.trigger = -1


@inner
def _move(terrain: Record, game: Record, action: Record, trigger: Record, before: float) -> None:
    """Each tick takes the difference of two rounded distances, so that a move ends exactly where it should."""
    across = rounded(action.across * action.share) - rounded(action.across * before)
    up = rounded(action.up * action.share) - rounded(action.up * before)
    if trigger.has_goal or trigger.has_direction:
        if trigger.is_dynamic and before != 1:  # It aims afresh. With a goal, it takes a share of the gap that is left.
            share = (action.share - before) / (1 - before if trigger.has_goal else 1.0)
            whole_x, whole_y = whole_move(terrain, game, trigger)
            across = rounded(whole_x * share)
            up = rounded(whole_y * share)
    elif trigger.locks_x or trigger.locks_y:
        step_x, step_y = unseen(game, game.last_step_x, game.last_step_y)
        if trigger.locks_x:
            across = rounded(step_x * (trigger.lock_x_factor or 1.0))
        if trigger.locks_y:
            up = rounded(step_y * (trigger.lock_y_factor or 1.0)) if abs(step_y) <= _LONGEST_LOCKED_STEP else 0
        game.history = folded(folded(game.history, across), up)
    slide(terrain, game, trigger, across, up)
