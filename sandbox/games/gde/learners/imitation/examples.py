"""The lessons of a run's levels as a table of bits: a row for each lesson, and a column for each test."""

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
from sandbox.games.gde.learners.imitation.labelling import LabellingSpace, find_examples
from sandbox.games.gde.rules.dash.sight import SEES_ORBS, SEES_PADS, SEES_PORTALS
from sandbox.kernels.decorators import kernel

Bits = NDArray[np.uint64]

_MOST_LESSONS = 1 << 18  # 220 MB on classic levels, with the usual tests
_MOST_IN_A_CELL = 8
_OBSTACLES = SEES_BOXES, SEES_SPIKES, SEES_BOXES | SEES_SPIKES
_CELL_STEPS = CELL // EYE_STEP
_FASTEST = 20  # cells a second


class LessonTable(NamedTuple):
    """It is kept both ways round: one is quick to add up, and the other to filter by."""

    tests: NDArray[np.int32]
    prices: NDArray[np.float64]  # of the tests, about 1
    by_lesson: Bits  # [lesson, word of tests]
    by_test: Bits  # [test, word of lessons]
    wanted: Bits  # [RELEASE or PRESS, word of lessons]. A lesson in neither is unused.
    first_words: NDArray[np.int64]  # of each level's lessons, and the one past the last


def new_table(course: Course, levels: int, reach: int, steers_in_air: bool = True) -> LessonTable:
    """Without any lessons yet."""
    tests = _tests_for(course, reach, steers_in_air)
    tests = np.resize(tests, -(-len(tests) // WORD) * WORD)
    cells = course.places["finish"][:levels].clip(CELL) / CELL
    words = np.ceil(cells * min(_MOST_IN_A_CELL, _MOST_LESSONS / cells.sum()) / WORD - 0.5).clip(1).astype(np.int64)
    total = int(words.sum())
    shapes = (total * WORD, len(tests) // WORD), (len(tests), total), (2, total)
    by_lesson, by_test, wanted = (np.zeros(shape, np.uint64) for shape in shapes)
    return LessonTable(tests, _prices_of(tests), by_lesson, by_test, wanted, np.concatenate([[0], words.cumsum()]))


def _tests_for(course: Course, reach: int, steers_in_air: bool = True) -> NDArray[np.int32]:
    """Classic levels need an eye for every tick, but mostly only one for each cell of height."""

    def eyes(kinds: tuple[int, ...], across: list[int], up: range) -> list[int]:
        return [new_test(kind, True, x, y) for x in across for y in up for kind in kinds]

    far = [*range(EYE_REACH + _CELL_STEPS, reach + 1, _CELL_STEPS)]
    if not steers_in_air:
        across = [*range(-5, EYE_REACH + 1), *far]
        lower_halves = range(0) if _fills_whole_cells(course.picture) else range(-18, 23, _CELL_STEPS)
        tests = eyes(_OBSTACLES, across, range(-75, 46, _CELL_STEPS)) + eyes(_OBSTACLES, across, lower_halves)
        return np.array(tests, np.int32)
    tests = eyes(_OBSTACLES, [*range(-6, 40, 2), *range(40, EYE_REACH + 1, 4), *far], range(-25, 36, 3))
    tests += eyes((SEES_ORBS, SEES_PADS, SEES_PORTALS), [*range(-4, 40, 2)], range(-13, 24, 4))
    tests += [new_test(SENSE + feeling, True, 0, 0) for feeling in range(RISING)]
    tests += [new_test(SENSE + RISING, True, 0, speed) for speed in range(-_FASTEST, _FASTEST + 1)]
    return np.array(tests, np.int32)


def _fills_whole_cells(picture: Picture) -> bool:
    """In height."""
    edges = np.diff(picture.squares.reshape(-1, picture.top_row + 1)).any(axis=0)
    return not ((np.flatnonzero(edges) + 1) * picture.row_height % CELL).any()


def _prices_of(tests: NDArray[np.int32]) -> NDArray[np.float64]:
    """Of two eyes that fit the lessons alike, the nearer is likelier to see the cause."""
    distance = (across_of(tests) / 90) ** 2 + ((up_of(tests) - _CELL_STEPS // 2) / 35) ** 2
    prices: NDArray[np.float64] = 0.5 + distance.clip(max=4) * (asks_of(tests) < SENSE)
    return prices


def add_lessons(table: LessonTable, course: Course, space: LabellingSpace, level: int) -> None:
    first, last = table.first_words[level : level + 2]
    views, presses = np.zeros(WORD * (last - first), VIEW), np.zeros(WORD * (last - first), bool)
    count = find_examples(course, space, level, views, presses)
    _fill_in(table, course.picture, views[:count], presses, first)


@kernel
def _fill_in(table: LessonTable, picture: Picture, views: NDArray[Any], presses: NDArray[np.bool_], first: int) -> None:
    one = np.uint64(1)
    for lesson in range(len(views)):
        table.wanted[int(presses[lesson]), first + lesson // WORD] |= one << np.uint64(lesson % WORD)
    for start in range(0, len(views), WORD):
        for test in range(len(table.tests)):
            column, asked = np.uint64(0), table.tests[test]
            for bit in range(min(WORD, len(views) - start)):
                answer = np.uint64(passes(picture, asked, views[np.uint64(start + bit)]))
                column |= answer << np.uint64(bit)
                row = np.uint64(first * WORD + start + bit)
                table.by_lesson[row, np.uint64(test // WORD)] |= answer << np.uint64(test % WORD)
            table.by_test[test, first + start // WORD] = column
