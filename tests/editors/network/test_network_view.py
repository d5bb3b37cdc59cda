import itertools

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QWheelEvent

from editors.network.drawing import paint_network
from editors.network.graph import Graph, Node, NodeKind, Wire, dense_graph
from editors.network.headings import fitted_headings
from editors.network.layout import Layout
from editors.network.ordering import crossings, ordered, unordered
from editors.network.view import NetworkView
from sandbox.games.gde.brain.analysis.graphs import graph_of, rules_graph
from sandbox.tabs.gde.inspector.diagram import COLOURS
from sandbox.ui.pictures import painted
from tests.creature_kit import CAREFUL, random_creature, random_rules


def snake_graph(inputs=25, hidden=32, outputs=3):
    sizes = [size for size in (inputs, hidden, outputs) if size]
    weights = [np.random.default_rng(1).normal(size=(after, before)) for before, after in itertools.pairwise(sizes)]
    return dense_graph([f"sense {index}" for index in range(inputs)], weights, ["left", "ahead", "right"][:outputs])


@pytest.fixture
def view(qtbot):
    result = NetworkView(COLOURS, "Nothing yet")
    qtbot.addWidget(result)
    result.resize(470, 190)
    result.show()
    result.set_graph(graph_of(CAREFUL))
    return result


def brightness(view, item, shift=0):
    return view.grab().toImage().pixelColor(view.position_of(item).toPoint() + QPoint(0, shift)).value()


def test_ordering_untangles_what_can_be_untangled():
    eyes = [Node(index, NodeKind.BOX_EYE, 0) for index in range(6)]
    gates = [Node(10 + index, NodeKind.GATE, 1 + index % 3) for index in range(6)]
    graph = Graph((*eyes, *gates), tuple(Wire(index, 15 - index) for index in range(6)))
    assert crossings(unordered(graph)) > 0 == crossings(ordered(graph))


def test_ordering_removes_most_crossings_of_a_large_network():
    graphs = [graph_of(random_creature(seed, 30, 30)) for seed in range(4)]
    assert sum(crossings(ordered(each)) for each in graphs) < sum(crossings(unordered(each)) for each in graphs) / 2


@pytest.mark.parametrize("size", [(470, 140), (470, 190), (1500, 500)])
@pytest.mark.parametrize("nodes", [(1, 0), (6, 5), (30, 30), (45, 15), (10, 50), "snake"])
def test_nodes_stay_apart_and_inside(qapp, size, nodes):
    graph = snake_graph() if nodes == "snake" else graph_of(random_creature(3, *nodes))
    layout = Layout(graph, ordered(graph), QSizeF(*size), COLOURS)
    boxes = [layout.box(node) for node in graph.nodes]
    assert all(QRectF(0, 0, *size).contains(box) for box in boxes)
    assert not any(one.intersects(other) for one, other in itertools.combinations(boxes, 2))
    assert all(layout.node_at(layout.centres[node.id]) == node for node in graph.nodes)


def test_wires_go_round_gates(qapp):
    graph = graph_of(random_creature(5, 12, 14))
    layout = Layout(graph, ordered(graph), QSizeF(900, 400), COLOURS)
    for wire in graph.wires:
        others = [node for node in graph.nodes if node.kind is NodeKind.GATE and node.id not in wire[:2]]
        points = [layout.path(wire).pointAtPercent(step / 100) for step in range(101)]
        assert not any(layout.box(node).contains(point) for node in others for point in points)


def test_an_active_node_is_filled_and_its_wire_lights(view):
    eye, wire = view.graph.nodes[0], view.graph.wires[0]
    view.set_values([0, 1, 0, 0])
    idle = brightness(view, eye, 9), brightness(view, wire)
    view.set_values([1, 1, 0, 0])
    assert brightness(view, eye, 9) > idle[0] + 100 and brightness(view, wire) > idle[1] + 50


def test_hovering_names_the_item_and_dims_the_rest(view, qtbot):
    spike, box = view.graph.nodes[:2]
    view.set_values([1, 1, 0, 0])
    before = brightness(view, box, 8), brightness(view, spike, 9)
    for item in (view.graph.wires[1], spike):
        with qtbot.waitSignal(view.pointed) as pointed:
            qtbot.mouseMove(view, view.position_of(item).toPoint())
        assert pointed.args == [item]
    assert brightness(view, box, 8) < before[0] / 2 and brightness(view, spike, 9) == before[1]


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(view, qtbot):
    gate = view.graph.nodes[2]
    place = view.position_of(gate)
    buttons, keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    view.wheelEvent(
        QWheelEvent(place, place, QPoint(), QPoint(0, 480), buttons, keys, Qt.ScrollPhase.NoScrollPhase, False)
    )
    zoomed = view.position_of(gate)
    assert view.zoom > 2 and (zoomed - place).manhattanLength() < 2
    qtbot.mousePress(view, Qt.MouseButton.LeftButton, pos=QPoint(200, 170))
    qtbot.mouseMove(view, QPoint(230, 160))
    qtbot.mouseRelease(view, Qt.MouseButton.LeftButton, pos=QPoint(230, 160))
    assert view.position_of(gate) - zoomed == QPointF(30, -10)
    qtbot.keyClick(view, "0")
    assert view.position_of(gate) == place


