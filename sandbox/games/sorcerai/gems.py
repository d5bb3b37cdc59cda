"""The 60 gems. A gem is its index in GEMS; saves and seeds rely on that order."""

import itertools
from collections.abc import Iterable
from typing import NamedTuple


class Trait(NamedTuple):
    """One of the twelve property values."""

    property: str
    name: str
    number: float
    rank: int


def _traits(of: str, **numbers: float) -> tuple[Trait, ...]:
    return tuple(Trait(of, name, number, rank) for rank, (name, number) in enumerate(numbers.items()))


SIZES = _traits("size", Small=2, Medium=3, Large=4)
POLISHES = _traits("polish", Fractured=1, Uncut=1.25, Refined=1.5, Lucent=1.75, Brilliant=2)
SHAPES = _traits("shape", Nol=0, Hecat=0.25, Lilite=0.5, Tivyst=0.75)
TRAITS = SIZES + POLISHES + SHAPES


class Gem(NamedTuple):
    size: Trait
    polish: Trait
    shape: Trait

    @property
    def value(self) -> float:
        """The Gem Formula."""
        return float(self.size.number**self.polish.number + self.shape.number)

    @property
    def name(self) -> str:
        return " ".join(trait.name for trait in self)

    @property
    def sum(self) -> str:
        return f"{self.size.number} ^ {self.polish.number} + {self.shape.number} = {self.value:.2f}"


GEMS = tuple(itertools.starmap(Gem, itertools.product(SIZES, POLISHES, SHAPES)))
VALUES = tuple(gem.value for gem in GEMS)
SORT_KEYS = ("size", "polish", "shape", "value")

Gems = tuple[int, ...]

_BY_NAME = {gem.name: index for index, gem in enumerate(GEMS)}


def named(*names: str) -> Gems:
    return tuple(_BY_NAME[name] for name in names)


def total_value(gems: Iterable[int]) -> float:
    # Sorted, so that the order of picking cannot change the last digit.
    return sum((VALUES[gem] for gem in sorted(gems)), 0.0)


def sort_order(gem: int, key: str) -> tuple[float, float]:
    """Highest first, by one of SORT_KEYS and then by value."""
    return (0 if key == "value" else -getattr(GEMS[gem], key).number), -VALUES[gem]


def names_of(gems: Iterable[int]) -> str:
    return ", ".join(GEMS[gem].name for gem in gems)
