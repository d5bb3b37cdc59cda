"""Revises a list of rules so that it gets more lessons right with few tests.

Here a rule's test is a pick from the table: one more than twice its column, plus one if it must pass.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.brain.network import WORD
from sandbox.games.gde.brain.rule_genome import (
    HEAD,
    MAX_RULES,
    MAX_TESTS,
    PRESS,
    RULE_GENOME,
    copy_rule,
    open_rule,
    remove_rule,
    size_of,
)
from sandbox.games.gde.learners.imitation.counting import (
    BYTE,
    PassCounts,
    any_of_set,
    count_passes,
    new_pass_counts,
    size_of_set,
)
from sandbox.games.gde.learners.imitation.examples import Bits, LessonTable
from sandbox.kernels.decorators import Record, inner, kernel
from sandbox.training.streams import Stream, below

_NEW_RULES = 60  # are tried in a revision
_REFITS = 2
_HOPELESS = 4  # tests' cost, by which a new rule may fall short and still be refitted
_NO_LESSON = -1
_WORTHLESS = -1e18
_ALL = ~np.uint64(0)
_BEST, _TRIAL = range(2)  # of the scratch rules
_PRESSED, _MENDS, _SPOILS, _MENDED, _SPOILT = range(5)  # of the sets


class RevisionSpace(NamedTuple):
    unsettled: Bits  # for each rule, the lessons at which neither it nor one above it holds
    sets: Bits
    mended: PassCounts
    spoilt: PassCounts
    scratch: NDArray[Any]  # one genome
    stream: Stream


def new_revision_space(table: LessonTable) -> RevisionSpace:
    words = table.wanted.shape[1]
    unsettled, sets = np.zeros((MAX_RULES + 1, words), np.uint64), np.zeros((_SPOILT + 1, words), np.uint64)
    scratch = np.zeros(1, RULE_GENOME)
    return RevisionSpace(
        unsettled, sets, new_pass_counts(table), new_pass_counts(table), scratch, np.zeros(1, np.uint64)
    )


@kernel
def revise(table: LessonTable, space: RevisionSpace, words: int, genomes: NDArray[Any], cost: float) -> None:
    """Goes up the list once, on the first `words` of lessons. It refits or drops each rule, and tries new ones.

    A rule stays if it mends more lessons than it spoils, by more than `cost` for itself and for each test.
    """
    genome, stream, pressed = genomes[0], space.stream, space.sets[_PRESSED, :words]
    count, place, holding = genome.count, 0, space.sets[_MENDED, :words]
    for word in range(words):
        space.unsettled[count, word], pressed[word] = _ALL, 0
    for rule in range(count - 1, -1, -1):
        _find_where_it_holds(table, genome, rule, holding)
        for word in range(words):
            space.unsettled[rule, word] = space.unsettled[rule + 1, word] & ~holding[word]
    for old in range(count + 1):
        # Most new rules come on top, where they can overrule anything.
        tries = _NEW_RULES // 2 if old == count else (below(stream, 2 * count) + _NEW_RULES) // (2 * count)
        for step in range(tries + (old < count)):
            is_new = step < tries
            if is_new and genome.count == MAX_RULES:
                continue
            if is_new:
                open_rule(genome, place, below(stream, 2))
            action = genome.rules[place, HEAD]
            _list_stakes(table, space, words, action, space.unsettled[old + (not is_new)])
            if _refit(table, space, words, genome, place, cost) <= 0:
                remove_rule(genome, place)
                continue
            _find_where_it_holds(table, genome, place, holding)
            place += 1
            for word in range(words):
                pressed[word] = pressed[word] | holding[word] if action == PRESS else pressed[word] & ~holding[word]


@inner
def _find_where_it_holds(table: LessonTable, genome: Record, rule: int, holding: Bits) -> None:
    for word in range(len(holding)):
        holding[word] = _ALL
    for place in range(1, 1 + size_of(genome, rule)):
        _narrow(table, holding, genome.rules[rule, place])


@inner
def _narrow(table: LessonTable, lessons: Bits, pick: int) -> None:
    answers, flip = table.by_test[(pick - 1) // 2], np.uint64(0) if (pick - 1) % 2 else _ALL
    for word in range(len(lessons)):
        lessons[word] &= answers[word] ^ flip


@inner
def _list_stakes(table: LessonTable, space: RevisionSpace, words: int, action: int, unsettled: Bits) -> None:
    """The lessons at which a rule for that action would change the button, for the better and for the worse."""
    flip, pressed = _ALL if action == PRESS else np.uint64(0), space.sets[_PRESSED]
    for which in range(2):
        stakes, wanted = space.sets[_MENDS + which], table.wanted[action ^ which]
        for word in range(words):
            stakes[word] = unsettled[word] & (pressed[word] ^ flip) & wanted[word]


@inner
def _refit(table: LessonTable, space: RevisionSpace, words: int, genome: Record, rule: int, cost: float) -> float:
    """Grows a rule without tests around a lesson that it should mend. Then it trades tests, and returns its worth."""
    scratch, stream, worth, lesson = space.scratch[0], space.stream, _WORTHLESS, _NO_LESSON
    is_new = size_of(genome, rule) == 0
    if is_new:
        mends = space.sets[_MENDS, :words]
        if size_of_set(mends) == 0:
            return worth
        lesson = any_of_set(mends, size_of_set(mends), stream)
    for attempt in range(1 + _REFITS):
        copy_rule(scratch, _TRIAL, genome, rule)
        size = size_of(scratch, _TRIAL)
        for _ in range(min(size - 1, 1 + (below(stream, 3) == 0)) if attempt else 0):
            scratch.rules[_TRIAL, 1 + below(stream, size)] = scratch.rules[_TRIAL, size]
            scratch.rules[_TRIAL, size], size = 0, size - 1
        found = _grow(table, space, words, lesson, cost, MAX_TESTS if attempt or is_new else size)
        if found >= worth:
            worth, lesson = found, _NO_LESSON
            copy_rule(genome, rule, scratch, _BEST)
        if is_new and worth < -_HOPELESS * cost:
            break
    return worth


@inner
def _grow(table: LessonTable, space: RevisionSpace, words: int, lesson: int, cost: float, most_tests: int) -> float:
    """Adds tests to the trial rule one by one, and keeps it at its best."""
    scratch, mended, spoilt = space.scratch[0], space.sets[_MENDED, :words], space.sets[_SPOILT, :words]
    mends, spoils = space.sets[_MENDS], space.sets[_SPOILS]
    for word in range(words):
        mended[word], spoilt[word] = mends[word], spoils[word]
    given, best, is_greedy = size_of(scratch, _TRIAL), _WORTHLESS, below(space.stream, 2) == 0
    price = cost
    for size in range(most_tests + 1):
        if size:
            price += cost * table.prices[(scratch.rules[_TRIAL, size] - 1) // 2]
            _narrow(table, mended, scratch.rules[_TRIAL, size])
            _narrow(table, spoilt, scratch.rules[_TRIAL, size])
        if size < given:
            continue
        gain, loss = size_of_set(mended), size_of_set(spoilt)
        if size and gain - loss - price > best:
            best = gain - loss - price
            copy_rule(scratch, _BEST, scratch, _TRIAL)
        if size == most_tests or (size and loss == 0) or gain - price - cost / 2 <= max(best, 0):
            break
        by_margin = size + 1 == most_tests or (is_greedy and loss < gain)
        scratch.rules[_TRIAL, size + 1] = _best_pick(table, space, words, (gain, loss), lesson, cost, by_margin)
    return best


@inner
def _best_pick(
    table: LessonTable,
    space: RevisionSpace,
    words: int,
    sizes: tuple[int, int],
    lesson: int,
    cost: float,
    by_margin: bool,
) -> int:
    """The test that best keeps the mended lessons, `lesson` among them, and sheds the spoilt ones.

    While more tests are to come, square roots make it care more for shedding: Cohen and Singer's measure in SLIPPER.
    """
    gain_scale = count_passes(table, space.sets[_MENDED, :words], sizes[0], space.stream, space.mended)
    loss_scale = count_passes(table, space.sets[_SPOILT, :words], sizes[1], space.stream, space.spoilt)
    best, best_score = 1, _WORTHLESS
    for test in range(len(table.tests)):
        gain = gain_scale * space.mended.counts[test % BYTE, test // BYTE]
        loss = loss_scale * space.spoilt.counts[test % BYTE, test // BYTE]
        answer = np.int64(table.by_lesson[lesson, test // WORD] >> np.uint64(test % WORD)) & 1
        for on in range(2):
            kept, left = (gain, loss) if on else (max(sizes[0] - gain, 0.0), max(sizes[1] - loss, 0.0))
            if (lesson == _NO_LESSON or answer == on) and kept > 0.5 and left < max(sizes[1], 1) - 0.5:
                left += cost * table.prices[test]
                score = kept - left if by_margin else np.sqrt(kept) - np.sqrt(left + 1)
                if score > best_score:
                    best, best_score = 1 + 2 * test + on, score
    return best
