"""The plain data that the network view shows."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

TOP, BOTTOM = 0, 1


class NodeKind(Enum):
    BOX_EYE = auto()
    SPIKE_EYE = auto()
    MULTI_EYE = auto()
    ORB_EYE = auto()
    PAD_EYE = auto()
    PORTAL_EYE = auto()
    SENSE = auto()  # of the body
    RECALL = auto()  # reads a memory
    MEMORY = auto()
    GATE = auto()
    RULE = auto()  # on when all its wires are
    FOLD = auto()  # stands for all that is not drawn
    BUTTON = auto()  # the output of a network of gates
    INPUT = auto()
    UNIT = auto()
    OUTPUT = auto()


class Node(NamedTuple):
    id: int
    kind: NodeKind
    column: int
    label: str = ""
    tip: str = ""
    note: str = ""  # written beside an input of a graph of rules


class Wire(NamedTuple):
    source: int
    target: int
    port: int = TOP
    weight: float = 1.0  # between gates, -1 is an inverted wire


Item = Node | Wire


class Graph(NamedTuple):
    nodes: tuple[Node, ...] = ()
    wires: tuple[Wire, ...] = ()
    headings: tuple[str, ...] = ()  # one for each column, used or not
    weighted: bool = False  # real numbers in a fixed order, as opposed to gates
    of_rules: bool = False  # inputs, rules and outputs, each in a fixed place and order


class Decision(NamedTuple):
    """What a weighted network's outputs came to. Only its game knows how they are read, and who wins a tie."""

    output: int  # the one that is lit, counted from the first output
    label: str  # is written in place of that output's own
    note: str = ""  # is written under the outputs


class Spotlight(NamedTuple):
    """What stays bright while the rest is dimmed."""

    nodes: frozenset[int] = frozenset()
    wires: frozenset[Wire] = frozenset()


def around(graph: Graph, item: Item) -> Spotlight:
    """A node with its wires and neighbours, or a wire with its ends."""
    if isinstance(item, Wire):
        return Spotlight(frozenset((item.source, item.target)), frozenset((item,)))
    wires = frozenset(wire for wire in graph.wires if item.id in (wire.source, wire.target))
    return Spotlight(frozenset((item.id, *(end for wire in wires for end in (wire.source, wire.target)))), wires)


def dense_graph(
    inputs: Sequence[str], weights: Sequence[NDArray[np.floating]], outputs: Sequence[str], tips: Sequence[str] = ()
) -> Graph:
    """Fully connected layers, with `weights[layer][target, source]`. Ids count up from the first input.

    `tips` explain the inputs. A network with one output is a scorer, which is run once for each move.
    """
    nodes = [Node(index, NodeKind.INPUT, 0, name, tips[index] if tips else name) for index, name in enumerate(inputs)]
    wires: list[Wire] = []
    for column, matrix in enumerate(weights, start=1):
        first_target = len(nodes)
        first_source = first_target - matrix.shape[1]
        for index, row in enumerate(matrix.tolist()):
            target = first_target + index
            if column == len(weights):
                nodes.append(Node(target, NodeKind.OUTPUT, column, outputs[index], outputs[index]))
            else:
                nodes.append(Node(target, NodeKind.UNIT, column, "", f"Hidden unit {index + 1}"))
            wires += [Wire(source, target, TOP, weight) for source, weight in enumerate(row, first_source) if weight]
    first, last = ("one move", "its score") if len(outputs) == 1 else ("senses", "moves")
    return Graph(tuple(nodes), tuple(wires), (first, *["hidden"] * (len(weights) - 1), last), weighted=True)
