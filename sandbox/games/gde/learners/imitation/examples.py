"""The training set of imitation, as a table of bits: a row for each example, and a column for each test.

An example is a moment that the expert has labelled, and a test is something that a rule can ask. A set of examples
is an array of 64-bit words with a bit for each, so one machine instruction asks a test of 64 examples.
"""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import CELL
from levels.pieces import SEES_BOXES, SEES_SPIKES
from sandbox.games.gde.brain.genome import EYE_REACH, EYE_STEP
from sandbox.games.gde.brain.network import WORD
from sandbox.games.gde.brain.rule_genome import SENSE, across_of, asks_of, new_test, up_of
from sandbox.games.gde.brain.senses import RISING
from sandbox.games.gde.engines.course import VIEW, Course
from sandbox.games.gde.engines.picture import Picture
from sandbox.games.gde.engines.rule_engine import passes
from sandbox.games.gde.learners.imitation.expert import Expert, find_examples
from sandbox.games.gde.learners.rule_lists.mutation import BODY_FEELINGS, SEES_ITEMS
from sandbox.kernels.bits import count_ones, trailing_zeros
from sandbox.kernels.decorators import inner, kernel
from sandbox.training.streams import Stream, below, uniform

Bits = NDArray[np.uint64]

BYTE = 8

_MOST_EXAMPLES = 1 << 18  # They take 220 MB on classic levels, with the usual tests.
_MOST_IN_A_CELL = 8
_OBSTACLES = SEES_BOXES, SEES_SPIKES, SEES_BOXES | SEES_SPIKES
_CELL_STEPS = CELL // EYE_STEP
_FASTEST = 20  # cells a second
_CHEAPEST, _MOST_SURCHARGE = 0.5, 4
_DEAR_AHEAD, _DEAR_HEIGHT = 90, 35  # An eye that is this many steps away costs 1 more than the cheapest.
_SAMPLE = 250  # A byte can count this many examples.
_LOW_BITS = np.uint64(0x0101_0101_0101_0101)


class ExampleTable(NamedTuple):
    """The bits are kept both ways round, since one is quick to add up and the other to filter by."""

    tests: NDArray[np.int32]
    prices: NDArray[np.float64]  # of the tests, about 1
    by_example: Bits  # [example, word of tests]
    by_test: Bits  # [test, word of examples]
    wanted: Bits  # [RELEASE or PRESS, word of examples]. These are the labels. A row in neither set is unused.
    first_words: NDArray[np.int64]  # where each level's examples start, followed by the end


def new_table(course: Course, levels: int, reach: int, steers_in_air: bool) -> ExampleTable:
    """Makes an empty table, in which each level has room in proportion to its length."""
    far = range(EYE_REACH + _CELL_STEPS, reach + 1, _CELL_STEPS)
    listed = _tests_for_steering(far) if steers_in_air else _tests_for_jumping(far, course.picture)
    test_words = math.ceil(len(listed) / WORD)
    tests = np.resize(np.array(listed, np.int32), test_words * WORD)
    cells = course.places["finish"][:levels].clip(CELL) / CELL
    examples = cells * min(_MOST_IN_A_CELL, _MOST_EXAMPLES / cells.sum())
    words = np.ceil(examples / WORD - 0.5).clip(1).astype(np.int64)
    total = int(words.sum())
    return ExampleTable(
        tests,
        _prices_of(tests),
        by_example=np.zeros((total * WORD, test_words), np.uint64),
        by_test=np.zeros((len(tests), total), np.uint64),
        wanted=np.zeros((2, total), np.uint64),
        first_words=np.concatenate([[0], words.cumsum()]),
    )


def _eyes(kinds: tuple[int, ...], across: Iterable[int], up: range) -> list[int]:
    return [new_test(kind, True, x, y) for x in across for y in up for kind in kinds]


def _tests_for_jumping(far: range, picture: Picture) -> list[int]:
    """Timing a jump needs an eye for every step ahead, but mostly only one for each cell of height."""
    across = [*range(-5, EYE_REACH + 1), *far]
    tests = _eyes(_OBSTACLES, across, up=range(-75, 46, _CELL_STEPS))
    edges = np.flatnonzero(np.diff(picture.squares.reshape(-1, picture.top_row + 1)).any(axis=0)) + 1
    if (edges * picture.row_height % CELL).any():  # Some piece has its top or its bottom inside a cell.
        tests += _eyes(_OBSTACLES, across, up=range(-18, 23, _CELL_STEPS))
    return tests


