"""The coach is a depth-first search for a way past a creature's death that keeps to its own choices wherever it can.

It shows where a child should choose otherwise. It never presses the button in an attempt that counts.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.brain.senses import Feeling, feelings
from sandbox.games.gde.engines.course import FLYING, Course, States, advance, likeness, look, motion_of, new_states
from sandbox.games.gde.engines.picture import Picture
from sandbox.games.gde.engines.rule_engine import RuleWorkspace, decide
from sandbox.games.gde.learners.rule_lists.mutation import SEES_OBSTACLES
from sandbox.games.gde.rules.rule_set import AIRBORNE, DEAD, WON, State, copy_state
from sandbox.games.gde.rules.training import POSE, Grain
from sandbox.games.gde.solver.seen_states import (
    UNSEEN,
    SeenStates,
    add_state,
    find_state,
    forget_states,
    new_seen_states,
)
from sandbox.kernels.decorators import Record, inner
from sandbox.kernels.records import row_up_to
from sandbox.training.streams import below, one_in

NO_WAY = -1

_FIRST_RUN_UP = 40  # The first search starts this many decisions before the death.
_RUN_UP_GROWTH = 4
_START_EVERY = 8  # decisions
_RING_BYTES = 1 << 23
_FINEST_AT_FIRST = 4
_FINEST = 16
_MOST_QUESTIONS = 3_000  # Asking the creature for its choice takes most of the time, so a long search stops asking.
_BODY_ROWS = 12
_PAST_A_FORK = 12  # decisions, in which a body gets through a portal
_BOTH = 2  # A decision has two choices: the button is up or down.
_KEEP_COURSE = 1 << Feeling.SHIP | 1 << Feeling.WAVE  # Left to themselves, these keep the button as it is.

_STEP = np.dtype(
    [
        ("memory", np.int32),  # the creature's, before this decision
        ("motion", np.int32),  # as in a VIEW
        ("tried", np.int8),  # how many choices are used up
        ("falls_up", np.bool_),  # whether it has been upside down since it last stood or flew
        ("button", np.bool_),  # the choice that is being tried
    ],
    align=True,
)


class Coach(NamedTuple):
    """One thread's search. `steps` is its stack, by decision, and afterwards the way that it found."""

    ring: States  # the states before the latest decisions on the stack. Its length is a power of two.
    steps: NDArray[Any]
    seen: SeenStates


