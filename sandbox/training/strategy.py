"""An evolution strategy on real vectors: mirrored samples around a centre, rank weights and Adam."""

import numpy as np
from numpy.typing import NDArray

from sandbox.training.jit import kernel
from sandbox.training.selection import Ranking
from sandbox.training.streams import Stream, normal

Vectors = NDArray[np.float32]

_MOMENTUM_KEPT, _SQUARES_KEPT = 0.9, 0.999


def new_moments(size: int) -> NDArray[np.float64]:
    """Adam's running means of the gradient and of its square."""
    return np.zeros((2, size))


@kernel
def sample(centre: Vectors, sigma: float, stream: Stream, population: Vectors) -> None:
    """Members 2n and 2n + 1 lie on opposite sides of the centre."""
    for pair in range(len(population) // 2):
        for gene in range(len(centre)):
            change = sigma * normal(stream)
            population[2 * pair, gene] = centre[gene] + change
            population[2 * pair + 1, gene] = centre[gene] - change


@kernel
def climb(
    centre: Vectors, moments: NDArray[np.float64], population: Vectors, ranking: Ranking, rate: float, step: int
) -> None:
    """Moves the centre towards its better samples, by about `rate` in each gene. `step` counts from 1."""
    count = len(ranking)
    momentum_seen, squares_seen = 1 - _MOMENTUM_KEPT ** float(step), 1 - _SQUARES_KEPT ** float(step)
    for gene in range(len(centre)):
        slope = 0.0
        for place in range(count):
            slope += (0.5 - place / (count - 1)) * (population[ranking[place], gene] - centre[gene])
        moments[0, gene] += (1 - _MOMENTUM_KEPT) * (slope - moments[0, gene])
        moments[1, gene] += (1 - _SQUARES_KEPT) * (slope * slope - moments[1, gene])
        centre[gene] += rate * moments[0, gene] / momentum_seen / (np.sqrt(moments[1, gene] / squares_seen) + 1e-12)
