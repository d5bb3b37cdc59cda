"""Starts and stops the triggers that take time, and keeps their cost within bounds."""

from sandbox.games.gde.rules.dash.stage.tables import (
    EFFORT,
    FADE,
    ROTATE,
    action_of,
    count_of,
    number_at,
    span_of,
    trigger_of,
)
from sandbox.games.gde.rules.dash.state import TOO_BUSY, raise_doubt
from sandbox.games.gde.rules.training import folded
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner, large_inner

_STOP, _PAUSE = range(2)
_MOST_EFFORT = 1 << 30


@inner
def spend(terrain: Record, game: Record, effort: int) -> None:
    """Effort is counted in steps of a few ns, and drains away by a fixed amount each tick."""
    spent = count_of(terrain, game, EFFORT)
    spent.value = min(max(spent.value + effort, 0), _MOST_EFFORT)


@inner
def may_act(terrain: Record, game: Record, trigger: Record) -> bool:
    """No file can make a run slow, since triggers are dropped once they have taken too much effort."""
    is_affordable = count_of(terrain, game, EFFORT).value < trigger.patience
    if not is_affordable:
        _give_up(game, trigger)
    return bool(is_affordable)


@inner
def _give_up(game: Record, trigger: Record) -> None:
    if not trigger.only_for_show:
        raise_doubt(game, TOO_BUSY)


@large_inner
def begin(terrain: Record, game: Record, number: int, start: float) -> int:
    """Returns the new action's index, or -1 if there is no room."""
    trigger = trigger_of(terrain, number)
    index = as_int(game.action_count)
    if index >= trigger.room:
        _give_up(game, trigger)
        return -1
    action = action_of(terrain, game, index)
    action.trigger = number
    action.ticks = action.member = -1
    action.share = action.across = action.up = 0
    action.start = start
    action.is_paused = False
    game.action_count += 1
    game.history = folded(folded(game.history, number), game.now)
    return int(index)


@inner
def is_running(action: Record) -> bool:
    return bool(action.trigger >= 0 and not action.is_paused)


@large_inner
def stop_rivals(terrain: Record, game: Record, trigger: Record) -> None:
    """A fade, a move of the camera and in older levels a rotation take over from an unfinished one."""
    spend(terrain, game, game.action_count)
    for index in range(game.action_count):
        action = action_of(terrain, game, index)
        if action.trigger >= 0:
            rival = trigger_of(terrain, as_int(action.trigger))
            shares_target = rival.target == trigger.target or (trigger.does != FADE and trigger.does != ROTATE)
            if (
                rival.does == trigger.does
                and shares_target
                and (rival.centre == trigger.centre or rival.does != ROTATE)
            ):
                action.trigger = -1


@large_inner
def stop(terrain: Record, game: Record, trigger: Record) -> None:
    """Ends, pauses or resumes what the triggers in the target group are doing."""
    for index in range(game.action_count):
        action = action_of(terrain, game, index)
        if action.trigger >= 0:
            handles = span_of(terrain, as_int(trigger_of(terrain, as_int(action.trigger)).handles))
            spend(terrain, game, 1 + handles.end - handles.first)
            for each in range(handles.first, handles.end):
                if number_at(terrain, each) == trigger.target:
                    action.is_paused = trigger.stop_mode == _PAUSE
                    if trigger.stop_mode == _STOP:
                        action.trigger = -1