def new_coach(course: Course) -> Coach:
    longest = int(course.places["decisions"].max()) + 2
    ring = new_states(course, 1 << min(longest, _RING_BYTES // course.starts[0].nbytes).bit_length())
    return Coach(ring, np.zeros(longest, _STEP), new_seen_states(1 << 19, probes=1))


@inner
def find_way(
    course: Course,
    workspace: RuleWorkspace,
    coach: Coach,
    level: int,
    genome: Record,
    fork: int,
    goal: int,
    effort: int,
) -> tuple[int, int, int]:
    """Searches from the child's run to x = `goal`, in at most `effort` steps.

    It starts ever further before the death, and from the level's start it tells bodies apart ever more finely.
    With a `fork` other than NO_WAY, it starts before that decision instead, at which the body must be upright.
    Returns the decisions at which the way starts and ends, and the effort that is left.
    """
    trouble = workspace.traces[-1].doom if fork == NO_WAY else fork
    run_up = _FIRST_RUN_UP
    fineness = 1.0 + below(workspace.stream, _FINEST_AT_FIRST)
    while effort > 0:
        start = max(trouble - run_up, 0) // _START_EVERY * _START_EVERY
        grain = Grain(0.0, fineness, fineness, POSE)
        end, effort = _search(course, workspace, coach, level, genome, start, fork, goal, grain, effort)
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
    fork: int,
    goal: int,
    grain: Grain,
    effort: int,
) -> tuple[int, int]:
    """Tries the creature's own choice first at each decision, so it changes the latest choices that it can."""
    place = course.places[level]
    trace = workspace.traces[-1]
    view = workspace.views[-1]
    steps = coach.steps
    mask = len(coach.ring) - 1
    questions = trace.length - start + _MOST_QUESTIONS
    forget_states(coach.seen)
    now = start
    oldest = now + 1  # The ring has the states from this decision on, which is none so far.
    steps[now].tried = 0
    steps[now].falls_up = False
    steps[now].memory = workspace.views[trace.first + now].memory
    steps[now].motion = workspace.views[trace.first + now].motion
    while now >= start and effort > 0:
        step = steps[now]
        if step.tried == _BOTH:
            now -= 1
            continue

        if now < oldest:
            oldest = _refill_ring(course, workspace, coach, place, start, now)
        oldest = max(oldest, now + 2 - len(coach.ring))
        state = row_up_to(coach.ring, (now + 1) & mask, place.records)
        copy_state(state, row_up_to(coach.ring, now & mask, place.records))
        body = state[0]
        if step.tried:
            step.button = not step.button
            step.tried = _BOTH
        else:
            look(course, place, state, view)
            view.memory = memory = step.memory
            step.tried = 1 if view.has_choice else _BOTH
            questions -= 1
            if questions >= 0:
                step.button, memory = decide(course.picture, genome, view)
            else:
                step.button = body.held and view.felt & _KEEP_COURSE != 0
            steps[now + 1].memory = memory
        body.held = step.button
        x = advance(course, place, state)
        effort -= 1

        if body.upside_down and now + 1 == fork:
            continue
        # A body that falls upwards may fly a long way and never land, so it has not reached the goal yet.
        is_falling = body.status == AIRBORNE and not feelings(body) & FLYING
        falls_up = is_falling and (body.upside_down or step.falls_up)
        steps[now + 1].falls_up = falls_up
        if body.status == DEAD or (falls_up and body.upside_down and _is_above_all(course, place, state, view)):
            continue
        steps[now + 1].motion = motion_of(course, state)
        steps[now + 1].tried = 0
        if body.status == WON or now + 1 >= place.decisions or (x >= goal and not falls_up):
            return now + 1, effort
        alike = likeness(course, place, state, grain)
        if find_state(coach.seen, now, alike) == UNSEEN:
            add_state(coach.seen, now, alike)
            now += 1
    return NO_WAY, effort


@inner
def _refill_ring(course: Course, workspace: RuleWorkspace, coach: Coach, place: Record, start: int, now: int) -> int:
    """Replays the child's choices up to `start` and the stack's up to `now`. Returns the decision that it began at."""
    trace = workspace.traces[-1]
    mask = len(coach.ring) - 1
    first = start & -workspace.gap
    checkpoint = row_up_to(workspace.checkpoints, trace.first_checkpoint + first // workspace.gap, place.records)
    copy_state(row_up_to(coach.ring, first & mask, place.records), checkpoint)
    for decision in range(first, now):
        state = row_up_to(coach.ring, (decision + 1) & mask, place.records)
        copy_state(state, row_up_to(coach.ring, decision & mask, place.records))
        is_childs = decision < start
        state[0].held = workspace.views[trace.first + decision].button if is_childs else coach.steps[decision].button
        advance(course, place, state)
    return first


@inner
def _is_above_all(course: Course, place: Record, state: State, view: Record) -> bool:
    look(course, place, state, view)
    return bool(view.rise < 0 and view.row > course.picture.top_row + _BODY_ROWS)


@inner
def draw_fork(course: Course, workspace: RuleWorkspace) -> int:
    """Draws a decision since the child last turned upside down: just after that, or just past a portal, pad or orb.

    It returns NO_WAY if the child ends upright.
    """
    trace = workspace.traces[-1]
    chosen = NO_WAY
    forks = 0
    was_at_item = False
    for now in range(trace.doom - 1, 0, -1):
        view = workspace.views[trace.first + now]
        if view.up > 0:
            break
        is_at_item = _has_item(course.picture, view.column)
        if (is_at_item and not was_at_item) or workspace.views[trace.first + now - 1].up > 0:
            forks += 1
            if one_in(workspace.stream, forks):
                chosen = min(now + _PAST_A_FORK, trace.doom - 1)
        was_at_item = is_at_item
    return chosen


@inner
def _has_item(picture: Picture, column: int) -> bool:
    start = np.int64(picture.column_starts[column])
    seen = 0
    for square in range(start, start + picture.top_row):
        seen |= picture.squares[square]
    return seen > SEES_OBSTACLES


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
