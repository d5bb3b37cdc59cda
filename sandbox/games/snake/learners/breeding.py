"""Snakes learn by breeding: the fittest members of one population are the parents of the next.

The first population has random weights. After that the optimiser breeds each from the ranking of the one before, and
the leader is that ranking's best snake, which always survives unchanged. The two learners here differ only in how
parents are chosen and mixed: `genetic.py` and `averaging.py` in `training/optimisers` say how, with references.
"""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from sandbox.games.snake.learners.neuroevolution import MUTATIONS, Neuroevolution, spread_ranks, stream_of
from sandbox.games.snake.network import Genome, genome_size
from sandbox.games.snake.play import Results
from sandbox.games.snake.settings import SnakeSettings
from sandbox.kernels.decorators import Record
from sandbox.training.contract import Entries, State, require
from sandbox.training.optimisers.averaging import Averaging, couples
from sandbox.training.optimisers.breeding import Breeding
from sandbox.training.optimisers.genetic import GeneticAlgorithm
from sandbox.training.optimisers.selection import Ranking
from sandbox.training.snapshot import Snapshot

_FIRST_SIGMA = 0.5  # of the first population's random weights
_KEPT_WEIGHTS = 1200  # about this many for each generation in the history


class _BreedingLearner(Neuroevolution):
    optimiser_type: ClassVar[type[Breeding]]

    def __init__(self, settings: SnakeSettings, levels: tuple[Any, ...]) -> None:
        self._optimiser = self.optimiser_type(settings.population, genome_size(settings))
        super().__init__(settings, levels, self._optimiser, self._optimiser.state)

    def propose(self, generation: int) -> Genome:
        stream = stream_of(self.settings, generation, MUTATIONS)
        if generation == 1:
            population = self._optimiser.begin(_FIRST_SIGMA, stream)
        else:
            population = self._optimiser.ask(self.settings.mutation, stream)
        leader: Genome = population[0]
        return leader

    def learn(self, results: Results, fitness: NDArray[np.float64], ranking: Ranking, entry: Record) -> None:
        # Many snakes eat equally many apples. This ranking breaks ties at random, so survivors have no head start.
        # `tell` takes a ranking in place of fitness when it is given nothing else.
        self._optimiser.tell(ranking)

    @classmethod
    def kept_ranks(cls, settings: SnakeSettings) -> list[int]:
        """The history keeps more snakes if they are small. An odd number of them includes the median."""
        count = max(_KEPT_WEIGHTS // genome_size(settings), 3)
        return spread_ranks(settings.population, count if count % 2 else count + 1)

    @classmethod
    def population_in(cls, run: Snapshot, row: int) -> Genome | None:
        """Only the latest population is still there."""
        return run.state["population"] if run.history["generation"][row] == run.generation else None

    def check(self, state: State, entries: Entries) -> None:
        super().check(state, entries)
        require(np.sort(state["ranking"]) == np.arange(self.settings.population), "the ranking")


class GeneticLearner(_BreedingLearner):
    """Tournaments pick the parents, and a child takes each weight from one or the other."""

    optimiser_type = GeneticAlgorithm


class AveragingLearner(_BreedingLearner):
    """The best few survive, and a child is the mean of two of them, as in Marc Kletz's experiment."""

    optimiser_type = Averaging

    @classmethod
    def parents(cls, settings: SnakeSettings) -> list[tuple[int, int]]:
        return couples(settings.population)
