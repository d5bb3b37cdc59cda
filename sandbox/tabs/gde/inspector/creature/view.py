"""The network editor, with a creature in it and words for each of its parts."""

from editors.network.editor import NetworkEditor
from editors.network.graph import Item, Node, NodeKind, Wire
from sandbox.games.gde.brain.analysis.graphs import FOLD, real_wire
from sandbox.games.gde.brain.analysis.rules import own_rules
from sandbox.games.gde.brain.analysis.words import (
    LOOKS_FOR,
    action_text,
    feeling_text,
    input_text,
    name,
    number,
    place,
    rule_text,
    wire_name,
)
from sandbox.games.gde.brain.creature import Creature, Eye, Sense
from sandbox.tabs.gde.inspector.diagram import COLOURS

_EMPTY = "Press Start to see a creature think here,\nor double-click to build one by hand."
_FOLDED = "The rest is folded. Double-click here to see more."
_DOES = {
    NodeKind.BUTTON: "holds the jump button when either of its inputs is on",
    NodeKind.GATE: "is on when both its top and its bottom input are",
    NodeKind.MEMORY: "is turned on by its top input, and stays on until its bottom input turns it off",
}


class CreatureView(NetworkEditor):
    def __init__(self) -> None:
        super().__init__(COLOURS, _EMPTY)
        self.creature = Creature()

    def rule_at(self, node: int) -> int | None:
        """The place of the rule that is drawn as that node."""
        rules = own_rules(self.creature) if self.graph.of_rules else ()
        return next((at for at, rule in enumerate(rules) if rule.gate == node), None)

    def input_at(self, node: int) -> Eye | Sense | None:
        return next((each for each in self.creature.inputs if each.id == node), None)

    def describe(self, item: Item) -> str:
        if not isinstance(item, Node):
            return self._describe_wire(item)
        title, sensor = name(self.creature, item.id).capitalize(), self.input_at(item.id)
        if isinstance(sensor, Eye):
            return f"{title} looks for {LOOKS_FOR[sensor.detector]}: {place(sensor)}."
        if sensor and item.kind is NodeKind.RECALL:
            return f"Memory {number(sensor.value)}, as the last decision left it."
        if sensor:
            return f"{title} is on when {feeling_text(sensor)}."
        if (at := self.rule_at(item.id)) is not None:
            return f"Rule {number(at)}: {rule_text(self.creature, own_rules(self.creature)[at])}"
        if item.kind is NodeKind.BUTTON and self.graph.of_rules:
            return "The first rule that applies decides the button. With none, it is up."
        return f"{title} {_DOES[item.kind]}." if item.kind in _DOES else _FOLDED

    def _describe_wire(self, wire: Wire) -> str:
        if wire.source == FOLD:
            return _FOLDED
        if (at := self.rule_at(wire.source)) is not None:
            rule = own_rules(self.creature)[at]
            return f"What rule {number(at)} does: {action_text(rule.action, rule.memory).lower()}."
        if (at := self.rule_at(wire.target)) is not None and (sensor := self.input_at(wire.source)):
            return f"Rule {number(at)} applies only when {input_text(sensor, wire.weight > 0)}."
        text = f"{wire_name(self.creature, real_wire(wire)).capitalize()}."
        return f"{text} It carries the opposite of its source." if wire.weight < 0 else text
