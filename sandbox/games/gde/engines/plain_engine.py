"""Look, think, step: runs any creature under any rule set. `graph_engine` is its fast path for classic levels."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import Level
from sandbox.games.gde.brain.creature import Connector, Creature, Eye, Sense
from sandbox.games.gde.brain.decoding import creature_of
from sandbox.games.gde.brain.genome import OUTPUT, TOP
from sandbox.games.gde.brain.network import think
from sandbox.games.gde.brain.senses import RECALL, RISING, feelings, rise_under
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import DEAD, Bodies, RuleSet
from sandbox.games.gde.rules.trajectory import Trajectory, recorded
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import Record, inner, kernel

Table = NDArray[np.int64]
NodeStates = NDArray[np.bool_]
"""[tick, node id]: whether the node is on as the creature decides before that tick. OUTPUT is the button."""


class _Brain(NamedTuple):
    eyes: Table
    senses: Table
    wires: Table  # but those into memories
    memory_wires: Table  # those that turn one on come first
    on: NDArray[np.bool_]  # by id, as of the latest decision


def play(level: Level, creature: Creature) -> tuple[Trajectory, NodeStates]:
    rules, brain = rules_of(level), _brain_of(creature)
    player = _player(rules, rise_under(level.rules))
    states: list[NodeStates] = []

    def fill(bodies: Bodies) -> int:
        room = np.empty((len(bodies), len(brain.on)), bool)
        ticks = player(rules.terrain_of(level), level.finish, brain, room, bodies)
        states.append(room[: min(ticks + 1, len(bodies) - 1)])
        return ticks

    return recorded(rules.start(level, None), fill), np.concatenate(states)


def score(level: Level, genomes: NDArray[Any]) -> NDArray[np.int64]:
    """The x at which each one's run ends."""
    return np.array([play(level, creature_of(genome))[0].end_x for genome in genomes], np.int64)


def _brain_of(creature: Creature) -> _Brain:
    memories, wires = {memory.id for memory in creature.memories}, creature.wires_in_order
    return _Brain(
        np.array(creature.eyes, np.int64).reshape(-1, len(Eye._fields)),
        np.array(creature.senses, np.int64).reshape(-1, len(Sense._fields)),
        _wire_table([wire for wire in wires if wire.target not in memories]),
        _wire_table(sorted((wire for wire in wires if wire.target in memories), key=lambda wire: wire.port)),
        np.zeros(max(creature.columns) + 1, bool),
    )


def _wire_table(wires: list[Connector]) -> Table:
    return np.array(wires, np.int64).reshape(-1, len(Connector._fields))


@inner
def _decide(brain: _Brain, felt: int, rise: int) -> bool:
    """Once the eyes have looked."""
    on = brain.on
    for sense in brain.senses:
        feeling, value = sense[1], sense[2]
        on[sense[0]] = (
            on[value] if feeling == RECALL else rise > value if feeling == RISING else felt >> feeling & 1 != 0
        )
    think(brain.wires, on, True)
    for wire in brain.memory_wires:
        if on[wire[0]] != wire[3]:
            on[wire[1]] = wire[2] == TOP
    return bool(on[OUTPUT])


@functools.cache
def _player(rules: RuleSet, rise_of: Callable[[Record], int]) -> Callable[..., int]:
    step, sight, ticks_per_decision = rules.step, rules.sight, rules.ticks_per_decision

    @kernel
    def fill(terrain: Any, finish: int, brain: _Brain, states: NodeStates, bodies: Bodies) -> int:
        on = brain.on
        for now in range(len(bodies) - 1):
            body = bodies[now]
            if body.tick % ticks_per_decision == 0:
                for eye in brain.eyes:
                    on[eye[0]] = sight(terrain, body, eye[1], eye[2], eye[3])
                body.held = _decide(brain, feelings(body), rise_of(body))
            for node in range(len(on)):
                states[now, node] = on[node]
            if body.status >= DEAD:
                return now
            copy_record(bodies[now + 1], body)
            step(terrain, finish, bodies[now + 1])
        return len(bodies) - 1

    return fill
