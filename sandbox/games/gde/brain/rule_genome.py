"""A list of rules as the kernels hold it, lowest priority first.

A rule is a row of whole numbers: its head, then its tests, then zeros. The head is its Action plus four times the
number of its memory. `new_test` says how a test is packed.
"""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.brain.creature import (
    DASH_DETECTORS,
    Action,
    Condition,
    Creature,
    Detector,
    Eye,
    Memory,
    Rule,
    Sense,
)
from sandbox.games.gde.brain.genome import EYE_DEPTH, EYE_HEIGHT, EYE_REACH, EYE_STEP, FAR_REACH, OUTPUT
from sandbox.games.gde.brain.rule_list import with_rules
from sandbox.games.gde.brain.senses import FASTEST_RISE, Feeling
from sandbox.kernels.decorators import Record, inner
from sandbox.training.contract import require

MAX_RULES, MAX_TESTS, MAX_MEMORIES = 512, 5, 24
HEAD, RULE_WIDTH = 0, 1 + MAX_TESTS
RELEASE, PRESS, REMEMBER, FORGET = map(int, Action)
SENSE = 32  # a test asks a Detector, or this plus a Feeling
WANTS_ON = 64

RULE_GENOME = np.dtype(
    [
        ("count", np.int32),
        ("tests", np.int32),  # in all its rules
        ("gates", np.int32),  # that join those tests
        ("memories", np.int32),  # a bit for each that a rule turns on or off
        ("hand_wired", np.int32),  # 1 in a creature that the user made, and so in its descendants
        ("rules", np.int32, (MAX_RULES, RULE_WIDTH)),
    ]
)


@inner
def new_test(asks: int, on: bool, across: int, up: int) -> int:
    """An eye's offset is in steps of EYE_STEP. A sense has its value in `up`."""
    return asks | WANTS_ON * on | (up & 255) << 8 | across << 16


@inner
def asks_of(test: Any) -> Any:
    return test & (WANTS_ON - 1)


@inner
def across_of(test: Any) -> Any:
    return test >> 16


@inner
def up_of(test: Any) -> Any:
    return (test >> 8 & 255 ^ 128) - 128


@inner
def size_of(genome: Record, rule: int) -> int:
    size = 0
    for place in range(1, RULE_WIDTH):
        size += genome.rules[rule, place] != 0
    return size


@inner
def copy_rule(genome: Record, rule: int, source: Record, original: int) -> None:
    for place in range(RULE_WIDTH):
        genome.rules[rule, place] = source.rules[original, place]


@inner
def is_same_rule(genome: Record, rule: int, other: Record, other_rule: int) -> bool:
    differing = 0
    for place in range(RULE_WIDTH):
        differing |= genome.rules[rule, place] ^ other.rules[other_rule, place]
    return differing == 0


@inner
def open_rule(genome: Record, rule: int, head: int) -> None:
    """Makes room for one without tests. The caller has checked that there is any."""
    for later in range(genome.count, rule, -1):
        copy_rule(genome, later, genome, later - 1)
    for place in range(RULE_WIDTH):
        genome.rules[rule, place] = head if place == HEAD else 0
    genome.count += 1


@inner
def remove_rule(genome: Record, rule: int) -> None:
    genome.count -= 1
    for later in range(rule, genome.count):
        copy_rule(genome, later, genome, later + 1)
    for place in range(RULE_WIDTH):
        genome.rules[genome.count, place] = 0


@inner
def recount(genome: Record) -> None:
    """Call it after a change."""
    tests = gates = memories = 0
    for rule in range(genome.count):
        size, head = size_of(genome, rule), genome.rules[rule, HEAD]
        tests, gates = tests + size, gates + max(size - 1, 1)
        memories |= (head & 3 >= REMEMBER) << (head >> 2)
    genome.tests, genome.gates, genome.memories = tests, gates, memories


