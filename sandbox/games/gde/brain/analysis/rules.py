"""A creature as rules: those that it was made from, or else those that its formula spells out."""

import functools
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.brain.analysis.circuit import whole_circuit
from sandbox.games.gde.brain.creature import Action, Condition, Connector, Creature, Rule
from sandbox.games.gde.brain.genome import OUTPUT
from sandbox.games.gde.brain.rule_list import NO_RULE, rules_in

MOST_SPELT_OUT = 32  # rules; more would read worse than the formula
LONGEST_RULE = 8  # conditions, so that any list fits the gate columns

Ways = list[frozenset[Condition]]
"""A list of ways holds when all the conditions of any one way do."""


class _TooIntricate(Exception):
    pass


def own_rules(creature: Creature) -> tuple[Rule, ...]:
    """Returns the rules that it was made from, or none if it no longer follows them."""
    return _rules_by_wiring(_SameWiring(creature)) if creature.made_from else ()


class _SameWiring:
    """This cache key costs nothing to compare, and outlasts moving an eye, which keeps the very same tuples."""

    def __init__(self, creature: Creature) -> None:
        self.creature = creature
        self._key = id(creature.gates), id(creature.wires), id(creature.made_from), creature.node_count

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SameWiring) and self._key == other._key


@functools.lru_cache(maxsize=8)
def _rules_by_wiring(wiring: _SameWiring) -> tuple[Rule, ...]:
    return rules_in(wiring.creature) or ()


@functools.lru_cache(maxsize=8)
def rules_of_creature(creature: Creature) -> tuple[Rule, ...] | None:
    """Finds rules that always decide as it does, or None if that takes too many. Only its own rules have a `gate`."""
    if rules := own_rules(creature):
        return rules
    try:
        return _spelt_out(creature)
    except _TooIntricate:
        return None


def deciding_rule(rules: Sequence[Rule], states_row: NDArray[np.bool_]) -> int:
    """Returns the place of the creature's own rule that decides the button, or NO_RULE."""
    on = states_row.tolist()
    return next((at for at, rule in enumerate(rules) if on[rule.gate] and rule.action.is_for_button), NO_RULE)


def nearest_rule(rules: Sequence[Rule], states_row: NDArray[np.bool_]) -> int:
    """Returns the place of the deciding rule, or else of the one that came nearest to pressing."""
    if (place := deciding_rule(rules, states_row)) != NO_RULE:
        return place
    on = states_row.tolist()

    def distance(place: int) -> tuple[bool, int, int]:
        conditions = rules[place].conditions
        unmet = sum(on[node] != wanted for node, wanted in conditions)
        return rules[place].action != Action.PRESS, unmet, -sum(on[node] and wanted for node, wanted in conditions)

    return min(range(len(rules)), key=distance)


def _spelt_out(creature: Creature) -> tuple[Rule, ...]:
    circuit = whole_circuit(creature)

    @functools.cache
    def ways_of(node: int, on: bool) -> Ways:
        if node not in circuit.inputs:
            return [frozenset([Condition(node, on)])]
        ports = [arriving(port, on) for port in circuit.inputs[node]]
        return _all_of(ports) if on != (node == OUTPUT) else _any_of(ports)

    def arriving(wires: list[Connector], on: bool) -> Ways:
        each = [ways_of(wire.source, on != wire.inverted) for wire in wires]
        return _any_of(each) if on else _all_of(each)

    deeds = [(ways_of(OUTPUT, True), Action.PRESS, 0)]
    for memory, (top, bottom) in circuit.memories.items():
        deeds += [(arriving(top, True), Action.REMEMBER, memory), (arriving(bottom, True), Action.FORGET, memory)]
    rules = tuple(
        Rule(tuple(sorted(way, key=lambda condition: (not condition.on, condition.node))), action, memory)
        for ways, action, memory in deeds
        for way in ways
    )
    if not all(0 < len(rule.conditions) <= LONGEST_RULE for rule in rules):
        raise _TooIntricate
    return rules


def _any_of(parts: Iterable[Ways]) -> Ways:
    """Joins the lists, leaving out each way that a shorter one makes needless."""
    kept: Ways = []
    for way in sorted({way for ways in parts for way in ways}, key=lambda way: (len(way), sorted(way))):
        if not any(shorter <= way for shorter in kept):
            kept.append(way)
        if len(kept) > MOST_SPELT_OUT:
            raise _TooIntricate
    return kept


def _all_of(parts: Iterable[Ways]) -> Ways:
    ways: Ways = [frozenset()]
    for part in parts:
        joined = (way | other for way in ways for other in part)
        ways = _any_of([[way for way in joined if len({node for node, _ in way}) == len(way)]])
    return ways
