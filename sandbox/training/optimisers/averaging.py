"""Breeding by averaging: truncation selection, arithmetic crossover and Gaussian mutation.

The best few members survive unchanged. Each pair of survivors has one child, which is their mean with every gene
mutated. A mean lies between its parents, so without mutation the population shrinks to a single point.

Reference: Eiben and Smith, "Introduction to Evolutionary Computing" (2015), on arithmetic recombination.
"""

import itertools

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sandbox.kernels.decorators import kernel
from sandbox.training.optimisers.breeding import Breeding
from sandbox.training.optimisers.optimiser import Reals, Vectors
from sandbox.training.optimisers.selection import Ranking
from sandbox.training.streams import Stream, normal


class Averaging(Breeding):
    def __init__(self, members: int, genes: int) -> None:
        super().__init__(members, genes)
        self._couples = np.array(couples(members), np.int32)

    def ask(self, sigmas: ArrayLike, stream: Stream) -> Vectors:
        self._sigmas[:] = sigmas
        _breed(self.state["population"], self.state["ranking"], self._couples, self._sigmas, stream, self.population)
        return self.population


def couples(members: int) -> list[tuple[int, int]]:
    """Returns the ranks of each member's two parents. A survivor is its own parent twice.

    As few survive as can fill the population: of ten, the best four survive and have six children.
    """
    survivors = next(count for count in itertools.count(1) if count * (count + 1) // 2 >= members)
    ranks = range(survivors)
    return [*((rank, rank) for rank in ranks), *itertools.combinations(ranks, 2)][:members]


@kernel
def _breed(
    parents: Vectors, ranking: Ranking, pairs: NDArray[np.int32], sigmas: Reals, stream: Stream, children: Vectors
) -> None:
    for child in range(len(children)):
        mother = ranking[pairs[child, 0]]
        father = ranking[pairs[child, 1]]
        is_survivor = mother == father
        for gene in range(children.shape[1]):
            mutation = 0.0 if is_survivor else sigmas[gene] * normal(stream)
            children[child, gene] = (parents[mother, gene] + parents[father, gene]) / 2 + mutation