def creature_of_rules(genome: Any) -> Creature:
    """Tests that ask the same share one eye or sense. Ids are given from the lowest priority up."""
    free_ids = (node for node in itertools.count() if node != OUTPUT)
    inputs: dict[int, Eye | Sense] = {}
    memories: dict[int, Memory] = {}

    def memory_id(number: int) -> int:
        return (memories.get(number) or memories.setdefault(number, Memory(next(free_ids)))).id

    def condition(test: int) -> Condition:
        asks, up, question = asks_of(test), up_of(test), test & ~WANTS_ON
        if question not in inputs and asks < SENSE:
            inputs[question] = Eye(next(free_ids), Detector(asks), across_of(test) * EYE_STEP, up * EYE_STEP)
        elif question not in inputs:
            feeling = Feeling(asks - SENSE)
            inputs[question] = Sense(next(free_ids), feeling, memory_id(up) if feeling == Feeling.RECALL else up)
        return Condition(inputs[question].id, bool(test & WANTS_ON))

    rules = [
        Rule(tuple(map(condition, filter(None, tests))), Action(head & 3), memory_id(head >> 2) if head & 2 else 0)
        for head, *tests in genome["rules"][: genome["count"]].tolist()
    ]
    eyes = tuple(node for node in inputs.values() if isinstance(node, Eye))
    senses = tuple(node for node in inputs.values() if isinstance(node, Sense))
    return with_rules(Creature(eyes, senses=senses, memories=tuple(memories.values())), rules[::-1])


def fits_a_genome(creature: Creature, rules: Sequence[Rule]) -> bool:
    are_short = all(len(rule.conditions) <= MAX_TESTS for rule in rules)
    return are_short and len(rules) <= MAX_RULES and len(creature.memories) <= MAX_MEMORIES


def rule_genomes(creature: Creature, rules: Sequence[Rule]) -> NDArray[Any]:
    """An array of one, from rules about the creature's inputs that `fits_a_genome`."""
    inputs, numbers = {node.id: node for node in creature.inputs}, {m.id: n for n, m in enumerate(creature.memories)}

    def test_of(node: Eye | Sense, on: bool) -> int:
        if isinstance(node, Eye):
            return new_test(node.detector, on, node.dx // EYE_STEP, node.dy // EYE_STEP)
        value = numbers[node.value] if node.feeling == Feeling.RECALL else node.value
        return new_test(SENSE + node.feeling, on, 0, value)

    genomes = np.zeros(1, RULE_GENOME)
    genomes["count"] = len(rules)
    for row, rule in zip(genomes["rules"][0], reversed(rules), strict=False):
        row[HEAD] = rule.action + (4 * numbers[rule.memory] if rule.action >= REMEMBER else 0)
        row[1 : 1 + len(rule.conditions)] = [test_of(inputs[node], on) for node, on in rule.conditions]
    recount(genomes.view(np.recarray)[0])
    return genomes


def check_rule_genomes(genomes: NDArray[Any]) -> None:
    """Raises ValueError unless the kernels can follow every one of them."""
    counts = genomes["count"]
    require((counts >= 0) & (counts <= MAX_RULES), "the number of rules")
    is_used = np.arange(MAX_RULES) < counts[:, None]
    owner, rules = np.nonzero(is_used)[0], genomes["rules"][is_used]
    heads, is_test = rules[:, HEAD], rules[:, 1:] != 0
    require((heads >= 0) & (heads < 4 * MAX_MEMORIES), "a rule's action")
    require(is_test[:, 0].all() and (is_test[:, :-1] >= is_test[:, 1:]).all(), "the number of a rule's tests")
    tests = rules[:, 1:][is_test]
    asks, across, up = asks_of(tests), across_of(tests), up_of(tests)
    in_view = (across >= -EYE_REACH) & (across <= FAR_REACH) & (up >= -EYE_DEPTH) & (up <= EYE_HEIGHT)
    is_eye = np.isin(asks, DASH_DETECTORS) & in_view
    is_sense = np.isin(asks - SENSE, list(Feeling)) & (asks != SENSE + Feeling.RECALL) & (abs(up) <= FASTEST_RISE)
    require(is_eye | is_sense | ((asks == SENSE + Feeling.RECALL) & (up >= 0) & (up < MAX_MEMORIES)), "a rule's test")
    memories = np.zeros(len(genomes), np.int32)
    np.bitwise_or.at(memories, owner, (heads & 3 >= REMEMBER) << (heads >> 2))
    require(memories == genomes["memories"], "a creature's memories")
    require(genomes["tests"] == np.bincount(owner, is_test.sum(axis=1), len(genomes)), "the number of tests")
