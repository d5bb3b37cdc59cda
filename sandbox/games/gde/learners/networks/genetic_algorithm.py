"""A genetic algorithm on small networks, in which eyes feed logic gates and the gates feed the button.

It uses mutation and no crossover. By default it is a (μ + λ) scheme with truncation selection (see Beyer and Schwefel,
"Evolution strategies: a comprehensive introduction", 2002), where μ and λ are each half of the population:

1. Each child is a mutated copy of a survivor, and is scored by playing the levels: `_make_child`.
2. The children replace the culled half, everyone is ranked, and the better half survives: `run_generations`.

Four settings each add one idea. With all of them off, this is the classic algorithm of 2017.

    coached   ranks by mistakes and size instead of by distance: `scoring.py`
    wired     uses `wired_mutation.py`, which aims at the parent's mistakes, instead of the blind `classic_mutation.py`
    elitist   chooses parents by tournament, and leaves survival to rank alone: `../selection.py`
    families  lets rival families choose the parents and the survivors instead: `../families/rivalry.py`

Aiming needs `coached`, which finds the mistakes. With both `coached` and `elitist` on several levels, a child also
races its parent, and is abandoned if it falls behind.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import X, Y
from sandbox.games.gde.brain.genome import MAX_WIRES, count, nodes_of, sort_wires
from sandbox.games.gde.engines.graph_engine import NO_BLUNDER, Workspace, idle_nodes
from sandbox.games.gde.engines.packed_graph import PackedGraph
from sandbox.games.gde.learners.families.choosing import Rivals, choose_within_families, parent_of, record_niches
from sandbox.games.gde.learners.networks.classic_mutation import (
    be_born,
    lose_about_half,
    mutate_classically,
    tie_loose_ends,
)
from sandbox.games.gde.learners.networks.scoring import (
    MISTAKE,
    NO_LIMIT,
    MistakeTable,
    NetworkOptions,
    cost_of_mistakes,
    count_mistakes,
    draw_weak_level,
    examine,
    reweigh_levels,
    score,
)
from sandbox.games.gde.learners.networks.wired_mutation import Surroundings, cut_loose_ends, mutate_wired
from sandbox.games.gde.learners.records import (
    BIRTH,
    BREEDING,
    MOST_MUTATIONS,
    NO_PARENT,
    RESCORING,
    Offspring,
    Population,
    offspring_count,
    place_for,
)
from sandbox.games.gde.learners.selection import (
    FULL_PROGRESS,
    SELECTION_STREAM,
    SelectionRules,
    Standings,
    admit_offspring,
    choose_parent,
    close_generation,
)
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, inner, kernel
from sandbox.training.contract import Entries
from sandbox.training.optimisers.selection import rank
from sandbox.training.streams import Stream, one_in, open_stream, uniform

_TRIES_TO_MEND = 16
_DRIFTING = 0.3  # This share of children need not mend anything, so that networks can shrink and wander.
_TIDY_ONE_IN = 30  # One classic child in this many first loses some of the nodes that never change state.
_MERIT_OF_A_WIRE = -1 / 256  # All of a network's wires together weigh less than one step of progress.


class Sorting(NamedTuple):
    """The scratch arrays of `rank`."""

    keys: NDArray[np.int64]
    space: NDArray[np.int32]


@kernel
def run_generations(
    options: NetworkOptions,
    graph: PackedGraph,
    population: Population,
    offspring: Offspring,
    mistakes: MistakeTable,
    workspace: Workspace,
    selection: SelectionRules,
    standings: Standings,
    sorting: Sorting,
    rivals: Rivals,
    first_generation: int,
    jobs: tuple[int, int],
    entries: Entries,
    stop_at_win: bool,
) -> int:
    """Runs a generation for each entry, and returns how many it ran.

    With no entries it only does that range of jobs, and with no jobs it only selects. One kernel serves all three
    uses so that its parts are compiled only once.
    """
    status = population.status[0]
    stream = workspace.stream
    for done in range(max(len(entries), 1)):
        generation = first_generation + done
        for job in range(jobs[0], min(jobs[1], offspring_count(population))):
            open_stream(stream, options.seed, generation, job)
            child = offspring.creatures[job]
            parent = _choose_parent(options, population, rivals, job, stream)
            is_viable = _make_child(options, graph, population, mistakes, workspace, child, parent, generation, job)
            offspring.viable[job] = is_viable
        if not len(entries):
            break

        open_stream(stream, options.seed, generation, SELECTION_STREAM)
        if options.families:
            _record_niches(rivals, population, offspring)
        _admit(population, offspring, mistakes)
        attainment = _rank_everyone(options, population, mistakes, standings, sorting, stream)
        if close_generation(selection, population, standings, attainment, stream, generation, entries[done:]):
            leader = population.creatures[status.leader]
            status.unseen, status.unseen_wins = examine(options, graph, workspace, leader.genome)
        if options.families:
            for place in range(len(population.creatures)):
                rivals.reaches[place] = population.creatures[place].marks.progress
            choose_within_families(rivals, population, standings.merits)
        _complete_entry(population, entries[done])
        if stop_at_win and entries[done].won:
            return done + 1
    return len(entries)


@inner
def _choose_parent(options: NetworkOptions, population: Population, rivals: Rivals, job: int, stream: Stream) -> int:
    if population.status[0].phase != BREEDING:
        return NO_PARENT
    if options.families:
        return parent_of(rivals, population, job)
    return choose_parent(population, options.elitist, job, stream)


@inner
def _make_child(
    options: NetworkOptions,
    graph: PackedGraph,
    population: Population,
    mistakes: MistakeTable,
    workspace: Workspace,
    child: Record,
    parent: int,
    generation: int,
    job: int,
) -> bool:
    """Makes and scores one of the offspring. Returns False if it was given up."""
    phase = population.status[0].phase
    rival = NO_PARENT
    level = 0
    if phase == BREEDING:
        to_beat = 0
        if options.coached and options.elitist and options.levels > 1:
            # On several levels a child races its parent, and begins on a level where the parent is weak.
            rival = parent
            level = draw_weak_level(mistakes, parent, workspace.stream)
            to_beat = int(np.int64(mistakes.counts[parent, level]))
        if not _breed(options, graph, workspace, population.creatures[parent], child, level, to_beat):
            return False
    elif phase == BIRTH:
        be_born(child.genome, workspace.stream)
    else:
        copy_record(child, population.creatures[job])
    if phase != RESCORING:
        child.marks.born = generation
        child.marks.parent = parent
    return score(options, graph, population, mistakes, workspace, child, job, level, rival)


@inner
def _breed(
    options: NetworkOptions,
    graph: PackedGraph,
    workspace: Workspace,
    parent: Record,
    child: Record,
    level: int,
    to_beat: int,
) -> bool:
    """Makes the child a mutated copy of the parent.

    If there are mistakes `to_beat` on `level`, most children must make fewer there. Such a child is drawn afresh
    several times, which is cheap on one level, and the result is False if none of the draws does better.
    """
    must_mend = to_beat > 0 and uniform(workspace.stream) >= _DRIFTING
    blunder = parent.marks.blunder
    if must_mend:
        # The parent plays that level again, so that the mutations aim at a mistake which it makes there.
        count_mistakes(graph, parent.genome, workspace, level, NO_LIMIT, child.marks)
        blunder = child.marks.blunder
    for _ in range(_TRIES_TO_MEND):
        copy_record(child.genome, parent.genome)
        _mutate(options, graph, workspace, child.genome, blunder)
        if not must_mend or count_mistakes(graph, child.genome, workspace, level, to_beat - 1, child.marks) < to_beat:
            return True
    return False


@inner
def _mutate(options: NetworkOptions, graph: PackedGraph, workspace: Workspace, genome: Record, blunder: int) -> None:
    """Makes one mutation, and each further one with the chance of the mutation rate."""
    stream = workspace.stream
    scene = Surroundings(graph.terrain, graph.places[blunder, X], graph.places[blunder, Y], blunder != NO_BLUNDER)
    if not options.wired and one_in(stream, _TIDY_ONE_IN):
        lose_about_half(genome, idle_nodes(graph, options.levels, genome, workspace), stream)
    for _ in range(MOST_MUTATIONS):
        if options.wired:
            mutate_wired(genome, scene, stream)
        else:
            mutate_classically(genome, stream)
        if uniform(stream) >= options.mutation_rate:
            break
    if options.wired:
        cut_loose_ends(genome)
    else:
        tie_loose_ends(genome, stream)
    sort_wires(genome)


@inner
def _record_niches(rivals: Rivals, population: Population, offspring: Offspring) -> None:
    """Two networks died alike if they got exactly as far."""
    for child in range(offspring_count(population)):
        rivals.new_niches[child] = int(offspring.creatures[child].marks.progress * FULL_PROGRESS)
    record_niches(rivals, population, offspring)


@inner
def _admit(population: Population, offspring: Offspring, mistakes: MistakeTable) -> None:
    admit_offspring(population, offspring)
    for child in range(offspring_count(population)):
        if offspring.viable[child]:
            for level in range(len(mistakes.weights)):
                mistakes.counts[place_for(population, child), level] = mistakes.of_offspring[child, level]


@inner
def _rank_everyone(
    options: NetworkOptions,
    population: Population,
    mistakes: MistakeTable,
    standings: Standings,
    sorting: Sorting,
    stream: Stream,
) -> int:
    """Fills in the standings and the ranking, with ties in random order, and returns the population's attainment."""
    creatures = population.creatures
    keys = sorting.keys
    for place in range(len(creatures)):
        keys[place] = int(creatures[place].marks.progress * FULL_PROGRESS)
        standings.merits[place] = keys[place] + _MERIT_OF_A_WIRE * creatures[place].genome.wires
    rank(keys, stream, standings.by_progress, sorting.space)
    if not options.coached:
        for index in range(len(creatures)):
            population.ranking[index] = standings.by_progress[index]
        return int(keys[population.ranking[0]])

    if options.levels > 1:
        reweigh_levels(options, population, mistakes)
    fewest = 1 << 62  # mistakes, and then wires. It leaves out the weights, since they keep changing.
    for place in range(len(creatures)):
        marks = creatures[place].marks
        wires = creatures[place].genome.wires
        keys[place] = -(cost_of_mistakes(mistakes, place) + options.wire_cost * wires)
        # Any winner ranks above any loser. On several levels, that would reward learning them by heart.
        if options.levels == 1 and marks.wins:
            keys[place] += options.wire_cost * MAX_WIRES
        fewest = min(fewest, marks.mistakes * MISTAKE + wires)
    rank(keys, stream, population.ranking, sorting.space)
    return -fewest


@inner
def _complete_entry(population: Population, entry: Record) -> None:
    nodes = 0
    for place in range(len(population.creatures)):
        nodes += count(nodes_of(population.creatures[place].genome))
    entry.mean_nodes = nodes / len(population.creatures)
    entry.nodes = count(nodes_of(entry.best))
    entry.wires = entry.best.wires
    entry.unseen = population.status[0].unseen
    entry.unseen_wins = population.status[0].unseen_wins
