"""What happens at the moment when a trigger fires. What takes time is only started here."""

import numpy as np

from sandbox.games.gde.rules.dash.body import rounded
from sandbox.games.gde.rules.dash.geometry import seen
from sandbox.games.gde.rules.dash.stage.actions import begin, is_running, may_act, spend, stop, stop_rivals
from sandbox.games.gde.rules.dash.stage.collisions import collides
from sandbox.games.gde.rules.dash.stage.counting import changed_item, holds
from sandbox.games.gde.rules.dash.stage.moving import slide, whole_move
from sandbox.games.gde.rules.dash.stage.tables import (
    CAMERA,
    CHECK_COLLISION,
    CHECK_COUNT,
    COMPARE_ITEMS,
    COUNT,
    DOUBT,
    EDIT_ITEM,
    FADE,
    FIRST_CHANNEL,
    GATE,
    MOST_WAITING,
    MOVE,
    NEVER,
    NUMBER,
    OPACITY,
    PICK_UP,
    ROTATE,
    SEQUENCE,
    SPAN,
    SPAWN,
    STATE,
    STOP,
    SWITCH,
    TOGGLE,
    TOUCH,
    ZOOM,
    action_of,
    branch_of,
    count_of,
    flag_of,
    is_present,
    number_at,
    place_of,
    span_of,
    trigger_of,
)
from sandbox.games.gde.rules.dash.state import TOO_BUSY, body_of, raise_doubt
from sandbox.games.gde.rules.training import folded
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner, large_inner
from sandbox.kernels.records import on_stack, row_of

_DEEPEST = 128  # spawns inside one another
_FIRING_EFFORT = 8
_LOOPS, _KEEPS_THE_LAST = 1, 2
_PENDING = np.dtype([("spans", np.int32, 2 * _DEEPEST), ("depth", np.int64)])
"""It is a stack of the lists of triggers that have been spawned, but have not all fired yet."""


@inner
def fire_if_able(terrain: Record, game: Record, number: int) -> None:
    if _can_fire(terrain, game, trigger_of(terrain, number)):
        _fire(terrain, game, number, as_int(-1))


@inner
def spawn_branch(terrain: Record, game: Record, number: int, branch: int) -> None:
    """Spawns one of the groups of a trigger that has been waiting."""
    _fire(terrain, game, number, branch)


@large_inner
def fire_by_touch(terrain: Record, game: Record, number: int) -> None:
    """One that fires on every new touch is met on each tick of the touch."""
    if number < 0:
        return
    trigger = trigger_of(terrain, number)
    if trigger.touched_at >= 0:
        touched_at = count_of(terrain, game, as_int(trigger.touched_at))
        is_new = touched_at.value < game.now - 1
        touched_at.value = game.now
        game.history = folded(folded(game.history, number), game.now)
        if not is_new:
            return
    game.choices ^= folded(0, number)
    fire_if_able(terrain, game, number)


@large_inner
def _fire(terrain: Record, game: Record, number: int, branch: int) -> None:
    """Fires a trigger, or unless `branch` is -1 only spawns that, and then all that is spawned, depth first."""
    pending = on_stack(_PENDING)
    pending.depth = 0
    if branch >= 0:
        _spawn(terrain, game, number, branch, pending)
        number = _next_pending(terrain, game, pending)
    while number >= 0:
        _fire_one(terrain, game, number, pending)
        number = _next_pending(terrain, game, pending)


@inner
def fire_passed(terrain: Record, game: Record) -> None:
    """Fires the triggers that the leading body has passed. One that acts on the bodies holds up those behind it."""
    gates = span_of(terrain, terrain.channel_spans + game.channel)
    passed = count_of(terrain, game, FIRST_CHANNEL + game.channel)
    while game.waiting_count == 0:
        if gates.first + passed.value == gates.end:
            game.next_trigger_x = NEVER
            return
        gate = row_of(terrain, terrain.gates, GATE, gates.first + passed.value)
        game.next_trigger_x = seen(game, gate.x, gate.y)[0]
        ahead = game.next_trigger_x - body_of(game, 0).x
        if game.gates_run_back != game.backwards:  # The body is going away from it, so it asks on every tick.
            game.next_trigger_x = -NEVER
            ahead = -ahead
        if ahead > 0:
            return
        passed.value += 1
        fire_if_able(terrain, game, gate.trigger)


