"""A creature's logic on Python integers, one bit for each situation."""

from collections.abc import Container, Iterable, Mapping

from sandbox.games.gde.brain.creature import Connector, Creature
from sandbox.games.gde.brain.genome import OUTPUT
from sandbox.games.gde.brain.network import think
from sandbox.games.gde.brain.senses import Feeling

Ports = tuple[list[Connector], list[Connector]]


class Circuit:
    """A circuit holds only the nodes from which a signal can reach the output, or one of the given memories."""

    def __init__(self, creature: Creature, memories: Iterable[int] = ()) -> None:
        columns = creature.columns
        inputs: dict[int, Ports] = {node: ([], []) for node in (*(gate.id for gate in creature.gates), OUTPUT)}
        self.memories: dict[int, Ports] = {node: ([], []) for node in memories}
        targets = inputs | self.memories
        used = {OUTPUT, *self.memories}
        for wire in sorted(creature.wires, key=lambda wire: -columns[wire.target]):
            if wire.target in used:
                used.add(wire.source)
                targets[wire.target][wire.port].append(wire)
        self.sensors = [node.id for node in creature.inputs if node.id in used]  # eyes and senses
        self.inputs = {node: inputs[node] for node in sorted(inputs, key=columns.__getitem__) if node in used}
        """The gates come from left to right, and the output comes last."""

    def evaluate(self, seen: Mapping[int, int], everything: int) -> dict[int, int]:
        """Works out every node's bits from the sensors'. `everything` has the bit of each situation set."""
        values = {**seen, **dict.fromkeys(self.inputs, 0)}
        think([wire for top, bottom in self.inputs.values() for wire in top + bottom], values, everything)
        return values

    def deduce(self, known: Mapping[int, bool]) -> dict[int, bool]:
        """Finds the states that follow gate by gate when only some sensors are known. Other nodes are left out."""
        states = dict(known)
        for node, ports in self.inputs.items():
            both = [_any(carried(wire, states) for wire in port) for port in ports]
            decisive = node == OUTPUT  # one input that is on decides the output, and one that is off a gate
            if decisive in both:
                states[node] = decisive
            elif None not in both:
                states[node] = not decisive
        return states


def whole_circuit(creature: Creature) -> Circuit:
    """Takes in every memory that has a say in the output, at once or by way of other memories."""
    circuit = Circuit(creature)
    while creature.memories and (recalled := recalled_by(creature, circuit.sensors)) != circuit.memories.keys():
        circuit = Circuit(creature, sorted(recalled))
    return circuit


def recalled_by(creature: Creature, sensors: Container[int]) -> set[int]:
    return {sense.value for sense in creature.senses if sense.feeling == Feeling.RECALL and sense.id in sensors}


def carried(wire: Connector, states: Mapping[int, bool]) -> bool | None:
    return states[wire.source] != wire.inverted if wire.source in states else None


def _any(signals: Iterable[bool | None]) -> bool | None:
    found = set(signals)
    return True if True in found else None if None in found else False
