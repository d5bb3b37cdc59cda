"""Seeded random streams (SplitMix64, by Steele, Lea and Flood).

A stream is one uint64 in an array of length 1, named by (seed, generation, index). No stream depends on another,
so no result depends on threads, pace or a save in between.
"""

import math

import numpy as np
from numpy.typing import NDArray

from sandbox.kernels.decorators import inner, kernel

Stream = NDArray[np.uint64]

_STRIDE = np.uint64(0x9E3779B97F4A7C15)


@inner
def _scramble(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@kernel
def open_stream(stream: Stream, seed: int, generation: int, index: int) -> None:
    bits = _scramble(np.uint64(seed) + _STRIDE)
    bits = _scramble(bits + np.uint64(generation) * _STRIDE)
    stream[0] = _scramble(bits + np.uint64(index) * _STRIDE)


def new_stream(seed: int, generation: int = 0, index: int = 0) -> Stream:
    stream = np.zeros(1, np.uint64)
    open_stream(stream, seed, generation, index)
    return stream


@inner
def _next_bits(stream: Stream) -> np.uint64:
    stream[0] += _STRIDE
    return _scramble(stream[0])


@kernel
def uniform(stream: Stream) -> float:
    """From [0, 1)."""
    return float(np.int64(_next_bits(stream) >> np.uint64(11))) * 2.0**-53


@kernel
def below(stream: Stream, limit: int) -> int:
    """A whole number from [0, limit), for a limit under 2^31."""
    return int(np.int64(_next_bits(stream) >> np.uint64(32))) * limit >> 32


@inner
def between(stream: Stream, low: int, high: int) -> int:
    """Draws a whole number from `low` to `high`, which are both included."""
    return low + below(stream, high - low + 1)


@inner
def one_in(stream: Stream, times: int) -> bool:
    return below(stream, times) == 0


@kernel
def normal(stream: Stream) -> float:
    """From the standard normal distribution, by Box and Muller's method."""
    return math.sqrt(-2.0 * math.log(1.0 - uniform(stream))) * math.cos(2.0 * math.pi * uniform(stream))
