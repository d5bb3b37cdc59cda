"""Why a network pressed the button, or did not: the fewest eyes and senses that settle it whatever the others see."""

import functools
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.brain.analysis.circuit import Circuit, carried
from sandbox.games.gde.brain.analysis.words import SIGHTS, feeling_text, number, place
from sandbox.games.gde.brain.creature import Connector, Creature, Eye
from sandbox.games.gde.brain.genome import MAX_NODES, OUTPUT
from sandbox.games.gde.wording import listed

EXHAUSTIVE_EYES = 20  # up to here every combination of the eyes is tried
_PLACED_EYES = 2  # a sentence with more eyes leaves out where they are


class PressReason(NamedTuple):
    jumps: bool
    sensors: dict[int, bool]  # eyes and senses
    wires: frozenset[Connector]  # those that carried the decision
    is_smallest: bool  # otherwise the eyes suffice, but fewer might

    @property
    def nodes(self) -> frozenset[int]:
        return frozenset(
            (OUTPUT, *self.sensors, *(wire.target for wire in self.wires), *(w.source for w in self.wires))
        )


@functools.lru_cache(maxsize=64)
def find_reason(creature: Creature, lit: frozenset[int]) -> PressReason:
    circuit = Circuit(creature)
    seen = {eye: eye in lit for eye in circuit.sensors}
    is_smallest = len(seen) <= EXHAUSTIVE_EYES
    eyes = _fewest_eyes(circuit, seen) if is_smallest else _few_eyes(circuit, seen)
    wires = _deciding_wires(circuit, circuit.deduce(eyes))
    return PressReason(circuit.deduce(seen)[OUTPUT], eyes, wires, is_smallest)


def reason_in(creature: Creature, states_row: NDArray[np.bool_]) -> PressReason:
    return find_reason(creature, frozenset(node.id for node in creature.inputs if states_row[node.id]))


def sentence(creature: Creature, reason: PressReason, opening: str) -> str:
    if not reason.sensors:
        return f"{opening}: it {'always' if reason.jumps else 'never'} presses, whatever it sees."
    caveat = "" if reason.is_smallest else " Fewer eyes might be enough."
    return f"{opening} because {because(creature, reason.sensors)}.{caveat}"


def because(creature: Creature, sensors: Mapping[int, bool]) -> str:
    """Says what those senses felt and those eyes saw."""
    felt = [feeling_text(sense, sensors[sense.id], "was") for sense in creature.senses if sense.id in sensors]
    eyes = sorted((eye for eye in creature.eyes if eye.id in sensors), key=lambda eye: not sensors[eye.id])
    return listed([*felt, *_sightings(eyes, sensors)])


def _sightings(eyes: list[Eye], states: Mapping[int, bool]) -> list[str]:
    groups: dict[str, list[str]] = {}
    for eye in eyes:
        sight = SIGHTS[eye.detector][states[eye.id]]
        groups.setdefault(f"{sight} ({place(eye)})" if len(eyes) <= _PLACED_EYES else sight, []).append(
            str(number(eye.id))
        )
    return [f"eye{'s' * (len(numbers) > 1)} {', '.join(numbers)} saw {sight}" for sight, numbers in groups.items()]


def _fewest_eyes(circuit: Circuit, seen: dict[int, bool]) -> dict[int, bool]:
    """Bit k of every table here stands for the set of eyes, numbered by k's bits, that see the opposite of `seen`."""
    cases = 1 << len(seen)
    everything = (1 << cases) - 1
    flips = _flips(len(seen))
    tables = {eye: flip ^ everything if on else flip for (eye, on), flip in zip(seen.items(), flips, strict=True)}
    held = circuit.evaluate(tables, everything)[OUTPUT]
    upsets = held ^ everything if held & 1 else held
    for index, flip in enumerate(flips):  # a set of eyes is not free to vary if any part of it upsets the choice
        upsets |= upsets << (1 << index) & flip
    table = np.frombuffer((upsets ^ everything).to_bytes(cases // 8 + 1, "little"), np.uint8)
    free_sets = np.flatnonzero(np.unpackbits(table, bitorder="little").view(bool))
    free = int(free_sets[np.bitwise_count(free_sets).argmax()])
    return {eye: on for index, (eye, on) in enumerate(seen.items()) if not free >> index & 1}


@functools.cache
def _flips(count: int) -> list[int]:
    if not count:
        return []
    half = 1 << count - 1
    return [*(flip | flip << half for flip in _flips(count - 1)), (1 << half) - 1 << half]


def _few_eyes(circuit: Circuit, seen: dict[int, bool]) -> dict[int, bool]:
    sources = {wire.source for wire in _deciding_wires(circuit, circuit.deduce(seen))}
    eyes = {eye: on for eye, on in seen.items() if eye in sources}
    for eye in list(eyes) if len(circuit.inputs) <= 2 * MAX_NODES else ():  # each try goes through every gate
        others = {other: on for other, on in eyes.items() if other != eye}
        if OUTPUT in circuit.deduce(others):
            eyes = others
    return eyes


def _deciding_wires(circuit: Circuit, states: Mapping[int, bool]) -> frozenset[Connector]:
    """Traces the wires from the known eyes to the output. Of several ways, it takes that through the fewest nodes."""
    behind: dict[int, frozenset[Connector]] = dict.fromkeys(circuit.sensors, frozenset())

    def through(wires: Iterable[Connector]) -> frozenset[Connector]:
        # An eye whose state is left open has no say.
        heard = [wire for wire in wires if wire.source in states or behind[wire.source]]
        return frozenset(heard).union(*(behind[wire.source] for wire in heard))

    def shortest(ways: Iterable[frozenset[Connector]]) -> frozenset[Connector]:
        return min(ways, key=lambda wires: len({wire.source for wire in wires}))

    def switching_on(wires: Iterable[Connector]) -> frozenset[Connector]:
        return shortest(through([wire]) for wire in wires if carried(wire, states))

    for node, (top, bottom) in circuit.inputs.items():
        if node not in states or (node == OUTPUT and not states[node]):
            behind[node] = through((*top, *bottom))
        elif node == OUTPUT:
            behind[node] = switching_on((*top, *bottom))
        elif states[node]:
            behind[node] = switching_on(top) | switching_on(bottom)
        else:
            silent = (port for port in (top, bottom) if all(carried(wire, states) is False for wire in port))
            behind[node] = shortest(through(port) for port in silent)
    return behind[OUTPUT]
