"""The arithmetic of items, which are whole numbers that triggers change and compare."""

import numpy as np

from sandbox.games.gde.rules.dash.stage.tables import CHANGE_ITEM, CHECK_COUNT, PICK_UP, count_of
from sandbox.kernels.bits import as_int
from sandbox.kernels.decorators import Record, inner, large_inner

_ADD, _SUBTRACT, _MULTIPLY, _DIVIDE = range(1, 5)
_NEAREST, _DOWN, _UP = range(1, 4)
_EQUAL, _ABOVE, _AT_LEAST, _BELOW, _AT_MOST = range(5)
_LARGEST = float((1 << 31) - 1)


@large_inner
def changed_item(terrain: Record, game: Record, trigger: Record) -> int:
    """Gives what a pickup or an item trigger makes of its item."""
    old = _value(terrain, game, trigger.item)
    if trigger.does == PICK_UP:
        new = old + (-1 if trigger.subtracts else 1)
    elif trigger.does != CHANGE_ITEM:
        new = _edited(terrain, game, trigger, old)
    elif trigger.pickup_operation:
        new = _shaped(_calculated(trigger.pickup_operation + 2, old, trigger.pickup_factor), float(_NEAREST), 0.0)
    else:
        new = trigger.count + (0.0 if trigger.overwrites else old)
    return int(min(max(new, -_LARGEST), _LARGEST))


@large_inner
def holds(terrain: Record, game: Record, trigger: Record) -> bool:
    """Says whether the comparison of an instant count or an item compare trigger is true."""
    first = _value(terrain, game, trigger.first_item)
    if trigger.does == CHECK_COUNT:
        more = first - trigger.count
        return bool(more == 0 if trigger.comparison == 0 else more > 0 if trigger.comparison == 1 else more < 0)
    first = _calculated(trigger.first_operation or float(_MULTIPLY), first, trigger.first_figure)
    second = trigger.second_figure
    if trigger.second_item >= 0:
        operation = trigger.second_operation or float(_MULTIPLY)
        second = _calculated(operation, _value(terrain, game, trigger.second_item), second)
    more = _shaped(first, trigger.first_rounding, trigger.first_sign)
    more -= _shaped(second, trigger.second_rounding, trigger.second_sign)
    relation = trigger.third_operation
    if relation in (_ABOVE, _AT_LEAST):
        return bool(more > -trigger.tolerance or (relation == _AT_LEAST and more == -trigger.tolerance))
    if relation in (_BELOW, _AT_MOST):
        return bool(more < trigger.tolerance or (relation == _AT_MOST and more == trigger.tolerance))
    return bool((abs(more) <= trigger.tolerance) == (relation == _EQUAL))


@inner
def _edited(terrain: Record, game: Record, trigger: Record, old: float) -> float:
    first = _value(terrain, game, trigger.first_item)
    second = _value(terrain, game, trigger.second_item)
    value = trigger.first_figure
    if trigger.first_item >= 0 or trigger.second_item >= 0:
        has_both = trigger.first_item >= 0 and trigger.second_item >= 0
        given = _calculated(max(trigger.second_operation, _ADD), first, second) if has_both else first + second
        value = _calculated(max(trigger.third_operation, _MULTIPLY), given, value)
    value = _shaped(value, trigger.first_rounding, trigger.first_sign)
    if trigger.first_operation:
        value = _calculated(trigger.first_operation, old, value)
    return _shaped(value, trigger.second_rounding, trigger.second_sign)


@inner
def _value(terrain: Record, game: Record, item: int) -> float:
    return float(np.float64(count_of(terrain, game, as_int(item)).value)) if item >= 0 else 0.0


@inner
def _calculated(operation: float, first: float, second: float) -> float:
    if operation == _DIVIDE:
        return min(max(first / second, -_LARGEST), _LARGEST) if second else 0.0
    return first * second if operation == _MULTIPLY else first - second if operation == _SUBTRACT else first + second


@inner
def _shaped(value: float, rounding: float, sign: float) -> float:
    if rounding == _NEAREST:
        value = np.floor(value + 0.5) if value >= 0 else np.ceil(value - 0.5)
    elif rounding:
        value = np.floor(value) if rounding == _DOWN else np.ceil(value)
    return abs(value) if sign == 1 else -abs(value) if sign == 2 else value
