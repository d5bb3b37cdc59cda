"""The expert of imitation learning. It labels the moments of a level at which one choice is far safer than the other.

1. A breadth-first search follows both choices from every moment that a body can reach.
2. Working back from the finish, it finds the chance that a clumsy player wins from each. This is value iteration, and
   one sweep is enough because time only goes forward.
3. It plays the level many times, pressing at random wherever either choice will do. So the examples cover the
   moments that a learner may stray into, and not only those of one perfect run.
4. It keeps a sample of the moments that it met, favouring those that teach most.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.engines.course import FLYING, VIEW, Course, States, advance, likeness, look, new_states
from sandbox.games.gde.rules.rule_set import DEAD, WON, copy_state
from sandbox.games.gde.rules.training import POSE, Grain
from sandbox.games.gde.solver.seen_states import (
    UNSEEN,
    SeenStates,
    add_state,
    find_state,
    forget_states,
    new_seen_states,
)
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, inner, kernel
from sandbox.kernels.records import row_up_to
from sandbox.training.streams import Stream, below, one_in, open_stream, uniform

_MOST_MOMENTS = 1 << 21  # A level that has more is cut short.
_WIDEST = 1 << 12  # The search keeps at most this many bodies at one decision.
_MOST_BYTES = 1 << 25  # It keeps fewer where their states would take more than this.
_GRAIN = Grain(0.0, 1.0, 1.0, POSE)
_SKY_ROWS = 60  # An upside-down body that is this far above the highest piece is not followed further.

# A clumsy player makes the worse choice with these chances, which keeps the expert away from the edges.
_ERROR_CHANCE_ON_FOOT = 0.03
_ERROR_CHANCE_IN_FLIGHT = 0.2
_CLEARLY_SAFER = 9  # A choice gets a label if it is more than this many times as safe as the other.
_LEAST_SAFETY = 1e-200  # Without a floor, a long level would round safety to nothing.

_FEWEST_ROLLOUTS = 24
_ROLLOUTS_TO_FILL = 100  # This many rollouts are made where there is room for one example at each decision.
_MOST_PRESSING_ON_FOOT = 0.3
_IDLE_ONE_IN = 200  # Of the moments on foot at which either choice will do, one in this many teaches not to press.

_RELEASE, _PRESS = range(2)  # the choices
_NO_LABEL, _SHOULD_RELEASE, _SHOULD_PRESS = range(3)
_DIES, _WINS = -1, -2  # A choice leads to one of these, or to the number of a moment.

# These say how much a moment has to teach.
_UNMET = 0
_PLAIN = 1
_BORDER = 2  # It is the first or the last in a row of moments at which the button must be up.
_RARE = 3  # The button must be down.

_MOMENT = np.dtype(
    [
        ("observation", VIEW),
        ("after", np.int32, 2),  # where each choice leads
        ("safety", np.float64),  # the chance that a clumsy player wins from here
        ("label", np.int8),
        ("priority", np.int8),
    ],
    align=True,
)


class Expert(NamedTuple):
    """The arrays in which one thread labels a level."""

    moments: NDArray[Any]  # in order of decision
    states: States  # those at this decision and those at the next, in two halves that take turns, and a spare
    seen: SeenStates
    stream: Stream


def new_expert(course: Course) -> Expert:
    most = min(int(course.places["decisions"].max()) * _WIDEST, _MOST_MOMENTS)
    return Expert(
        np.zeros(most + _WIDEST, _MOMENT),
        new_states(course, 2 * min(_WIDEST, _MOST_BYTES // course.starts[0].nbytes) + 1),
        new_seen_states(4 * _WIDEST, probes=4 * _WIDEST),
        np.zeros(1, np.uint64),
    )


@kernel
def find_examples(course: Course, expert: Expert, level: int, views: NDArray[Any], presses: NDArray[np.bool_]) -> int:
    """Fills `views` with what a creature would see and `presses` with what it should do, and returns how many."""
    open_stream(expert.stream, 0, level, 0)
    count = _explore(course, expert, level)
    _label(expert.moments, count)
    rollouts = max(_FEWEST_ROLLOUTS, _ROLLOUTS_TO_FILL * len(views) // course.places[level].decisions)
    for rollout in range(rollouts):
        _roll_out(expert.moments, expert.stream, (rollout + 0.5) / rollouts, rollouts)
    return _sample(expert.moments, count, expert.stream, views, presses)


@inner
def _explore(course: Course, expert: Expert, level: int) -> int:
    """Lists the moments, one decision at a time, and returns how many. Bodies that are nearly alike count as one."""
    place = course.places[level]
    moments = expert.moments
    widest = len(expert.states) // 2
    state = row_up_to(expert.states, 2 * widest, place.records)
    body = state[0]
    first, last = 0, 1  # the moments of this decision
    this_half, next_half = 0, widest
    copy_state(row_up_to(expert.states, this_half, place.records), row_up_to(course.starts, level, place.records))
    while True:
        forget_states(expert.seen)
        found = 0  # moments of the next decision
        for number in range(first, last):
            moment = moments[number]
            before = row_up_to(expert.states, this_half + number - first, place.records)
            look(course, place, before, moment.observation)
            moment.after[_RELEASE] = moment.after[_PRESS] = _DIES
            if before[0].upside_down and moment.observation.row > course.picture.top_row + _SKY_ROWS:
                continue
            for choice in range(1 + moment.observation.has_choice):
                copy_state(state, before)
                body.held = choice == _PRESS
                advance(course, place, state)
                if body.status == WON:
                    moment.after[choice] = _WINS
                elif body.status != DEAD:
                    alike = likeness(course, place, state, _GRAIN)
                    index = find_state(expert.seen, 0, alike)
                    if index == UNSEEN and found < widest:
                        index = add_state(expert.seen, 0, alike)
                        copy_state(row_up_to(expert.states, next_half + index, place.records), state)
                        found += 1
                    if index != UNSEEN:
                        moment.after[choice] = last + index
        if found == 0 or last + found + _WIDEST > len(moments):
            break
        first, last = last, last + found
        this_half, next_half = next_half, this_half

    # Whatever lasts longest is taken to win, so that a level which cannot be won still has something to teach.
    for number in range(first, last):
        moments[number].after[_RELEASE] = moments[number].after[_PRESS] = _WINS
    return last


@inner
def _safety_after(moments: NDArray[Any], moment: Record, choice: int) -> float:
    number = moment.after[choice]
    return float(moments[number].safety if number >= 0 else number == _WINS)


@inner
def _label(moments: NDArray[Any], count: int) -> None:
    for number in range(count - 1, -1, -1):
        moment = moments[number]
        released = _safety_after(moments, moment, _RELEASE)
        pressed = _safety_after(moments, moment, _PRESS) if moment.observation.has_choice else released
        error = _ERROR_CHANCE_IN_FLIGHT if moment.observation.felt & FLYING else _ERROR_CHANCE_ON_FOOT
        safety = (1 - error) * max(released, pressed) + error * min(released, pressed)
        moment.safety = max(safety, _LEAST_SAFETY) if released + pressed > 0 else 0.0
        moment.priority = _UNMET
        if pressed > _CLEARLY_SAFER * released:
            moment.label = _SHOULD_PRESS
        elif released > _CLEARLY_SAFER * pressed:
            moment.label = _SHOULD_RELEASE
        else:
            moment.label = _NO_LABEL


@inner
def _roll_out(moments: NDArray[Any], stream: Stream, eagerness: float, rollouts: int) -> None:
    """Plays one run that heeds every label, and gives a priority to the moments that it meets.

    Between labels it presses at random, and the more often the nearer that `eagerness` is to 1.
    """
    number = 0
    label_before = _NO_LABEL
    while number >= 0:
        moment = moments[number]
        presses = moment.label == _SHOULD_PRESS
        if presses:
            moment.priority = _RARE
        elif moment.label == _SHOULD_RELEASE:
            onward = moment.after[_RELEASE]
            is_border = label_before != moment.label or onward < 0 or moments[onward].label != moment.label
            moment.priority = max(moment.priority, _BORDER if is_border else _PLAIN)
        elif moment.observation.felt & FLYING:
            presses = uniform(stream) < eagerness * eagerness
        elif moment.observation.has_choice:
            if one_in(stream, _IDLE_ONE_IN * rollouts):
                moment.priority = _PLAIN
            presses = uniform(stream) < _MOST_PRESSING_ON_FOOT * eagerness**3
        label_before = moment.label
        number = moment.after[int(presses)]


@inner
def _sample(moments: NDArray[Any], count: int, stream: Stream, views: NDArray[Any], presses: NDArray[np.bool_]) -> int:
    """Takes a fair sample of each priority, from the highest down, and returns how many it took in all.

    Each priority may fill half of the room that is left, and more if the lower ones do not need it.
    """
    kept = 0
    for priority in range(_RARE, _UNMET, -1):
        candidates = lower = 0
        for number in range(count):
            candidates += moments[number].priority == priority
            lower += _UNMET < moments[number].priority < priority
        limit = len(views) - min((len(views) - kept) // 2, lower)
        for number in range(count):
            if moments[number].priority == priority:
                if below(stream, candidates) < limit - kept:
                    copy_record(views[kept], moments[number].observation)
                    presses[kept] = moments[number].label == _SHOULD_PRESS
                    kept += 1
                candidates -= 1
    return kept
