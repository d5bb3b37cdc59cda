"""Hand edits of whole rules. Each builds the gates afresh, or raises Refusal."""

from collections.abc import Collection, Sequence

from sandbox.games.gde.brain.analysis.edits import Refusal, remove_nodes
from sandbox.games.gde.brain.analysis.rules import LONGEST_RULE, own_rules, rules_of_creature
from sandbox.games.gde.brain.analysis.words import name, number
from sandbox.games.gde.brain.creature import Action, Condition, Creature, Rule
from sandbox.games.gde.brain.rule_genome import MAX_RULES
from sandbox.games.gde.brain.rule_list import with_rules
from sandbox.games.gde.brain.senses import Feeling

_OPPOSITES = {
    Action.PRESS: Action.RELEASE,
    Action.RELEASE: Action.PRESS,
    Action.REMEMBER: Action.FORGET,
    Action.FORGET: Action.REMEMBER,
}


def add_rule(creature: Creature, node: int, action: Action = Action.PRESS, memory: int = 0) -> Creature:
    """The new rule comes first, and acts when that eye or sense is on."""
    rules = _rules(creature)
    if len(rules) >= MAX_RULES:
        raise Refusal(f"A creature has at most {MAX_RULES} rules. Delete one first.")
    return with_rules(creature, [Rule((_asking(creature, node),), action, memory), *rules])


def remove_rule(creature: Creature, place: int) -> Creature:
    """The eyes and senses that only it used go with it."""
    rules = _rules(creature)
    asked = {node for node, _ in rules.pop(place).conditions}
    unused = asked - {node for rule in rules for node, _ in rule.conditions}
    recalls = {sense.id for sense in creature.senses if sense.feeling == Feeling.RECALL}  # they stay with the memory
    return with_rules(remove_nodes(creature, unused - recalls), rules)


def move_rule(creature: Creature, place: int, to: int) -> Creature:
    rules = _rules(creature)
    if not 0 <= to < len(rules):
        raise Refusal(f"That rule is already the {'first' if to < 0 else 'last'}.")
    rules.insert(to, rules.pop(place))
    return with_rules(creature, rules)


def set_action(creature: Creature, place: int, action: Action, memory: int = 0) -> Creature:
    rules = _rules(creature)
    rules[place] = rules[place]._replace(action=action, memory=memory)
    return with_rules(creature, rules)


def reverse_action(creature: Creature, place: int) -> Creature:
    """Pressing becomes letting go, remembering becomes forgetting, and the other way round."""
    rule = _rules(creature)[place]
    return set_action(creature, place, _OPPOSITES[rule.action], rule.memory)


def add_condition(creature: Creature, place: int, node: int) -> Creature:
    conditions = _rules(creature)[place].conditions
    if node in dict(conditions):
        raise Refusal(f"Rule {number(place)} already asks {name(creature, node)}.")
    if len(conditions) >= LONGEST_RULE:
        raise Refusal(f"A rule has at most {LONGEST_RULE} conditions. Delete one first.")
    return _with_conditions(creature, place, [*conditions, _asking(creature, node)])


def invert_condition(creature: Creature, place: int, node: int) -> Creature:
    conditions = _rules(creature)[place].conditions
    return _with_conditions(creature, place, [Condition(each, on != (each == node)) for each, on in conditions])


def remove_condition(creature: Creature, place: int, node: int) -> Creature:
    if conditions := [each for each in _rules(creature)[place].conditions if each.node != node]:
        return _with_conditions(creature, place, conditions)
    raise Refusal("A rule needs at least one condition. Delete the whole rule instead.")


def remove_keeping_rules(creature: Creature, nodes: Collection[int]) -> Creature:
    """Removes the nodes. Unless a gate goes, the creature's own rules stay, less what they said about them."""
    rest = remove_nodes(creature, nodes)
    if not own_rules(creature) or rest.gates != creature.gates:
        return rest
    left = rest.columns
    rules = [
        rule._replace(conditions=tuple(each for each in rule.conditions if each.node in left))
        for rule in own_rules(creature)
        if rule.action.is_for_button or rule.memory in left
    ]
    return with_rules(rest, [rule for rule in rules if rule.conditions])


def _rules(creature: Creature) -> list[Rule]:
    if (rules := rules_of_creature(creature)) is None:
        raise Refusal("This network is too intricate to be edited as rules. Edit its gates, or simplify it first.")
    return list(rules)


def _asking(creature: Creature, node: int) -> Condition:
    if all(each.id != node for each in creature.inputs):
        raise Refusal("A rule asks eyes and senses. Drag from one of those.")
    return Condition(node, True)


def _with_conditions(creature: Creature, place: int, conditions: Sequence[Condition]) -> Creature:
    rules = _rules(creature)
    rules[place] = rules[place]._replace(conditions=tuple(conditions))
    return with_rules(creature, rules)
