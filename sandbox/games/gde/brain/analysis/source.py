"""A creature as Python source that runs anywhere."""

from collections.abc import Iterator, Sequence

from sandbox.games.gde.brain.analysis.formula import formula_of
from sandbox.games.gde.brain.analysis.words import number
from sandbox.games.gde.brain.creature import Action, Creature, Eye, Rule, Sense
from sandbox.games.gde.brain.genome import BOTTOM, OUTPUT, TOP
from sandbox.games.gde.brain.rule_list import rules_in
from sandbox.games.gde.brain.senses import VEHICLE_FEELINGS, Feeling
from sandbox.games.gde.rules.rule_set import RuleSet
from sandbox.games.gde.rules.script import Script


def python_source(creature: Creature, rule_set: RuleSet) -> str:
    """Writes a module whose function `jump` plays levels of that rule set."""
    script = rule_set.script
    if script.sight_only_module and creature.is_classic:
        return script.sight_only_module(list(_as_formula(creature, script)))
    terms = {eye.id: _looking(eye, script) for eye in creature.eyes}
    terms |= {sense.id: _feeling(sense) for sense in creature.senses}
    rules = rules_in(creature)
    lines = [
        "before = set(remembered)",
        *(_as_gates(creature, terms) if rules is None else _as_rules(rules, terms)),
        '(remembered.add if press else remembered.discard)("button")',
        "return bool(press)",
    ]
    return script.module(lines)


def _looking(eye: Eye, script: Script) -> str:
    return script.looking(eye.detector, eye.dx, eye.dy)


def _feeling(sense: Sense) -> str:
    if sense.feeling in VEHICLE_FEELINGS:
        return f'(mode == "{sense.feeling.name.lower()}")'
    return {
        Feeling.GROUNDED: "grounded",
        Feeling.BUTTON: '("button" in before)',
        Feeling.RISING: f"(rise > {sense.value})",
        Feeling.RECALL: f"({number(sense.value)} in before)",
    }[sense.feeling]


def _as_formula(creature: Creature, script: Script) -> Iterator[str]:
    formula = formula_of(creature)
    yield from (f"{name} = {_looking(eye, script)}" for name, eye in formula.eyes.items())
    yield from (f"{name} = {expression}" for name, expression in formula.gates.items())
    yield f"return {formula.jump}"


def _as_rules(rules: Sequence[Rule], terms: dict[int, str]) -> Iterator[str]:
    def holds(rule: Rule) -> str:
        return " and ".join("not " * (not on) + terms[node] for node, on in rule.conditions)

    yield from ("", "def decide():")
    for rule in (rule for rule in rules if rule.action.is_for_button):
        yield from (f"    if {holds(rule)}:", f"        return {bool(rule.action)}")
    yield from ("    return False", "", "press = decide()")
    for action, deed in ((Action.REMEMBER, "add"), (Action.FORGET, "discard")):
        for rule in (rule for rule in rules if rule.action == action):
            yield from (f"if {holds(rule)}:", f"    remembered.{deed}({number(rule.memory)})")


def _as_gates(creature: Creature, terms: dict[int, str]) -> Iterator[str]:
    signals: dict[tuple[int, int], list[str]] = {}
    for wire in creature.wires:
        signals.setdefault((wire.target, wire.port), []).append("not " * wire.inverted + f"node{number(wire.source)}")

    def arriving(node: int, port: int) -> str:
        return f"({' or '.join(signals.get((node, port), ['False']))})"

    yield from (f"node{number(node)} = {term}" for node, term in terms.items())
    for node, _ in sorted(creature.gates, key=lambda gate: gate.column):
        yield f"node{number(node)} = {arriving(node, TOP)} and {arriving(node, BOTTOM)}"
    yield f"press = {arriving(OUTPUT, TOP)} or {arriving(OUTPUT, BOTTOM)}"
    for (node,) in creature.memories:
        for port, deed in ((TOP, "add"), (BOTTOM, "discard")):
            yield from (f"if {arriving(node, port)}:", f"    remembered.{deed}({number(node)})")
