"""What changed from one creature to another, such as from a parent to its child."""

import itertools
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from sandbox.games.gde.brain.analysis.rules import own_rules
from sandbox.games.gde.brain.analysis.words import (
    LOOKS_FOR,
    PORTS,
    feeling_text,
    name,
    number,
    place,
    rule_in_words,
    wire_name,
)
from sandbox.games.gde.brain.creature import Connector, Creature
from sandbox.games.gde.brain.senses import Feeling


class Change(NamedTuple):
    text: str
    nodes: frozenset[int] = frozenset()  # of the later creature
    wire: Connector | None = None
    rule: int | None = None  # its place among the later creature's own


def differences(before: Creature, after: Creature) -> list[Change]:
    """Between two lists of rules it names rules, because one new rule renumbers many gates and eyes."""
    old, new = own_rules(before), own_rules(after)
    if old and new and old != new and (changed := list(_rule_changes(before, after))):
        return changed
    inputs = [*_eye_changes(before, after), *_sense_changes(before, after), *_memory_changes(before, after)]
    return inputs if old and new else [*inputs, *_gate_changes(before, after), *_wire_changes(before, after)]


def _rule_changes(before: Creature, after: Creature) -> Iterator[Change]:
    old = _in_words(before)
    new = _in_words(after)
    rules = own_rules(after)
    for kind, old_start, old_end, start, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        pairs = itertools.zip_longest(old[old_start:old_end], range(start, end)) if kind != "equal" else ()
        for was, at in pairs:
            if at is None:
                if was not in new:
                    yield Change(f"A rule is gone: {was}")
                continue
            what = "has moved" if new[at] in old else "is new" if was is None or was in new else "has changed"
            text = f"Rule {number(at)} {what}: {new[at]}" + f" It was: {was}" * (what == "has changed")
            yield Change(text, frozenset({rules[at].gate, *dict(rules[at].conditions)}), rule=at)
            if was and was not in new and what == "has moved":
                yield Change(f"A rule is gone: {was}")


def _in_words(creature: Creature) -> list[str]:
    inputs = {node.id: node for node in creature.inputs}
    return [rule_in_words(inputs, rule) for rule in own_rules(creature)]


def _sense_changes(before: Creature, after: Creature) -> Iterator[Change]:
    """A sense that recalls a memory comes and goes with it, and is not named."""
    lasting = {memory.id for memory in before.memories if memory in after.memories}
    old, new = (
        {each.id: each for each in senses if each.feeling != Feeling.RECALL or each.value in lasting}
        for senses in (before.senses, after.senses)
    )
    for node, sense in new.items():
        if sense != old.get(node):
            what = "now feels whether" if node in old else "is new: it feels whether"
            yield Change(f"Sense {number(node)} {what} {feeling_text(sense)}", frozenset({node}))
    yield from (Change(f"Sense {number(node)} is gone") for node in old if node not in new)


def _memory_changes(before: Creature, after: Creature) -> Iterator[Change]:
    for (node,) in sorted(set(after.memories) - set(before.memories)):
        yield Change(f"Memory {number(node)} is new", frozenset({node}))
    yield from (Change(f"Memory {number(node)} is gone") for (node,) in sorted({*before.memories} - {*after.memories}))


def _eye_changes(before: Creature, after: Creature) -> Iterator[Change]:
    old_eyes = {eye.id: eye for eye in before.eyes}
    for eye in after.eyes:
        old = old_eyes.pop(eye.id, None)
        label = f"Eye {number(eye.id)}"
        nodes = frozenset({eye.id})
        if old is None:
            yield Change(f"{label} is new: {LOOKS_FOR[eye.detector]}, {place(eye)}", nodes)
            continue
        if (old.dx, old.dy) != (eye.dx, eye.dy):
            yield Change(f"{label} moved to {place(eye)} (was {place(old)})", nodes)
        if old.detector != eye.detector:
            yield Change(f"{label} now sees {LOOKS_FOR[eye.detector]} (was {LOOKS_FOR[old.detector]})", nodes)
    yield from (Change(f"Eye {number(node)} is gone") for node in old_eyes)


def _gate_changes(before: Creature, after: Creature) -> Iterator[Change]:
    old_columns = dict(before.gates)
    for node, column in after.gates:
        old = old_columns.pop(node, None)
        if old != column:
            what = "is new, in" if old is None else f"moved from column {old} to"
            yield Change(f"Gate {number(node)} {what} column {column}", frozenset({node}))
    yield from (Change(f"Gate {number(node)} is gone") for node in old_columns)


def _wire_changes(before: Creature, after: Creature) -> Iterator[Change]:
    old_wires, new_wires = set(before.wires), set(after.wires)
    lost = dict.fromkeys(wire for wire in before.wires if wire not in new_wires)
    for wire in after.wires:
        if wire in old_wires:
            continue
        ends = f"The wire from {name(after, wire.source)} to {name(after, wire.target)}"
        if (old := wire._replace(inverted=not wire.inverted)) in lost:
            text = f"{ends} is {'now' if wire.inverted else 'no longer'} inverted"
        elif (old := wire._replace(port=wire.other_port)) in lost:
            text = f"{ends} moved to the {PORTS[wire.port]} input"
        else:
            text = f"New {wire_name(after, wire)}"
        lost.pop(old, None)
        yield Change(text, frozenset({wire.source, wire.target}), wire)
    remaining = after.columns.keys()
    for wire in lost:
        if remaining >= {wire.source, wire.target}:  # otherwise it went with its node
            yield Change(f"The {wire_name(before, wire)} is gone", frozenset({wire.source, wire.target}))
