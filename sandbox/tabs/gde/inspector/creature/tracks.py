"""The rows of the activity strip for a creature."""

from collections.abc import Sequence

from editors.network.graph import Node, NodeKind
from editors.network.symbols import colour_of
from sandbox.games.gde.brain.analysis.firings import firings_in
from sandbox.games.gde.brain.analysis.graphs import FOLD, output_nodes
from sandbox.games.gde.brain.analysis.words import number
from sandbox.games.gde.brain.creature_brain import CreatureReplay
from sandbox.games.gde.brain.genome import OUTPUT, OUTPUT_COLUMN
from sandbox.tabs.gde.inspector.diagram import COLOURS
from sandbox.tabs.gde.inspector.tracks import Track, vehicle_tracks
from sandbox.ui import theme

_MOST_MEMORIES = 6


def node_tracks(run: CreatureReplay, nodes: Sequence[Node]) -> list[Track]:
    """The rows follow the nodes from left to right, and the button comes last."""
    in_order = sorted(nodes, key=lambda node: (node.column, node.id == OUTPUT))
    return [
        Track(node.label, colour_of(node.kind, 1, COLOURS), run.states[:, node.id], node, node.id == OUTPUT)
        for node in in_order
    ]


def summary_tracks(run: CreatureReplay, place: int | None, selected: Node | None) -> list[Track]:
    """A big brain gets rows for its vehicles, the rule on show, a selected node, its memories and the button."""
    tracks = vehicle_tracks(run.trajectory)
    if place is not None:
        tracks.append(Track(f"#{number(place)}", theme.GOLD, firings_in(run).fires(place), is_tall=True))
    nodes = output_nodes([memory.id for memory in run.brain.creature.memories[:_MOST_MEMORIES]], OUTPUT_COLUMN)
    if selected and selected.kind is not NodeKind.RULE and selected.id not in (FOLD, *(node.id for node in nodes)):
        nodes.append(selected)
    return tracks + node_tracks(run, nodes)
