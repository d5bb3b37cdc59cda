"""This is the base class of the optimisers that breed each population from the fittest members of the last."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sandbox.training.optimisers.optimiser import Optimiser, Vectors, scatter
from sandbox.training.streams import Stream


class Breeding(Optimiser):
    """Its state is the last population and that population's ranking. `ask` puts the best parent first, unchanged."""

    def __init__(self, members: int, genes: int) -> None:
        super().__init__(members, genes)
        self._everyone = list(range(members))
        self.state = {"population": self.population.copy(), "ranking": np.arange(members, dtype=np.int32)}

    def begin(self, sigmas: ArrayLike, stream: Stream) -> Vectors:
        self._sigmas[:] = sigmas
        scatter(self._sigmas, stream, self.population)
        return self.population

    def tell(self, fitness: NDArray[Any], rates: ArrayLike = 0.0, step: int | None = None) -> None:
        """Only the order of the members matters here, and of two equals the earlier ranks higher.

        To break ties in your own way, call `tell(ranking)` with the members' indices alone, best first.
        """
        ranking = np.asarray(fitness) if step is None else np.argsort(-np.asarray(fitness, float), kind="stable")
        if sorted(ranking.tolist()) != self._everyone:
            raise ValueError("tell takes one fitness for each member, with rates and a step, or else a ranking of all")
        self.state["population"][:] = self.population
        self.state["ranking"][:] = ranking
