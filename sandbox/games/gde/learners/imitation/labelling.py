"""The expert of imitation learning. It labels the moments of a level at which one choice is far safer than the other.

It follows both choices from every place that a body can reach. Working back from the finish, it finds the chance that a
clumsy player wins from each, which is value iteration in one sweep. It then samples the moments on its own noisy runs.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.engines.course import VIEW, Course, advance, likeness, look
from sandbox.games.gde.rules.dash.body import flies
from sandbox.games.gde.rules.rule_set import DEAD, WON, Bodies
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, inner, kernel
from sandbox.training.streams import Stream, below, open_stream, uniform

NO_LABEL, SHOULD_RELEASE, SHOULD_PRESS = range(3)

_MOST_MOMENTS = 1 << 21  # on one level; a longer one is cut there
_WIDEST = 1 << 12  # bodies at one decision
_DIES, _WINS = -1, -2
_SKY_ROWS = 60  # above the highest piece, from where an upside-down body is not followed into the sky
_MIXER = -0x61C8_8646_80B5_83EB
_SLIP_ON_FOOT, _SLIP_IN_FLIGHT = 0.03, 0.2  # a clumsy player's chance of the worse choice, which keeps it off the edges
_CLEAR = 9  # times as safe
_LEAST_SAFETY = 1e-200  # so that a long level does not round it to nothing
_FEWEST_WALKS, _WALKS_TO_FILL = 24, 100  # the second where there is room for an example at each decision
_IDLE_ONE_IN = 200  # where either choice will do, a creature on foot learns not to press
_UNMET, _PLAIN, _BORDER, _RARE = range(4)  # how much an example has to teach

MOMENT = np.dtype(
    [("seen", VIEW), ("after", np.int32, 2), ("safety", np.float64), ("label", np.int8), ("value", np.int8)],
    align=True,
)


class LabellingSpace(NamedTuple):
    moments: NDArray[Any]  # in order of decision
    bodies: Bodies  # at this decision and the next, and a spare
    keys: NDArray[np.int64]  # a hash table from a body's likeness...
    numbers: NDArray[np.int64]  # ...to its moment
    stream: Stream


def new_labelling_space(course: Course) -> LabellingSpace:
    most = min(int(course.places["decisions"].max()) * _WIDEST, _MOST_MOMENTS)
    keys, numbers = np.zeros((2, 4 * _WIDEST), np.int64)
    bodies = np.zeros(2 * _WIDEST + 1, course.starts.dtype)
    return LabellingSpace(np.zeros(most + _WIDEST, MOMENT), bodies, keys, numbers, np.zeros(1, np.uint64))


@kernel
def find_examples(
    course: Course, space: LabellingSpace, level: int, views: NDArray[Any], presses: NDArray[np.bool_]
) -> int:
    """Fills at most all of `views` and `presses`, and returns how many."""
    open_stream(space.stream, 0, level, 0)
    count = _explore(course, space, level)
    _judge(space.moments, count)
    walks = max(_FEWEST_WALKS, _WALKS_TO_FILL * len(views) // course.places[level].decisions)
    for walk in range(walks):
        _walk(space.moments, space.stream, (walk + 0.5) / walks, walks)
    return _choose(space.moments, count, space.stream, views, presses)


@inner
def _explore(course: Course, space: LabellingSpace, level: int) -> int:
    """Bodies that are nearly alike count as one. Whatever lasts longest is taken to win."""
    place, moments, bodies, body = course.places[level], space.moments, space.bodies, space.bodies[-1]
    for line in range(len(space.numbers)):
        space.numbers[line] = -1
    copy_record(bodies[0], course.starts[level])
    first, last, count, here = 0, 1, 1, 0
    while True:
        for number in range(first, last):
            moment, before = moments[number], bodies[here + number - first]
            look(course, place, before, moment.seen)
            moment.after[0] = moment.after[1] = _DIES
            is_lost = before.upside_down and moment.seen.row > course.picture.top_row + _SKY_ROWS
            for choice in range(0 if is_lost else 1 + moment.seen.has_choice):
                copy_record(body, before)
                body.held = choice == 1
                advance(course, place, body)
                if body.status == WON:
                    moment.after[choice] = _WINS
                elif body.status != DEAD:
                    line = _line_of(space, likeness(course, body, 1), last)
                    if space.numbers[line] < last and count - last < _WIDEST:
                        copy_record(bodies[_WIDEST - here + count - last], body)
                        space.numbers[line], count = count, count + 1
                    moment.after[choice] = space.numbers[line] if space.numbers[line] >= last else _DIES
        if count == last or count + _WIDEST > len(moments):
            break
        first, last, here = last, count, _WIDEST - here
    for number in range(first, last):
        moments[number].after[0] = moments[number].after[1] = _WINS
    return last


@inner
def _line_of(space: LabellingSpace, key: int, first: int) -> int:
    """Where the table has that key, or room for it. Lines about moments before the `first` are free."""
    mask = len(space.keys) - 1
    line = key * _MIXER >> 40 & mask
    while space.numbers[line] >= first and space.keys[line] != key:
        line = (line + 1) & mask
    space.keys[line] = key
    return line


@inner
def _safety_after(moments: NDArray[Any], moment: Record, choice: int) -> float:
    number = moment.after[choice]
    return float(moments[number].safety if number >= 0 else number == _WINS)


@inner
def _is_in_flight(moment: Record) -> bool:
    return flies(moment.seen.mode)


@inner
def _judge(moments: NDArray[Any], count: int) -> None:
    """A moment's safety is the chance that a clumsy player wins from there."""
    for number in range(count - 1, -1, -1):
        moment = moments[number]
        up = _safety_after(moments, moment, 0)
        down = _safety_after(moments, moment, 1) if moment.seen.has_choice else up
        slip = _SLIP_IN_FLIGHT if _is_in_flight(moment) else _SLIP_ON_FOOT
        moment.safety = max((1 - slip) * max(up, down) + slip * min(up, down), _LEAST_SAFETY * (up + down > 0))
        moment.label = SHOULD_PRESS * (down > _CLEAR * up) + SHOULD_RELEASE * (up > _CLEAR * down)
        moment.value = _UNMET


