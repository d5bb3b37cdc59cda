"""One generation of GDE creatures: the young are taken in, and everyone is ranked and described."""

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.brain.genome import MAX_WIRES, count, nodes_of
from sandbox.games.gde.engines.graph_engine import Workspace, forget, play_from
from sandbox.games.gde.engines.packed_graph import FINISH, START, PackedGraph
from sandbox.games.gde.learners.networks.scoring import raise_creature
from sandbox.games.gde.learners.records import (
    BIRTH,
    BREEDING,
    MISTAKE,
    NO_PARENT,
    SAMPLES,
    Method,
    Offspring,
    Population,
    job_count,
    weighed_mistakes,
)
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, inner, kernel
from sandbox.training.contract import Entries
from sandbox.training.optimisers.selection import Ranking, at_percentile, cubic_survivors, rank
from sandbox.training.streams import Stream, open_stream

WHOLE = 1 << 23  # progress as a whole number: fine enough to tell one tick on the longest level
_SELECTION_STREAM = -1
_GROWING = 128  # generations in which a failed level gains the cost of a mistake and a connector
_FADING = 256  # and in which most of its extra weight would go


@kernel
def work(
    method: Method,
    graph: PackedGraph,
    population: Population,
    offspring: Offspring,
    workspace: Workspace,
    generation: int,
    jobs: tuple[int, int],
    entries: Entries,
    stop_at_win: bool,
) -> int:
    """For each entry, does that range of a generation's jobs and selects. With no entries, only does the jobs.

    It is the one kernel of training, so that its parts are compiled only once. Returns how many entries it filled.
    """
    for done in range(max(len(entries), 1)):
        for job in range(jobs[0], min(jobs[1], job_count(population))):
            offspring.viable[job] = raise_creature(
                method, graph, population, offspring, workspace, generation + done, job
            )
        if len(entries):
            _select(method, graph, population, offspring, workspace, generation + done, entries[done])
            if stop_at_win and entries[done].won:
                return done + 1
    return len(entries)


@inner
def _select(
    method: Method,
    graph: PackedGraph,
    population: Population,
    offspring: Offspring,
    workspace: Workspace,
    generation: int,
    entry: Record,
) -> None:
    creatures, status, stream = population.creatures, population.status[0], workspace.stream
    open_stream(stream, method.seed, generation, _SELECTION_STREAM)
    _take_in(population, offspring)
    for index in range(len(creatures)):
        offspring.keys[index] = int(creatures[index].marks.progress * WHOLE)
    rank(offspring.keys, stream, offspring.by_progress, offspring.space)
    if _find_leader(population, offspring.by_progress, generation):
        _examine_leader(method, graph, workspace, creatures[status.leader].genome, status)
    _describe(population, offspring.by_progress, entry)
    entry.won = entry.wins == method.trained

    best_key = offspring.keys[offspring.by_progress[0]]
    if method.coached:
        best_key = _rank_by_cost(method, population, offspring, stream)
    else:
        for place in range(len(creatures)):
            population.ranking[place] = offspring.by_progress[place]
    _choose_survivors(method, population, offspring.survives, stream)
    _watch_for_a_stall(method, status, best_key, entry.won != 0)


@inner
def _take_in(population: Population, offspring: Offspring) -> None:
    """A child takes the place of one that was culled. Where it was given up, that one stays, at its low rank."""
    for job in range(job_count(population)):
        if offspring.viable[job]:
            population.evaluations[0] += 1
            place = population.culled[job] if population.status[0].phase == BREEDING else job
            copy_record(population.creatures[place], offspring.creatures[job])
            for level in range(len(population.weights)):
                population.mistakes[place, level] = offspring.mistakes[job, level]


@inner
def _rank_by_cost(method: Method, population: Population, offspring: Offspring, stream: Stream) -> int:
    """Returns a key by which a stall is judged: the fewest fatal choices, and then the fewest wires."""
    lowest = 1 << 62
    if method.trained > 1:
        _reweigh(method, population)
    for index in range(len(population.creatures)):
        creature = population.creatures[index]
        offspring.keys[index] = -(weighed_mistakes(population, index) + method.wire_cost * creature.genome.wires)
        if method.trained == 1 and creature.marks.wins:  # on many levels this would reward learning them by heart
            offspring.keys[index] += method.wire_cost * MAX_WIRES
        lowest = min(lowest, creature.marks.mistakes * MISTAKE + creature.genome.wires)
    rank(offspring.keys, stream, population.ranking, offspring.space)
    return -lowest


