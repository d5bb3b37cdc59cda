"""This learner holds the arrays of `genetic_algorithm.py`, and calls its kernel."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.model import Level
from sandbox.games.gde.brain.creature import check_genomes
from sandbox.games.gde.brain.creature_brain import creature_in
from sandbox.games.gde.brain.genome import HAND_WIRED, MAX_NODES, MAX_WIRES
from sandbox.games.gde.brain.interface import Brain
from sandbox.games.gde.engines.course import training_of
from sandbox.games.gde.engines.graph_engine import NO_BLUNDER, new_workspace
from sandbox.games.gde.engines.packed_graph import packed_graph_of
from sandbox.games.gde.learners.families.choosing import choose_within_families, new_rivals, record_niches
from sandbox.games.gde.learners.networks.genetic_algorithm import Sorting, run_generations
from sandbox.games.gde.learners.networks.scoring import (
    MISTAKE,
    NETWORK_CREATURE,
    MistakeTable,
    NetworkOptions,
)
from sandbox.games.gde.learners.population import PopulationLearner
from sandbox.games.gde.learners.records import Offspring, entry_type, new_population
from sandbox.games.gde.learners.selection import SelectionRules, Standings, admit_offspring, close_generation
from sandbox.games.gde.settings import GdeSettings
from sandbox.storage.errors import UserError
from sandbox.training.contract import Entries, State, require
from sandbox.training.optimisers.selection import rank, ranking_space
from sandbox.training.streams import new_stream

_WIRE_COST_GROWTH = 0.8  # It grows with the number of levels to this power. At 0.5, more levels are learnt by heart.
_MOST_COUNTED = 1 << 24


class NetworkEvolution(PopulationLearner):
    """A genetic algorithm on small networks. Each child is one job."""

    creature_type = NETWORK_CREATURE
    rivals = new_rivals(size=2, cells=0.0, patience=1)
    """The kernel takes some in any case, but looks at them only in a run with families, which has its own."""

    @classmethod
    def can_learn(cls, levels: tuple[Level, ...]) -> bool:
        return training_of(levels[0]).has_graph

    @classmethod
    def load_kernel_parts(cls) -> None:
        population = new_population(cls.creature_type, 2)
        offspring = Offspring(population.creatures.copy(), np.zeros(2, bool))
        standings = Standings(np.zeros(2), population.ranking.copy(), np.zeros(2, bool))
        rivals = new_rivals(2, 1.0, 1)
        entries = np.zeros(1, entry_type(cls.creature_type["genome"]))
        record_niches(rivals, population, offspring)
        admit_offspring(population, offspring)
        rank(np.zeros(2, np.int64), new_stream(0), standings.by_progress, ranking_space(2))
        close_generation(SelectionRules(True, 0, 1), population, standings, 0, new_stream(0), 1, entries)
        choose_within_families(rivals, population, standings.merits)

    def __init__(self, settings: GdeSettings, levels: tuple[Level, ...]) -> None:
        super().__init__(settings, levels)
        self._graph = packed_graph_of(levels)
        self._options = NetworkOptions(
            seed=settings.seed,
            mutation_rate=float(settings.mutation_rate),
            coached=settings.coached,
            wired=settings.wired,
            elitist=settings.elitist,
            families=False,
            wire_cost=round(settings.wire_cost * self.trained**_WIRE_COST_GROWTH * MISTAKE),
            levels=self.trained,
        )
        counts = np.zeros((settings.population, self.trained), np.int32)
        self._mistakes = MistakeTable(counts, np.full(self.trained, MISTAKE, np.int32), counts.copy())
        self._sorting = Sorting(np.zeros(settings.population, np.int64), ranking_space(settings.population))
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
        selecting = self.selection, self.standings, self._sorting, self.rivals
        return run_generations(*breeding, *selecting, generation, jobs, entries, stop_at_win)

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
