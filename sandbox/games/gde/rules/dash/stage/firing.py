"""What happens at the moment when a trigger fires. What takes time is only started here."""

import numpy as np

from sandbox.games.gde.rules.dash.geometry import seen
from sandbox.games.gde.rules.dash.stage.tables import (
    CAMERA,
    COMPARE,
    COUNT,
    DOUBT,
    FADE,
    GATE,
    MOST_WAITING,
    NEVER,
    NUMBER,
    OPACITY,
    PICK_UP,
    SPAN,
    SPAWN,
    STOP,
    SWITCH,
    TOGGLE,
    TURN,
    ZOOM,
    action_of,
    count_of,
    flag_of,
    is_present,
    number_at,
    place_of,
    span_of,
    trigger_of,
)
from sandbox.games.gde.rules.dash.state import TOO_CROWDED, body_of, raise_doubt
from sandbox.games.gde.rules.training import folded
from sandbox.kernels.decorators import Record, inner, large_inner
from sandbox.kernels.records import on_stack, row_of

_DEEPEST = 128  # spawns inside one another
_MOST_AT_ONCE = 20_000  # triggers
_PENDING = np.dtype([("spans", np.int32, 2 * _DEEPEST), ("depth", np.int64)])
"""It is a stack of the lists of triggers that have been spawned, but have not all fired yet."""


@large_inner
def fire(terrain: Record, game: Record, number: int, is_overdue: bool) -> None:
    """Fires a trigger and all that it spawns, depth first. An overdue one is a spawn trigger whose delay is over."""
    pending = on_stack(_PENDING)
    pending.depth = 0
    if is_overdue:
        _spawn(terrain, game, trigger_of(terrain, number), pending)
        number = -1
    for _ in range(_MOST_AT_ONCE):
        if number >= 0:
            _fire_one(terrain, game, number, pending)
        number = _next_pending(terrain, game, pending)
        if number < 0:
            return
    raise_doubt(game, TOO_CROWDED)


@inner
def fire_by_touch(terrain: Record, game: Record, number: int) -> None:
    if number >= 0 and _can_fire(terrain, game, trigger_of(terrain, number)):
        game.choices ^= folded(0, number)
        fire(terrain, game, number, np.bool_(False))


@inner
def fire_passed(terrain: Record, game: Record) -> None:
    """Fires the triggers that the leading body has passed. One that acts on the bodies holds up those behind it."""
    gates = span_of(terrain, terrain.channel_spans + game.channel)
    passed = count_of(terrain, game, game.channel)
    while game.waiting_count == 0:
        if gates.first + passed.value == gates.end:
            game.next_trigger_x = NEVER
            return
        gate = row_of(terrain, terrain.gates, GATE, gates.first + passed.value)
        game.next_trigger_x = seen(game, gate.x, gate.y)[0]
        if game.next_trigger_x > body_of(game, 0).x:
            return
        passed.value += 1
        if _can_fire(terrain, game, trigger_of(terrain, gate.trigger)):
            fire(terrain, game, gate.trigger, np.bool_(False))


@inner
def _can_fire(terrain: Record, game: Record, trigger: Record) -> bool:
    is_spent = trigger.spent_flag >= 0 and flag_of(terrain, game, trigger.spent_flag).bits != 0
    return not is_spent and is_present(terrain, game, np.int64(trigger.part))


@inner
def _next_pending(terrain: Record, game: Record, pending: Record) -> int:
    while pending.depth > 0:
        span = row_of(pending, 0, SPAN, pending.depth - 1)
        if span.first == span.end:
            pending.depth -= 1
            continue
        number = number_at(terrain, np.int64(span.first))
        span.first += 1
        if _can_fire(terrain, game, trigger_of(terrain, number)):
            return number
    return -1


@inner
def _fire_one(terrain: Record, game: Record, number: int, pending: Record) -> None:
    trigger = trigger_of(terrain, number)
    does = trigger.does
    game.history = folded(folded(game.history, number), game.now)
    if trigger.spent_flag >= 0:
        flag_of(terrain, game, trigger.spent_flag).bits = 1
    if does == SPAWN and trigger.delay == 0:
        _spawn(terrain, game, trigger, pending)
    elif does <= CAMERA:
        _start(terrain, game, number)
    elif does == TOGGLE:
        _toggle(terrain, game, trigger)
    elif does == SWITCH or (does == COMPARE and _compares(terrain, game, trigger)):
        _switch(terrain, game, trigger, pending)
    elif does == STOP:
        _stop(terrain, game, trigger)
    elif does == COUNT:
        flag_of(terrain, game, trigger.listening_flag).bits = 1
    elif does == PICK_UP:
        _pick_up(terrain, game, trigger, pending)
    elif does == DOUBT:
        raise_doubt(game, np.int64(trigger.doubt))
    elif does >= TURN and game.waiting_count == MOST_WAITING:
        raise_doubt(game, TOO_CROWDED)
    elif does >= TURN:
        row_of(game, terrain.waiting, NUMBER, game.waiting_count).value = number
        game.waiting_count += 1


