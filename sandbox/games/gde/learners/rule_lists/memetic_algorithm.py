"""The first half of a generation of rule lists: making the young and scoring them.

A job is a family, with a stream of its own. A child that is at least as good as its parent has the next child.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import CELL
from sandbox.games.gde.brain.rule_genome import MAX_RULES, MAX_TESTS, RULE_GENOME, remove_rule
from sandbox.games.gde.engines.course import Course
from sandbox.games.gde.engines.rule_engine import RuleWorkspace, follow
from sandbox.games.gde.learners.records import BIRTH, BREEDING, NO_PARENT
from sandbox.games.gde.learners.rule_lists.coach import NO_WAY, find_way, first_slip
from sandbox.games.gde.learners.rule_lists.fitting import FEW_LEVELS, add_opposite_choice, bend_a_rule
from sandbox.games.gde.learners.rule_lists.mutation import (
    Equipment,
    add_random_rule,
    borrow_rule,
    mutate_blindly,
)
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, inner, kernel
from sandbox.training.optimisers.selection import Ranking, tournament_winner
from sandbox.training.streams import Stream, below, open_stream, uniform

RULE_MARKS = np.dtype(
    [
        ("progress", np.float64),  # the mean share of the training levels that it covers
        ("worth", np.int64),  # what it is ranked by
        ("x", np.int64),  # where it ends on the first level
        ("wins", np.int64),
        ("born", np.int64),
        ("parent", np.int64),  # the place of its family's founder, which holds it for as long as that one is the older
    ]
)
RULE_CREATURE = np.dtype([("genome", RULE_GENOME), ("marks", RULE_MARKS)])

_TOURNAMENT = 8
_MOST_MUTATIONS = 6
_A_CELL = MAX_RULES * MAX_TESTS + 1  # on a lone level, a cell further is worth more than any saving of tests
_A_WIN = 1_000  # px, on several levels
_SLACK = 18_000  # px by which a child may lag behind its parent while most levels are still to come
_LEAST_EFFORT, _MOST_DOUBLINGS = 4_000, 7  # of the coach's search, in decisions
_MARGIN, _HORIZON = 160, 640  # px past its parent's death that a child should get, and that the coach looks on
_USUAL_SLIP = 30  # decisions before a death


class RuleMethod(NamedTuple):
    """The defaults are enough for scoring on one level."""

    seed: int = 0
    mutation_rate: float = 0.0
    coached: bool = False
    wired: bool = False
    elitist: bool = False
    test_cost: int = 0  # in worth
    first_level: int = 0  # of those that are played
    levels: int = 1  # the one past the last
    family: int = 1  # how many children
    equipment: Equipment = Equipment(0, False, False)


class Brood(NamedTuple):
    """What one generation works on."""

    creatures: NDArray[Any]
    survivors: Ranking
    young: NDArray[Any]
    viable: NDArray[np.bool_]


@kernel
def raise_young(
    method: RuleMethod,
    course: Course,
    brood: Brood,
    workspace: RuleWorkspace,
    phase: int,
    generation: int,
    stalled: int,
    jobs: tuple[int, int],
) -> None:
    """Breeds those families. In the other phases a job is one creature, which is born or only scored."""
    stream = workspace.stream
    for job in range(jobs[0], jobs[1]):
        open_stream(stream, method.seed, generation, job)
        first, last, founder = job, job, job
        if phase == BREEDING:
            first, last = job * method.family, min((job + 1) * method.family, len(brood.survivors))
            place = tournament_winner(len(brood.survivors), _TOURNAMENT, stream) if method.elitist else job
            founder = brood.survivors[place]
        elder = brood.creatures[founder]
        if phase != BREEDING:
            copy_record(brood.young[job], elder)
            elder, brood.viable[job] = brood.young[job], True
        if phase == BIRTH:
            _be_born(method, workspace, elder, generation)
        is_traced = False
        for index in range(first, max(last, first + 1)):
            for level in range(method.first_level, method.first_level if is_traced else method.levels):
                follow(course, workspace, level, workspace.traces[level], workspace.traces[level], elder.genome)
            if phase != BREEDING:
                _clear_marks(method, elder)
                for level in range(method.first_level, method.levels):
                    _mark(method, course, elder.marks, level, workspace.traces[level])
                break
            child = brood.young[index]
            copy_record(child, elder)
            child.marks.born, child.marks.parent = generation, founder
            effort = _LEAST_EFFORT << below(stream, 1 + min(stalled, _MOST_DOUBLINGS)) if index == first else 0
            brood.viable[index] = _raise_child(method, course, brood, workspace, child, effort)
            is_traced = not brood.viable[index] or child.marks.worth < elder.marks.worth
            if not is_traced:
                elder = child


@inner
def _be_born(method: RuleMethod, workspace: RuleWorkspace, creature: Record, generation: int) -> None:
    while creature.genome.count:
        remove_rule(creature.genome, creature.genome.count - 1)
    creature.genome.hand_wired = 0
    creature.genome.memories, creature.marks.born, creature.marks.parent = 0, generation, NO_PARENT
    for _ in range(1 + below(workspace.stream, 2)):
        add_random_rule(method.equipment, creature.genome, workspace.stream)


@inner
def _clear_marks(method: RuleMethod, creature: Record) -> None:
    creature.marks.progress, creature.marks.wins = 0.0, 0
    creature.marks.worth = -method.test_cost * creature.genome.tests


@inner
def _worth(method: RuleMethod, finish: int, end: int) -> int:
    if method.levels == 1:
        return (end // CELL + (end >= finish)) * _A_CELL
    return int(end + _A_WIN * (end >= finish))


@inner
def _mark(method: RuleMethod, course: Course, marks: Record, level: int, trace: Record) -> None:
    end, finish, levels = trace.end, course.places[level].finish, method.levels - method.first_level
    marks.worth += _worth(method, finish, trace.reach)
    marks.wins += end >= finish
    marks.progress = 1.0 if marks.wins == levels else marks.progress + max(end, 0) / max(finish, 1) / levels
    if level == 0:
        marks.x = end


@inner
def _raise_child(
    method: RuleMethod, course: Course, brood: Brood, workspace: RuleWorkspace, child: Record, effort: int
) -> bool:
    """Mutates and scores a copy of the creature whose runs the workspace holds. False if it was given up."""
    stream, genome, traces = workspace.stream, child.genome, workspace.traces
    first, tests_before = _weak_level(method, course, workspace), genome.tests
    is_lost = traces[first].end < course.places[first].finish
    learns = method.wired and is_lost and (effort > 0 or below(stream, 2) == 0)
    if learns and method.levels > FEW_LEVELS:
        effort = _LEAST_EFFORT * below(stream, 2)
    if not learns:
        _mutate(method, brood, genome, stream)
    ahead = 0
    for played in range(method.levels):
        level = (first + played) % method.levels
        follow(course, workspace, level, traces[level], traces[-1], genome)
        if played == 0:
            if learns:
                _learn(method, course, workspace, genome, level, effort if method.coached else 0)
            _clear_marks(method, child)
        finish, share = course.places[level].finish, played / method.levels
        ahead += _worth(method, finish, traces[-1].reach) - _worth(method, finish, traces[level].reach)
        lag = method.test_cost * (genome.tests - tests_before) * share - ahead
        is_beaten = ahead <= 0 if learns and played == 0 else lag > _SLACK * np.sqrt(1 - share)
        if is_beaten and method.elitist and played + 1 < method.levels:
            return False
        _mark(method, course, child.marks, level, traces[-1])
    return True


@inner
def _mutate(method: RuleMethod, brood: Brood, genome: Record, stream: Stream) -> None:
    if method.elitist and below(stream, 10) == 0:
        other = brood.survivors[tournament_winner(len(brood.survivors), 2, stream)]
        borrow_rule(genome, brood.creatures[other].genome, stream)
        return
    for _ in range(_MOST_MUTATIONS):
        mutate_blindly(method.equipment, genome, stream, method.wired)
        if uniform(stream) >= method.mutation_rate * (0.5 if method.wired else 1.0):
            break


@inner
def _weak_level(method: RuleMethod, course: Course, workspace: RuleWorkspace) -> int:
    """One that the parent loses, or any if there is none."""
    chosen, lost = below(workspace.stream, method.levels), 0
    for level in range(method.levels):
        if workspace.traces[level].end < course.places[level].finish:
            lost += 1
            chosen = level if below(workspace.stream, lost) == 0 else chosen
    return chosen


@inner
def _learn(
    method: RuleMethod, course: Course, workspace: RuleWorkspace, genome: Record, level: int, effort: int
) -> None:
    """Reverses choices until the child gets past its parent: random ones, or with effort those that the coach finds."""
    stream, trace, is_coached = workspace.stream, workspace.traces[-1], effort > 0
    goal = trace.reach + (_MARGIN + below(stream, _MARGIN) if is_coached else _MARGIN // 2)
    start = end = slip = NO_WAY
    coached_rules = 3 if method.levels > FEW_LEVELS else 40 + effort // _LEAST_EFFORT
    for _ in range(coached_rules if is_coached else _MOST_MUTATIONS):
        slip = first_slip(workspace, trace, start, end) if is_coached else _guess_slip(workspace, trace, slip)
        if is_coached and slip == NO_WAY:
            horizon = goal + below(stream, _HORIZON)
            start, end, effort = find_way(course, workspace, level, trace, genome, horizon, effort)
            slip = first_slip(workspace, trace, start, end)
        if slip == NO_WAY or genome.count == MAX_RULES:
            return
        bends = method.levels > FEW_LEVELS and below(stream, 4) == 0
        if not (bends and bend_a_rule(course.picture, method.equipment, workspace, genome, level, method.levels, slip)):
            add_opposite_choice(course.picture, method.equipment, workspace, genome, level, method.levels, slip)
        follow(course, workspace, level, trace, trace, genome)
        if trace.end >= course.places[level].finish or trace.reach >= goal:
            return
        if not is_coached and uniform(stream) >= method.mutation_rate:
            return


@inner
def _guess_slip(workspace: RuleWorkspace, trace: Record, last: int) -> int:
    """A choice after the `last` that was reversed: mostly just before the death, and now and then long before."""
    stream, reach = workspace.stream, _USUAL_SLIP
    while below(stream, 4) == 0 and reach < trace.doom:
        reach *= 3
    now = trace.doom - 1 - below(stream, min(reach, max(trace.doom - 1 - last, 1)))
    while now >= 0 and not workspace.views[trace.first + now].has_choice:
        now -= 1
    return int(now)
