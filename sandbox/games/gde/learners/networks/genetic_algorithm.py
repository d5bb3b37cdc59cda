"""A genetic algorithm on small networks, in which eyes feed logic gates and the gates feed the button.

It uses mutation and no crossover. By default it is a (μ + λ) scheme with truncation selection (see Beyer and Schwefel,
"Evolution strategies: a comprehensive introduction", 2002), where μ and λ are each half of the population:

1. Each child is a mutated copy of a survivor, and is scored by playing the levels: `_make_child`.
2. The children replace the culled half, everyone is ranked, and the better half survives: `_run_generations`.

Three settings each add one idea. With all of them off, this is the classic algorithm of 2017.

    coached   ranks by mistakes and size instead of by distance: `scoring.py`
    wired     uses `wired_mutation.py`, which aims at the parent's mistakes, instead of the blind `classic_mutation.py`
    elitist   chooses parents by tournament, and leaves survival to rank alone: `../selection.py`
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import Level, X, Y
from sandbox.games.gde.brain.creature import check_genomes
from sandbox.games.gde.brain.creature_brain import creature_in
from sandbox.games.gde.brain.genome import HAND_WIRED, MAX_NODES, MAX_WIRES, count, nodes_of, sort_wires
from sandbox.games.gde.brain.interface import Brain
from sandbox.games.gde.engines.course import training_of
from sandbox.games.gde.engines.graph_engine import NO_BLUNDER, Workspace, idle_nodes, new_workspace
from sandbox.games.gde.engines.packed_graph import PackedGraph, packed_graph_of
from sandbox.games.gde.learners.networks.classic_mutation import (
    be_born,
    lose_about_half,
    mutate_classically,
    tie_loose_ends,
)
from sandbox.games.gde.learners.networks.scoring import (
    MISTAKE,
    NETWORK_CREATURE,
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
from sandbox.games.gde.learners.population import PopulationLearner
from sandbox.games.gde.learners.records import (
    BIRTH,
    BREEDING,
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
from sandbox.games.gde.settings import MOST_MUTATIONS, GdeSettings
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, inner, kernel
from sandbox.storage.errors import UserError
from sandbox.training.contract import Entries, State, require
from sandbox.training.optimisers.selection import rank, ranking_space
from sandbox.training.streams import Stream, one_in, open_stream, uniform

_WIRE_COST_GROWTH = 0.8  # It grows with the number of levels to this power. At 0.5, more levels are learnt by heart.
_TRIES_TO_MEND = 16
_DRIFTING = 0.3  # This share of children need not mend anything, so that networks can shrink and wander.
_TIDY_ONE_IN = 30  # So seldom, a classic child first loses some of the nodes that never change state.
_MERIT_OF_A_WIRE = -1 / 256  # All of a network's wires together weigh less than one step of progress.
_MOST_COUNTED = 1 << 24


class _Sorting(NamedTuple):
    """The scratch arrays of `rank`."""

    keys: NDArray[np.int64]
    space: NDArray[np.int32]


class NetworkEvolution(PopulationLearner):
    """A genetic algorithm on small networks. Each child is one job."""

    creature_type = NETWORK_CREATURE

    @classmethod
    def can_learn(cls, levels: tuple[Level, ...]) -> bool:
        return training_of(levels[0]).has_graph

    def __init__(self, settings: GdeSettings, levels: tuple[Level, ...]) -> None:
        super().__init__(settings, levels)
        self._graph = packed_graph_of(levels)
        self._options = NetworkOptions(
            seed=settings.seed,
            mutation_rate=float(settings.mutation_rate),
            coached=settings.coached,
            wired=settings.wired,
            elitist=settings.elitist,
            wire_cost=round(settings.wire_cost * self.trained**_WIRE_COST_GROWTH * MISTAKE),
            levels=self.trained,
        )
        counts = np.zeros((settings.population, self.trained), np.int32)
        self._mistakes = MistakeTable(counts, np.full(self.trained, MISTAKE, np.int32), counts.copy())
        self._sorting = _Sorting(np.zeros(settings.population, np.int64), ranking_space(settings.population))
        self._no_entries = np.zeros(0, self.entry)
        self.state |= {"mistakes": counts, "weights": self._mistakes.weights}

    def ask(self, generation: int) -> int:
        self._generation = generation
        return self.settings.population // 2 if self.is_breeding else self.settings.population

    def evaluate(self, first: int, last: int) -> None:
        self._run(self._generation, (first, last), self._no_entries)

    def tell(self, generation: int, entries: Entries) -> None:
        self._run(generation, (0, 0), entries[:1])

    def advance(self, generation: int, entries: Entries, stop_at_win: bool) -> int:
        """A generation is too short for a Python loop, so one kernel runs many."""
        return self._run(generation, (0, self.settings.population), entries, stop_at_win)

    def _run(self, generation: int, jobs: tuple[int, int], entries: Entries, stop_at_win: bool = False) -> int:
        workspace = self.per_thread(lambda: new_workspace(self._graph))
        breeding = self._options, self._graph, self.population, self.offspring, self._mistakes, workspace
        selecting = self.selection, self.standings, self._sorting
        return _run_generations(*breeding, *selecting, generation, jobs, entries, stop_at_win)

    def genomes_like(self, brain: Brain) -> NDArray[Any]:
        creature = creature_in(brain)
        if not creature.is_classic:
            raise UserError(
                f"This population's brains have at most {MAX_NODES} nodes and {MAX_WIRES} wires, with eyes for boxes "
                "and spikes and nothing else. Start a run with Memory on, which takes any creature."
            )
        genomes = creature.genomes()
        genomes["column"][:, HAND_WIRED] = 1
        return genomes

    def check_genomes(self, genomes: NDArray[Any]) -> None:
        check_genomes(genomes)

    @classmethod
    def slips_in(cls, state: State, settings: GdeSettings) -> NDArray[np.int64] | None:
        return state["creatures"]["marks"]["mistakes"] if settings.coached else None

    def inherit(self, state: State, rescore: bool) -> None:
        super().inherit(state, rescore)
        self.population.creatures["marks"]["blunder"] = NO_BLUNDER

    def check(self, state: State, entries: Entries) -> None:
        super().check(state, entries)
        marks = state["creatures"]["marks"]
        require((marks["blunder"] >= 0) & (marks["blunder"] < len(self._graph.places)), "a creature's place")
        for counts in (marks["mistakes"], state["mistakes"], state["weights"]):
            require((counts >= 0) & (counts < _MOST_COUNTED), "a count of fatal choices")


@kernel
def _run_generations(
    options: NetworkOptions,
    graph: PackedGraph,
    population: Population,
    offspring: Offspring,
    mistakes: MistakeTable,
    workspace: Workspace,
    selection: SelectionRules,
    standings: Standings,
    sorting: _Sorting,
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
            offspring.viable[job] = _make_child(options, graph, population, mistakes, workspace, child, generation, job)
        if not len(entries):
            break

        open_stream(stream, options.seed, generation, SELECTION_STREAM)
        _admit(population, offspring, mistakes)
        attainment = _rank_everyone(options, population, mistakes, standings, sorting, stream)
        if close_generation(selection, population, standings, attainment, stream, generation, entries[done:]):
            leader = population.creatures[status.leader]
            status.unseen, status.unseen_wins = examine(options, graph, workspace, leader.genome)
        _complete_entry(population, entries[done])
        if stop_at_win and entries[done].won:
            return done + 1
    return len(entries)


@inner
def _make_child(
    options: NetworkOptions,
    graph: PackedGraph,
    population: Population,
    mistakes: MistakeTable,
    workspace: Workspace,
    child: Record,
    generation: int,
    job: int,
) -> bool:
    """Makes and scores one of the offspring. Returns False if it was given up."""
    phase = population.status[0].phase
    parent = rival = NO_PARENT
    level = 0
    if phase == BREEDING:
        parent = choose_parent(population, options.elitist, job, workspace.stream)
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
    sorting: _Sorting,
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
