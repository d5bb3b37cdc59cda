"""Hand edits. Each returns a new creature, or raises Refusal with the rule that it would break."""

import itertools
from collections.abc import Collection
from dataclasses import replace

from sandbox.games.gde.brain.analysis.words import name
from sandbox.games.gde.brain.creature import (
    DASH_DETECTORS,
    MAX_ID,
    Connector,
    Creature,
    Detector,
    Eye,
    Gate,
    Memory,
    Sense,
)
from sandbox.games.gde.brain.genome import EYE_COLUMN, EYE_STEP, GATE_COLUMNS, OUTPUT
from sandbox.games.gde.brain.senses import DX_RANGE, DY_RANGE, FAR_DX_RANGE, FASTEST_RISE, VEHICLE_FEELINGS, Feeling
from sandbox.games.gde.rules.rule_set import RuleSet
from sandbox.storage.errors import UserError

_NEW_EYE_PLACES = [(dx, dy) for dy in (25, 75, -25, 125, 175) for dx in range(100, 401, 25)]


class Refusal(UserError):
    """The edit would break a rule of the wiring, which the message names."""


def detectors_under(rules: RuleSet) -> list[Detector]:
    return [detector for detector in DASH_DETECTORS if detector & rules.sees]


def feelings_under(rules: RuleSet) -> list[Feeling]:
    """Lists those that a sense can be given. RECALL is not among them, because it comes with a memory."""
    vehicles = VEHICLE_FEELINGS[: rules.vehicles] if rules.vehicles > 1 else ()
    return sorted([*vehicles, Feeling.GROUNDED, Feeling.BUTTON, Feeling.RISING])


def free_id(creature: Creature) -> int:
    """Returns the id that the next new node gets."""
    taken = creature.columns
    free = next(node for node in itertools.count() if node not in taken)
    if free > MAX_ID:
        raise Refusal(f"A creature has at most {MAX_ID:,} nodes. Delete one first.")
    return free


def add_eye(creature: Creature, detector: Detector) -> Creature:
    """The eye starts just ahead of the cube, in a free place if there is one."""
    node = free_id(creature)
    taken = {(eye.dx, eye.dy) for eye in creature.eyes}
    dx, dy = next((place for place in _NEW_EYE_PLACES if place not in taken), _NEW_EYE_PLACES[0])
    return replace(creature, eyes=tuple(sorted((*creature.eyes, Eye(node, detector, dx, dy)))))


def add_sense(creature: Creature, feeling: Feeling, value: int = 0) -> Creature:
    return replace(creature, senses=(*creature.senses, Sense(free_id(creature), feeling, value)))


def add_memory(creature: Creature) -> Creature:
    """The memory comes with the sense that recalls it."""
    node = free_id(creature)
    return add_sense(replace(creature, memories=(*creature.memories, Memory(node))), Feeling.RECALL, node)


def set_feeling(creature: Creature, node: int, feeling: Feeling, value: int = 0) -> Creature:
    """`value` is the speed that RISING asks about."""
    if all(sense.id != node or sense.feeling == Feeling.RECALL for sense in creature.senses):
        raise Refusal("Only a sense of the body can feel something else. This one recalls its memory.")
    new = Sense(node, feeling, min(max(value, -FASTEST_RISE), FASTEST_RISE) if feeling == Feeling.RISING else 0)
    return replace(creature, senses=tuple(new if sense.id == node else sense for sense in creature.senses))


def add_gate(creature: Creature, column: int) -> Creature:
    _check_column(column)
    return replace(creature, gates=tuple(sorted((*creature.gates, Gate(free_id(creature), column)))))


