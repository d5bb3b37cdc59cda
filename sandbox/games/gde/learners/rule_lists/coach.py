"""The coach is a depth-first search for a way past a creature's death that keeps to its own choices wherever it can.

It shows where a child should choose otherwise. It never presses the button in an attempt that counts.
"""

from sandbox.games.gde.engines.course import Course, advance, likeness, look, motion_of
from sandbox.games.gde.engines.rule_engine import BODY_EVERY, RuleWorkspace, decide
from sandbox.games.gde.rules.dash.body import CUBE, SHIP
from sandbox.games.gde.rules.rule_set import AIRBORNE, DEAD, WON
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, inner
from sandbox.training.streams import below

NO_WAY = -1
_FIRST_DEPTH, _DEEPER = 40, 4  # decisions before the death at which a search starts
_THOUGHT_STEPS = 3_000  # after so many it stops asking the creature, which takes most of the time
_BODY_ROWS = 12
_MIXER = -0x61C8_8646_80B5_83EB


@inner
def find_way(
    course: Course, workspace: RuleWorkspace, level: int, trace: Record, genome: Record, goal: int, effort: int
) -> tuple[int, int, int]:
    """The decisions at which a way to x = `goal` starts and ends, and the effort left. It is in `workspace.steps`."""
    depth, fineness = _FIRST_DEPTH, 1 + below(workspace.stream, 4)
    while effort > 0:
        start = max(trace.doom - depth, 0) // BODY_EVERY * BODY_EVERY
        end, effort = _search(course, workspace, level, trace, genome, start, goal, fineness, effort)
        if end != NO_WAY:
            return start, end, effort
        if start == 0 and fineness > 16:
            break
        depth, fineness = (depth * _DEEPER, fineness) if start else (depth, 2 * fineness)
    return NO_WAY, NO_WAY, 0


@inner
def _search(
    course: Course,
    workspace: RuleWorkspace,
    level: int,
    trace: Record,
    genome: Record,
    start: int,
    goal: int,
    fineness: int,
    effort: int,
) -> tuple[int, int]:
    """Depth first, so it changes the latest choices that it can."""
    place, way, steps, visited = course.places[level], workspace.way, workspace.steps, workspace.visited
    view, now, thoughts = workspace.views[-1], start, trace.length - start + _THOUGHT_STEPS
    visited[-1] += 1
    stamp = visited[-1] * _MIXER  # so that what earlier searches left matches nothing
    copy_record(way[now], workspace.bodies[(trace.first + now) // BODY_EVERY])
    steps[now].tried, steps[now].memory = 0, workspace.views[trace.first + now].memory
    steps[now].motion = workspace.views[trace.first + now].motion
    while now >= start and effort > 0:
        step, body = steps[now], way[now + 1]
        if step.tried == 2:
            now -= 1
            continue
        copy_record(body, way[now])
        if step.tried:
            step.button, step.tried = not step.button, 2
        else:
            look(course, place, body, view)
            view.memory, memory, thoughts = step.memory, step.memory, thoughts - 1
            step.button, step.tried = body.held and body.mode == SHIP, 2 - view.has_choice
            if thoughts >= 0:
                step.button, memory = decide(course.picture, genome, view)
            steps[now + 1].memory = memory
        body.held, effort = step.button, effort - 1
        x = advance(course, place, body)
        falls_up = body.upside_down and body.mode == CUBE and body.status == AIRBORNE  # perhaps never to land
        if body.status == DEAD or (falls_up and _is_above_all(course, workspace, place, body)):
            continue
        steps[now + 1].motion, steps[now + 1].tried = motion_of(course, body), 0
        if body.status == WON or now + 1 >= place.decisions or (x >= goal and not falls_up):
            return now + 1, effort
        key = (likeness(course, body, fineness) * _MIXER + now) * _MIXER
        line = key >> 40 & (len(visited) - 2)
        if visited[line] != key ^ stamp:
            visited[line] = key ^ stamp
            now += 1
    return NO_WAY, effort


@inner
def _is_above_all(course: Course, workspace: RuleWorkspace, place: Record, body: Record) -> bool:
    view = workspace.views[-1]
    look(course, place, body, view)
    return bool(view.rise < 0 and view.row > course.picture.top_row + _BODY_ROWS)


@inner
def first_slip(workspace: RuleWorkspace, trace: Record, start: int, end: int) -> int:
    """The choice by which a run leaves the way that was found, or NO_WAY if it does not even start on it."""
    slip = NO_WAY
    for now in range(start, min(end, trace.length)):
        view, step = workspace.views[trace.first + now], workspace.steps[now]
        if view.motion != step.motion:
            break
        if view.has_choice and view.button != step.button:
            slip = now
    return slip
