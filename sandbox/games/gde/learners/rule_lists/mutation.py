"""Blind changes to a list of rules."""

from typing import NamedTuple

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
from sandbox.kernels.decorators import Record, inner
from sandbox.training.streams import Stream, below

_BODY_FEELINGS = int(Feeling.RISING)
_LEVEL_WITH_CENTRE = 5  # steps above the feet
_NEAR_AHEAD, _NEAR_HEIGHT = 70, 28  # steps
_FAR_ONE_IN = 5


class Equipment(NamedTuple):
    """What new tests may ask."""

    reach: int  # steps ahead
    is_dash: bool
    has_memory: bool


@inner
def eye_place(equipment: Equipment, stream: Stream) -> tuple[int, int]:
    """Mostly near, and ahead."""
    if below(stream, _FAR_ONE_IN) == 0:
        return below(stream, equipment.reach + 40) - 39, below(stream, 121) - 50
    across = below(stream, 1 + below(stream, _NEAR_AHEAD)) + below(stream, 10) - 6
    return across, _LEVEL_WITH_CENTRE + below(stream, _NEAR_HEIGHT) - below(stream, _NEAR_HEIGHT)


@inner
def random_test(equipment: Equipment, genome: Record, stream: Stream) -> int:
    dice, on = below(stream, 10), below(stream, 4) > 0
    if dice == 0 and genome.memories:
        memory = below(stream, MAX_MEMORIES)
        while not genome.memories >> memory & 1:
            memory = below(stream, MAX_MEMORIES)
        return new_test(SENSE + RECALL, on, 0, memory)
    if dice == 1 and equipment.is_dash:
        return new_test(SENSE + RISING, on, 0, below(stream, 25) - 12)
    if dice == 2 and equipment.is_dash:
        return new_test(SENSE + below(stream, _BODY_FEELINGS), on, 0, 0)
    across, up = eye_place(equipment, stream)
    asks = 4 << below(stream, 3) if dice == 3 and equipment.is_dash else 1 + below(stream, SEES_BOXES | SEES_SPIKES)
    return new_test(asks, on, across, up)


@inner
def add_random_rule(equipment: Equipment, genome: Record, stream: Stream) -> None:
    if genome.count < MAX_RULES:
        rule, head = below(stream, genome.count + 1), PRESS if below(stream, 3) else RELEASE
        if equipment.has_memory and below(stream, 6) == 0:
            head = REMEMBER + below(stream, 2) + 4 * below(stream, 4)
        open_rule(genome, rule, head)
        for place in range(1, 2 + below(stream, 3)):
            genome.rules[rule, place] = random_test(equipment, genome, stream)
        recount(genome)


@inner
def mutate_blindly(equipment: Equipment, genome: Record, stream: Stream, mostly_shrinks: bool) -> None:
    dice = below(stream, 10 if mostly_shrinks else 16)
    if genome.count == 0 or dice >= 12:
        add_random_rule(equipment, genome, stream)
        return
    rule = below(stream, genome.count)
    size = size_of(genome, rule)
    place = 1 + below(stream, size)
    if dice < 4 or (dice < 6 and size == 1):
        remove_rule(genome, rule)
    elif dice < 6:
        genome.rules[rule, place] = genome.rules[rule, size]
        genome.rules[rule, size] = 0
    elif dice < 9:
        genome.rules[rule, place] = nudged(genome.rules[rule, place], equipment, stream)
    elif dice < 11:
        genome.rules[rule, place] = random_test(equipment, genome, stream)
    else:
        genome.rules[rule, min(size + 1, MAX_TESTS)] = random_test(equipment, genome, stream)
    recount(genome)


@inner
def nudged(test: int, equipment: Equipment, stream: Stream) -> int:
    asks, across, up, step = (
        asks_of(test),
        across_of(test),
        up_of(test),
        (1 + below(stream, 3)) * (2 * below(stream, 2) - 1),
    )
    if asks == SENSE + RISING:
        up = min(max(up + step, -FASTEST_RISE), FASTEST_RISE)
    elif asks < SENSE and below(stream, 2):
        up = min(max(up + step, -EYE_DEPTH), EYE_HEIGHT)
    elif asks < SENSE:
        across = min(max(across + step, -EYE_REACH), equipment.reach)
    return new_test(asks, test & WANTS_ON != 0, across, up)


@inner
def borrow_rule(genome: Record, other: Record, stream: Stream) -> None:
    """Takes on one of the other's newest rules that it lacks."""
    for rule in range(other.count - 1 - below(stream, 3), max(other.count - 8, -1), -1):
        is_known = False
        for own in range(genome.count):
            is_known |= is_same_rule(genome, own, other, rule)
        if not is_known and genome.count < MAX_RULES:
            copy_rule(genome, genome.count, other, rule)
            genome.count += 1
            recount(genome)
            return
