"""The tables that describe what a learner is told. Each game keeps its own beside its senses."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Feature(NamedTuple):
    """One number of an observation, or an array of like ones. It never leaves the range from `low` to `high`."""

    name: str
    meaning: str
    low: float = 0
    high: float = 1
    shape: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return math.prod(self.shape)


class ObservationTable:
    """What each number of an observation means. The features lie one after another, in this order."""

    def __init__(self, features: Iterable[Feature]) -> None:
        self.features = tuple(features)
        sizes = [each.size for each in self.features]
        self.size = sum(sizes)
        self.starts = {each.name: sum(sizes[:place]) for place, each in enumerate(self.features)}
        self.low = np.repeat([each.low for each in self.features], sizes).astype(np.float32)
        self.high = np.repeat([each.high for each in self.features], sizes).astype(np.float32)

    @classmethod
    def for_each_move(cls, moves: Iterable[str], senses: list[Feature]) -> "ObservationTable":
        """Lists all the senses of one move, then those of the next, with names such as "left: safe"."""
        return cls(each._replace(name=f"{move}: {each.name}") for move in moves for each in senses)

    def named(self, observation: NDArray[np.float32]) -> dict[str, Any]:
        """Splits one observation into its features, each a number or an array."""
        return {
            each.name: observation[start : start + each.size].reshape(each.shape) if each.shape else observation[start]
            for each, start in zip(self.features, self.starts.values(), strict=True)
        }
