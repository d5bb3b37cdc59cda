"""What is new in a creature, in the few words that a caption has room for. `difference.py` lists every change."""

from collections.abc import Iterator, Sequence

from levels.model import CELL
from sandbox.games.gde.brain.analysis.words import LOOKS_FOR
from sandbox.games.gde.brain.creature import Action, Creature, Detector, Eye, Rule
from sandbox.games.gde.brain.rule_list import rules_in
from sandbox.games.gde.wording import counted, listed

_MOST_DEEDS = 2
_VERBS = {Action.PRESS: "press", Action.RELEASE: "let go", Action.REMEMBER: "remember", Action.FORGET: "forget"}


def mutation_text(parent: Creature, child: Creature) -> str:
    """Returns words such as "grew an eye for the ceiling", or none for a clone."""
    if child.made_from and (before := rules_in(parent)) is not None and (after := rules_in(child)):
        return _rule_change(parent, before, child, after)
    deeds = list(_node_changes(parent, child))[:_MOST_DEEDS]
    if not deeds:
        return "was rewired" if set(parent.wires) != set(child.wires) else ""
    verb = deeds[0].split()[0]
    return listed([deeds[0], *(deed.removeprefix(f"{verb} ") for deed in deeds[1:])])  # "grew an eye and a gate"


def _rule_change(parent: Creature, before: Sequence[Rule], child: Creature, after: Sequence[Rule]) -> str:
    gained = len(after) - len(before)
    if gained == 1:
        known = {_meaning(parent, rule) for rule in before}
        new = next((rule for rule in after if _meaning(child, rule) not in known), after[0])
        return f"gained a rule for when to {_VERBS[new.action]}"
    if gained:
        return f"{'gained' if gained > 0 else 'dropped'} {_some(abs(gained), 'rule')}"
    return "changed a rule" if parent != child else ""


def _node_changes(parent: Creature, child: Creature) -> Iterator[str]:
    """The changes that say most come first."""
    old_eyes = {eye.id: eye for eye in parent.eyes}
    if grown := [eye for eye in child.eyes if eye.id not in old_eyes]:
        yield f"grew an eye for {_view(grown[0])}" if len(grown) == 1 else f"grew {len(grown)} eyes"
    if changed := [eye for eye in child.eyes if old_eyes.get(eye.id, eye) != eye]:
        yield f"turned an eye to {_view(changed[0])}"
    if len(child.memories) > len(parent.memories):
        yield "grew a memory"
    if lost := old_eyes.keys() - {eye.id for eye in child.eyes}:
        yield f"lost {_some(len(lost), 'eye')}"
    if gates := len(child.gates) - len(parent.gates):
        yield f"{'grew' if gates > 0 else 'lost'} {_some(abs(gates), 'gate')}"


def _meaning(creature: Creature, rule: Rule) -> tuple[object, ...]:
    """Leaves out the ids of the rule's nodes, which differ from one creature to the next."""
    inputs = {node.id: node[1:] for node in creature.inputs}
    return rule.action, frozenset((inputs[node], on) for node, on in rule.conditions)


def _some(count: int, thing: str) -> str:
    return counted(count, thing) if count > 1 else f"{'an' if thing[0] in 'aeiou' else 'a'} {thing}"


def _view(eye: Eye) -> str:
    is_level = 0 <= eye.dy < 2 * CELL
    if eye.detector in (Detector.BOX, Detector.MULTI) and not is_level:
        return "the ground" if eye.dy < 0 else "the ceiling"
    things = "obstacles" if eye.detector is Detector.MULTI else LOOKS_FOR[eye.detector]
    if not is_level:
        return f"{things} {'below' if eye.dy < 0 else 'overhead'}"
    return f"{things} {'behind' if eye.dx < 0 else 'far ahead' if eye.dx > 5 * CELL else 'ahead'}"