@inner
def _reweigh(method: Method, population: Population) -> None:
    """The levels that the first in rank keeps failing grow heavier, until a change that mends them pays."""
    growth = (MISTAKE + method.wire_cost) // _GROWING
    for level in range(method.trained):
        excess = population.weights[level] - MISTAKE if population.status[0].phase == BREEDING else 0
        fails = population.mistakes[population.ranking[0], level] > 0
        population.weights[level] = MISTAKE + excess * (_FADING - 1) // _FADING + fails * growth


@inner
def _watch_for_a_stall(method: Method, status: Record, best_key: int, won: bool) -> None:
    if status.phase != BREEDING or best_key > status.best_key:
        status.best_key, status.stalled = best_key, 0
    else:
        status.stalled += 1
    # On several levels a win is not the end: of many winners, the smallest does best on unseen ones.
    restarts = 0 < method.restart_after <= status.stalled and (method.trained > 1 or not won)
    status.phase = BIRTH if restarts else BREEDING
    status.restarts += restarts


@inner
def _choose_survivors(method: Method, population: Population, survives: NDArray[np.bool_], stream: Stream) -> None:
    size = len(survives)
    if method.elitist:
        for place in range(size):
            survives[place] = place < size // 2
    else:
        cubic_survivors(stream, survives)
    kept = 0
    for place in range(size):
        if survives[place]:
            population.survivors[kept] = population.ranking[place]
        else:
            population.culled[place - kept] = population.ranking[place]
        kept += survives[place]


@inner
def _merit(creature: Record) -> float:
    """Progress, and among equals the fewer wires."""
    return float(int(creature.marks.progress * WHOLE) - creature.genome.wires / 256)


@inner
def _find_leader(population: Population, by_progress: Ranking, generation: int) -> bool:
    """The one with most merit, which leads until it is beaten or culled. Says whether the leader is new."""
    creatures, status = population.creatures, population.status[0]
    leader = status.leader
    for index in by_progress:
        if creatures[index].marks.progress < creatures[leader].marks.progress:
            break
        if _merit(creatures[index]) > _merit(creatures[leader]):
            leader = index
    marks = creatures[leader].marks
    is_new = leader != status.leader or marks.born == generation or status.phase != BREEDING
    if is_new:
        status.leader = leader
        status.has_parent = marks.parent != NO_PARENT and creatures[marks.parent].marks.born < marks.born
        copy_record(status.leader_parent, creatures[marks.parent if status.has_parent else leader].genome)
    return bool(is_new)


@inner
def _examine_leader(method: Method, graph: PackedGraph, workspace: Workspace, genome: Record, status: Record) -> None:
    forget(workspace)
    status.unseen, status.unseen_wins = 0.0, 0
    for level in range(method.trained, len(graph.levels)):
        share = play_from(graph, genome, workspace, graph.levels[level, START]) / graph.levels[level, FINISH]
        status.unseen += min(share, 1.0)
        status.unseen_wins += share >= 1
    status.unseen /= max(len(graph.levels) - method.trained, 1)


@inner
def _describe(population: Population, by_progress: Ranking, entry: Record) -> None:
    creatures = population.creatures
    status, nodes = population.status[0], 0
    for index in range(len(creatures)):
        nodes += count(nodes_of(creatures[index].genome))
    best = creatures[status.leader]
    copy_record(entry.best, best.genome)
    copy_record(entry.parent, status.leader_parent)
    entry.has_parent = status.has_parent
    copy_record(entry.middle, creatures[at_percentile(by_progress, 50)].genome)
    copy_record(entry.worst, creatures[at_percentile(by_progress, 0)].genome)
    entry.score, entry.merit, entry.wins = best.marks.progress, _merit(best), best.marks.wins
    entry.p90 = creatures[at_percentile(by_progress, 90)].marks.progress
    entry.p75 = creatures[at_percentile(by_progress, 75)].marks.progress
    entry.median = creatures[at_percentile(by_progress, 50)].marks.progress
    entry.p25 = creatures[at_percentile(by_progress, 25)].marks.progress
    entry.p10 = creatures[at_percentile(by_progress, 10)].marks.progress
    entry.nodes, entry.wires, entry.mean_nodes = count(nodes_of(best.genome)), best.genome.wires, nodes / len(creatures)
    entry.restarts, entry.unseen, entry.unseen_wins = status.restarts, status.unseen, status.unseen_wins
    for sample in range(SAMPLES):
        marks = creatures[by_progress[sample * (len(creatures) - 1) // (SAMPLES - 1)]].marks
        entry.sample_progress[sample], entry.sample_x[sample] = marks.progress, marks.x
