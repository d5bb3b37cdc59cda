"""The mutations of the best preset: new nodes arrive wired in, mostly close ahead, and loose ends are cut off."""

from typing import NamedTuple

import numpy as np

from sandbox.games.gde.genome import (
    BOTTOM,
    EYE_COLUMN,
    EYE_STEP,
    OUTPUT,
    OUTPUT_COLUMN,
    TOP,
    add_node,
    connect,
    disconnect,
    has_room,
    nodes_of,
    only,
    remove_nodes,
)
from sandbox.games.gde.mutation import (
    between,
    in_columns,
    loose_ends,
    move_gate,
    nudge,
    pick,
    place_anywhere,
    retype,
    switch_input,
    wire_onward,
)
from sandbox.games.gde.physics import Terrain, sight
from sandbox.training.jit import Record, inner
from sandbox.training.streams import Stream, below

NEAR_ACROSS, NEAR_UP = (-10, 60), (-20, 45)  # in steps: about one jump

NEW_RULE, NARROW, WIDEN, NUDGE, REPLACE, RETYPE, INVERT, REWIRE, CUT, REMOVE, RESHUFFLE = range(11)
_LOTTERY = np.repeat(np.arange(11, dtype=np.int8), (12, 22, 10, 20, 6, 5, 2, 5, 10, 5, 3))


class Scene(NamedTuple):
    """Where the parent made a fatal choice."""

    terrain: Terrain
    x: int
    y: int
    tries: int


@inner
def _place_eye(genome: Record, eye: int, scene: Scene, stream: Stream) -> None:
    """Half the time it looks for a spot from which it would have seen something in the scene."""
    far, aimed = below(stream, 4) == 0, below(stream, 2) == 0
    for _ in range(max(scene.tries * aimed, 1)):
        if far:
            place_anywhere(genome, eye, stream)
        else:
            genome.dx[eye] = between(NEAR_ACROSS[0], NEAR_ACROSS[1], stream)
            genome.dy[eye] = between(NEAR_UP[0], NEAR_UP[1], stream)
        x, y = scene.x + EYE_STEP * genome.dx[eye], scene.y + EYE_STEP * genome.dy[eye]
        if y >= 0 and sight(scene.terrain, genome.sees[eye], x, y, 1):
            break


@inner
def _some_source(genome: Record, before_column: int, scene: Scene, stream: Stream) -> int:
    """Usually a new eye, else a node that is already there."""
    existing = in_columns(genome, EYE_COLUMN, before_column - 1)
    if existing and below(stream, 5) == 0:
        return pick(existing, stream)
    eye = add_node(genome, EYE_COLUMN)
    genome.sees[eye] = between(1, 3, stream)
    _place_eye(genome, eye, scene, stream)
    return eye


@inner
def _new_rule(genome: Record, scene: Scene, stream: Stream) -> None:
    """One more reason to jump: this eye and that one, or this eye and not that one."""
    column = between(2, 5, stream)
    first, second = _some_source(genome, column, scene, stream), _some_source(genome, column, scene, stream)
    gate = add_node(genome, column)
    connect(genome, first, gate, TOP, 0)
    connect(genome, second, gate, BOTTOM, below(stream, 2))
    connect(genome, gate, OUTPUT, below(stream, 2), 0)


@inner
def _narrow(genome: Record, wire: int, scene: Scene, stream: Stream) -> None:
    """The wire's signal now passes only under one more condition."""
    source, inverted = np.int64(genome.source[wire]), np.int64(genome.inverted[wire])
    first, last = genome.column[source] + 1, genome.column[genome.target[wire]] - 1
    if first <= last:
        column = (first + last + 1) // 2
        condition = _some_source(genome, column, scene, stream)
        gate = add_node(genome, column)
        genome.source[wire], genome.inverted[wire] = gate, 0
        connect(genome, int(source), gate, TOP, int(inverted))
        connect(genome, condition, gate, BOTTOM, int(below(stream, 3) > 0) + 0)


@inner
def _widen(genome: Record, scene: Scene, stream: Stream) -> None:
    """One more way for an input to be on."""
    target = pick(genome.gates, stream) if genome.gates and below(stream, 3) else OUTPUT
    source = _some_source(genome, min(genome.column[target], OUTPUT_COLUMN), scene, stream)
    connect(genome, source, target, below(stream, 2), (target != OUTPUT) & (below(stream, 4) == 0) + 0)


@inner
def _cut(genome: Record, wire: int) -> None:
    """Where that leaves a gate with one input, the gate goes and its other signals pass straight through."""
    gate, port = genome.target[wire], genome.port[wire]
    disconnect(genome, wire)
    others, same_port = 0, 0
    for each in range(genome.wires):
        if genome.target[each] == gate:
            others, wire = others + 1, each
            same_port += genome.port[each] == port
    if gate != OUTPUT and others == 1 and not same_port:
        for each in range(genome.wires):
            if genome.source[each] == gate:
                genome.source[each] = genome.source[wire]
                genome.inverted[each] ^= genome.inverted[wire]


@inner
def mutate_wired(genome: Record, scene: Scene, stream: Stream) -> None:
    kind, wire = _LOTTERY[below(stream, len(_LOTTERY))], below(stream, genome.wires)
    if kind <= WIDEN or not genome.eyes or not genome.wires:
        if not has_room(genome, 3, 3):
            return
        if kind == NEW_RULE:
            _new_rule(genome, scene, stream)
        elif kind == NARROW and genome.wires:
            _narrow(genome, wire, scene, stream)
        else:
            _widen(genome, scene, stream)
    elif kind == NUDGE:
        nudge(genome, pick(genome.eyes, stream), 1 << below(stream, 4), stream)
    elif kind == REPLACE:
        _place_eye(genome, pick(genome.eyes, stream), scene, stream)
    elif kind == RETYPE:
        retype(genome, pick(genome.eyes, stream), stream)
    elif kind == INVERT:
        genome.inverted[wire] ^= 1
    elif kind == REWIRE:
        wire_onward(genome, pick(nodes_of(genome), stream), stream)
    elif kind == CUT:
        _cut(genome, wire)
    elif kind == REMOVE:
        remove_nodes(genome, only(pick(nodes_of(genome), stream)))
    elif genome.gates and below(stream, 4):
        move_gate(genome, pick(genome.gates, stream), stream)
    else:
        switch_input(genome, wire)


@inner
def cut_loose_ends(genome: Record) -> None:
    loose = loose_ends(genome)
    while loose:
        remove_nodes(genome, loose)
        loose = loose_ends(genome)
