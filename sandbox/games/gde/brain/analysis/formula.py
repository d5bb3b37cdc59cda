"""A creature as a formula to read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sandbox.games.gde.brain.analysis.circuit import carried, whole_circuit
from sandbox.games.gde.brain.analysis.rules import own_rules
from sandbox.games.gde.brain.analysis.words import LOOKS_FOR, action_text, feeling_text, number, place
from sandbox.games.gde.brain.creature import Action, Connector, Creature, Detector, Eye, Rule, Sense
from sandbox.games.gde.brain.genome import OUTPUT
from sandbox.games.gde.brain.senses import Feeling

_PREFIXES = {
    Detector.BOX: "box",
    Detector.TRIANGLE: "spike",
    Detector.MULTI: "any",
    Detector.ORB: "orb",
    Detector.PAD: "pad",
    Detector.PORTAL: "portal",
}
_LONGEST_INLINED = 48  # characters


class BrainFormula(NamedTuple):
    """Its expressions are written in Python."""

    eyes: dict[str, Eye]
    gates: dict[str, str]  # those that are shared or long, each after all that it uses
    jump: str
    senses: dict[str, Sense]
    memories: dict[str, str]  # from a change, in words, to when it happens


class _Term(NamedTuple):
    text: str
    operator: str = ""  # the outermost, if it needs brackets
    operands: "tuple[_Term, ...]" = ()
    opposite: "_Term | None" = None  # what a "not" stands before


def formula_of(creature: Creature) -> BrainFormula:
    circuit = whole_circuit(creature)
    constants = circuit.deduce({})
    if OUTPUT in constants:
        return BrainFormula({}, {}, str(constants[OUTPUT]), {}, {})

    # An input that is always on, and a wire that never is, are left out.
    inputs = {
        node: [
            [wire for wire in port if wire.source not in constants]
            for port in ([[*ports[0], *ports[1]]] if node == OUTPUT else ports)
            if not any(carried(wire, constants) for wire in port)
        ]
        for node, ports in circuit.inputs.items()
        if node not in constants
    }
    changes = {
        action_text(action, memory): port
        for memory, ports in circuit.memories.items()
        for action, port in zip((Action.REMEMBER, Action.FORGET), ports, strict=True)
        if port
    }
    readers = Counter([OUTPUT, *(wire.source for port in changes.values() for wire in port)])
    for node in reversed(inputs):
        if readers[node]:
            readers.update({wire.source for port in inputs[node] for wire in port})
    eyes = {_variable(eye): eye for eye in creature.eyes if readers[eye.id]}
    senses = {_variable(sense): sense for sense in creature.senses if readers[sense.id]}
    terms = {node: _Term(str(on)) for node, on in constants.items()}
    terms |= {node.id: _Term(_variable(node)) for node in creature.inputs}
    gates = {}

    def signal(wire: Connector) -> _Term:
        return _negated(terms[wire.source]) if wire.inverted else terms[wire.source]

    for node in filter(readers.__getitem__, inputs):
        term = _joined("and", (_joined("or", map(signal, port)) for port in inputs[node]))
        is_compound = (term.opposite or term).operator
        if node != OUTPUT and is_compound and (readers[node] > 1 or len(term.text) > _LONGEST_INLINED):
            gates[f"gate{number(node)}"] = term.text
            term = _Term(f"gate{number(node)}")
        terms[node] = term
    memories = {change: _joined("or", map(signal, port)).text for change, port in changes.items()}
    return BrainFormula(eyes, gates, terms[OUTPUT].text, senses, memories)


def formula_text(creature: Creature) -> str:
    if rules := own_rules(creature):
        asked = {node for rule in rules for node, _ in rule.conditions}
        parts = _rule_lines(creature, rules)
        inputs = [node for node in creature.inputs if node.id in asked]
    else:
        formula = formula_of(creature)
        rule = {"True": "Always jump.", "False": "Never jump."}.get(formula.jump, f"jump = {formula.jump}")
        memories = [f"if {expression}: {change.lower()}" for change, expression in formula.memories.items()]
        gates = [f"{name} = {expression}" for name, expression in reversed(formula.gates.items())]
        parts = [[rule], memories, gates]
        inputs = [*formula.eyes.values(), *formula.senses.values()]
    legend = list(dict.fromkeys(f"{_variable(node)}: {_meaning(node)}" for node in inputs))
    return "\n\n".join("\n".join(lines) for lines in (*parts, legend) if lines)


def _rule_lines(creature: Creature, rules: Sequence[Rule]) -> list[list[str]]:
    names = {node.id: _variable(node) for node in creature.inputs}

    def line(rule: Rule) -> str:
        test = " and ".join("not " * (not on) + names[node] for node, on in rule.conditions)
        return f"if {test}: {action_text(rule.action, rule.memory).lower()}"

    button = [line(rule) for rule in rules if rule.action.is_for_button]
    chain = [*button[:1], *(f"el{each}" for each in button[1:]), "else: let go"] if button else ["Never jump."]
    return [chain, [line(rule) for rule in rules if not rule.action.is_for_button]]


def _variable(node: Eye | Sense) -> str:
    if isinstance(node, Eye):
        return f"{_PREFIXES[node.detector]}{number(node.id)}"
    if node.feeling == Feeling.RECALL:
        return f"memory{number(node.value)}"
    return f"{node.feeling.name.lower()}{number(node.id)}"


def _meaning(node: Eye | Sense) -> str:
    return f"{LOOKS_FOR[node.detector]}, {place(node)}" if isinstance(node, Eye) else feeling_text(node)


def _joined(operator: str, parts: Iterable[_Term]) -> _Term:
    flattened = (each for part in parts for each in (part.operands if part.operator == operator else (part,)))
    terms = tuple(dict.fromkeys(flattened))
    if len(terms) == 1:
        return terms[0]
    texts = (f"({term.text})" if term.operator else term.text for term in terms)
    return _Term(f" {operator} ".join(texts), operator, terms)


def _negated(term: _Term) -> _Term:
    return term.opposite or _Term(f"not ({term.text})" if term.operator else f"not {term.text}", opposite=term)
