"""A population of small networks on classic levels, which trains on their graph."""

import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.model import CLASSIC, Level
from sandbox.games.gde.brain.creature import Creature, check_genomes
from sandbox.games.gde.brain.genome import MAX_NODES, MAX_WIRES
from sandbox.games.gde.engines.graph_engine import NO_BLUNDER, Workspace, new_workspace
from sandbox.games.gde.engines.packed_graph import packed_graph_of
from sandbox.games.gde.learners.networks.genetic_algorithm import work
from sandbox.games.gde.learners.population import CreatureBreeding
from sandbox.games.gde.learners.records import BREEDING, ENTRY, MISTAKE, Method, new_offspring, new_population
from sandbox.games.gde.settings import GdeSettings
from sandbox.storage.errors import UserError
from sandbox.training.contract import Entries, State, require

_MOST_COUNTED = 1 << 24
_NO_ENTRIES = np.zeros(0, ENTRY)

_WIRE_COST_GROWTH = 0.8  # with the number of levels; at 0.5, creatures learn more of them by heart


class NetworkBreeding(CreatureBreeding):
    """A genetic algorithm on small networks."""

    entry = ENTRY

    @classmethod
    def can_learn(cls, levels: tuple[Level, ...]) -> bool:
        return levels[0].rules == CLASSIC

    def __init__(self, settings: GdeSettings, levels: tuple[Level, ...]) -> None:
        super().__init__(settings, levels)
        trained = len(levels) - settings.held_out
        self._graph = packed_graph_of(levels)
        self._method = Method(
            settings.seed,
            float(settings.mutation_rate),
            settings.restart_after,
            settings.coached,
            settings.wired,
            settings.elitist,
            round(settings.wire_cost * trained**_WIRE_COST_GROWTH * MISTAKE),
            trained,
        )
        self._population = new_population(settings.population, trained)
        self._offspring = new_offspring(settings.population, trained)
        self.state = self._population._asdict()
        self._threads = threading.local()

    @property
    def _workspace(self) -> Workspace:
        if not hasattr(self._threads, "workspace"):
            self._threads.workspace = new_workspace(self._graph)
        workspace: Workspace = self._threads.workspace
        return workspace

    def ask(self, generation: int) -> int:
        self._generation = generation
        breeds = self._population.status["phase"][0] == BREEDING
        return self.settings.population // 2 if breeds else self.settings.population

    def evaluate(self, first: int, last: int) -> None:
        self._work(self._generation, (first, last), _NO_ENTRIES)

    def tell(self, generation: int, entries: Entries) -> None:
        self._work(generation, (0, 0), entries[:1])

    def advance(self, generation: int, entries: Entries, stop_at_win: bool) -> int:
        """Many generations in one kernel."""
        return self._work(generation, (0, self.settings.population), entries, stop_at_win)

    def _work(self, generation: int, jobs: tuple[int, int], entries: Entries, stop_at_win: bool = False) -> int:
        parts = self._method, self._graph, self._population, self._offspring, self._workspace
        return work(*parts, generation, jobs, entries, stop_at_win)

    def give_birth(self, generation: int) -> NDArray[Any]:
        self.evaluate(0, self.ask(generation))
        return self._offspring.creatures

    def genomes_like(self, creature: Creature) -> NDArray[Any]:
        if not creature.is_classic:
            raise UserError(
                f"This population's brains have at most {MAX_NODES} nodes and {MAX_WIRES} wires, with eyes for boxes "
                "and spikes and nothing else. Start a run with Memory on, which takes any creature."
            )
        return creature.genomes()

    def check_genomes(self, genomes: NDArray[Any]) -> None:
        check_genomes(genomes)

    def inherit(self, state: State, rescore: bool) -> None:
        super().inherit(state, rescore)
        self._population.creatures["marks"]["blunder"] = NO_BLUNDER

    def check(self, state: State, entries: Entries) -> None:
        super().check(state, entries)
        marks = state["creatures"]["marks"]
        require((marks["blunder"] >= 0) & (marks["blunder"] < len(self._graph.places)), "a creature's place")
        for counts in (marks["mistakes"], state["mistakes"], state["weights"]):
            require((counts >= 0) & (counts < _MOST_COUNTED), "a count of fatal choices")
