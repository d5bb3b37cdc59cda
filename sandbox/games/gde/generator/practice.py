"""Levels to practise on and to be examined on."""

from collections.abc import Callable

from levels.model import CLASSIC, Level
from sandbox.games.gde.generator.interface import generator_for


def practice_levels(
    count: int, first_seed: int = 0, progress: Callable[[float], None] = lambda _: None, rules: str = CLASSIC
) -> list[Level]:
    make = generator_for(rules).practice_level
    levels = []
    for index in range(count):
        progress(index / count)
        levels.append(make(first_seed + index))
    return levels
