"""The ways in which one generation of snakes leads to the next."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sandbox.games.snake.network import Genome, genome_size
from sandbox.games.snake.play import BREEDING_ROUNDS, Results
from sandbox.games.snake.rules import Fate
from sandbox.games.snake.settings import SnakeSettings
from sandbox.games.snake.step_sizes import StepSizer
from sandbox.training.contract import State, require
from sandbox.training.history import MAX_GENERATION
from sandbox.training.optimisers.averaging import Averaging
from sandbox.training.optimisers.breeding import scatter
from sandbox.training.optimisers.genetic import GeneticAlgorithm
from sandbox.training.optimisers.selection import Ranking
from sandbox.training.optimisers.strategy import EvolutionStrategy
from sandbox.training.streams import Stream, new_stream

BREEDING, RANKING, BEGINNING = range(3)  # the streams of a generation

_FIRST_CENTRE_SIGMA, _FIRST_POPULATION_SIGMA = 0.1, 0.5
_SKILLED = 0.7  # the share of the board's apples that a stuck strategy never reaches
_MOSTLY_WINNING, _BOLDNESS_STEP = 0.8, 0.05

_SEARCH = np.dtype([("attempt", np.int64), ("age", np.int64), ("skilled", np.int64), ("boldness", np.float64)])


def stream_of(settings: SnakeSettings, generation: int, purpose: int) -> Stream:
    return new_stream(settings.seed, BREEDING_ROUNDS + generation, purpose)


class Breeder(ABC):
    """`breed` fills `population`, and `leader`, which is tested on unseen games. Only `learn` changes `state`."""

    state: State
    population: NDArray[np.float32]

    def __init__(self, settings: SnakeSettings) -> None:
        self.settings = settings
        self.leader, self.centre = np.zeros((2, genome_size(settings)), np.float32)
        self.boldness = 0.0

    @abstractmethod
    def breed(self, generation: int) -> None: ...

    @abstractmethod
    def learn(self, results: Results, fitness: NDArray[np.float64], ranking: Ranking) -> None: ...

    @abstractmethod
    def check(self, state: State) -> None: ...


class Strategy(Breeder):
    """Samples around one centre. While most samples win they stray further, which finds surer, shorter games."""

    def __init__(self, settings: SnakeSettings) -> None:
        super().__init__(settings)
        self._optimiser = EvolutionStrategy(settings.population, len(self.centre))
        self._sizer = StepSizer(settings)
        self.population = self._optimiser.population
        self.state = {
            "search": np.zeros(1, _SEARCH),
            "centre": self._optimiser.state["centre"],
            "average": self.centre.copy(),
            "moments": self._optimiser.state["moments"],
        }
        self._search: Any = self.state["search"][0]

    def breed(self, generation: int) -> None:
        if self._search["age"]:
            self.centre[:], self.leader[:] = self.state["centre"], self.state["average"]
        else:
            scatter(_FIRST_CENTRE_SIGMA, stream_of(self.settings, generation, BEGINNING), self.centre[None])
            self.leader[:] = self.centre
        self.boldness = float(self._search["boldness"])
        self.sample(generation, self.centre, self.settings.mutation, self.boldness)

    def sample(self, generation: int, centre: Genome, mutation: float, boldness: float) -> None:
        """A kept generation's population can be drawn again like this."""
        self._sizes = self._sizer.sizes(mutation, boldness)
        self._optimiser.ask(self._sizes.sigmas, stream_of(self.settings, generation, BREEDING), centre)

    def learn(self, results: Results, fitness: NDArray[np.float64], ranking: Ranking) -> None:
        settings, state, search = self.settings, self.state, self._search
        age, centre = int(search["age"]) + 1, state["centre"]
        self._optimiser.tell(fitness, self._sizes.rates, age, self._sizes.decay)
        averaged = 1 + min(age / 16, settings.leader_games / results.shape[1])  # generations
        state["average"][:] = self.leader + (centre - self.leader) / averaged

        is_winning = np.count_nonzero(results["fate"] == Fate.PERFECT.value) > _MOSTLY_WINNING * results.size
        change = _BOLDNESS_STEP if is_winning and settings.parity else -_BOLDNESS_STEP
        search["boldness"] = min(max(self.boldness + change, 0), 1)
        search["skilled"] |= results["apples"].mean() > _SKILLED * results["most_apples"].mean()
        search["age"] = age
        # Some beginnings lead to snakes that rush at apples and never learn to keep a way out.
        if not search["skilled"] and 0 < settings.restart_after * (1 + int(search["attempt"]) / 5) <= age:
            search["attempt"] += 1
            search["age"] = 0
            self._optimiser.forget()

    def check(self, state: State) -> None:
        search, (momentum, squares) = state["search"], state["moments"]
        for name, limit in (("attempt", MAX_GENERATION), ("age", MAX_GENERATION), ("skilled", 1), ("boldness", 1)):
            require((search[name] >= 0) & (search[name] <= limit), f"the strategy's {name}")
        require((squares >= 0) & (np.abs(momentum) <= 100 * np.sqrt(np.abs(squares)) + 1e-9), "the strategy's momentum")


class Parents(Breeder):
    """The best of one population are the parents of the next, by averaging or by the genetic algorithm."""

    def __init__(self, settings: SnakeSettings) -> None:
        super().__init__(settings)
        kind = Averaging if settings.breeding == "averaging" else GeneticAlgorithm
        self._optimiser = kind(settings.population, len(self.centre))
        self.population, self.state = self._optimiser.population, self._optimiser.state

    def breed(self, generation: int) -> None:
        stream = stream_of(self.settings, generation, BREEDING)
        if generation == 1:
            self._optimiser.begin(_FIRST_POPULATION_SIGMA, stream)
        else:
            self._optimiser.ask(self.settings.mutation, stream)
        self.leader[:] = self.population[0]

    def learn(self, results: Results, fitness: NDArray[np.float64], ranking: Ranking) -> None:
        self._optimiser.tell(ranking)

    def check(self, state: State) -> None:
        require(np.sort(state["ranking"]) == np.arange(self.settings.population), "the ranking")
