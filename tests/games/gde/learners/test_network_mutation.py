"""Each mutation, as seen in the clones of a population that is one creature over and over."""

from collections import Counter

import numpy as np
import pytest

from sandbox.games.gde.brain.creature import Connector, Creature, Detector, Eye, Gate, check_genomes
from sandbox.games.gde.brain.genome import BOTTOM, MAX_NODES, OUTPUT, TOP
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.learners.records import RESCORING
from sandbox.games.gde.settings import GdeSettings
from tests.creature_kit import creature_of, random_creature
from tests.plain_gde import BOX, SPIKE, on_grid

LEVEL = on_grid((8, 0, SPIKE), (16, 2, BOX), (17, 2, BOX), (17, 0, SPIKE), (24, 0, SPIKE))
# Every node changes state on LEVEL, and any connector can be split, switched or spared.
PARENT = Creature(
    (Eye(0, Detector.TRIANGLE, 90, 25), Eye(1, Detector.BOX, 50, 125)),
    (Gate(2, 5),),
    (Connector(0, 2, TOP, False), Connector(1, 2, BOTTOM, True), Connector(2, OUTPUT, TOP, False)),
)


def clones(parent, preset="classic", mutation_rate=0, rounds=1, population=5000):
    evolution = GdeEvolution(GdeSettings.of(preset, population=population, mutation_rate=mutation_rate), (LEVEL,))
    creatures, found = evolution.state["creatures"], []
    for generation in range(1, 2 * rounds, 2):
        creatures["genome"], evolution.state["status"]["phase"] = parent.genomes(), RESCORING
        evolution.advance(generation, np.zeros(2, evolution.entry), False)
        check_genomes(creatures["genome"])
        found += map(creature_of, creatures["genome"][creatures["marks"]["born"] == generation + 1])
    return found


def change(child):
    ends = {wire[:3] for wire in child.wires}, {wire[:3] for wire in PARENT.wires}
    if len(child.columns) != len(PARENT.columns):
        if len(child.columns) < len(PARENT.columns):
            return "remove a node"
        return "add an eye" if len(child.eyes) > 2 else "add a gate" if len(child.wires) == 4 else "split"
    if child.gates != PARENT.gates:
        return "move a gate"
    if child.eyes != PARENT.eyes:
        ((new, old),) = [pair for pair in zip(child.eyes, PARENT.eyes, strict=True) if pair[0] != pair[1]]
        near = max(abs(new.dx - old.dx), abs(new.dy - old.dy)) <= 20
        return "change a type" if new.detector != old.detector else "nudge an eye" if near else "move an eye"
    if len(child.wires) > len(PARENT.wires):
        return "add a connector"
    if set(child.wires) == set(PARENT.wires):
        return "nothing"
    return "invert" if ends[0] == ends[1] else "rewire"


def test_each_classic_mutation_has_its_weight():
    children = clones(PARENT, rounds=4)
    seen = {name: 180 * count / len(children) for name, count in Counter(map(change, children)).items()}
    # A new connector would join connected nodes two times in three. One that is removed leaves a loose end, which
    # gets a random one: the same again, or the same but inverted, each one time in six.
    expected = {
        "add an eye": 9 * 3 / 5,
        "add a gate": 9 * 2 / 5,
        "split": 9,
        "remove a node": 22,
        "move a gate": 20,
        "nudge an eye": 20 / 5,
        "move an eye": 20 * 4 / 5,
        "change a type": 20,
        "invert": 20 + 20 / 6,
        "add a connector": 20 / 3,
        "rewire": 20 + 20 * 2 / 3,
        "nothing": 20 * 2 / 3 + 20 / 6,
    }
    assert seen == pytest.approx(expected, abs=1.5)


def test_a_higher_rate_changes_more():
    def untouched(rate):
        return np.mean([child.eyes == PARENT.eyes for child in clones(PARENT, mutation_rate=rate)])

    assert untouched(0) > untouched(0.5) + 0.1 > untouched(1) + 0.3


def test_past_25_nodes_growth_is_skipped_three_times_in_five():
    def growth(nodes):
        children = clones(random_creature(1, nodes, 0), rounds=2)
        return np.mean([len(child.eyes + child.gates) > nodes for child in children])

    assert (growth(25), growth(26)) == pytest.approx((0.1, 0.04), abs=0.012)


def test_one_clone_in_30_loses_about_half_of_its_idle_nodes():
    blind = tuple(Eye(node, Detector.BOX, 5 * node, 500) for node in range(3, 23))
    wires = tuple(Connector(eye.id, OUTPUT, TOP, False) for eye in blind)
    children = clones(Creature(PARENT.eyes + blind, PARENT.gates, PARENT.wires + wires), rounds=2)
    tidied = [child for child in children if len(child.eyes) < 19]
    assert len(tidied) / len(children) == pytest.approx(1 / 30, abs=0.008)
    assert np.mean([len(child.eyes) for child in tidied]) == pytest.approx(12, abs=1)
    assert np.mean([{0, 1, 2} <= child.columns.keys() for child in tidied]) > 0.9


@pytest.mark.parametrize("preset", ["best", "classic"])
@pytest.mark.parametrize("parent", [Creature(), PARENT, random_creature(2, MAX_NODES - 20, 20)])
def test_no_clone_has_a_loose_end_or_a_doubled_connector(preset, parent):
    for child in clones(parent, preset, mutation_rate=1, population=1000):
        assert {wire.source for wire in child.wires} == child.columns.keys() - {OUTPUT}
        assert len({wire[:3] for wire in child.wires}) == len(child.wires)
        assert preset == "best" or any(wire.target == OUTPUT for wire in child.wires)


def test_ready_wired_nodes_arrive_connected_and_mostly_close_ahead():
    grown = [child for child in clones(PARENT, "best") if len(child.eyes) > 2]
    assert all(
        len({wire.port for wire in each.wires if wire.target == gate.id}) == 2 for each in grown for gate in each.gates
    )
    assert np.mean([-50 <= eye.dx <= 300 and -100 <= eye.dy <= 225 for each in grown for eye in each.eyes[2:]]) > 0.7
