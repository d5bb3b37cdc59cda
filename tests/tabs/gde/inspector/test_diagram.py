import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from editors.network.drawing import paint_network
from editors.network.graph import NodeKind
from sandbox.games.gde.brain.analysis import edits
from sandbox.games.gde.brain.analysis.graphs import FOLD, graph_of, node_values
from sandbox.games.gde.brain.analysis.rules import deciding_rule
from sandbox.games.gde.brain.creature_kinds import as_brain
from sandbox.games.gde.brain.genome import OUTPUT
from sandbox.games.gde.brain.rule_list import NO_RULE
from sandbox.tabs.gde.inspector.diagram import COLOURS
from tests.creature_kit import CAREFUL, dash_level, random_rules, replay


def test_a_small_creature_is_shown_whole():
    assert as_brain(CAREFUL).graph(replay(dash_level(), CAREFUL).states[0]) == graph_of(CAREFUL)


@pytest.mark.parametrize("is_rewired", [False, True])
def test_a_big_one_shows_what_decides_and_folds_the_rest(qapp, is_rewired):
    creature = random_rules(3, 120)
    rules = creature.made_from
    creature = edits.invert(creature, creature.wires[0]) if is_rewired else creature
    states = replay(dash_level(), creature).states[::40]
    image = QImage(400, 200, QImage.Format.Format_RGB32)
    for row in states:
        place = deciding_rule(rules, row)
        graph = as_brain(creature).graph(row)
        values = dict(zip((node.id for node in graph.nodes), node_values(creature, graph, row), strict=True))
        assert len(values) <= 70 and values[OUTPUT] == row[OUTPUT] and not values[FOLD]
        if not is_rewired and place != NO_RULE:
            assert values[rules[place].gate] and all(values[node] == on for node, on in rules[place].conditions)
            assert sum(node.kind is NodeKind.RULE for node in graph.nodes) <= 2
        with QPainter(image) as painter:
            paint_network(painter, QRectF(image.rect()), graph, COLOURS)
