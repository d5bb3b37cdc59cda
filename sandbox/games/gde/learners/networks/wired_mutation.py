"""Directed mutation: new nodes arrive wired in, and are aimed at a scene in which the parent made a mistake.

A blind mutation adds one node or one wire, and several must come together before any of them pays. These add a whole
reason to jump, or a whole exception to one, that applies in the scene. Nodes that feed nothing are cut off.
"""

from typing import NamedTuple

import numpy as np

from levels.model import CELL
from sandbox.games.gde.brain.genome import (
    BOTTOM,
    EYE_COLUMN,
    EYE_HEIGHT,
    EYE_REACH,
    EYE_STEP,
    OUTPUT,
    TOP,
    add_node,
    connect,
    disconnect,
    has_room,
    nodes_of,
    remove_nodes,
)
from sandbox.games.gde.learners.networks.classic_mutation import (
    KINDS_OF_EYE,
    in_columns,
    loose_ends,
    move_gate,
    nudge,
    pick,
    remove_node,
    retype,
    switch_input,
    wire_onward,
)
from sandbox.games.gde.rules.classic.physics import Terrain, sight
from sandbox.kernels.decorators import Record, inner
from sandbox.training.streams import Stream, below, between, one_in

NEAR_BEHIND, NEAR_AHEAD, NEAR_BELOW, NEAR_ABOVE = -10, 60, -30, 45  # These steps span about one jump.
_CELL_STEPS = CELL // EYE_STEP

# A mutation is drawn from this lottery, where each kind has this many tickets. The three that add nodes come first.
NEW_RULE, NARROW, WIDEN, NUDGE, REPLACE, RETYPE, INVERT, REWIRE, CUT, REMOVE, RESHUFFLE = range(11)
_LOTTERY = np.repeat(np.arange(11, dtype=np.int8), (12, 22, 10, 20, 6, 5, 2, 5, 8, 8, 2))

_AIMING_TRIES = 40
_MOST_CONDITIONS = 4
_MOST_ADDED = 2 * _MOST_CONDITIONS + 1  # nodes, or wires, by one mutation


class Surroundings(NamedTuple):
    """The scene is where the parent made a fatal choice. It `exists` only if coached scoring found one."""

    terrain: Terrain
    x: int
    y: int
    exists: bool


@inner
def _sees_something(genome: Record, eye: int, scene: Surroundings) -> bool:
    x, y = scene.x + EYE_STEP * genome.dx[eye], scene.y + EYE_STEP * genome.dy[eye]
    return bool(sight(scene.terrain, int(np.int64(genome.sees[eye])), x, y, 1))


@inner
def _place_eye(genome: Record, eye: int, scene: Surroundings, stream: Stream) -> None:
    """Two times in three it looks for a spot from which it would have seen an obstacle in the scene."""
    far = one_in(stream, 3)
    aimed = scene.exists and not one_in(stream, 3)
    for _ in range(_AIMING_TRIES if aimed else 1):
        genome.dx[eye] = between(stream, -EYE_REACH, EYE_REACH) if far else between(stream, NEAR_BEHIND, NEAR_AHEAD)
        genome.dy[eye] = between(stream, NEAR_BELOW, EYE_HEIGHT if far and aimed else NEAR_ABOVE)
        if aimed and scene.y + EYE_STEP * genome.dy[eye] >= 0 and _sees_something(genome, eye, scene):
            break


@inner
def _condition(genome: Record, target: int, port: int, holds: bool, scene: Surroundings, stream: Stream) -> None:
    """Wires a new eye to that input, or sometimes a node that is there. In the scene, the wire is on if `holds`."""
    existing = in_columns(genome, EYE_COLUMN, genome.column[target] - 1)
    if existing and one_in(stream, 5):
        source = pick(existing, stream)
    else:
        source = add_node(genome, EYE_COLUMN)
        genome.sees[source] = between(stream, 1, KINDS_OF_EYE)
        _place_eye(genome, source, scene, stream)
    if scene.exists and genome.column[source] == EYE_COLUMN:
        inverted = _sees_something(genome, source, scene) != holds
    else:
        inverted = one_in(stream, 3) == holds  # With nothing to go by, an eye mostly asks to see something.
    connect(genome, source, target, port, int(inverted))


