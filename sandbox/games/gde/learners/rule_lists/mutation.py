"""Blind changes to a list of rules. Distances are in steps of EYE_STEP px."""

from typing import NamedTuple

import numpy as np

from levels.model import Level
from levels.pieces import SEES_BOXES, SEES_SPIKES
from sandbox.games.gde.brain.genome import EYE_DEPTH, EYE_HEIGHT, EYE_REACH
from sandbox.games.gde.brain.rule_genome import (
    MAX_MEMORIES,
    MAX_RULES,
    MAX_TESTS,
    PRESS,
    RELEASE,
    REMEMBER,
    SENSE,
    WANTS_ON,
    across_of,
    asks_of,
    copy_rule,
    is_same_rule,
    new_test,
    open_rule,
    recount,
    remove_rule,
    size_of,
    up_of,
)
from sandbox.games.gde.brain.senses import FASTEST_RISE, RECALL, RISING, Feeling
from sandbox.games.gde.engines.course import training_of
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.kernels.decorators import Record, inner
from sandbox.training.streams import Stream, below, between, one_in

SEES_OBSTACLES = SEES_BOXES | SEES_SPIKES
SEES_ITEMS = 4, 8, 16  # orbs, pads and portals
BODY_FEELINGS = np.array([feeling for feeling in Feeling if feeling not in (RISING, RECALL)])
"""These take no value."""

_FAR_ONE_IN = 5
_FAR_BEHIND, _FAR_BELOW, _FAR_ABOVE = -39, -50, 70
_NEAR_AHEAD, _NEAR_HEIGHT = 70, 28
_CENTRE_HEIGHT = 5  # above the feet
_USUAL_RISE = 12  # cells a second
_MEMORY_RULE_ONE_IN = 6
_USUAL_MEMORIES = 4
_NEWEST_RULES = 7

# A random test is of each of these kinds one time in ten, if the creature is equipped for it. Otherwise it is an eye.
_RECALL_TEST, _RISE_TEST, _BODY_TEST, _ITEM_TEST = range(4)

# A mutation is drawn from this lottery, where each kind has this many tickets. Those that make a list grow come last.
_REMOVE_RULE, _REMOVE_TEST, _NUDGE_TEST, _REPLACE_TEST, _ADD_TEST, _ADD_RULE = range(6)
_LOTTERY = np.repeat(np.arange(6, dtype=np.int8), (4, 2, 3, 2, 1, 4))
_TICKETS_WITHOUT_GROWTH = 10


class Equipment(NamedTuple):
    """What the tests of a new rule may ask."""

    reach: int  # how far ahead an eye may look
    feels_body: bool  # whether it may ask about the body's vehicle, rise and footing, and about the button
    sees_items: bool
    has_memory: bool


def equipment_for(level: Level, reach: int, has_memory: bool) -> Equipment:
    """A body that chooses only while it stands always feels the same, so it is not asked."""
    return Equipment(reach, training_of(level).steers_in_air, rules_of(level).sees > SEES_OBSTACLES, has_memory)


@inner
def random_eye_place(equipment: Equipment, stream: Stream) -> tuple[int, int]:
    """Returns how far ahead and how far up. Most places are near, ahead, and about level with the body."""
    if one_in(stream, _FAR_ONE_IN):
        return between(stream, _FAR_BEHIND, equipment.reach), between(stream, _FAR_BELOW, _FAR_ABOVE)
    across = below(stream, 1 + below(stream, _NEAR_AHEAD)) + between(stream, -6, 3)
    return across, _CENTRE_HEIGHT + below(stream, _NEAR_HEIGHT) - below(stream, _NEAR_HEIGHT)


