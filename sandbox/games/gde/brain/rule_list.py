"""A list of rules as a network of gates, and back.

Of the rules that press or release, the first whose conditions hold decides; with none, the button is up. Rules that
remember or forget all act, wherever they stand, and forgetting wins.
"""

import functools
import itertools
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sandbox.games.gde.brain.creature import Action, Condition, Connector, Creature, Gate, Rule
from sandbox.games.gde.brain.genome import BOTTOM, EYE_COLUMN, OUTPUT, TOP

NO_RULE = -1
_PARTS = 4  # into which priorities are split, for each column that they take. 512 rules then fit in nine columns.


def with_rules(creature: Creature, rules: Sequence[Rule]) -> Creature:
    """Keeps the eyes, senses and memories, and replaces the gates and wires with ones that follow `rules`.

    Each rule needs at least one condition. Its `gate` is filled in.
    """
    wiring = _Wiring(Creature(creature.eyes, senses=creature.senses, memories=creature.memories))
    # New rules mostly come first, so from the last on, a child's gates keep the ids that its parent's had.
    rules = [rule._replace(gate=wiring.all_of(rule.conditions)) for rule in reversed(rules)][::-1]
    for rule in rules:
        if not rule.action.is_for_button:
            wiring.connect([Condition(rule.gate, True)], rule.memory, TOP if rule.action == Action.REMEMBER else BOTTOM)
    wiring.connect(wiring.presses(_tiers(rules)), OUTPUT, TOP)
    return replace(creature, gates=tuple(wiring.gates), wires=tuple(wiring.wires), made_from=tuple(rules))


@functools.lru_cache(maxsize=8)
def rules_in(creature: Creature) -> tuple[Rule, ...] | None:
    """Returns its rules, highest priority first, or None if it was not made from rules or has been rewired since."""
    rules = creature.made_from
    inputs = {node.id for node in creature.inputs}
    if not all(rule.conditions and {node for node, _ in rule.conditions} <= inputs for rule in rules):
        return None
    again = with_rules(creature, rules)
    is_alike = (set(again.gates), set(again.wires)) == (set(creature.gates), set(creature.wires))
    return again.made_from if is_alike else None


Signals = list[Condition]
"""They go to one input, which is on if any of them holds."""


class Tier(NamedTuple):
    """A tier is a run of rules that release, and the run that presses right below them."""

    releases: Signals
    presses: Signals


def _tiers(rules: Iterable[Rule]) -> list[Tier]:
    tiers: list[Tier] = []
    for rule in rules:
        if rule.action.is_for_button:
            if not tiers or (rule.action == Action.RELEASE and tiers[-1].presses):
                tiers.append(Tier([], []))
            signals = tiers[-1].presses if rule.action == Action.PRESS else tiers[-1].releases
            signals.append(Condition(rule.gate, True))
    return [tier for tier in tiers if tier.presses]


class _Wiring:
    def __init__(self, creature: Creature) -> None:
        self.gates: list[Gate] = []
        self.wires: list[Connector] = []
        self._columns = taken = creature.columns
        self._free_ids = (node for node in itertools.count() if node not in taken)

    def connect(self, signals: Signals, target: int, port: int) -> None:
        self.wires += (Connector(node, target, port, not on) for node, on in signals)

    def all_of(self, conditions: Sequence[Condition]) -> int:
        """Adds a gate that is on when all the conditions hold. More than two need a tree of gates."""
        middle = (len(conditions) + 1) // 2
        halves = conditions[:middle], conditions[middle:] or conditions
        top, bottom = (half[0] if len(half) == 1 else Condition(self.all_of(half), True) for half in halves)
        return self._gate([top], [bottom])

    def presses(self, tiers: list[Tier]) -> Signals:
        """Each part of the list is heard only if no rule above that part releases."""
        if len(tiers) <= 1:
            return [signal for releases, presses in tiers for signal in self._unless(releases, presses)]
        size = -(-len(tiers) // _PARTS)
        heard = []
        for first in range(0, len(tiers), size):
            top, *rest = tiers[first : first + size]
            vetoes = [signal for tier in tiers[: first + 1] for signal in tier.releases]
            heard += self._unless(vetoes, self.presses([Tier([], top.presses), *rest]))
        return heard

    def _unless(self, vetoes: Signals, signals: Signals) -> Signals:
        if not vetoes:
            return signals
        veto = vetoes[0].node if len(vetoes) == 1 else self._gate(vetoes, vetoes)
        return [Condition(self._gate(signals, [Condition(veto, False)]), True)]

    def _gate(self, top: Signals, bottom: Signals) -> int:
        node = next(self._free_ids)
        self._columns[node] = 1 + max(self._columns.get(source, EYE_COLUMN) for source, _ in (*top, *bottom))
        self.gates.append(Gate(node, self._columns[node]))
        self.connect(top, node, TOP)
        self.connect(bottom, node, BOTTOM)
        return node
