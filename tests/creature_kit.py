"""Creatures to inspect, and a plain model of their logic that shares no code with the real one."""

import functools
import itertools
import random

from levels.bundled import bundled_level
from levels.dash.gmd import new_dash_level
from levels.model import Level
from sandbox.games.gde import replay as replays
from sandbox.games.gde.brain.creature import (
    CLASSIC_DETECTORS,
    DASH_DETECTORS,
    Action,
    Condition,
    Connector,
    Creature,
    Detector,
    Eye,
    Gate,
    Memory,
    Rule,
    Sense,
)
from sandbox.games.gde.brain.genome import BOTTOM, OUTPUT, TOP
from sandbox.games.gde.brain.kinds import brain_of
from sandbox.games.gde.brain.rule_list import with_rules
from sandbox.games.gde.brain.senses import Feeling
from sandbox.games.gde.description import champion_of
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.settings import GdeSettings
from sandbox.training.run import Goal, train
from sandbox.training.snapshot import Snapshot

# Jumps at a spike ahead, unless there is a roof above it.
CAREFUL = Creature(
    (Eye(0, Detector.TRIANGLE, 90, 25), Eye(1, Detector.BOX, 50, 125)),
    (Gate(2, 5),),
    (Connector(0, 2, TOP, False), Connector(1, 2, BOTTOM, True), Connector(2, OUTPUT, TOP, False)),
)


def creature_of(genome):
    return brain_of(genome).creature


def replay(level, creature):
    """Takes a bare creature too."""
    return replays.replay(level, brain_of(creature))


def random_creature(seed, eyes=5, gates=5):
    """Every node leads to the output, which has few wires so that it is not always on."""
    dice = random.Random(seed)
    ids = dice.sample(range(OUTPUT), eyes + gates)
    places = [(5 * dice.randint(-10, 50), 5 * dice.randint(-12, 30)) for _ in range(eyes)]
    creature = Creature(
        tuple(
            sorted(Eye(node, dice.choice(CLASSIC_DETECTORS), *place) for node, place in zip(ids, places, strict=False))
        ),
        tuple(sorted(Gate(node, dice.randint(1, 10)) for node in ids[eyes:])),
    )
    columns, ends = creature.columns, set()
    for node in ids:
        later = [gate.id for gate in creature.gates if gate.column > columns[node]]
        ends.add((node, dice.choice(later) if later and dice.random() < 0.85 else OUTPUT, dice.randrange(2)))
    for gate, column in creature.gates:
        for port in (TOP, BOTTOM):
            if all(end[1:] != (gate, port) for end in ends) and dice.random() < 0.9:
                ends.add((dice.choice([node for node in ids if columns[node] < column]), gate, port))
    wires = tuple(Connector(*end, dice.random() < (0.1 if end[1] == OUTPUT else 0.3)) for end in sorted(ends))
    return Creature(creature.eyes, creature.gates, wires)


def holds_button(creature, lit_eyes):
    gates = dict(creature.gates)

    @functools.cache
    def is_on(node):
        if node != OUTPUT and node not in gates:
            return node in lit_eyes
        ports = [
            any(is_on(wire.source) != wire.inverted for wire in creature.wires if wire[1:3] == (node, port))
            for port in (TOP, BOTTOM)
        ]
        return any(ports) if node == OUTPUT else all(ports)

    return is_on(OUTPUT)


@functools.cache
def evolved(level_name="Neon Run", seed=1):
    """A champion of the classic algorithm, with all its clutter."""
    blank = Snapshot(GdeEvolution, GdeSettings.of("classic", seed=seed), (bundled_level(level_name),))
    return champion_of(train(blank, Goal(400))).creature


def random_rules(seed, count=12, memories=2, detectors=DASH_DETECTORS):
    """A creature made from rules, with every kind of eye and sense."""
    dice, ids = random.Random(seed), (node for node in itertools.count() if node != OUTPUT)
    kept = tuple(Memory(next(ids)) for _ in range(memories))
    eyes = tuple(
        Eye(next(ids), dice.choice(detectors), 5 * dice.randint(-10, 60), 5 * dice.randint(-12, 30))
        for _ in range(2 * count)
    )
    feelings = [(feeling, 0) for feeling in Feeling if feeling < Feeling.RISING]
    feelings += [(Feeling.RISING, value) for value in (-6, 0, 5)] + [(Feeling.RECALL, each.id) for each in kept]
    creature = Creature(eyes, senses=tuple(Sense(next(ids), *each) for each in feelings), memories=kept)
    rules = []
    for _ in range(count):
        nodes = dice.sample(creature.inputs, dice.randint(1, 5))
        conditions = tuple(
            Condition(node.id, dice.random() < (0.2 if place else 0.9)) for place, node in enumerate(nodes)
        )
        action = dice.choice([Action.PRESS, Action.RELEASE, *list(Action)[: 4 if kept else 2]])
        rules.append(Rule(conditions, action, dice.choice(kept).id if action >= Action.REMEMBER else 0))
    return with_rules(creature, rules)


@functools.cache
def dash_level(seed=0, mode=1, hazards=6):
    """Clutter of every kind, mostly overhead, with a vehicle's portal and then a gravity portal on the way."""
    dice = random.Random(seed)
    objects = [
        ((12, 13, 47, 111, 660, 745, 1331, 1933)[mode], 300, 45),
        (11, 1500, 150),
        (36, 200, 60),
        (35, 120, 2),
        (1, 2400, 615),
    ]
    for kind in (
        *dice.choices((1, 40, 36, 141, 67, 140, 101, 99, 11, 10, 202), k=40),
        *dice.choices((8, 98), k=hazards),
    ):
        objects.append((kind, round(dice.uniform(400, 2300), 2), round(dice.uniform(45, 330), 2)))
    return dash_level_of(objects)


def dash_level_of(objects, name="made up"):
    """From (object id, x, y), in units."""
    return new_dash_level(name, [f"1,{kind},2,{x},3,{y}" for kind, x, y in objects])


def forks(lanes):
    """Forks that look alike, each too long to see through. `lanes` says which is open: "u" for up, "d" for down."""
    rows = []
    for index, lane in enumerate(lanes):
        left = 2000 * index
        rows += [(left + x, y, 0) for x in (675, 725) for y in range(50, 400, 50)]
        rows += [(left + x, 100, 0) for x in range(1125, 1826, 50)]
        rows += [(left + 1825, y, 0) for y in ((0, 50) if lane == "u" else range(150, 401, 50))]
    return Level.of(f"forks {lanes}", rows)
