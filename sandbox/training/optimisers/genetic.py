"""A genetic algorithm on real vectors, with elitism, tournament selection, uniform crossover and Gaussian mutation.

The best few members pass on unchanged, so the best is never lost. Each of the others has two parents, and each parent
is the fittest of a few members drawn at random. The child takes every gene from either parent, and some genes mutate.

Reference: Eiben and Smith, "Introduction to Evolutionary Computing" (2015).
"""

from numpy.typing import ArrayLike

from sandbox.kernels.decorators import kernel
from sandbox.training.optimisers.breeding import Breeding
from sandbox.training.optimisers.optimiser import Reals, Vectors
from sandbox.training.optimisers.selection import Ranking, tournament_winner
from sandbox.training.streams import Stream, below, normal, uniform

_MEMBERS_PER_ELITE = 16
_TOURNAMENT_SIZE = 4
_MUTATION_CHANCE = 0.25  # for each gene


class GeneticAlgorithm(Breeding):
    def ask(self, sigmas: ArrayLike, stream: Stream) -> Vectors:
        self._sigmas[:] = sigmas
        _breed(self.state["population"], self.state["ranking"], self._sigmas, stream, self.population)
        return self.population


@kernel
def _breed(parents: Vectors, ranking: Ranking, sigmas: Reals, stream: Stream, children: Vectors) -> None:
    members = len(children)
    elites = 1 + members // _MEMBERS_PER_ELITE
    for child in range(members):
        is_elite = child < elites
        if is_elite:
            mother = father = ranking[child]
        else:
            mother = ranking[tournament_winner(members, _TOURNAMENT_SIZE, stream)]
            father = ranking[tournament_winner(members, _TOURNAMENT_SIZE, stream)]
        for gene in range(children.shape[1]):
            mutates = not is_elite and uniform(stream) < _MUTATION_CHANCE
            mutation = sigmas[gene] * normal(stream) if mutates else 0.0
            parent = mother if below(stream, 2) else father
            children[child, gene] = parents[parent, gene] + mutation
