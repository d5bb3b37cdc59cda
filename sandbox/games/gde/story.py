"""What a generation did that is new, in a sentence: worked out from its best creature and that one's parent."""

from collections.abc import Callable

import numpy as np

from levels.dash.objects import hitboxes_of
from levels.dash.pieces import CLASS_NUMBERS, PX_A_UNIT, Role
from levels.model import CELL, HALF_CELL, KIND, Level, X, Y
from levels.pieces import PIECES, PieceEffect
from sandbox.games.gde.brain.analysis.words import LOOKS_FOR, counted, listed, size
from sandbox.games.gde.brain.creature import Action, Creature, Detector, Eye, Rule
from sandbox.games.gde.brain.decoding import creature_of
from sandbox.games.gde.brain.rule_list import rules_in
from sandbox.games.gde.replay import replay
from sandbox.kernels.decorators import Record
from sandbox.training.description import RunFacts, record_before

_MOST_DEEDS = 2
_DEEDS = {Action.PRESS: "press", Action.RELEASE: "let go", Action.REMEMBER: "remember", Action.FORGET: "forget"}


def caption(run: RunFacts, row: int, show_score: Callable[[float], str]) -> str:
    history, entry = run.history, run.history.entry(row)
    if (before := record_before(history, row)) is not None:
        return _record_text(run, history.entry(before), row, show_score)
    if history["record"][row]:
        return "Scored again, since the run was edited." if row else "Random brains. Nobody has told them what to do."
    champion = history.record_rows[history.record_rows < row][-1]
    if entry["restarts"] > history["restarts"][champion] and entry["score"] < history["score"][champion]:
        since = history["generation"][np.searchsorted(history["restarts"][: row + 1], entry["restarts"])]
        best = show_score(history["score"][champion])
        return f"A fresh start from random brains, in generation {since:,}. The champion, at {best}, is kept."
    return ""


def _record_text(run: RunFacts, before: Record, row: int, show_score: Callable[[float], str]) -> str:
    entry = run.history.entry(row)
    best = creature_of(entry["best"])
    levels = run.levels_in(int(run.history["epoch"][row])) or ()
    held_out = run.settings_in(int(run.history["generation"][row])).held_out
    deed = mutation_text(creature_of(entry["parent"]), best) if entry["has_parent"] else ""
    if entry["score"] <= before["score"]:
        gain = f"gets as far with a smaller brain: {size(best)}"
    elif len(levels) - held_out != 1:
        gain = f"gets {show_score(entry['score'])} of the way, on average"
    else:
        gain = f"passed {obstacle_text(levels[0], creature_of(before['best']))} at {show_score(before['score'])}"
        gain += " to reach the finish" * bool(entry["won"])
    sentence = f"{deed}, and {gain}." if deed else f"{gain}."
    return sentence[0].upper() + sentence[1:]


def mutation_text(parent: Creature, child: Creature) -> str:
    """Such as "grew an eye for the ceiling". Empty for a clone."""
    if child.made_from and (before := rules_in(parent)) is not None and (after := rules_in(child)):
        if (gained := len(after) - len(before)) == 1:
            known = {_meaning(parent, rule) for rule in before}
            new = next((rule for rule in after if _meaning(child, rule) not in known), after[0])
            return f"gained a rule for when to {_DEEDS[new.action]}"
        if gained:
            return f"{'gained' if gained > 0 else 'dropped'} {_some(abs(gained), 'rule')}"
        return "changed a rule" if parent != child else ""
    old_eyes, new_eyes = ({eye.id: eye for eye in each.eyes} for each in (parent, child))
    grown = [eye for node, eye in new_eyes.items() if node not in old_eyes]
    changed = [eye for node, eye in new_eyes.items() if old_eyes.get(node, eye) != eye]
    lost, gates = len(old_eyes.keys() - new_eyes.keys()), len(child.gates) - len(parent.gates)
    deeds_done = [
        *([f"grew an eye for {_view(grown[0])}"] if len(grown) == 1 else [f"grew {len(grown)} eyes"] * bool(grown)),
        *[f"turned an eye to {_view(eye)}" for eye in changed[:1]],
        *["grew a memory"] * (len(child.memories) > len(parent.memories)),
        *[f"lost {_some(lost, 'eye')}"] * bool(lost),
        *[f"{'grew' if gates > 0 else 'lost'} {_some(abs(gates), 'gate')}"] * bool(gates),
    ]
    if len(deeds_done) > 1 and deeds_done[0][:5] == deeds_done[1][:5]:  # "grew an eye and a gate"
        deeds_done[1] = deeds_done[1][5:]
    return listed(deeds_done[:_MOST_DEEDS]) or ("was rewired" if set(parent.wires) != set(child.wires) else "")


def obstacle_text(level: Level, creature: Creature) -> str:
    """What ends its run, such as "the spikes"."""
    body = replay(level, creature).trajectory.bodies[-1]
    return (_dash_obstacle if level.source else _classic_obstacle)(level, body)


def _meaning(creature: Creature, rule: Rule) -> tuple[object, ...]:
    """Without the ids of its nodes, which differ from one creature to the next."""
    inputs = {node.id: node[1:] for node in creature.inputs}
    return rule.action, frozenset((inputs[node], on) for node, on in rule.conditions)


def _some(count: int, thing: str) -> str:
    return counted(count, thing) if count > 1 else f"{'an' if thing[0] in 'aeiou' else 'a'} {thing}"


def _view(eye: Eye) -> str:
    if eye.detector in (Detector.BOX, Detector.MULTI) and not 0 <= eye.dy < 2 * CELL:
        return "the ground" if eye.dy < 0 else "the ceiling"
    things = "obstacles" if eye.detector is Detector.MULTI else LOOKS_FOR[eye.detector]
    if eye.dy >= 2 * CELL or eye.dy < 0:
        return f"{things} {'below' if eye.dy < 0 else 'overhead'}"
    return f"{things} {'behind' if eye.dx < 0 else 'far ahead' if eye.dx > 5 * CELL else 'ahead'}"


def _classic_obstacle(level: Level, body: Record) -> str:
    near = level.between(body["x"] - CELL, body["x"] + CELL)
    if not len(near):
        return "the spot"
    nearest = near[np.hypot(near[:, X] - body["x"], near[:, Y] - body["y"]).argmin()]
    piece = PIECES[nearest[KIND]]
    if piece.effect is PieceEffect.KILLS:
        return f"the {piece.plural}"
    return "the low roof" if nearest[Y] > body["y"] + HALF_CELL else "the wall"


def _dash_obstacle(level: Level, body: Record) -> str:
    boxes = hitboxes_of(level)
    boxes = boxes[np.isin(boxes["role"], (Role.SOLID, Role.DEADLY))]
    x, y, half = np.array([body["x"], body["y"] + body["size"] / 2, body["size"] / 2]) / PX_A_UNIT
    gaps = np.maximum(np.abs(boxes["x"] - x) - boxes["width"] / 2, np.abs(boxes["y"] - y) - boxes["height"] / 2) - half
    deadly = boxes[(gaps < 1) & (boxes["role"] == Role.DEADLY)]
    if len(deadly):
        return "the saw" if deadly["piece_class"][0] == CLASS_NUMBERS["saw"] else "the spikes"
    return "the wall" if (gaps < 1).any() else "the spot"
