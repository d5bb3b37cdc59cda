"""The coach is a depth-first search for a way past a creature's death that keeps to its own choices wherever it can.

It shows where a child should choose otherwise. It never presses the button in an attempt that counts.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.engines.course import Course, advance, likeness, look, motion_of
from sandbox.games.gde.engines.rule_engine import BODY_EVERY, RuleWorkspace, decide
from sandbox.games.gde.rules.dash.body import CUBE, SHIP
from sandbox.games.gde.rules.rule_set import AIRBORNE, DEAD, WON, Bodies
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
from sandbox.kernels.decorators import Record, inner
from sandbox.training.streams import below

NO_WAY = -1

_FIRST_RUN_UP = 40  # The first search starts so many decisions before the death.
_RUN_UP_GROWTH = 4
_FINEST_AT_FIRST = 4
_FINEST = 16
_MOST_QUESTIONS = 3_000  # Asking the creature for its choice takes most of the time, so a long search stops asking.
_BODY_ROWS = 12
_BOTH = 2  # A decision has two choices: the button is up or down.

_STEP = np.dtype(
    [
        ("memory", np.int32),  # the creature's, before this decision
        ("motion", np.int32),  # as in a VIEW
        ("tried", np.int8),  # how many choices are used up
        ("button", np.bool_),  # the choice that is being tried
    ],
    align=True,
)


class Coach(NamedTuple):
    """One thread's search. `bodies` and `steps` are its stack, by decision, and afterwards the way that it found."""

    bodies: Bodies
    steps: NDArray[Any]
    seen: SeenStates


def new_coach(course: Course) -> Coach:
    longest = int(course.places["decisions"].max()) + 2
    return Coach(np.zeros(longest, course.starts.dtype), np.zeros(longest, _STEP), new_seen_states(1 << 19, probes=1))


@inner
def find_way(
    course: Course, workspace: RuleWorkspace, coach: Coach, level: int, genome: Record, goal: int, effort: int
) -> tuple[int, int, int]:
    """Searches from the child's run to x = `goal`, in at most `effort` steps.

    It starts ever further before the death, and from the level's start it tells bodies apart ever more finely.
    Returns the decisions at which the way starts and ends, and the effort that is left.
    """
    run_up = _FIRST_RUN_UP
    fineness = 1.0 + below(workspace.stream, _FINEST_AT_FIRST)
    while effort > 0:
        start = max(workspace.traces[-1].doom - run_up, 0) // BODY_EVERY * BODY_EVERY
        grain = Grain(0.0, fineness, fineness, POSE)
        end, effort = _search(course, workspace, coach, level, genome, start, goal, grain, effort)
        if end != NO_WAY:
            return start, end, effort
        if start > 0:
            run_up *= _RUN_UP_GROWTH
        elif fineness <= _FINEST:
            fineness *= 2
        else:
            break
    return NO_WAY, NO_WAY, 0


@inner
def _search(
    course: Course,
    workspace: RuleWorkspace,
    coach: Coach,
    level: int,
    genome: Record,
    start: int,
    goal: int,
    grain: Grain,
    effort: int,
) -> tuple[int, int]:
    """Tries the creature's own choice first at each decision, so it changes the latest choices that it can."""
    place = course.places[level]
    trace = workspace.traces[-1]
    view = workspace.views[-1]
    steps = coach.steps
    questions = trace.length - start + _MOST_QUESTIONS
    forget_states(coach.seen)
    now = start
    copy_record(coach.bodies[now], workspace.bodies[(trace.first + now) // BODY_EVERY])
    steps[now].tried = 0
    steps[now].memory = workspace.views[trace.first + now].memory
    steps[now].motion = workspace.views[trace.first + now].motion
    while now >= start and effort > 0:
        step = steps[now]
        if step.tried == _BOTH:
            now -= 1
            continue

        body = coach.bodies[now + 1]
        copy_record(body, coach.bodies[now])
        if step.tried:
            step.button = not step.button
            step.tried = _BOTH
        else:
            look(course, place, body, view)
            view.memory = memory = step.memory
            step.tried = 1 if view.has_choice else _BOTH
            questions -= 1
            if questions >= 0:
                step.button, memory = decide(course.picture, genome, view)
            else:
                step.button = body.held and body.mode == SHIP
            steps[now + 1].memory = memory
        body.held = step.button
        x = advance(course, place, body)
        effort -= 1

        # A cube that falls upwards may fly a long way and never land, so it has not reached the goal yet.
        falls_up = body.upside_down and body.mode == CUBE and body.status == AIRBORNE
        if body.status == DEAD or (falls_up and _is_above_all(course, place, body, view)):
            continue
        steps[now + 1].motion = motion_of(course, body)
        steps[now + 1].tried = 0
        if body.status == WON or now + 1 >= place.decisions or (x >= goal and not falls_up):
            return now + 1, effort
        state = likeness(course, body, grain)
        if find_state(coach.seen, now, state) == UNSEEN:
            add_state(coach.seen, now, state)
            now += 1
    return NO_WAY, effort


@inner
def _is_above_all(course: Course, place: Record, body: Record, view: Record) -> bool:
    look(course, place, body, view)
    return bool(view.rise < 0 and view.row > course.picture.top_row + _BODY_ROWS)


@inner
def wrong_turn(workspace: RuleWorkspace, coach: Coach, start: int, end: int) -> int:
    """Returns the decision by which the child's run leaves the way that was found, or NO_WAY if it is never on it."""
    trace = workspace.traces[-1]
    turn = NO_WAY
    for now in range(start, min(end, trace.length)):
        view = workspace.views[trace.first + now]
        if view.motion != coach.steps[now].motion:
            break
        if view.has_choice and view.button != coach.steps[now].button:
            turn = now
    return turn