def remove_nodes(creature: Creature, nodes: Collection[int]) -> Creature:
    if OUTPUT in nodes:
        raise Refusal("The output cannot be deleted: it is what presses the button.")
    nodes = {
        *nodes,
        *(node for node, feeling, value in creature.senses if feeling == Feeling.RECALL and value in nodes),
    }
    return Creature(
        tuple(eye for eye in creature.eyes if eye.id not in nodes),
        tuple(gate for gate in creature.gates if gate.id not in nodes),
        tuple(wire for wire in creature.wires if wire.source not in nodes and wire.target not in nodes),
        tuple(sense for sense in creature.senses if sense.id not in nodes),
        tuple(memory for memory in creature.memories if memory.id not in nodes),
    )


def move_eye(creature: Creature, node: int, dx: float, dy: float, long_sight: bool = False) -> Creature:
    """Moves it to the nearest place that an eye can be. One that is far ahead already may stay so."""
    reach = FAR_DX_RANGE if long_sight or eye_of(creature, node).dx > DX_RANGE[1] else DX_RANGE
    across, up = (
        min(max(round(offset / EYE_STEP) * EYE_STEP, low), high)
        for offset, (low, high) in ((dx, reach), (dy, DY_RANGE))
    )
    return _with_eye(creature, eye_of(creature, node)._replace(dx=across, dy=up))


def set_detector(creature: Creature, node: int, detector: Detector) -> Creature:
    return _with_eye(creature, eye_of(creature, node)._replace(detector=detector))


def move_gate(creature: Creature, node: int, column: int) -> Creature:
    if all(gate.id != node for gate in creature.gates):
        raise Refusal("Only gates change columns. To move an eye, drag it in the level.")
    _check_column(column)
    moved = replace(creature, gates=tuple(Gate(node, column) if gate.id == node else gate for gate in creature.gates))
    columns = moved.columns
    for wire in moved.wires:
        if columns[wire.source] >= columns[wire.target]:
            source, target = name(creature, wire.source), name(creature, wire.target)
            raise Refusal(f"Wires run left to right, so {source} must stay left of {target}, which it feeds.")
    return moved


def connect(creature: Creature, wire: Connector) -> Creature:
    columns = creature.columns
    source, target = name(creature, wire.source), name(creature, wire.target)
    if columns[wire.target] == EYE_COLUMN:
        raise Refusal("An eye has no inputs, nor has a sense. Wire it to a gate, a memory or the output.")
    if wire.source == OUTPUT:
        raise Refusal("No wire leaves the output: it only presses the button.")
    if Memory(wire.source) in creature.memories:
        raise Refusal("No wire leaves a memory. Drag from the hexagon among the eyes, which recalls it.")
    if columns[wire.source] >= columns[wire.target]:
        raise Refusal(f"Wires run left to right, and {source} is not left of {target}. Move one of them first.")
    if any(other.ends == wire.ends for other in creature.wires):
        raise Refusal(f"That input of {target} already has a wire from {source}.")
    return replace(creature, wires=(*creature.wires, wire))


def disconnect(creature: Creature, wire: Connector) -> Creature:
    return replace(creature, wires=tuple(other for other in creature.wires if other != wire))


def invert(creature: Creature, wire: Connector) -> Creature:
    flipped = wire._replace(inverted=not wire.inverted)
    return replace(creature, wires=tuple(flipped if other == wire else other for other in creature.wires))


def switch_port(creature: Creature, wire: Connector) -> Creature:
    return connect(disconnect(creature, wire), wire._replace(port=wire.other_port))


def eye_of(creature: Creature, node: int) -> Eye:
    for eye in creature.eyes:
        if eye.id == node:
            return eye
    raise Refusal("Only an eye has a detector and a place in the level. Select an eye or a wire.")


def _with_eye(creature: Creature, new: Eye) -> Creature:
    return replace(creature, eyes=tuple(new if eye.id == new.id else eye for eye in creature.eyes))


def _check_column(column: int) -> None:
    if not 1 <= column <= GATE_COLUMNS:
        raise Refusal(f"Gates stand in columns 1 to {GATE_COLUMNS}, between the eyes and the output.")