@inner
def random_test(equipment: Equipment, genome: Record, stream: Stream) -> int:
    kind = below(stream, 10)
    wants_on = not one_in(stream, 4)
    if kind == _RECALL_TEST and genome.memories:
        memory = below(stream, MAX_MEMORIES)
        while not genome.memories >> memory & 1:
            memory = below(stream, MAX_MEMORIES)
        return new_test(SENSE + RECALL, wants_on, 0, memory)
    if kind == _RISE_TEST and equipment.feels_body:
        return new_test(SENSE + RISING, wants_on, 0, between(stream, -_USUAL_RISE, _USUAL_RISE))
    if kind == _BODY_TEST and equipment.feels_body:
        return new_test(SENSE + BODY_FEELINGS[below(stream, len(BODY_FEELINGS))], wants_on, 0, 0)
    across, up = random_eye_place(equipment, stream)
    if kind == _ITEM_TEST and equipment.sees_items:
        return new_test(SEES_ITEMS[below(stream, len(SEES_ITEMS))], wants_on, across, up)
    return new_test(between(stream, SEES_BOXES, SEES_OBSTACLES), wants_on, across, up)


@inner
def memory_head(action: int, memory: int) -> int:
    """Returns the head of a rule that remembers or forgets, packed as `rule_genome` says."""
    return action + 4 * memory


@inner
def add_random_rule(equipment: Equipment, genome: Record, stream: Stream) -> None:
    """Inserts a rule of one to three tests anywhere in the list."""
    if genome.count == MAX_RULES:
        return
    rule = below(stream, genome.count + 1)
    head = RELEASE if one_in(stream, 3) else PRESS
    if equipment.has_memory and one_in(stream, _MEMORY_RULE_ONE_IN):
        remember_or_forget = REMEMBER + below(stream, 2)
        head = memory_head(remember_or_forget, below(stream, _USUAL_MEMORIES))
    open_rule(genome, rule, head)
    for place in range(1, 1 + between(stream, 1, 3)):
        genome.rules[rule, place] = random_test(equipment, genome, stream)
    recount(genome)


@inner
def remove_test(genome: Record, rule: int, place: int) -> None:
    last = size_of(genome, rule)
    genome.rules[rule, place] = genome.rules[rule, last]
    genome.rules[rule, last] = 0


@inner
def mutate_blindly(equipment: Equipment, genome: Record, stream: Stream, may_grow: bool) -> None:
    kind = _LOTTERY[below(stream, len(_LOTTERY) if may_grow else _TICKETS_WITHOUT_GROWTH)]
    if kind == _ADD_RULE or genome.count == 0:
        add_random_rule(equipment, genome, stream)
        return
    rule = below(stream, genome.count)
    size = size_of(genome, rule)
    place = between(stream, 1, size)
    if kind == _REMOVE_RULE or (kind == _REMOVE_TEST and size == 1):
        remove_rule(genome, rule)
    elif kind == _REMOVE_TEST:
        remove_test(genome, rule, place)
    elif kind == _NUDGE_TEST:
        genome.rules[rule, place] = nudged(genome.rules[rule, place], equipment, stream)
    elif kind == _REPLACE_TEST:
        genome.rules[rule, place] = random_test(equipment, genome, stream)
    else:
        genome.rules[rule, min(size + 1, MAX_TESTS)] = random_test(equipment, genome, stream)
    recount(genome)


@inner
def nudged(test: int, equipment: Equipment, stream: Stream) -> int:
    """Moves an eye, or the threshold of a test of rising, by one to three steps."""
    asks = asks_of(test)
    across, up = across_of(test), up_of(test)
    step = between(stream, 1, 3)
    if one_in(stream, 2):
        step = -step
    if asks == SENSE + RISING:
        up = min(max(up + step, -FASTEST_RISE), FASTEST_RISE)
    elif asks < SENSE and not one_in(stream, 2):
        up = min(max(up + step, -EYE_DEPTH), EYE_HEIGHT)
    elif asks < SENSE:
        across = min(max(across + step, -EYE_REACH), equipment.reach)
    return new_test(asks, test & WANTS_ON != 0, across, up)


@inner
def borrow_rule(genome: Record, other: Record, stream: Stream) -> None:
    """This is the only crossover: a genome takes on one of another's newest rules that it lacks."""
    for rule in range(other.count - between(stream, 1, 3), max(other.count - 1 - _NEWEST_RULES, -1), -1):
        is_known = False
        for own in range(genome.count):
            is_known |= is_same_rule(genome, own, other, rule)
        if not is_known and genome.count < MAX_RULES:
            copy_rule(genome, genome.count, other, rule)
            genome.count += 1
            recount(genome)
            return
