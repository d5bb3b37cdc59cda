"""Sets of lessons, a bit for each, and how many of a set pass each test."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.brain.network import WORD
from sandbox.games.gde.learners.imitation.examples import Bits, LessonTable
from sandbox.kernels.bits import count_ones, trailing_zeros
from sandbox.kernels.decorators import inner
from sandbox.training.streams import Stream, below, uniform

BYTE = 8
_SAMPLE = 250  # lessons. A byte can count that many.
_LOW_BITS = np.uint64(0x0101_0101_0101_0101)


class PassCounts(NamedTuple):
    """Two views of the same memory, so that one addition counts for eight tests."""

    words: Bits
    counts: NDArray[np.uint8]  # [test % BYTE, test // BYTE]


def new_pass_counts(table: LessonTable) -> PassCounts:
    words = np.zeros((BYTE, table.by_lesson.shape[1]), np.uint64)
    return PassCounts(words, words.view(np.uint8))


@inner
def size_of_set(lessons: Bits) -> int:
    size = 0
    for word in range(len(lessons)):
        size += count_ones(lessons[word])
    return size


@inner
def any_of_set(lessons: Bits, size: int, stream: Stream) -> int:
    skipped, word = below(stream, size), 0
    while skipped >= count_ones(lessons[word]):
        skipped, word = skipped - count_ones(lessons[word]), word + 1
    return word * WORD + _place_of(lessons[word], skipped)


@inner
def _place_of(bits: np.uint64, skipped: int) -> int:
    for _ in range(skipped):
        bits &= bits - np.uint64(1)
    return trailing_zeros(bits)


@inner
def count_passes(table: LessonTable, lessons: Bits, size: int, stream: Stream, tally: PassCounts) -> float:
    """Counts on an even sample of the set, and returns how many lessons each of those stands for."""
    for shift in range(BYTE):
        for part in range(tally.words.shape[1]):
            tally.words[shift, part] = 0
    stride = max(size / _SAMPLE, 1.0)
    due, passed = uniform(stream) * stride, 0
    for word in range(len(lessons)):
        here = count_ones(lessons[word])
        while int(due) < passed + here:
            answers = table.by_lesson[word * WORD + _place_of(lessons[word], int(due) - passed)]
            for shift in range(BYTE):
                sums = tally.words[shift]
                for part in range(len(answers)):
                    sums[part] += answers[part] >> np.uint64(shift) & _LOW_BITS
            due += stride
        passed += here
    return stride