@inner
def _can_fire(terrain: Record, game: Record, trigger: Record) -> bool:
    is_spent = trigger.spent_flag >= 0 and flag_of(terrain, game, trigger.spent_flag).bits != 0
    spend(terrain, game, 1)
    return not is_spent and is_present(terrain, game, as_int(trigger.part)) and may_act(terrain, game, trigger)


@inner
def _next_pending(terrain: Record, game: Record, pending: Record) -> int:
    while pending.depth > 0:
        span = row_of(pending, 0, SPAN, pending.depth - 1)
        if span.first == span.end:
            pending.depth -= 1
            continue
        number = number_at(terrain, as_int(span.first))
        span.first += 1
        if _can_fire(terrain, game, trigger_of(terrain, number)):
            return number
    return -1


@inner
def _fire_one(terrain: Record, game: Record, number: int, pending: Record) -> None:
    trigger = trigger_of(terrain, number)
    does = trigger.does
    branch = -1
    spend(terrain, game, _FIRING_EFFORT)
    game.history = folded(folded(game.history, number), game.now)
    if trigger.spent_flag >= 0:
        flag_of(terrain, game, trigger.spent_flag).bits = 1
    if does == SPAWN and trigger.delay == 0:
        branch = 0
    elif does <= COUNT:
        _start(terrain, game, number)
        branch = 0 if does == STATE else -1
    elif does == TOGGLE:
        toggle(terrain, game, trigger, trigger.turns_on != 0)
    elif does in (SWITCH, CHECK_COUNT):
        if does == SWITCH or holds(terrain, game, trigger):
            _switch(terrain, game, number, pending)
    elif does == STOP:
        stop(terrain, game, trigger)
    elif does == SEQUENCE:
        branch = _next_in_sequence(terrain, game, trigger)
    elif does in (CHECK_COLLISION, COMPARE_ITEMS):
        is_true = holds(terrain, game, trigger) if does == COMPARE_ITEMS else collides(terrain, game, trigger)
        branch = 0 if is_true else 1
        game.history = folded(game.history, branch)
    elif does <= EDIT_ITEM:
        if does == PICK_UP and (trigger.pickup_mode == 2 or trigger.switches):
            _switch(terrain, game, number, pending)
        if does != PICK_UP or trigger.pickup_mode == 1 or trigger.adds_item:
            _set_item(terrain, game, trigger, pending)
    elif does == DOUBT:
        raise_doubt(game, as_int(trigger.doubt))
    elif game.waiting_count == MOST_WAITING:
        raise_doubt(game, TOO_BUSY)
    else:
        row_of(game, terrain.waiting, NUMBER, game.waiting_count).value = number
        game.waiting_count += 1
    if branch >= 0:
        _spawn(terrain, game, number, branch, pending)


@inner
def _start(terrain: Record, game: Record, number: int) -> None:
    trigger = trigger_of(terrain, number)
    does = trigger.does
    start = across = up = 0.0
    if does == TOUCH:
        start = 1.0 * game.button
    elif does == MOVE:
        across, up = whole_move(terrain, game, trigger)
        if trigger.is_silent:
            spend(terrain, game, _target_count(terrain, trigger))
            slide(terrain, game, trigger, rounded(across), rounded(up))
            return
    elif does == FADE:
        start = row_of(game, terrain.opacities, OPACITY, trigger.opacity_slot).share
    elif does in (ZOOM, CAMERA):
        if trigger.axis == 1:
            return
        start = game.zoom if does == ZOOM else game.camera_y if game.holds_camera else game.corridor_middle
    if FADE <= does <= CAMERA or (does == ROTATE and not terrain.has_many_rotations):
        stop_rivals(terrain, game, trigger)
    if (does in (ZOOM, CAMERA)) and trigger.lets_go:
        game.holds_camera = False
        return
    index = begin(terrain, game, number, start)
    if index >= 0:
        action_of(terrain, game, index).across = across
        action_of(terrain, game, index).up = up


