"""Ranking a population, and choosing who survives and who breeds."""

import numpy as np
from numpy.typing import NDArray

from sandbox.kernels.decorators import inner, kernel
from sandbox.training.streams import Stream, below, uniform

Ranking = NDArray[np.int32]
"""Indices into a population, best first."""

_DIGIT_BITS = 8
_DIGITS = 1 << _DIGIT_BITS


def ranking_space(population: int) -> NDArray[np.int32]:
    """Returns the scratch array that `rank` needs."""
    return np.zeros(population + _DIGITS, np.int32)


@kernel
def rank(scores: NDArray[np.int64], stream: Stream, ranking: Ranking, space: NDArray[np.int32]) -> None:
    """Fills `ranking`, with the highest score first and ties in random order. Scale fractions up to whole numbers.

    It is a shuffle and then a stable radix sort, which beats comparison sorts here: their branches are unpredictable.
    """
    count = len(scores)
    highest = scores[0]
    for index in range(count):
        other = below(stream, index + 1)
        ranking[index] = ranking[other]
        ranking[other] = index
        highest = max(highest, scores[index])
    differing = 0
    for index in range(count):
        differing |= highest - scores[index]
    for shift in range(0, 64, _DIGIT_BITS):
        if (differing >> shift) & (_DIGITS - 1):
            _sort_by_digit(scores, highest, shift, ranking, space)


@inner
def _sort_by_digit(
    scores: NDArray[np.int64], highest: int, shift: int, ranking: Ranking, space: NDArray[np.int32]
) -> None:
    """Does one counting sort, by a digit of each score's distance from the highest."""
    starts = space[:_DIGITS]
    before = space[_DIGITS:]
    for digit in range(_DIGITS):
        starts[digit] = 0
    for index in range(len(scores)):
        before[index] = ranking[index]
        starts[((highest - scores[index]) >> shift) & (_DIGITS - 1)] += 1
    total = 0
    for digit in range(_DIGITS):
        size = starts[digit]
        starts[digit] = total
        total += size
    for place in range(len(scores)):
        digit = ((highest - scores[before[place]]) >> shift) & (_DIGITS - 1)
        ranking[starts[digit]] = before[place]
        starts[digit] += 1


@inner
def cubic_survivor(place: int, population: int, stream: Stream) -> int:
    """Pits rank `place` against its mirror image from the bottom, and returns the rank that survives.

    The better one usually does, and more surely the further apart they are. The rule is from carykh's evolutionMATH2.
    """
    draw = 2.0 * uniform(stream) - 1.0
    return place if place / population <= (draw * draw * draw + 1.0) / 2.0 else population - 1 - place


@kernel
def cubic_survivors(stream: Stream, survives: NDArray[np.bool_]) -> None:
    """Marks by rank the half of a population that survives by `cubic_survivor`."""
    size = len(survives)
    for place in range(size // 2):
        survivor = cubic_survivor(place, size, stream)
        survives[survivor] = True
        survives[size - 1 - survivor] = False


@inner
def tournament_winner(contenders: int, entrants: int, stream: Stream) -> int:
    """Returns the best of `entrants` ranks drawn from the top `contenders`."""
    place = contenders
    for _ in range(entrants):
        place = min(place, below(stream, contenders))
    return place


@inner
def at_percentile(ranking: Ranking, percent: int) -> int:
    """Returns the member that `percent` of the population does not beat: 100 is the best and 0 the worst."""
    return int(ranking[((100 - percent) * (len(ranking) - 1) + 50) // 100])