@inner
def _start(terrain: Record, game: Record, number: int) -> None:
    trigger = trigger_of(terrain, number)
    start = 0.0
    if trigger.does == FADE:
        start = row_of(game, terrain.opacities, OPACITY, trigger.opacity_slot).share
    elif trigger.does >= ZOOM:
        if trigger.axis == 1:
            return
        start = game.zoom if trigger.does == ZOOM else game.camera_y if game.holds_camera else game.corridor_middle
    if trigger.does >= FADE:
        _stop_rivals(terrain, game, trigger)
    if trigger.does >= ZOOM and trigger.lets_go:
        game.holds_camera = False
    elif game.action_count == terrain.most_actions:
        raise_doubt(game, TOO_CROWDED)
    else:
        action = action_of(terrain, game, game.action_count)
        action.trigger = number
        action.ticks = -1
        action.share = 0
        action.start = start
        game.action_count += 1


@inner
def _stop_rivals(terrain: Record, game: Record, trigger: Record) -> None:
    """A fade or a move of the camera takes over from an unfinished one."""
    for index in range(game.action_count):
        action = action_of(terrain, game, index)
        if action.trigger >= 0:
            rival = trigger_of(terrain, action.trigger)
            if rival.does == trigger.does and rival.opacity_slot == trigger.opacity_slot:
                action.trigger = -1


@inner
def _stop(terrain: Record, game: Record, trigger: Record) -> None:
    """Ends what the triggers in the target group are doing."""
    for index in range(game.action_count):
        action = action_of(terrain, game, index)
        if action.trigger >= 0:
            groups = span_of(terrain, np.int64(trigger_of(terrain, action.trigger).own_groups))
            for each in range(groups.first, groups.end):
                if number_at(terrain, each) == trigger.target_group:
                    action.trigger = -1


@large_inner
def _toggle(terrain: Record, game: Record, trigger: Record) -> None:
    if trigger.off_flag < 0:
        return
    flag = flag_of(terrain, game, trigger.off_flag)
    change = int(trigger.turns_on == 0) - np.int64(flag.bits)
    flag.bits += change
    parts = span_of(terrain, np.int64(trigger.targets))
    for index in range(parts.first, parts.end):
        place_of(terrain, game, number_at(terrain, index)).groups_off += change


@inner
def _switch(terrain: Record, game: Record, trigger: Record, pending: Record) -> None:
    _toggle(terrain, game, trigger)
    if trigger.turns_on:
        _spawn(terrain, game, trigger, pending)


@large_inner
def _spawn(terrain: Record, game: Record, trigger: Record, pending: Record) -> None:
    """A group is spawned at most once a tick, or a loop would never end."""
    if trigger.spawns < 0:
        return
    spawned_at = count_of(terrain, game, trigger.spawned_at)
    if spawned_at.value == game.now + 1:
        return
    spawned_at.value = game.now + 1
    if pending.depth == _DEEPEST:
        raise_doubt(game, TOO_CROWDED)
        return
    members = span_of(terrain, np.int64(trigger.spawns))
    top = row_of(pending, 0, SPAN, pending.depth)
    top.first = members.first
    top.end = members.end
    pending.depth += 1


@inner
def _compares(terrain: Record, game: Record, trigger: Record) -> bool:
    more = count_of(terrain, game, trigger.item).value - trigger.count
    return bool(more == 0 if trigger.comparison == 0 else more > 0 if trigger.comparison == 1 else more < 0)


@inner
def _pick_up(terrain: Record, game: Record, pickup: Record, pending: Record) -> None:
    if pickup.pickup_mode == 1 or pickup.adds_item:
        item = count_of(terrain, game, pickup.item)
        item.value += -1 if pickup.subtracts else 1
        listeners = span_of(terrain, terrain.listeners)
        for index in range(listeners.first, listeners.end):
            listener = trigger_of(terrain, number_at(terrain, index))
            listening = flag_of(terrain, game, listener.listening_flag)
            if listening.bits and listener.item == pickup.item and listener.count == item.value:
                listening.bits = 0
                _switch(terrain, game, listener, pending)
    if pickup.pickup_mode == 2 or pickup.switches:
        _switch(terrain, game, pickup, pending)