def _tests_for_steering(far: range) -> list[int]:
    """Steering needs a fine grid of eyes near the body, and the feelings of the body itself."""
    return [
        *_eyes(_OBSTACLES, across=[*range(-6, 40, 2), *range(40, EYE_REACH + 1, 4), *far], up=range(-25, 36, 3)),
        *_eyes(SEES_ITEMS, across=range(-4, 40, 2), up=range(-13, 24, 4)),
        *(new_test(SENSE + feeling, True, 0, 0) for feeling in BODY_FEELINGS.tolist()),
        *(new_test(SENSE + RISING, True, 0, speed) for speed in range(-_FASTEST, _FASTEST + 1)),
    ]


def _prices_of(tests: NDArray[np.int32]) -> NDArray[np.float64]:
    """Far eyes cost more. Of two that fit the examples alike, the nearer is likelier to see the cause."""
    surcharge = (across_of(tests) / _DEAR_AHEAD) ** 2 + ((up_of(tests) - _CELL_STEPS // 2) / _DEAR_HEIGHT) ** 2
    is_eye = asks_of(tests) < SENSE
    prices: NDArray[np.float64] = _CHEAPEST + surcharge.clip(max=_MOST_SURCHARGE) * is_eye
    return prices


def add_examples(table: ExampleTable, course: Course, expert: Expert, level: int) -> None:
    first, last = table.first_words[level : level + 2]
    views = np.zeros(WORD * (last - first), VIEW)
    presses = np.zeros(len(views), bool)
    count = find_examples(course, expert, level, views, presses)
    _fill_in(table, course.picture, views[:count], presses, first)


@kernel
def _fill_in(
    table: ExampleTable, picture: Picture, views: NDArray[Any], presses: NDArray[np.bool_], first_word: int
) -> None:
    for example in range(len(views)):
        table.wanted[int(presses[example]), first_word + example // WORD] |= np.uint64(1) << np.uint64(example % WORD)
    for start in range(0, len(views), WORD):
        for test in range(len(table.tests)):
            asked = table.tests[test]
            answers = np.uint64(0)
            for bit in range(min(WORD, len(views) - start)):
                answer = np.uint64(passes(picture, asked, views[np.uint64(start + bit)]))
                answers |= answer << np.uint64(bit)
                row = np.uint64(first_word * WORD + start + bit)
                table.by_example[row, np.uint64(test // WORD)] |= answer << np.uint64(test % WORD)
            table.by_test[test, first_word + start // WORD] = answers


@inner
def size_of_set(examples: Bits) -> int:
    size = 0
    for word in range(len(examples)):
        size += count_ones(examples[word])
    return size


@inner
def draw_from_set(examples: Bits, stream: Stream) -> int:
    skipped = below(stream, size_of_set(examples))
    word = 0
    while skipped >= count_ones(examples[word]):
        skipped -= count_ones(examples[word])
        word += 1
    return word * WORD + _nth_bit(examples[word], skipped)


@inner
def _nth_bit(bits: np.uint64, skipped: int) -> int:
    """Returns the place of the bit that is set after this many lower ones."""
    for _ in range(skipped):
        bits &= bits - np.uint64(1)
    return trailing_zeros(bits)


class PassCounts(NamedTuple):
    """How many examples pass each test. These are two views of the same memory, so one addition counts for eight."""

    words: Bits
    counts: NDArray[np.uint8]  # [test % BYTE, test // BYTE]


def new_pass_counts(table: ExampleTable) -> PassCounts:
    words = np.zeros((BYTE, table.by_example.shape[1]), np.uint64)
    return PassCounts(words, words.view(np.uint8))


@inner
def count_passes(table: ExampleTable, examples: Bits, size: int, stream: Stream, tally: PassCounts) -> float:
    """Counts on an even sample of a set of that size. Returns how many examples each sampled one stands for."""
    for shift in range(BYTE):
        for part in range(tally.words.shape[1]):
            tally.words[shift, part] = 0
    stride = max(size / _SAMPLE, 1.0)
    due = uniform(stream) * stride  # The next one to sample has this many of the set before it.
    behind = 0
    for word in range(len(examples)):
        here = count_ones(examples[word])
        while int(due) < behind + here:
            answers = table.by_example[word * WORD + _nth_bit(examples[word], int(due) - behind)]
            for shift in range(BYTE):
                sums = tally.words[shift]
                for part in range(len(answers)):
                    sums[part] += answers[part] >> np.uint64(shift) & _LOW_BITS
            due += stride
        behind += here
    return stride
