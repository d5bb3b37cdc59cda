"""Translates any creature into a list of rules, so that one wired by hand can join a population of such lists."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.model import Level
from sandbox.games.gde.brain.creature import Action, Condition, Creature, Rule
from sandbox.games.gde.brain.creature_kinds import as_brain
from sandbox.games.gde.brain.genome import BOTTOM, OUTPUT, TOP
from sandbox.games.gde.brain.rule_genome import MAX_RULES, MAX_TESTS, fits_a_genome, rule_genomes
from sandbox.games.gde.brain.rule_list import rules_in
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.storage.errors import UserError

Table = NDArray[np.bool_]
"""It says which nodes are on: [situation, node id]."""


def rule_genomes_like(creature: Creature, levels: Sequence[Level]) -> NDArray[Any]:
    """Returns an array of one genome, with the creature's own rules or else rules that play those levels as it does."""
    creature.check()
    rules: Sequence[Rule] | None = rules_in(creature)
    if rules is None or not fits_a_genome(creature, rules):
        rules = _rules_that_play_alike(creature, _situations(creature, levels))
    if not fits_a_genome(creature, rules):
        raise _too_intricate()
    return rule_genomes(creature, rules)


def _too_intricate() -> UserError:
    limit = f"{MAX_RULES} rules of {MAX_TESTS} tests each"
    return UserError(f"This creature is too intricate for this population, whose brains are at most {limit}.")


def _situations(creature: Creature, levels: Sequence[Level]) -> Table:
    distinct: dict[bytes, None] = {}
    for level in levels:
        distinct |= dict.fromkeys(
            map(bytes, as_brain(creature).play(level).states[:: rules_of(level).ticks_per_decision])
        )
    return np.frombuffer(b"".join(distinct), bool).reshape(len(distinct), -1)


def _rules_that_play_alike(creature: Creature, table: Table) -> list[Rule]:
    inputs = [node.id for node in creature.inputs]
    seen = table[:, inputs]
    presses = table[:, OUTPUT]
    rules = [Rule(each, Action(presses[row])) for row, each in _cover(seen, inputs, presses, has_priorities=True)]
    for (memory,) in creature.memories:
        for port, action in ((TOP, Action.REMEMBER), (BOTTOM, Action.FORGET)):
            wires = [wire for wire in creature.wires if (wire.target, wire.port) == (memory, port)]
            arrives = (table[:, [wire.source for wire in wires]] != [wire.inverted for wire in wires]).any(axis=1)
            rules += (Rule(each, action, memory) for _, each in _cover(seen, inputs, arrives, has_priorities=False))
    return rules


def _cover(
    seen: Table, inputs: list[int], wanted: NDArray[np.bool_], has_priorities: bool
) -> list[tuple[int, tuple[Condition, ...]]]:
    """Sequential covering: it fits conditions to one situation at a time, until all that are `wanted` are covered.

    With priorities, a situation that needs too many conditions waits until stronger rules have settled more.
    """
    found: list[tuple[int, tuple[Condition, ...]]] = []
    is_open = np.ones(len(seen), bool)
    while (is_open & wanted).any():
        rows = np.flatnonzero(is_open & wanted).tolist() + np.flatnonzero(is_open & ~wanted).tolist() * has_priorities
        fitted = ((row, _telling_apart(seen[row], seen[is_open & (wanted != wanted[row])])) for row in rows)
        row, columns = next((each for each in fitted if each[1]), (0, []))
        if not columns or len(found) == MAX_RULES:
            raise _too_intricate()
        found.append((row, tuple(Condition(inputs[column], bool(seen[row, column])) for column in columns)))
        is_open &= (seen[:, columns] != seen[row, columns]).any(axis=1)
    return found


def _telling_apart(situation: NDArray[np.bool_], others: Table) -> list[int]:
    """Greedily picks a few columns that tell this situation from all the others. It returns none if it fails."""
    columns = []
    differs = others != situation
    for _ in range(MAX_TESTS if len(situation) else 0):
        # Among columns that do equally well, it prefers one that is on.
        columns.append(int((2 * differs.sum(axis=0) + situation).argmax()))
        differs = differs[~differs[:, columns[-1]]]
        if not len(differs):
            return columns
    return []
