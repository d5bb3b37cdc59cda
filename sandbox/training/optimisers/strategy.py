"""An evolution strategy in the manner of OpenAI-ES, which improves one vector: the centre.

It tries random changes to the centre in mirrored pairs, one plus and one minus. The difference in rank within each pair
says whether that change helps, and the changes, weighted so, estimate the gradient of the fitness. Adam then takes a
step up that gradient. The members themselves are thrown away.

References: Salimans and others, "Evolution Strategies as a Scalable Alternative to Reinforcement Learning" (2017), and
Kingma and Ba, "Adam: A Method for Stochastic Optimization" (2015).
"""

import numpy as np
from numpy.typing import ArrayLike

from sandbox.kernels.decorators import kernel
from sandbox.training.optimisers.optimiser import Optimiser, Reals, Vectors
from sandbox.training.streams import Stream, normal

_BETA_1 = 0.9  # how much Adam keeps of its running mean of the gradient
_BETA_2 = 0.999  # and of the gradient's square
_EPSILON = 1e-12


class EvolutionStrategy(Optimiser):
    def __init__(self, members: int, genes: int) -> None:
        if members < 2 or members % 2:
            raise ValueError(f"mirrored samples need an even number of members, not {members}")
        super().__init__(members, genes)
        self.state = {
            "centre": np.zeros(genes, np.float32),
            "moments": np.zeros((2, genes)),  # Adam's running means of the gradient and of its square
        }
        self._centre = np.zeros(genes, np.float32)  # of the population that was last asked for
        self._rates = np.ones(genes)

    def ask(self, sigmas: ArrayLike, stream: Stream, centre: Vectors | None = None) -> Vectors:
        """Samples around the centre of the state. Give another `centre` to start from somewhere else."""
        self._centre[:] = self.state["centre"] if centre is None else centre
        self._sigmas[:] = sigmas
        _sample_mirrored(self._centre, self._sigmas, stream, self.population)
        return self.population

    def tell(self, fitness: Reals, rates: ArrayLike, step: int, decay: float = 0.0) -> None:
        """Moves the centre towards higher fitness. Weight decay first shrinks it by the share `decay`."""
        if len(fitness) != len(self.population) or step < 1:
            raise ValueError("each member needs one fitness, and steps count from 1")
        centre = self.state["centre"]
        centre[:] = self._centre * (1 - decay)
        self._rates[:] = rates
        ranks = centred_ranks(fitness)
        _adam_step(centre, self.state["moments"], self.population, ranks, self._sigmas, self._rates, step)

    def forget(self) -> None:
        """Drops Adam's running means, before starting again from step 1."""
        self.state["moments"][:] = 0


def centred_ranks(fitness: Reals) -> Reals:
    """Replaces fitness by rank, from -0.5 for the worst to 0.5 for the best, so that no outlier can sway a step.

    Equals share a rank, so a tie pulls nowhere.
    """
    ordered = np.sort(fitness)
    worse = np.searchsorted(ordered, fitness, "left")
    no_better = np.searchsorted(ordered, fitness, "right")
    return (worse + no_better - len(fitness)) / (2 * (len(fitness) - 1))


@kernel
def _sample_mirrored(centre: Vectors, sigmas: Reals, stream: Stream, population: Vectors) -> None:
    """Members 2n and 2n + 1 lie on opposite sides of the centre."""
    for pair in range(len(population) // 2):
        for gene in range(len(centre)):
            change = sigmas[gene] * normal(stream)
            population[2 * pair, gene] = centre[gene] + change
            population[2 * pair + 1, gene] = centre[gene] - change


@kernel
def _adam_step(
    centre: Vectors, moments: Reals, population: Vectors, ranks: Reals, sigmas: Reals, rates: Reals, step: int
) -> None:
    """Moves each gene by about its rate where the gradient is steady, and by less where it keeps changing sign."""
    mean = moments[0]
    mean_square = moments[1]
    # Both means start at zero, and these factors correct that bias.
    mean_correction = 1 - _BETA_1 ** float(step)
    square_correction = 1 - _BETA_2 ** float(step)
    for gene in range(len(centre)):
        if sigmas[gene] == 0:  # it was not varied, so nothing was learnt about it
            continue
        gradient = 0.0
        for plus in range(0, len(population), 2):
            minus = plus + 1
            gradient += (ranks[plus] - ranks[minus]) * (population[plus, gene] - population[minus, gene])
        gradient /= sigmas[gene]
        mean[gene] += (1 - _BETA_1) * (gradient - mean[gene])
        mean_square[gene] += (1 - _BETA_2) * (gradient * gradient - mean_square[gene])
        direction = mean[gene] / mean_correction / (np.sqrt(mean_square[gene] / square_correction) + _EPSILON)
        centre[gene] += rates[gene] * direction
