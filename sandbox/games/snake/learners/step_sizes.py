"""How far the evolution strategy mutates and moves each weight of a snake's network.

We tuned these numbers for Snake. A sense's *reach* multiplies both the mutations and the learning rate of the weights
that leave it. A cautious search favours the senses that keep a snake alive, and a bold one those that make it quick.

The *parity* senses, such as "odd ahead", say whether an edge is an odd number of cells away. They let a snake learn a
route that fills the board. A *scorer* is a network that rates one move at a time.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.snake.network import genome_size
from sandbox.games.snake.settings import SnakeSettings

_BOLDEST_MUTATION = 4  # times the setting
_BOLDEST_RATE = 1.5  # times the setting
_WEIGHT_DECAY = 0.003  # for each unit of learning rate, and only with the parity senses

_CAUTIOUS_REACH = {"safe": 2, "odd ahead": 2, "odd left": 2}
_BOLD_REACH = {"food forward": 4, "food leftward": 4, "food distance": 4, "length": 4, "free ray": 2}
_REACH_WITHOUT_PARITY = {"hunger": 3}  # most lost games are then starvation


class StepSizes(NamedTuple):
    sigmas: NDArray[np.float64]  # the size of mutations, for each weight
    rates: NDArray[np.float64]  # the learning rate, for each weight
    decay: float


class StepSizer:
    def __init__(self, settings: SnakeSettings) -> None:
        self._settings = settings
        self._cautious = _reach_of_weights(settings, _CAUTIOUS_REACH if settings.parity else _REACH_WITHOUT_PARITY)
        self._bold = _reach_of_weights(settings, _BOLD_REACH if settings.parity else _REACH_WITHOUT_PARITY)

    def sizes(self, mutation: float, boldness: float) -> StepSizes:
        """Blends the cautious sizes, at a `boldness` of 0, with the bold ones, at 1."""
        reach = (1 - boldness) * self._cautious + boldness * self._bold
        sigma = mutation * (1 + boldness * (_BOLDEST_MUTATION - 1))
        rate = self._settings.learning_rate * (1 + boldness * (_BOLDEST_RATE - 1))
        decay = _WEIGHT_DECAY * rate if self._settings.parity else 0.0
        return StepSizes(sigma * reach, rate * reach, decay)


def _reach_of_weights(settings: SnakeSettings, reach_of_senses: Mapping[str, int]) -> NDArray[np.float64]:
    """Only a scorer's inputs are named just as the senses are, so any other network's weights have a reach of 1."""
    reach = np.ones(genome_size(settings))
    units = settings.hidden or len(settings.outputs)
    for index, name in enumerate(settings.inputs):
        reach[index * units : (index + 1) * units] = reach_of_senses.get(name, 1)
    return reach
