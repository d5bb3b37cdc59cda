"""The ask and tell that all black-box optimisers share: ask for a population, try it, and tell how each member did."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sandbox.kernels.decorators import kernel
from sandbox.training.streams import Stream, normal

Vectors = NDArray[np.float32]
Reals = NDArray[np.float64]


class Optimiser(ABC):
    """It looks for the vector of `genes` real numbers that has the highest fitness.

    `sigmas` and `rates` are one number or one for each gene, and may differ in every generation.
    """

    state: dict[str, NDArray[Any]]
    """All that it has learnt. Asking never changes it, so a generation can be dropped half done."""

    def __init__(self, members: int, genes: int) -> None:
        self.population: Vectors = np.zeros((members, genes), np.float32)
        self._sigmas = np.ones(genes)

    def begin(self, sigmas: ArrayLike, stream: Stream) -> Vectors:
        """Takes the place of the first `ask`, and spreads the population around zero."""
        return self.ask(sigmas, stream)

    @abstractmethod
    def ask(self, sigmas: ArrayLike, stream: Stream) -> Vectors:
        """Fills `population` and returns it. `sigmas` are the standard deviations of its Gaussian mutations."""

    @abstractmethod
    def tell(self, fitness: Reals, rates: ArrayLike, step: int) -> None:
        """Learns from the fitness of each member that was asked for.

        `rates` are learning rates, and `step` counts generations from 1. They matter only to an optimiser that takes
        gradient steps.
        """


@kernel
def scatter(sigmas: Reals, stream: Stream, population: Vectors) -> None:
    """Draws every gene afresh, from a normal distribution around zero."""
    for member in range(len(population)):
        for gene in range(population.shape[1]):
            population[member, gene] = sigmas[gene] * normal(stream)
