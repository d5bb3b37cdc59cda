"""Levels to practise on and to be examined on."""

from collections.abc import Callable

from levels.model import CLASSIC, Level
from sandbox.games.gde.generator import dash
from sandbox.games.gde.generator.varied import varied_level

_CLASSIC_CELLS, _DASH_CELLS = 190, 130
_DASH_DIFFICULTY = 0.4


def practice_levels(
    count: int, first_seed: int = 0, progress: Callable[[float], None] = lambda _: None, rules: str = CLASSIC
) -> list[Level]:
    """Without dead ends, which a creature with no memory could only learn by heart."""
    levels = []
    for index in range(count):
        progress(index / count)
        seed = first_seed + index
        levels.append(
            varied_level(seed, _CLASSIC_CELLS)
            if rules == CLASSIC
            else dash.generate(seed, _DASH_CELLS, _DASH_DIFFICULTY)
        )
    return levels
