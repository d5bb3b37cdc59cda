"""Birth and mutation as the classic algorithm has them."""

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
from sandbox.training.streams import Stream, below

MOST_MUTATIONS = 6
CROWDED = 25  # nodes; past this, growth is skipped 3 times in 5
TIDY_ONE_IN = 30
NUDGE = 4  # steps, either way

ADD_NODE, SPLIT, REMOVE_NODE, MOVE_GATE, MOVE_EYE, RETYPE, INVERT, SWITCH, ADD_WIRE, REMOVE_WIRE = range(10)
_LOTTERY = np.repeat(np.arange(10, dtype=np.int8), (9, 9, 22, 20, 20, 20, 20, 20, 20, 20))


@inner
def pick(slots: Slots, stream: Stream) -> int:
    if not slots:
        return NO_NODE
    for _ in range(below(stream, count(slots))):
        slots = without_lowest(slots)
    return lowest(slots)


@inner
def between(low: int, high: int, stream: Stream) -> int:
    return low + below(stream, high - low + 1)


@inner
def in_columns(genome: Record, first: int, last: int) -> Slots:
    found, gates = genome.eyes if first == EYE_COLUMN else NO_SLOTS, genome.gates
    while gates:
        slot, gates = lowest(gates), without_lowest(gates)
        found |= only(slot) if first <= genome.column[slot] <= last else NO_SLOTS
    return np.uint64(found)


@inner
def place_anywhere(genome: Record, eye: int, stream: Stream) -> None:
    """The mean of two even draws, so the corners of the view come up less often than its middle."""
    genome.dx[eye] = (between(-EYE_REACH, EYE_REACH, stream) + between(-EYE_REACH, EYE_REACH, stream)) // 2
    genome.dy[eye] = (between(-EYE_DEPTH, EYE_HEIGHT, stream) + between(-EYE_DEPTH, EYE_HEIGHT, stream)) // 2


@inner
def nudge(genome: Record, eye: int, across: int, up: int, stream: Stream) -> None:
    genome.dx[eye] = min(max(genome.dx[eye] + between(-across, across, stream), -EYE_REACH), EYE_REACH)
    genome.dy[eye] = min(max(genome.dy[eye] + between(-up, up, stream), -EYE_DEPTH), EYE_HEIGHT)


@inner
def retype(genome: Record, eye: int, stream: Stream) -> None:
    genome.sees[eye] = (genome.sees[eye] + below(stream, 2)) % 3 + 1


@inner
def _add_random_node(genome: Record, stream: Stream) -> None:
    if below(stream, 5) < 3:
        eye = add_node(genome, EYE_COLUMN)
        genome.sees[eye] = between(1, 3, stream)
        place_anywhere(genome, eye, stream)
    else:
        add_node(genome, between(1, GATE_COLUMNS, stream))


@inner
def wire_onward(genome: Record, source: int, stream: Stream) -> None:
    """To a random node further right, unless the two are connected already."""
    gates = in_columns(genome, genome.column[source] + 1, GATE_COLUMNS)
    target = OUTPUT if below(stream, count(gates) + 1) == 0 else pick(gates, stream)
    if not is_wired(genome, source, target, TOP) and not is_wired(genome, source, target, BOTTOM):
        connect(genome, source, target, below(stream, 2), below(stream, 2))


@inner
def _split(genome: Record, wire: int, stream: Stream) -> None:
    """The new gate has the source on both inputs, so nothing changes yet."""
    source = np.int64(genome.source[wire])
    first, last = genome.column[source] + 1, genome.column[genome.target[wire]] - 1
    if first <= last:
        gate = genome.source[wire] = add_node(genome, between(first, last, stream))
        connect(genome, int(source), gate, TOP, 0)
        connect(genome, int(source), gate, BOTTOM, 0)


@inner
def remove_node(genome: Record, slot: int, stream: Stream) -> None:
    """What a gate fed is fed from one of its inputs instead."""
    inputs = kept = 0
    for wire in range(genome.wires):
        if genome.target[wire] == slot:
            inputs += 1
            kept = wire if below(stream, inputs) == 0 else kept
    source = genome.source[kept]
    for wire in range(genome.wires if inputs else 0):
        if genome.source[wire] == slot and not is_wired(genome, source, genome.target[wire], genome.port[wire]):
            genome.source[wire] = source
            genome.inverted[wire] ^= genome.inverted[kept]
    remove_nodes(genome, only(slot))


@inner
def move_gate(genome: Record, gate: int, stream: Stream) -> None:
    """To another of the columns in which its wires still run left to right."""
    first, last = EYE_COLUMN + 1, OUTPUT_COLUMN - 1
    for wire in range(genome.wires):
        if genome.target[wire] == gate:
            first = max(first, genome.column[genome.source[wire]] + 1)
        if genome.source[wire] == gate:
            last = min(last, genome.column[genome.target[wire]] - 1)
    if first < last:
        column = between(first, last - 1, stream)
        genome.column[gate] = column + (column >= genome.column[gate])


@inner
def switch_input(genome: Record, wire: int) -> None:
    if not is_wired(genome, genome.source[wire], genome.target[wire], 1 - genome.port[wire]):
        genome.port[wire] ^= 1


@inner
def mutate_classically(genome: Record, stream: Stream) -> None:
    """One mutation. One that finds nothing to work on does nothing."""
    kind, nodes = _LOTTERY[below(stream, len(_LOTTERY))], nodes_of(genome)
    wire = below(stream, genome.wires)
    if kind <= SPLIT and (not has_room(genome, 1, 2) or (count(nodes) > CROWDED and below(stream, 5) < 3)):
        return
    if kind == ADD_NODE:
        _add_random_node(genome, stream)
    elif kind == REMOVE_NODE and nodes:
        remove_node(genome, pick(nodes, stream), stream)
    elif kind == MOVE_GATE and genome.gates:
        move_gate(genome, pick(genome.gates, stream), stream)
    elif kind == MOVE_EYE and genome.eyes and below(stream, 5) == 0:
        nudge(genome, pick(genome.eyes, stream), NUDGE, NUDGE, stream)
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
    """The nodes without an outgoing wire."""
    nodes = nodes_of(genome)
    for wire in range(genome.wires):
        nodes &= ~only(genome.source[wire])
    return nodes


@inner
def tie_loose_ends(genome: Record, stream: Stream) -> None:
    """Every path then ends at the output, which so has an incoming wire too."""
    if not nodes_of(genome):
        _add_random_node(genome, stream)
    loose = loose_ends(genome)
    while loose:
        wire_onward(genome, lowest(loose), stream)
        loose = without_lowest(loose)


@inner
def be_born(genome: Record, stream: Stream) -> None:
    clear(genome)
    for _ in range(between(1, 3, stream)):
        _add_random_node(genome, stream)
    tie_loose_ends(genome, stream)
    sort_wires(genome)
