"""Removes all that does not change a creature's runs on some levels."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from levels.model import Level
from sandbox.games.gde.brain.analysis.circuit import whole_circuit
from sandbox.games.gde.brain.analysis.edits import disconnect, remove_nodes
from sandbox.games.gde.brain.analysis.rules import own_rules
from sandbox.games.gde.brain.analysis.simplify_rules import with_fewer_rules
from sandbox.games.gde.brain.analysis.situations import Progress, Situations, situations_of
from sandbox.games.gde.brain.creature import Connector, Creature
from sandbox.games.gde.brain.genome import BOTTOM, MAX_NODES, MAX_WIRES, OUTPUT, TOP

_REPLAYING = 0.7  # of the work


def simplified(creature: Creature, levels: Sequence[Level], progress: Progress = lambda fraction: None) -> Creature:
    """No single node or wire of the result can go. A creature made from rules stays so, and loses rules instead."""
    situations = situations_of(creature, levels, lambda fraction: progress(_REPLAYING * fraction))
    if rules := own_rules(creature):
        fewer = with_fewer_rules(creature, rules, situations)
        return creature if _cost(fewer) == _cost(creature) else fewer
    wanted = _conduct(creature, situations)
    best = _connected(creature)
    most_wires = max(len(creature.wires), MAX_WIRES)

    def improved(candidate: Creature) -> Creature | None:
        progress(1 - (1 - _REPLAYING) * len(best.wires) / max(len(creature.wires), 1))
        if _conduct(candidate, situations).items() <= wanted.items():
            smaller = _connected(candidate)
            if _cost(smaller) < _cost(best) and _has_no_twin_wires(smaller) and len(smaller.wires) <= most_wires:
                return smaller
        return None

    if best.node_count > MAX_NODES:  # one sweep first, since the search below starts again after every cut
        for gate in sorted(best.gates, key=lambda gate: -gate.column):
            best = (gate in best.gates and improved(remove_nodes(best, {gate.id}))) or best
    while smaller := next(filter(None, map(improved, _candidates(best, situations.seen, situations.everything))), None):
        best = smaller
    return best


def _conduct(creature: Creature, situations: Situations) -> dict[int, int]:
    """Works out the button, and each memory that has a say in it, after every situation."""
    circuit = whole_circuit(creature)
    everything = situations.everything
    values = circuit.evaluate(situations.seen, everything)
    conduct = {OUTPUT: values[OUTPUT] & situations.choices}
    for memory, ports in circuit.memories.items():
        arriving = [0, 0]
        for wire in (*ports[TOP], *ports[BOTTOM]):
            arriving[wire.port] |= values[wire.source] ^ everything * wire.inverted
        conduct[memory] = (situations.before[memory] | arriving[TOP]) & ~arriving[BOTTOM]
    return conduct


def _candidates(creature: Creature, seen: dict[int, int], everything: int) -> Iterator[Creature]:
    """Yields creatures with something cut away. The largest cuts come first."""
    circuit = whole_circuit(creature)
    columns = creature.columns
    nodes = [*reversed(list(circuit.inputs)[:-1]), *circuit.sensors]
    for node in nodes:
        yield remove_nodes(creature, {node})
    for wire in creature.wires:
        yield disconnect(creature, wire)
    for gate, ports in list(circuit.inputs.items())[:-1]:
        for port in (TOP, BOTTOM):
            # The gate may only be passing one input on: bypass it, or else feed both inputs alike.
            if len(ports[port]) == 1 or not any(wire.source == gate and wire.inverted for wire in creature.wires):
                yield _substituted(creature, gate, [(wire.source, wire.inverted) for wire in ports[port]])
            kept = [wire for wire in creature.wires if wire not in ports[1 - port]]
            yield replace(creature, wires=(*kept, *(wire._replace(port=1 - port) for wire in ports[port])))
    values = circuit.evaluate(seen, everything)
    for node in nodes:
        for twin in nodes:
            if twin != node and columns[twin] <= columns[node] and values[twin] ^ values[node] in (0, everything):
                yield _substituted(creature, node, [(twin, values[twin] != values[node])])


def _substituted(creature: Creature, node: int, sources: list[tuple[int, bool]]) -> Creature:
    """Whatever read `node` now reads the sources, each of which may be inverted."""
    moved = [
        Connector(source, wire.target, wire.port, wire.inverted != inverted)
        for wire in creature.wires
        if wire.source == node
        for source, inverted in sources
    ]
    rest = remove_nodes(creature, {node})
    return replace(rest, wires=tuple(dict.fromkeys((*rest.wires, *moved))))


def _connected(creature: Creature) -> Creature:
    circuit = whole_circuit(creature)
    return remove_nodes(creature, creature.columns.keys() - {*circuit.sensors, *circuit.inputs, *circuit.memories})


def _cost(creature: Creature) -> tuple[int, int]:
    return creature.node_count, len(creature.wires)


def _has_no_twin_wires(creature: Creature) -> bool:
    return len({wire.ends for wire in creature.wires}) == len(creature.wires)
