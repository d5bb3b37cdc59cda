"""Birth and blind mutation, as the classic algorithm of 2017 has them.

A network has eyes in its first column, gates in the columns after it, and the output in the last. Wires run from left
to right, and each leads to the top or the bottom input of its target. `brain/genome.py` says how this is stored.
"""

import numpy as np

from sandbox.games.gde.brain.genome import (
    BOTTOM,
    EYE_COLUMN,
    EYE_DEPTH,
    EYE_HEIGHT,
    EYE_REACH,
    GATE_COLUMNS,
    NO_NODE,
    NO_SLOTS,
    OUTPUT,
    OUTPUT_COLUMN,
    TOP,
    Slots,
    add_node,
    clear,
    connect,
    count,
    disconnect,
    has_room,
    is_wired,
    lowest,
    nodes_of,
    only,
    remove_nodes,
    sort_wires,
    without_lowest,
)
from sandbox.kernels.decorators import Record, inner
from sandbox.training.streams import Stream, below, between, one_in

KINDS_OF_EYE = 3
_CROWDED = 25  # A network with more nodes than this skips three in five of the mutations that would add one.
_NUDGE = 4  # steps, either way

# A mutation is drawn from this lottery, where each kind has this many tickets. The two that add a node come first.
ADD_NODE, SPLIT, REMOVE_NODE, MOVE_GATE, MOVE_EYE, RETYPE, INVERT, SWITCH, ADD_WIRE, REMOVE_WIRE = range(10)
_LOTTERY = np.repeat(np.arange(10, dtype=np.int8), (9, 9, 22, 20, 20, 20, 20, 20, 20, 20))


@inner
def pick(slots: Slots, stream: Stream) -> int:
    """Draws one node from a set."""
    if not slots:
        return NO_NODE
    for _ in range(below(stream, count(slots))):
        slots = without_lowest(slots)
    return lowest(slots)


@inner
def in_columns(genome: Record, first: int, last: int) -> Slots:
    found = genome.eyes if first == EYE_COLUMN else NO_SLOTS
    gates = genome.gates
    while gates:
        slot, gates = lowest(gates), without_lowest(gates)
        found |= only(slot) if first <= genome.column[slot] <= last else NO_SLOTS
    return np.uint64(found)


@inner
def place_anywhere(genome: Record, eye: int, stream: Stream) -> None:
    """Takes the mean of two even draws, so the corners of the view come up less often than its middle."""
    genome.dx[eye] = (between(stream, -EYE_REACH, EYE_REACH) + between(stream, -EYE_REACH, EYE_REACH)) // 2
    genome.dy[eye] = (between(stream, -EYE_DEPTH, EYE_HEIGHT) + between(stream, -EYE_DEPTH, EYE_HEIGHT)) // 2


@inner
def nudge(genome: Record, eye: int, across: int, up: int, stream: Stream) -> None:
    genome.dx[eye] = min(max(genome.dx[eye] + between(stream, -across, across), -EYE_REACH), EYE_REACH)
    genome.dy[eye] = min(max(genome.dy[eye] + between(stream, -up, up), -EYE_DEPTH), EYE_HEIGHT)


@inner
def retype(genome: Record, eye: int, stream: Stream) -> None:
    """Changes an eye to one of the other two kinds, of boxes, spikes and either."""
    genome.sees[eye] = (genome.sees[eye] + below(stream, 2)) % KINDS_OF_EYE + 1


@inner
def _add_random_node(genome: Record, stream: Stream) -> None:
    if below(stream, 5) < 3:
        eye = add_node(genome, EYE_COLUMN)
        genome.sees[eye] = between(stream, 1, KINDS_OF_EYE)
        place_anywhere(genome, eye, stream)
    else:
        add_node(genome, between(stream, 1, GATE_COLUMNS))


@inner
def wire_onward(genome: Record, source: int, stream: Stream) -> None:
    """Wires a node to a random one further right, unless the two are connected already."""
    gates = in_columns(genome, genome.column[source] + 1, GATE_COLUMNS)
    target = OUTPUT if one_in(stream, count(gates) + 1) else pick(gates, stream)
    if not is_wired(genome, source, target, TOP) and not is_wired(genome, source, target, BOTTOM):
        port = between(stream, TOP, BOTTOM)
        is_inverted = below(stream, 2)
        connect(genome, source, target, port, is_inverted)


