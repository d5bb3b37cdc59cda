"""The rows of the activity strip."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor

from editors.network.graph import Node, NodeKind
from editors.network.symbols import colour_of
from sandbox.games.gde.brain.analysis.firings import firings_in
from sandbox.games.gde.brain.analysis.graphs import FOLD, output_nodes
from sandbox.games.gde.brain.analysis.words import number
from sandbox.games.gde.brain.choices import Flags
from sandbox.games.gde.brain.creature_brain import CreatureReplay
from sandbox.games.gde.brain.genome import OUTPUT, OUTPUT_COLUMN
from sandbox.games.gde.wording import VEHICLES
from sandbox.tabs.gde.inspector.diagram import COLOURS
from sandbox.ui import theme

_MOST_MEMORIES = 6
_VEHICLE_COLOURS = [
    theme.mixed(each, theme.SLATE, 0.4) for each in (theme.GREEN, theme.PINK, theme.RED, theme.ORANGE, theme.BLUE)
]


class Track(NamedTuple):
    label: str
    colour: QColor
    on: Flags  # for each tick
    node: Node | None = None
    is_tall: bool = False


def node_tracks(run: CreatureReplay, nodes: Sequence[Node]) -> list[Track]:
    """From left to right, and the button last."""
    in_order = sorted(nodes, key=lambda node: (node.column, node.id == OUTPUT))
    return [
        Track(node.label, colour_of(node.kind, 1, COLOURS), run.states[:, node.id], node, node.id == OUTPUT)
        for node in in_order
    ]


def summary_tracks(run: CreatureReplay, place: int | None, selected: Node | None) -> list[Track]:
    """For a big brain: its vehicles, the rule on show, a selected node, its memories and the button."""
    modes = run.trajectory.bodies["mode"]
    used = np.flatnonzero(np.bincount(modes)).tolist()
    tracks = [Track(VEHICLES[mode], _VEHICLE_COLOURS[mode], modes == mode) for mode in used if len(used) > 1]
    if place is not None:
        tracks.append(Track(f"#{number(place)}", theme.GOLD, firings_in(run).fires(place), is_tall=True))
    nodes = output_nodes([memory.id for memory in run.brain.creature.memories[:_MOST_MEMORIES]], OUTPUT_COLUMN)
    if selected and selected.kind is not NodeKind.RULE and selected.id not in (FOLD, *(node.id for node in nodes)):
        nodes.append(selected)
    return tracks + node_tracks(run, nodes)