@inner
def _target_count(terrain: Record, trigger: Record) -> int:
    parts = span_of(terrain, as_int(trigger.targets))
    return int(parts.end - parts.first)


@large_inner
def toggle(terrain: Record, game: Record, trigger: Record, turns_on: bool) -> None:
    flag = flag_of(terrain, game, trigger.off_flag)
    change = int(not turns_on) - as_int(flag.bits)
    if change:
        flag.bits += change
        game.history = folded(folded(game.history, ~as_int(trigger.off_flag)), game.now)
        spend(terrain, game, _target_count(terrain, trigger))
        parts = span_of(terrain, as_int(trigger.targets))
        for index in range(parts.first, parts.end):
            place_of(terrain, game, number_at(terrain, index)).groups_off += change


@large_inner
def _switch(terrain: Record, game: Record, number: int, pending: Record) -> None:
    trigger = trigger_of(terrain, number)
    if not trigger.only_spawns:
        toggle(terrain, game, trigger, trigger.turns_on != 0)
    if trigger.turns_on or trigger.only_spawns:
        _spawn(terrain, game, number, as_int(0), pending)


@large_inner
def _spawn(terrain: Record, game: Record, number: int, index: int, pending: Record) -> None:
    """A group is spawned at most once a tick, or a loop would never end."""
    trigger = trigger_of(terrain, number)
    branch = branch_of(terrain, trigger, index)
    spawned_at = count_of(terrain, game, as_int(branch.spawned_at))
    if spawned_at.value == game.now:
        return
    spawned_at.value = game.now
    if pending.depth == _DEEPEST:
        raise_doubt(game, TOO_BUSY)
        return
    members = span_of(terrain, as_int(branch.triggers))
    top = row_of(pending, 0, SPAN, pending.depth)
    pending.depth += 1
    top.first = members.first
    top.end = members.end
    if trigger.does == SPAWN and trigger.is_ordered:  # Only those at the very left fire at once.
        top.end = top.first
        while top.end < members.end and trigger_of(terrain, number_at(terrain, as_int(top.end))).lag <= 0:
            top.end += 1
        walk = begin(terrain, game, number, 0.0) if top.end < members.end else -1
        if walk >= 0:
            action_of(terrain, game, walk).member = top.end


@inner
def _next_in_sequence(terrain: Record, game: Record, trigger: Record) -> int:
    """Returns the branch whose turn it is, or -1 if the sequence is over."""
    spend(terrain, game, as_int(trigger.branch_count))
    taken = count_of(terrain, game, as_int(trigger.item))
    steps = 0
    for index in range(trigger.branch_count):
        steps += branch_of(terrain, trigger, index).times
    if taken.value < steps:
        taken.value += 1
    elif trigger.after_the_last == _LOOPS:
        taken.value = 1
    elif trigger.after_the_last != _KEEPS_THE_LAST:
        return -1
    left = as_int(taken.value)
    for index in range(trigger.branch_count if steps else 0):
        left -= branch_of(terrain, trigger, index).times
        if left <= 0:
            return index
    return -1


@inner
def _set_item(terrain: Record, game: Record, trigger: Record, pending: Record) -> None:
    """A count trigger fires when its item reaches or crosses its goal, from either side."""
    item = count_of(terrain, game, as_int(trigger.item))
    old = item.value
    item.value = new = changed_item(terrain, game, trigger)
    spend(terrain, game, game.action_count)
    lowest = pending.depth
    for index in range(game.action_count):
        action = action_of(terrain, game, index)
        if is_running(action):
            number = as_int(action.trigger)
            counter = trigger_of(terrain, number)
            is_crossed = old < counter.count <= new or new <= counter.count < old
            if counter.does == COUNT and counter.first_item == trigger.item and is_crossed:
                action.trigger = number if counter.counts_again else -1
                _switch(terrain, game, number, pending)
    for step in range((pending.depth - lowest) // 2):  # The group of the oldest count goes on top, to fire first.
        low = row_of(pending, 0, SPAN, lowest + step)
        high = row_of(pending, 0, SPAN, pending.depth - 1 - step)
        low.first, low.end, high.first, high.end = high.first, high.end, low.first, low.end