@inner
def _split(genome: Record, wire: int, stream: Stream) -> None:
    """Puts a new gate into a wire. It has the source on both inputs, so nothing changes yet."""
    source = np.int64(genome.source[wire])
    first, last = genome.column[source] + 1, genome.column[genome.target[wire]] - 1
    if first <= last:
        gate = genome.source[wire] = add_node(genome, between(stream, first, last))
        connect(genome, int(source), gate, TOP, 0)
        connect(genome, int(source), gate, BOTTOM, 0)


@inner
def remove_node(genome: Record, slot: int, stream: Stream) -> None:
    """What a gate fed is fed from one of its inputs instead."""
    inputs = kept = 0
    for wire in range(genome.wires):
        if genome.target[wire] == slot:
            inputs += 1
            kept = wire if one_in(stream, inputs) else kept
    source = genome.source[kept]
    for wire in range(genome.wires if inputs else 0):
        if genome.source[wire] == slot and not is_wired(genome, source, genome.target[wire], genome.port[wire]):
            genome.source[wire] = source
            genome.inverted[wire] ^= genome.inverted[kept]
    remove_nodes(genome, only(slot))


@inner
def move_gate(genome: Record, gate: int, stream: Stream) -> None:
    """Moves a gate to another of the columns in which its wires still run left to right."""
    first, last = EYE_COLUMN + 1, OUTPUT_COLUMN - 1
    for wire in range(genome.wires):
        if genome.target[wire] == gate:
            first = max(first, genome.column[genome.source[wire]] + 1)
        if genome.source[wire] == gate:
            last = min(last, genome.column[genome.target[wire]] - 1)
    if first < last:
        column = between(stream, first, last - 1)
        genome.column[gate] = column + (column >= genome.column[gate])


@inner
def switch_input(genome: Record, wire: int) -> None:
    if not is_wired(genome, genome.source[wire], genome.target[wire], 1 - genome.port[wire]):
        genome.port[wire] ^= 1


@inner
def mutate_classically(genome: Record, stream: Stream) -> None:
    """Makes one mutation. If that finds nothing to work on, it does nothing."""
    kind = _LOTTERY[below(stream, len(_LOTTERY))]
    nodes = nodes_of(genome)
    wire = below(stream, genome.wires)
    if kind <= SPLIT and (not has_room(genome, 1, 2) or (count(nodes) > _CROWDED and below(stream, 5) < 3)):
        return
    if kind == ADD_NODE:
        _add_random_node(genome, stream)
    elif kind == REMOVE_NODE and nodes:
        remove_node(genome, pick(nodes, stream), stream)
    elif kind == MOVE_GATE and genome.gates:
        move_gate(genome, pick(genome.gates, stream), stream)
    elif kind == MOVE_EYE and genome.eyes and one_in(stream, 5):
        nudge(genome, pick(genome.eyes, stream), _NUDGE, _NUDGE, stream)
    elif kind == MOVE_EYE and genome.eyes:
        place_anywhere(genome, pick(genome.eyes, stream), stream)
    elif kind == RETYPE and genome.eyes:
        retype(genome, pick(genome.eyes, stream), stream)
    elif kind == ADD_WIRE and nodes:
        wire_onward(genome, pick(nodes, stream), stream)
    elif kind == SPLIT and genome.wires:
        _split(genome, wire, stream)
    elif kind == INVERT and genome.wires:
        genome.inverted[wire] ^= 1
    elif kind == SWITCH and genome.wires:
        switch_input(genome, wire)
    elif kind == REMOVE_WIRE and genome.wires:
        disconnect(genome, wire)


@inner
def lose_about_half(genome: Record, slots: Slots, stream: Stream) -> None:
    lost = NO_SLOTS
    while slots:
        lost |= only(lowest(slots)) if below(stream, 2) else NO_SLOTS
        slots = without_lowest(slots)
    remove_nodes(genome, lost)


@inner
def loose_ends(genome: Record) -> Slots:
    """Returns the nodes without an outgoing wire."""
    nodes = nodes_of(genome)
    for wire in range(genome.wires):
        nodes &= ~only(genome.source[wire])
    return nodes


@inner
def tie_loose_ends(genome: Record, stream: Stream) -> None:
    """Gives every node an outgoing wire, so that every path ends at the output."""
    if not nodes_of(genome):
        _add_random_node(genome, stream)
    loose = loose_ends(genome)
    while loose:
        wire_onward(genome, lowest(loose), stream)
        loose = without_lowest(loose)


@inner
def be_born(genome: Record, stream: Stream) -> None:
    """Makes a random network of one to three nodes."""
    clear(genome)
    for _ in range(between(stream, 1, 3)):
        _add_random_node(genome, stream)
    tie_loose_ends(genome, stream)
    sort_wires(genome)
