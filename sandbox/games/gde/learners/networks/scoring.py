"""The first half of a generation: making the young and scoring them. Each is one job, with a stream of its own."""

import numpy as np
from numpy.typing import NDArray

from levels.model import X, Y
from sandbox.games.gde.brain.genome import sort_wires
from sandbox.games.gde.engines.graph_engine import NO_BLUNDER, Workspace, forget, idle_nodes, play_coached, play_from
from sandbox.games.gde.engines.packed_graph import FINISH, START, PackedGraph
from sandbox.games.gde.learners.networks.classic_mutation import (
    MOST_MUTATIONS,
    TIDY_ONE_IN,
    be_born,
    lose_about_half,
    mutate_classically,
    tie_loose_ends,
)
from sandbox.games.gde.learners.networks.wired_mutation import Surroundings, cut_loose_ends, mutate_wired
from sandbox.games.gde.learners.records import (
    BIRTH,
    BREEDING,
    MISTAKE,
    NO_PARENT,
    RESCORING,
    Method,
    Offspring,
    Population,
    weighed_mistakes,
)
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, inner
from sandbox.training.optimisers.selection import tournament_winner
from sandbox.training.streams import Stream, below, open_stream, uniform

_TOURNAMENT = 8
_TRIES_TO_MEND = 16
_DRIFTING = 0.3  # the share of clones that need not mend anything, so that networks can shrink and wander
_SLACK_ONE_IN = 20  # a racer may lag by one mistake, and by this share of what its rival has yet to lose
_FINE = 1 << 36  # shares are summed as whole numbers, whose sum does not depend on their order
_ANY_NUMBER = 1 << 40


@inner
def raise_creature(
    method: Method,
    graph: PackedGraph,
    population: Population,
    offspring: Offspring,
    workspace: Workspace,
    generation: int,
    job: int,
) -> bool:
    """Makes and scores `offspring.creatures[job]`. False if it was given up."""
    phase, stream, child = population.status[0].phase, workspace.stream, offspring.creatures[job]
    open_stream(stream, method.seed, generation, job)
    parent, first, races = NO_PARENT, 0, False
    if phase == BREEDING:
        place = tournament_winner(len(population.survivors), _TOURNAMENT, stream) if method.elitist else job
        parent = int(np.int64(population.survivors[place]))
        races = method.coached and method.elitist and method.trained > 1
        first = _weak_level(population, parent, stream) if races else 0
        if not _breed(method, graph, population, workspace, parent, child, races, first):
            return False
    elif phase == BIRTH:
        be_born(child.genome, stream)
    else:
        copy_record(child, population.creatures[job])
    if phase != RESCORING:
        child.marks.born, child.marks.parent = generation, parent
    return _score(
        method, graph, population, workspace, parent if races else NO_PARENT, first, child, offspring.mistakes[job]
    )


@inner
def _weak_level(population: Population, parent: int, stream: Stream) -> int:
    """A level on which it makes a fatal choice, the weighty ones more often; any level if there is none."""
    total = weighed_mistakes(population, parent)
    if not total:
        return below(stream, len(population.weights))
    left, level = int(uniform(stream) * total), -1
    while left >= 0 and level + 1 < len(population.weights):
        level += 1
        left -= population.mistakes[parent, level] * population.weights[level]
    return level


@inner
def _breed(
    method: Method,
    graph: PackedGraph,
    population: Population,
    workspace: Workspace,
    parent: int,
    child: Record,
    races: bool,
    level: int,
) -> bool:
    """A mutated clone. In a race most clones must do better than the parent on `level`, and get several tries."""
    elder, marks = population.creatures[parent], child.marks
    to_beat, blunder = population.mistakes[parent, level], elder.marks.blunder
    mends = races and to_beat > 0 and uniform(workspace.stream) >= _DRIFTING
    if mends:
        _count_mistakes(graph, elder.genome, workspace, level, _ANY_NUMBER, marks)
        blunder = marks.blunder
    for _ in range(_TRIES_TO_MEND if mends else 1):
        copy_record(child.genome, elder.genome)
        _mutate(method, graph, workspace, child.genome, blunder)
        if not mends or _count_mistakes(graph, child.genome, workspace, level, to_beat - 1, marks) < to_beat:
            return True
    return False


@inner
def _count_mistakes(
    graph: PackedGraph, genome: Record, workspace: Workspace, level: int, allowed: int, marks: Record
) -> int:
    forget(workspace)
    marks.mistakes, marks.blunder = 0, NO_BLUNDER
    play_coached(graph, genome, workspace, level, allowed, marks)
    return int(marks.mistakes)


@inner
def _mutate(method: Method, graph: PackedGraph, workspace: Workspace, genome: Record, blunder: int) -> None:
    stream = workspace.stream
    scene = Surroundings(graph.terrain, graph.places[blunder, X], graph.places[blunder, Y], blunder != NO_BLUNDER)
    if not method.wired and below(stream, TIDY_ONE_IN) == 0:
        lose_about_half(genome, idle_nodes(graph, method.trained, genome, workspace), stream)
    for _ in range(MOST_MUTATIONS):
        if method.wired:
            mutate_wired(genome, scene, stream)
        else:
            mutate_classically(genome, stream)
        if uniform(stream) >= method.mutation_rate:
            break
    if method.wired:
        cut_loose_ends(genome)
    else:
        tie_loose_ends(genome, stream)
    sort_wires(genome)


@inner
def _allowance(method: Method, population: Population, child: Record) -> int:
    """With more fatal choices than this on a lone level a child cannot survive, so there is no need to count on."""
    if not method.elitist or method.trained > 1 or population.status[0].phase != BREEDING:
        return _ANY_NUMBER
    last = population.creatures[population.survivors[-1]]
    return int(max(last.marks.mistakes + method.wire_cost * (last.genome.wires - child.genome.wires) // MISTAKE, 0))


@inner
def _score(
    method: Method,
    graph: PackedGraph,
    population: Population,
    workspace: Workspace,
    rival: int,
    first: int,
    child: Record,
    mistakes: NDArray[np.int32],
) -> bool:
    """Plays every training level from `first` round, unless the child falls too far behind a `rival`."""
    marks, levels, allowed = child.marks, method.trained, _allowance(method, population, child)
    behind = to_come = 0  # in cost; the second is what the rival loses on the levels not yet played
    if rival != NO_PARENT:
        behind = method.wire_cost * (child.genome.wires - population.creatures[rival].genome.wires)
        to_come = weighed_mistakes(population, rival)
    forget(workspace)
    marks.mistakes, marks.blunder, marks.wins, covered = 0, NO_BLUNDER, 0, 0
    for played in range(levels):
        level, before = first + played - levels * (first + played >= levels), marks.mistakes
        if method.coached:
            x = play_coached(graph, child.genome, workspace, level, allowed, marks)
        else:
            x = play_from(graph, child.genome, workspace, graph.levels[level, START])
        mistakes[level] = marks.mistakes - before
        if rival != NO_PARENT:
            behind += population.weights[level] * (mistakes[level] - population.mistakes[rival, level])
            to_come -= population.weights[level] * population.mistakes[rival, level]
            if behind > min(to_come, MISTAKE + to_come // _SLACK_ONE_IN):
                return False
        covered += min(x, graph.levels[level, FINISH]) * _FINE // graph.levels[level, FINISH]
        marks.wins += x >= graph.levels[level, FINISH]
        if level == 0:
            marks.x = x
    marks.progress = covered / (levels * _FINE)
    return True