def test_the_arrows_reach_every_node_and_keep_it_in_view(view, qtbot):
    view.set_graph(graph_of(random_creature(2, 12, 12)))
    view.set_zoom(4)
    reached = set()
    for _ in range(12):
        for key in [Qt.Key.Key_Up] * 12 + [Qt.Key.Key_Down] * 12:
            qtbot.keyClick(view, key)
            reached.add(view.selected)
            assert QRectF(view.rect()).contains(view.position_of(view.selected))
        qtbot.keyClick(view, Qt.Key.Key_Right)
    assert reached == set(view.graph.nodes)


def test_a_dense_graph_follows_its_matrices():
    graph = dense_graph(["a", "b"], [np.array([[1.0, 0], [3, -4]]), np.array([[5.0, 6]])], ["out"])
    assert [node.kind for node in graph.nodes] == [NodeKind.INPUT] * 2 + [NodeKind.UNIT] * 2 + [NodeKind.OUTPUT]
    assert [(*wire[:2], wire.weight) for wire in graph.wires] == [
        (0, 2, 1),
        (0, 3, 3),
        (1, 3, -4),
        (2, 4, 5),
        (3, 4, 6),
    ]


@pytest.mark.parametrize("shape", [(25, 32, 3), (6, 0, 3), (4, 2, 1)])
def test_weighted_networks_show_their_choice_and_survive_wild_values(view, shape):
    view.set_graph(snake_graph(*shape))
    values = np.zeros(len(view.graph.nodes))
    values[:3], values[-1] = (np.nan, np.inf, -1e30), 0.9
    view.set_values(values)
    assert brightness(view, view.graph.nodes[-1]) > 180
    assert "+0.90" in view.describe(view.graph.nodes[-1])


def test_it_paints_alike_on_any_painter(view):
    image = painted(
        QSize(470, 190), lambda painter: paint_network(painter, QRectF(0, 0, 470, 190), view.graph, COLOURS)
    )
    spot = view.position_of(view.graph.nodes[2]).toPoint() + QPoint(0, 8)
    assert image.pixelColor(spot) == view.grab().toImage().pixelColor(spot) != image.pixelColor(spot + QPoint(0, 30))


def test_a_trackpads_small_steps_add_up_to_a_wheels_notches(view):
    gate = view.graph.nodes[2]
    place = view.position_of(gate)
    view.set_zoom(1.25**2, place)
    at_once = view.position_of(gate)
    view.set_zoom(1)
    buttons, keys, phase = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.ScrollUpdate
    for sideways, up in [(0, 2), (5, 0)] * 120:
        view.wheelEvent(QWheelEvent(place, place, QPoint(), QPoint(sideways, up), buttons, keys, phase, False))
    assert view.zoom == pytest.approx(1.25**2) and (view.position_of(gate) - at_once).manhattanLength() < 2


@pytest.mark.parametrize("graph", [snake_graph(), graph_of(CAREFUL)], ids=["snake", "gde"])
def test_the_smallest_view_holds_every_node(view, graph):
    view.resize(view.minimumSize())
    view.set_graph(graph)
    view.grab()
    assert all(QRectF(view.rect()).contains(view.position_of(node)) for node in graph.nodes)


@pytest.mark.parametrize("size", [(180, 110), (230, 143), (307, 190), (470, 190), (1500, 500)])
def test_a_rule_leaves_room_for_its_wires_in_a_narrow_picture(qapp, size):
    creature = random_rules(3, 120)
    graph = rules_graph(creature, creature.made_from, [0])
    layout = Layout(graph, ordered(graph), QSizeF(*size), COLOURS)
    for one, other in itertools.permutations(graph.nodes, 2):
        assert one.column >= other.column or layout.box(one).right() + 4 <= layout.box(other).left()


def test_rules_stay_readable_in_the_corner_of_a_small_theatre(qapp):
    creature = random_rules(1, 40, memories=0)
    graph = rules_graph(creature, creature.made_from, [0])
    layout = Layout(graph, ordered(graph), QSizeF(230, 143), COLOURS)
    assert all(layout.radius(node) >= 9 for node in graph.nodes if node.kind is NodeKind.RULE)
    assert layout.label_width > 70 and layout.label_pixels >= 10


def test_what_a_rule_asks_fits_one_line_in_the_narrowest_inspector(qapp):
    creature = random_rules(1, 40, memories=0)
    graph = rules_graph(creature, creature.made_from, [0])
    layout = Layout(graph, ordered(graph), QSizeF(355, 145), COLOURS)
    metrics = QFontMetricsF(COLOURS.font(layout.label_pixels, False))
    assert metrics.horizontalAdvance("spikes 250 ahead, 125 down") <= layout.label_width - 4


def test_the_labels_grow_with_a_wide_pane_even_if_it_is_low():
    graph = snake_graph(19, 8, 1)
    narrow, wide = (Layout(graph, ordered(graph), QSizeF(width, 281), COLOURS) for width in (330, 674))
    assert (narrow.label_pixels, narrow.label_lanes) == (11, 1) and wide.label_pixels >= 15


@pytest.mark.parametrize("step", [25, 40, 150])
@pytest.mark.parametrize("hidden", [(), ("12 of 64",) * 2, ("hidden", "12 of 20"), ("",) * 4])
def test_the_headings_of_layers_never_meet(qapp, hidden, step):
    texts = "senses", *hidden, "actions"
    edges = [step * column for column in range(len(texts) + 1)]
    headings = fitted_headings(texts, edges, QFontMetricsF(COLOURS.font(9, True)))
    assert all(one.right + 4 < other.left for one, other in itertools.pairwise(headings))
    assert (headings[0].text, headings[-1].text) == ("SENSES", "ACTIONS")
    assert step < 150 or len(headings) == len(list(filter(None, texts)))