@inner
def _how_many_conditions(stream: Stream) -> int:
    """Returns how many conditions to add, most often one. More can tell the scene from places that look alike."""
    conditions = 1
    while conditions < _MOST_CONDITIONS and below(stream, 5) < 2:
        conditions += 1
    return conditions


@inner
def _new_rule(genome: Record, scene: Surroundings, stream: Stream) -> None:
    """Adds a reason to jump: a chain of gates that is on where things look as they did in the scene."""
    gate = add_node(genome, between(stream, 2, 4))
    _condition(genome, gate, TOP, True, scene, stream)
    for link in range(_how_many_conditions(stream)):
        if link:
            before = gate
            gate = add_node(genome, genome.column[gate] + 1)
            connect(genome, before, gate, TOP, 0)
        _condition(genome, gate, BOTTOM, True, scene, stream)
    connect(genome, gate, OUTPUT, between(stream, TOP, BOTTOM), 0)


@inner
def _narrow(genome: Record, wire: int, scene: Surroundings, stream: Stream) -> None:
    """Adds an exception: the wire's signal no longer passes where things look as they did in the scene."""
    source = int(np.int64(genome.source[wire]))
    inverted = int(np.int64(genome.inverted[wire]))
    first, last = genome.column[source] + 1, genome.column[genome.target[wire]] - 1
    if first <= last:
        gate = add_node(genome, (first + last + 1) // 2)
        genome.source[wire] = gate
        genome.inverted[wire] = 0
        connect(genome, source, gate, TOP, inverted)
        for _ in range(_how_many_conditions(stream)):
            _condition(genome, gate, BOTTOM, False, scene, stream)


@inner
def _widen(genome: Record, scene: Surroundings, stream: Stream) -> None:
    """Adds one more way for an input of a gate, or of the output, to be on."""
    target = pick(genome.gates, stream) if genome.gates and not one_in(stream, 3) else OUTPUT
    _condition(genome, target, between(stream, TOP, BOTTOM), True, scene, stream)


@inner
def mutate_wired(genome: Record, scene: Surroundings, stream: Stream) -> None:
    kind = _LOTTERY[below(stream, len(_LOTTERY))]
    wire = below(stream, genome.wires)
    if kind <= WIDEN or not genome.eyes or not genome.wires:
        if not has_room(genome, _MOST_ADDED, _MOST_ADDED):
            return
        if kind == NEW_RULE:
            _new_rule(genome, scene, stream)
        elif kind == NARROW and genome.wires:
            _narrow(genome, wire, scene, stream)
        else:
            _widen(genome, scene, stream)
    elif kind == NUDGE:
        eye = pick(genome.eyes, stream)
        most_across = 1 << below(stream, 5)
        most_up = _CELL_STEPS if one_in(stream, 4) else 0
        nudge(genome, eye, most_across, most_up, stream)
    elif kind == REPLACE:
        _place_eye(genome, pick(genome.eyes, stream), scene, stream)
    elif kind == RETYPE:
        retype(genome, pick(genome.eyes, stream), stream)
    elif kind == INVERT:
        genome.inverted[wire] ^= 1
    elif kind == REWIRE:
        wire_onward(genome, pick(nodes_of(genome), stream), stream)
    elif kind == CUT:
        disconnect(genome, wire)
    elif kind == REMOVE:
        remove_node(genome, pick(genome.gates if genome.gates else genome.eyes, stream), stream)
    elif genome.gates and not one_in(stream, 4):
        move_gate(genome, pick(genome.gates, stream), stream)
    else:
        switch_input(genome, wire)


@inner
def cut_loose_ends(genome: Record) -> None:
    loose = loose_ends(genome)
    while loose:
        remove_nodes(genome, loose)
        loose = loose_ends(genome)
