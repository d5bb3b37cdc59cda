"""All that a creature meets on some levels, as whole numbers with a bit for each distinct situation."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from levels.model import Level
from sandbox.games.gde.brain.creature import Creature
from sandbox.games.gde.brain.creature_brain import decider_of
from sandbox.games.gde.brain.playing import play
from sandbox.games.gde.brain.senses import Feeling
from sandbox.games.gde.rules.lookup import rules_of

Progress = Callable[[float], object]


class Situations(NamedTuple):
    """A creature that chooses and remembers alike in all of them takes the same path, and so never meets another."""

    seen: dict[int, int]  # by eye or sense
    before: dict[int, int]  # by memory: whether it was on already
    choices: int  # where the button counts
    everything: int


def situations_of(creature: Creature, levels: Sequence[Level], progress: Progress) -> Situations:
    sensors = [node.id for node in creature.inputs]
    memories = [memory.id for memory in creature.memories]
    feels_button = any(sense.feeling == Feeling.BUTTON for sense in creature.senses)
    found: set[bytes] = set()
    for index, level in enumerate(levels):
        progress(index / len(levels))
        trajectory, states = play(level, decider_of(creature))
        step = rules_of(level).ticks_per_decision
        states = states[::step]
        counts = trajectory.has_choice[::step] | feels_button
        before = np.roll(states[:, memories], 1, axis=0)
        before[0] = False
        rows = np.column_stack([states[:, sensors], before, counts])
        found.update(map(bytes, rows if memories else rows[counts]))
    table = np.frombuffer(b"".join(sorted(found)), bool).reshape(len(found), len(sensors) + len(memories) + 1)
    *bits, choices = (int.from_bytes(np.packbits(column, bitorder="little"), "little") for column in table.T)
    seen, recalled = dict(zip(sensors, bits, strict=False)), dict(zip(memories, bits[len(sensors) :], strict=True))
    return Situations(seen, recalled, choices, (1 << len(found)) - 1)
