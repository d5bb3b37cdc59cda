"""Rule induction: it revises a list of rules so that it gets more examples right with few tests.

A rule mends the examples whose button it puts right, and spoils those whose button it puts wrong. Its net gain is what
it mends, less what it spoils, less a cost for itself and for each test. Rules are grown greedily, one test at a time.

In this file a rule holds literals in place of tests. A literal is a column of the table of examples, together with
whether that test must pass or fail. As in a genome, a zero ends the rule.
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
    RELEASE,
    RULE_GENOME,
    WANTS_ON,
    across_of,
    asks_of,
    copy_rule,
    open_rule,
    recount,
    remove_rule,
    size_of,
    up_of,
)
from sandbox.games.gde.learners.imitation.examples import (
    BYTE,
    Bits,
    ExampleTable,
    PassCounts,
    count_passes,
    draw_from_set,
    new_pass_counts,
    size_of_set,
)
from sandbox.games.gde.learners.rule_lists.mutation import remove_test
from sandbox.kernels.decorators import Record, inner, kernel
from sandbox.training.streams import Stream, below, between, one_in

_NEW_RULES = 60  # About this many are tried in one revision.
_REFITS = 2
_HOPELESS = 4  # A new rule that falls short by the cost of this many tests is not refitted.
_NO_EXAMPLE = -1
_WORTHLESS = -1e18
_NONE = np.uint64(0)
_ALL = ~_NONE
_BEST, _TRIAL = range(2)  # the two rules of the scratch genome

# These are the rows of `RevisionSpace.sets`.
_PRESSED = 0  # The rules that have been revised so far press the button here.
_MENDABLE = 1  # The rule in hand would mend these, if it held everywhere.
_SPOILABLE = 2
_MENDED = 3  # It mends these with the tests that it has so far.
_SPOILT = 4


class RevisionSpace(NamedTuple):
    undecided: Bits  # for each rule, the examples at which neither it nor a later one holds
    sets: Bits
    mended: PassCounts
    spoilt: PassCounts
    scratch: NDArray[Any]  # one genome
    stream: Stream


def new_revision_space(table: ExampleTable) -> RevisionSpace:
    words = table.wanted.shape[1]
    return RevisionSpace(
        undecided=np.zeros((MAX_RULES + 1, words), np.uint64),
        sets=np.zeros((_SPOILT + 1, words), np.uint64),
        mended=new_pass_counts(table),
        spoilt=new_pass_counts(table),
        scratch=np.zeros(1, RULE_GENOME),
        stream=np.zeros(1, np.uint64),
    )


@kernel
def revise(table: ExampleTable, space: RevisionSpace, words: int, genomes: NDArray[Any], cost: float) -> None:
    """Goes through the list once, using the first `words` of examples.

    It tries a few new rules before each old one, and then refits the old one. A rule stays only if it has a net gain.
    """
    genome = genomes[0]
    old_rules = genome.count
    pressed = space.sets[_PRESSED, :words]
    holding = space.sets[_MENDED, :words]  # That row is free between two refits.
    for word in range(words):
        pressed[word] = _NONE
        space.undecided[old_rules, word] = _ALL
    for old in range(old_rules - 1, -1, -1):
        _find_where_it_holds(table, genome, old, holding)
        for word in range(words):
            space.undecided[old, word] = space.undecided[old + 1, word] & ~holding[word]

    rule = 0  # the place in the list as it is now
    for old in range(old_rules + 1):
        # Half of the new rules come at the end, where they overrule all others. The rest are spread over the list.
        is_end = old == old_rules
        tries = _NEW_RULES // 2 if is_end else (_NEW_RULES + below(space.stream, 2 * old_rules)) // (2 * old_rules)
        for step in range(tries if is_end else tries + 1):
            is_new = step < tries
            if is_new and genome.count == MAX_RULES:
                continue
            if is_new:
                open_rule(genome, rule, between(space.stream, RELEASE, PRESS))
            action = genome.rules[rule, HEAD]
            _list_stakes(table, space, words, action, space.undecided[old if is_new else old + 1])
            if _refit(table, space, words, genome, rule, cost) <= 0:
                remove_rule(genome, rule)
                continue
            _find_where_it_holds(table, genome, rule, holding)
            for word in range(words):
                pressed[word] = pressed[word] | holding[word] if action == PRESS else pressed[word] & ~holding[word]
            rule += 1


@inner
def _list_stakes(table: ExampleTable, space: RevisionSpace, words: int, action: int, undecided: Bits) -> None:
    """Lists the examples at which a rule for that action would change the button, for better and for worse."""
    flip = _ALL if action == PRESS else _NONE
    pressed = space.sets[_PRESSED]
    mendable, spoilable = space.sets[_MENDABLE], space.sets[_SPOILABLE]
    agreeing, disagreeing = table.wanted[action], table.wanted[1 - action]
    for word in range(words):
        changed = undecided[word] & (pressed[word] ^ flip)
        mendable[word] = changed & agreeing[word]
        spoilable[word] = changed & disagreeing[word]


@inner
def _refit(table: ExampleTable, space: RevisionSpace, words: int, genome: Record, rule: int, cost: float) -> float:
    """Improves one rule, and returns its net gain.

    A new rule is first grown around a seed, which is an example that it should mend. An old one is first only
    weighed. Then either one loses a test or two and is grown again, a few times, and its best form is kept.
    """
    scratch = space.scratch[0]
    stream = space.stream
    net_gain = _WORTHLESS
    seed = _NO_EXAMPLE
    is_new = size_of(genome, rule) == 0
    if is_new:
        if size_of_set(space.sets[_MENDABLE, :words]) == 0:
            return net_gain
        seed = draw_from_set(space.sets[_MENDABLE, :words], stream)
    for attempt in range(1 + _REFITS):
        copy_rule(scratch, _TRIAL, genome, rule)
        size = size_of(scratch, _TRIAL)
        if attempt > 0:
            for _ in range(min(size - 1, 2 if one_in(stream, 3) else 1)):
                remove_test(scratch, _TRIAL, between(stream, 1, size_of(scratch, _TRIAL)))
        found = _grow(table, space, words, seed, cost, MAX_TESTS if attempt > 0 or is_new else size)
        if found >= net_gain:
            net_gain = found
            seed = _NO_EXAMPLE
            copy_rule(genome, rule, scratch, _BEST)
        if is_new and net_gain < -_HOPELESS * cost:
            break
    return net_gain


@inner
def _grow(table: ExampleTable, space: RevisionSpace, words: int, seed: int, cost: float, most_tests: int) -> float:
    """Adds tests to the trial rule one by one. It keeps the rule at its best length, and returns its net gain."""
    scratch = space.scratch[0]
    mended, spoilt = space.sets[_MENDED, :words], space.sets[_SPOILT, :words]
    mendable, spoilable = space.sets[_MENDABLE], space.sets[_SPOILABLE]
    for word in range(words):
        mended[word], spoilt[word] = mendable[word], spoilable[word]
    given = size_of(scratch, _TRIAL)
    is_greedy = one_in(space.stream, 2)
    best = _WORTHLESS
    price = cost
    for size in range(most_tests + 1):
        if size:
            literal = scratch.rules[_TRIAL, size]
            price += cost * table.prices[_column_of(literal)]
            _narrow(table, mended, literal)
            _narrow(table, spoilt, literal)
        if size < given:
            continue
        gain, loss = size_of_set(mended), size_of_set(spoilt)
        if size and gain - loss - price > best:
            best = gain - loss - price
            copy_rule(scratch, _BEST, scratch, _TRIAL)
        best_hope = (
            gain - price - cost / 2
        )  # This is its net gain if the cheapest test were to shed all that it spoils.
        if size == most_tests or (size and loss == 0) or best_hope <= max(best, 0):
            break
        by_margin = size + 1 == most_tests or (is_greedy and loss < gain)
        scratch.rules[_TRIAL, size + 1] = _best_literal(table, space, words, gain, loss, seed, cost, by_margin)
    return best


@inner
def _best_literal(
    table: ExampleTable, space: RevisionSpace, words: int, gain: int, loss: int, seed: int, cost: float, by_margin: bool
) -> int:
    """Returns the literal that best keeps the mended examples, the seed among them, and sheds the spoilt ones.

    `by_margin` compares the two counts as they are, which suits a last test. Otherwise it compares their square
    roots, which cares more for shedding. That is the measure of SLIPPER (Cohen and Singer, 1999).
    """
    gain_scale = count_passes(table, space.sets[_MENDED, :words], gain, space.stream, space.mended)
    loss_scale = count_passes(table, space.sets[_SPOILT, :words], loss, space.stream, space.spoilt)
    best = _literal(0, 0)
    best_score = _WORTHLESS
    for test in range(len(table.tests)):
        passing_gain = gain_scale * space.mended.counts[test % BYTE, test // BYTE]
        passing_loss = loss_scale * space.spoilt.counts[test % BYTE, test // BYTE]
        seed_passes = np.int64(table.by_example[seed, test // WORD] >> np.uint64(test % WORD)) & 1
        for must_pass in range(2):
            gain_left = passing_gain if must_pass else max(gain - passing_gain, 0.0)
            loss_left = passing_loss if must_pass else max(loss - passing_loss, 0.0)
            keeps_seed = seed == _NO_EXAMPLE or seed_passes == must_pass
            # It must keep something and shed something. The counts are estimates, so they are rounded.
            if keeps_seed and gain_left > 0.5 and loss_left < max(loss, 1) - 0.5:
                loss_left += cost * table.prices[test]
                score = gain_left - loss_left if by_margin else np.sqrt(gain_left) - np.sqrt(loss_left + 1)
                if score > best_score:
                    best = _literal(test, must_pass)
                    best_score = score
    return int(best)


@inner
def _find_where_it_holds(table: ExampleTable, genome: Record, rule: int, holding: Bits) -> None:
    for word in range(len(holding)):
        holding[word] = _ALL
    for place in range(1, 1 + size_of(genome, rule)):
        _narrow(table, holding, genome.rules[rule, place])


@inner
def _narrow(table: ExampleTable, examples: Bits, literal: int) -> None:
    """Takes the examples at which the literal is false out of the set."""
    answers = table.by_test[_column_of(literal)]
    flip = _NONE if _must_pass(literal) else _ALL
    for word in range(len(examples)):
        examples[word] &= answers[word] ^ flip


@inner
def _literal(column: Any, must_pass: Any) -> Any:
    return 1 + 2 * column + must_pass


@inner
def _column_of(literal: Any) -> Any:
    return (literal - 1) // 2


@inner
def _must_pass(literal: Any) -> Any:
    return (literal - 1) % 2


def as_literals(genomes: NDArray[Any], tests: NDArray[np.int32]) -> NDArray[Any]:
    """Copies an array of one genome for `revise`, and leaves out the rules about memories.

    A test that the table lacks becomes the nearest that it has.
    """
    rules = genomes["rules"][0, : genomes["count"][0]]
    rules = rules[rules[:, HEAD] <= PRESS]
    is_test = rules[:, 1:] != 0
    asked = rules[:, 1:][is_test][:, None]
    distances = abs(across_of(asked) - across_of(tests)) + abs(up_of(asked) - up_of(tests))
    distances += (asks_of(asked) != asks_of(tests)) * np.int32(1 << 16)  # Another kind is further than any place.
    rules[:, 1:][is_test] = _literal(distances.argmin(axis=1), asked[:, 0] & WANTS_ON != 0)
    copy = np.zeros(1, genomes.dtype)
    copy["count"] = len(rules)
    copy["rules"][0, : len(rules)] = rules
    return copy


def take_literals(genomes: NDArray[Any], revised: NDArray[Any], tests: NDArray[np.int32]) -> None:
    """Gives an array of one genome the rules that `revise` has made."""
    literals = revised["rules"][..., 1:]
    flips = np.where(_must_pass(literals), 0, WANTS_ON)
    genomes["count"] = revised["count"]
    genomes["rules"] = revised["rules"]
    genomes["rules"][..., 1:] = np.where(literals, tests[_column_of(literals)] ^ flips, 0)
    recount(genomes.view(np.recarray)[0])
