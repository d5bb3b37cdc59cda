"""Drops the rules and conditions that change nothing in a set of situations."""

import functools
import operator
from collections.abc import Iterator, Sequence

from sandbox.games.gde.brain.analysis.circuit import recalled_by
from sandbox.games.gde.brain.analysis.edits import remove_nodes
from sandbox.games.gde.brain.analysis.situations import Situations
from sandbox.games.gde.brain.creature import Action, Creature, Rule
from sandbox.games.gde.brain.rule_list import with_rules


def with_fewer_rules(creature: Creature, rules: Sequence[Rule], situations: Situations) -> Creature:
    """No rule or condition of the result can go without changing a choice, or a memory that is recalled."""
    before = None
    while rules != before:
        before = rules
        memories = _heeded_memories(creature, rules)
        rules = _button_rules([rule for rule in rules if rule.action.is_for_button], situations)
        for memory in sorted(memories):
            own = [rule for rule in before if not rule.action.is_for_button and rule.memory == memory]
            rules += _memory_rules(own, situations.before[memory], situations)
    used = {node for rule in rules for node, _ in rule.conditions}
    unused = {node.id for node in creature.inputs} | {memory.id for memory in creature.memories}
    return with_rules(remove_nodes(creature, unused - used - recalled_by(creature, used)), rules)


def _heeded_memories(creature: Creature, rules: Sequence[Rule]) -> set[int]:
    """Finds the memories that lead to the button, at once or by way of others."""
    memories: set[int] = set()
    while True:
        heard = (rule for rule in rules if rule.action.is_for_button or rule.memory in memories)
        recalled = recalled_by(creature, {node for rule in heard for node, _ in rule.conditions})
        if recalled == memories:
            return memories
        memories = recalled


def _button_rules(rules: Sequence[Rule], situations: Situations) -> list[Rule]:
    """Prunes in one pass from the top, knowing for each rule what those below it would do."""
    below = [0]
    for rule in reversed(rules):
        holds = _holds(rule, situations)
        below.append(below[-1] | holds if rule.action == Action.PRESS else below[-1] & ~holds)
    wanted = below.pop()
    undecided = situations.choices
    kept = []
    for rule in rules:
        if not undecided & _holds(rule, situations) & (below.pop() ^ wanted):
            continue
        wrong = undecided & (~wanted if rule.action == Action.PRESS else wanted)
        while shorter := next((each for each in _shorter(rule) if not _holds(each, situations) & wrong), None):
            rule = shorter
        kept.append(rule)
        undecided &= ~_holds(rule, situations)
    return kept


def _memory_rules(rules: list[Rule], before: int, situations: Situations) -> list[Rule]:
    def after(some: Sequence[Rule]) -> int:
        arriving = {Action.REMEMBER: 0, Action.FORGET: 0}
        for rule in some:
            arriving[rule.action] |= _holds(rule, situations)
        return (before | arriving[Action.REMEMBER]) & ~arriving[Action.FORGET]

    wanted = after(rules)
    for place in reversed(range(len(rules))):
        cuts = ([*rules[:place], *instead, *rules[place + 1 :]] for instead in [[], *zip(_shorter(rules[place]))])
        rules = next((cut for cut in cuts if after(cut) == wanted), rules)
    return rules


def _shorter(rule: Rule) -> Iterator[Rule]:
    for condition in rule.conditions if len(rule.conditions) > 1 else ():
        if rest := tuple(each for each in rule.conditions if each != condition):
            yield rule._replace(conditions=rest)


def _holds(rule: Rule, situations: Situations) -> int:
    seen = situations.seen
    signals = (seen[node] if on else ~seen[node] for node, on in rule.conditions)
    return functools.reduce(operator.and_, signals, situations.everything)