@inner
def _walk(moments: NDArray[Any], stream: Stream, eagerness: float, walks: int) -> None:
    """One run that heeds every label, and presses at random in between."""
    number, before = 0, NO_LABEL
    while number >= 0:
        moment = moments[number]
        presses = moment.label == SHOULD_PRESS
        if moment.label != NO_LABEL:
            is_last = moment.after[0] < 0 or moments[moment.after[0]].label != moment.label
            value = _RARE if presses else _BORDER if is_last or before != moment.label else _PLAIN
            moment.value = max(moment.value, value)
        elif _is_in_flight(moment):
            presses = uniform(stream) < eagerness * eagerness
        elif moment.seen.has_choice:
            moment.value |= _PLAIN * (below(stream, _IDLE_ONE_IN * walks) == 0)
            presses = uniform(stream) < 0.3 * eagerness**3
        number, before = moment.after[int(presses)], moment.label


@inner
def _choose(moments: NDArray[Any], count: int, stream: Stream, views: NDArray[Any], presses: NDArray[np.bool_]) -> int:
    """A fair sample of each value. From the highest down, each can take half of the room that is left, or more."""
    kept = 0
    for value in range(_RARE, _UNMET, -1):
        left = lesser = 0
        for number in range(count):
            left += moments[number].value == value
            lesser += _UNMET < moments[number].value < value
        full = len(views) - min((len(views) - kept) // 2, lesser)
        for number in range(count):
            if moments[number].value == value:
                if below(stream, left) < full - kept:
                    copy_record(views[kept], moments[number].seen)
                    presses[kept], kept = moments[number].label == SHOULD_PRESS, kept + 1
                left -= 1
    return kept
