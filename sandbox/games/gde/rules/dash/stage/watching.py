"""The triggers that wait for something to happen: a press, a collision, or a body that leaves a state block."""

from sandbox.games.gde.rules.dash.stage.actions import is_running, may_act
from sandbox.games.gde.rules.dash.stage.areas import watch_area
from sandbox.games.gde.rules.dash.stage.collisions import collides
from sandbox.games.gde.rules.dash.stage.firing import spawn_branch, toggle
from sandbox.games.gde.rules.dash.stage.tables import (
    AREA,
    COLLISION,
    COUNT,
    action_of,
    count_of,
    flag_of,
    trigger_of,
)
from sandbox.games.gde.rules.dash.state import body_of
from sandbox.games.gde.rules.training import folded
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner, large_inner

_INVERTS, _TURNS_ON = range(2)
_SECOND_PLAYER = 2


@inner
def hear_button(terrain: Record, game: Record, action: Record) -> None:
    number = as_int(action.trigger)
    trigger = trigger_of(terrain, number)
    has_changed = game.button != (action.start != 0)
    action.start = game.button
    if has_changed and (game.button or trigger.minds_release) and trigger.touch_player != _SECOND_PLAYER:
        turns_on = game.button == (trigger.touch_mode == _TURNS_ON)
        if trigger.touch_mode == _INVERTS:
            turns_on = flag_of(terrain, game, as_int(trigger.off_flag)).bits != 0
        game.choices ^= folded(0, number)
        _switch(terrain, game, number, turns_on)


@large_inner
def watch(terrain: Record, game: Record) -> None:
    """It comes after the bodies have moved, and before the triggers that they have passed."""
    for index in range(game.action_count):
        action = action_of(terrain, game, index)
        if not is_running(action):
            continue
        number = as_int(action.trigger)
        trigger = trigger_of(terrain, number)
        if not AREA <= trigger.does < COUNT:
            continue
        if not may_act(terrain, game, trigger) or body_of(game, 0).x > trigger.last_x:
            action.trigger = -1
        elif trigger.does == AREA:
            watch_area(terrain, game, trigger)
        elif trigger.does == COLLISION:
            _watch_collision(terrain, game, action, trigger)
        elif count_of(terrain, game, as_int(trigger.touched_at)).value != game.now:
            action.trigger = -1
            spawn_branch(terrain, game, number, as_int(1))


@inner
def _watch_collision(terrain: Record, game: Record, action: Record, trigger: Record) -> None:
    number = as_int(action.trigger)
    touches = collides(terrain, game, trigger)
    if touches != (action.start != 0):
        action.start = touches
        game.history = folded(folded(game.history, number), game.now)
        if touches != (trigger.on_leaving != 0):
            game.choices ^= folded(0, number)
            _switch(terrain, game, number, trigger.turns_on != 0)


@large_inner
def _switch(terrain: Record, game: Record, number: int, turns_on: bool) -> None:
    toggle(terrain, game, trigger_of(terrain, number), turns_on)
    if turns_on:
        spawn_branch(terrain, game, number, as_int(0))
