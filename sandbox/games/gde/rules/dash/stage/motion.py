"""One tick of every trigger that is under way."""

import numpy as np

from sandbox.games.gde.rules.dash.body import TICKS_PER_SECOND, UNIT, rounded
from sandbox.games.gde.rules.dash.geometry import unseen
from sandbox.games.gde.rules.dash.stage.easing import eased
from sandbox.games.gde.rules.dash.stage.firing import fire
from sandbox.games.gde.rules.dash.stage.tables import (
    FADE,
    MARKER,
    MOVE,
    OPACITY,
    ROTATE,
    SPAWN,
    ZOOM,
    action_of,
    marker_at,
    number_at,
    place_of,
    span_of,
    swivel_number,
    swivel_of,
    trigger_of,
)
from sandbox.games.gde.rules.dash.state import body_of
from sandbox.games.gde.rules.training import folded
from sandbox.kernels.arithmetic import sine_and_cosine
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, inner, large_inner
from sandbox.kernels.records import row_of


@large_inner
def advance_stage(terrain: Record, game: Record) -> None:
    """Delays run first, then turns, and then the rest. What a delay spawns has its first tick at once."""
    for phase in (SPAWN, ROTATE, MOVE):
        for index in range(game.action_count):
            action = action_of(terrain, game, index)
            if action.trigger >= 0 and min(trigger_of(terrain, action.trigger).does, MOVE) == phase:
                if phase == SPAWN:
                    _wait(terrain, game, action)
                else:
                    _advance(terrain, game, action)
    kept = 0
    for index in range(game.action_count):
        if action_of(terrain, game, index).trigger >= 0:
            if kept < index:
                copy_record(action_of(terrain, game, kept), action_of(terrain, game, index))
            kept += 1
    game.action_count = kept


@inner
def _wait(terrain: Record, game: Record, action: Record) -> None:
    number = action.trigger
    action.ticks = max(action.ticks, 0.0) + game.warp
    if action.ticks >= TICKS_PER_SECOND * trigger_of(terrain, number).delay:
        action.trigger = -1
        fire(terrain, game, number, np.bool_(True))


@inner
def _advance(terrain: Record, game: Record, action: Record) -> None:
    trigger = trigger_of(terrain, action.trigger)
    action.ticks += game.warp if action.ticks >= 0 else 1.0
    duration = TICKS_PER_SECOND * trigger.seconds
    time = min(action.ticks / duration, 1.0) if duration > 0 else 1.0
    before = action.share
    action.share = eased(time, int(trigger.easing), trigger.rate if trigger.rate > 0 else 2.0)
    if trigger.does == MOVE:
        _move(terrain, game, trigger, before, action.share)
    elif trigger.does == ROTATE:
        _rotate(terrain, game, trigger, (trigger.degrees + 360 * trigger.full_turns) * (action.share - before))
    elif trigger.does == FADE:
        opacity = row_of(game, terrain.opacities, OPACITY, trigger.opacity_slot)
        opacity.share = action.start + (trigger.opacity - action.start) * action.share
    elif trigger.does == ZOOM:
        game.zoom = max(action.start + (trigger.zoom - action.start) * action.share, 0.01)
    elif trigger.marker >= 0:
        _, height = marker_at(terrain, game, np.int64(trigger.marker))
        game.camera_y = action.start + (height - action.start) * action.share
        game.holds_camera = True
    if time == 1 or body_of(game, 0).x > trigger.last_x:
        action.trigger = -1


@inner
def _move(terrain: Record, game: Record, trigger: Record, before: float, share: float) -> None:
    """Each tick takes the difference of two rounded distances, so that a move ends exactly where it should."""
    across = rounded(trigger.across * UNIT * share) - rounded(trigger.across * UNIT * before)
    up = rounded(trigger.up * UNIT * share) - rounded(trigger.up * UNIT * before)
    if trigger.locks_x or trigger.locks_y:
        step_x, step_y = unseen(game, game.last_step_x, game.last_step_y)
        across = rounded(step_x * trigger.lock_x_factor) if trigger.locks_x else across
        up = rounded(step_y * trigger.lock_y_factor) if trigger.locks_y else up
        game.history = folded(folded(game.history, across), up)
    parts = span_of(terrain, np.int64(trigger.targets))
    for index in range(parts.first, parts.end):
        place = _about_to_move(terrain, game, number_at(terrain, index))
        place.x += across
        place.y += up
        place.step_x += across
        place.step_y += up


@inner
def _rotate(terrain: Record, game: Record, trigger: Record, degrees: float) -> None:
    """Pieces swing round the centre if that group is one object. Otherwise each turns where it stands."""
    has_pivot = trigger.marker >= 0 and row_of(terrain, terrain.markers, MARKER, trigger.marker).is_alone
    pivot_x, pivot_y = marker_at(terrain, game, np.int64(trigger.marker)) if has_pivot else (0, 0)
    sine, cosine = sine_and_cosine(degrees) if has_pivot else (0.0, 1.0)
    parts = span_of(terrain, np.int64(trigger.targets))
    for index in range(parts.first, parts.end):
        part = number_at(terrain, index)
        place = _about_to_move(terrain, game, part)
        swivel = swivel_of(terrain, game, swivel_number(terrain, part))
        if not trigger.keeps_heading:
            swivel.degrees += degrees
        for column in range(2):
            top = swivel.matrix[column]
            bottom = swivel.matrix[2 + column]
            swivel.matrix[column] = top * cosine + bottom * sine
            swivel.matrix[2 + column] = bottom * cosine - top * sine
        across = place.x - pivot_x
        up = place.y - pivot_y
        place.x = pivot_x + across * cosine + up * sine
        place.y = pivot_y + up * cosine - across * sine


@inner
def _about_to_move(terrain: Record, game: Record, part: int) -> Record:
    """Returns the part's place. It notes where the part was before this tick, since a rising floor carries a body."""
    place = place_of(terrain, game, part)
    game.moved_at = game.now
    if place.moved_at != game.now:
        place.moved_at = game.now
        place.step_x = place.step_y = 0
        number = swivel_number(terrain, part)
        if number >= 0:
            swivel = swivel_of(terrain, game, number)
            for index in range(4):
                swivel.before[index] = swivel.matrix[index]
            swivel.before[4] = place.x
            swivel.before[5] = place.y
    return place
