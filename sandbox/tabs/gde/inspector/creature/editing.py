"""Turns what the network editor asks for, and the menus, into edits of a creature."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtWidgets import QMenu

from editors.network import graph
from editors.network.graph import Item, Node, NodeKind
from levels.model import Level
from sandbox.games.gde.brain.analysis import edits, rule_edits
from sandbox.games.gde.brain.analysis.graphs import FOLD, real_wire
from sandbox.games.gde.brain.analysis.rules import rules_of_creature
from sandbox.games.gde.brain.analysis.words import LOOKS_FOR, PORTS, action_text, feeling_text, input_text
from sandbox.games.gde.brain.creature import (
    CLASSIC_DETECTORS,
    DASH_DETECTORS,
    Action,
    Creature,
    Detector,
    Eye,
    Memory,
    Sense,
)
from sandbox.games.gde.brain.genome import EYE_COLUMN, EYE_STEP, GATE_COLUMNS, OUTPUT, TOP
from sandbox.games.gde.brain.senses import Feeling
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.tabs.gde.inspector.creature.edit_queue import EditQueue
from sandbox.tabs.gde.inspector.creature.view import CreatureView
from sandbox.ui.keys import native_keys
from sandbox.ui.widgets import action

Kind = TypeVar("Kind", Detector, Feeling)
_MIDDLE_COLUMN = 5
_WIRING_HINT = "Click an input, or go there with the arrows and press T (top) or B (bottom)."
_MEMORY_HINT = "A wire to the right hexagon's top turns it on, to its bottom off. The left one recalls it."
_NO_GATES = "This creature is shown as rules, which have no gates to edit. Add a rule instead."


class Editing(QObject):
    made = Signal(str, object, bool)  # what was done, the resulting Creature, and whether a drag goes on
    refused = Signal(str)
    hinted = Signal(str)
    rule_placed = Signal(int)  # where the rule that was just edited now stands
    unfold_requested = Signal()

    def __init__(self, view: CreatureView, queue: EditQueue) -> None:
        super().__init__(view)
        self._view, self._queue = view, queue
        self._popup = QMenu(view)
        self._detectors: Sequence[Detector] = CLASSIC_DETECTORS
        self._feelings: list[Feeling] = []
        self._long_sight = False
        new, tip = partial(action, view), "It appears just ahead of the cube. Drag it in the level."
        self._eye_additions = {
            each: new(f"Add an eye for {LOOKS_FOR[each]}", tip, partial(self.add_eye, each)) for each in DASH_DETECTORS
        }
        self.additions = [
            *self._eye_additions.values(),
            new("Add a sense", "It feels the creature's own body. Right-click it to choose what.", self._add_sense),
            new("Add a memory", "It stays on from one decision to the next", self._add_memory),
            new("Add a rule", "A new eye, and a first rule that presses when it sees something", self._add_rule),
            new("Add a gate", "It is on when both its inputs are", self._add_gate_nearby),
        ]
        view.wire_started.connect(lambda: self.hinted.emit(_WIRING_HINT))
        view.wire_requested.connect(self._connect)
        view.move_requested.connect(self._move_gate)
        view.nudge_requested.connect(self._nudge)
        view.add_requested.connect(self._add)
        view.toggle_requested.connect(self._toggle)
        view.delete_requested.connect(self._delete)
        view.menu_requested.connect(self._offer_menu)

    def suit(self, level: Level, long_sight: bool) -> None:
        """Offers the eyes and senses that are of use there."""
        self._detectors = edits.detectors_under(rules_of(level))
        self._feelings = edits.feelings_under(rules_of(level))
        self._long_sight = long_sight
        for detector, addition in self._eye_additions.items():
            addition.setVisible(detector in self._detectors)

    def attempt(
        self,
        text: str,
        edit: Callable[..., Creature],
        *arguments: Any,
        unfinished: bool = False,
        then: Callable[[Creature], object] = lambda before: None,
    ) -> None:
        """`edit` takes the creature and then the arguments. `then` follows once its result is on show."""

        def make() -> None:
            before = self._view.creature
            try:
                edited = edit(before, *arguments)
            except edits.Refusal as refusal:
                self.refused.emit(str(refusal))
                return
            self.made.emit(text, edited, unfinished)
            self._queue.follow_up(lambda: then(before))

        self._queue.add(make, unfinished)

    def move_eye(self, node: int, dx: float, dy: float, finished: bool = True) -> None:
        self.attempt("move an eye", edits.move_eye, node, dx, dy, self._long_sight, unfinished=not finished)

    def add_eye(self, detector: Detector) -> None:
        self._add_node("add an eye", edits.add_eye, detector)

    def delete_rule(self, place: int) -> None:
        self.attempt("delete a rule", rule_edits.remove_rule, place)

    def offer_rule_menu(self, place: int, position: QPoint) -> None:
        menu, creature = self._popup, self._view.creature
        if not (rules := rules_of_creature(creature)) or place >= len(rules):
            return
        rule, edit = rules[place], partial(partial, self._edit_rule, place)
        self._clear_menu()
        changes = [(each, memory.id) for memory in creature.memories for each in (Action.REMEMBER, Action.FORGET)]
        for deed in ((Action.PRESS, 0), (Action.RELEASE, 0), *changes):
            choose = edit("change a rule", rule_edits.set_action, *deed)
            self._add_choice(action_text(*deed), choose, deed == (rule.action, rule.memory))
        menu.addSeparator()
        for node, on in rule.conditions:
            if sensor := self._view.input_at(node):
                condition = menu.addMenu(f"When {input_text(sensor, on)}")
                condition.addAction("Ask the opposite", edit("invert a condition", rule_edits.invert_condition, node))
                condition.addAction("Do not ask", edit("delete a condition", rule_edits.remove_condition, node))
        menu.addSeparator()
        for text, to in (("Move up", place - 1), ("Move down", place + 1), ("Move to the top", 0)):
            menu.addAction(text, partial(self._move_rule, place, to)).setEnabled(to != place and 0 <= to < len(rules))
        menu.addAction(native_keys("Delete the rule\tDel"), partial(self.delete_rule, place))
        menu.popup(position)

    def _edit_rules(self, text: str, place: int, edit: Callable[..., Creature], *arguments: Any) -> None:
        """`place` is where the rule stands afterwards."""
        self.attempt(text, edit, *arguments, then=lambda _: self.rule_placed.emit(place))

    def _edit_rule(self, place: int, text: str, edit: Callable[..., Creature], *arguments: Any) -> None:
        self._edit_rules(text, place, edit, place, *arguments)

    def _move_rule(self, place: int, to: int) -> None:
        self._edit_rules("move a rule", to, rule_edits.move_rule, place, to)

    def _add(self, column: int) -> None:
        if column == EYE_COLUMN:
            self.add_eye(Detector.MULTI)
        elif self._view.graph.of_rules:
            self._add_rule()
        else:
            self._add_node("add a gate", edits.add_gate, column)

    def _add_gate_nearby(self) -> None:
        selected = self._view.selected
        if self._view.graph.of_rules:
            self.refused.emit(_NO_GATES)
        else:
            self._add(min(selected.column + 1, GATE_COLUMNS) if isinstance(selected, Node) else _MIDDLE_COLUMN)

    def _add_sense(self) -> None:
        self._add_node("add a sense", edits.add_sense, Feeling.GROUNDED)

    def _add_memory(self) -> None:
        self._add_node("add a memory", edits.add_memory, hint=_MEMORY_HINT)

    def _add_rule(self) -> None:
        def with_new_rule(creature: Creature) -> Creature:
            return rule_edits.add_rule(edits.add_eye(creature, Detector.MULTI), edits.free_id(creature))

        self._edit_rules("add a rule", 0, with_new_rule)

    def _add_node(self, text: str, edit: Callable[..., Creature], *arguments: Any, hint: str = "") -> None:
        def select_it(before: Creature) -> None:
            old = {FOLD, *before.columns}
            self._view.select(next((node for node in self._view.graph.nodes if node.id not in old), None))
            self._view.setFocus()
            target = "a rule" if self._view.graph.of_rules else "a gate"
            self.hinted.emit(hint or f"To wire it, drag from it to {target} or to JUMP, or press W.")

        self.attempt(text, edit, *arguments, then=select_it)

    def _connect(self, wire: graph.Wire) -> None:
        view = self._view
        if FOLD in wire[:2]:
            self.refused.emit("The fold takes no wires. Double-click it to see what is inside.")
        elif not view.graph.of_rules:
            self.attempt("add a wire", edits.connect, real_wire(wire))
        elif (place := view.rule_at(wire.target)) is not None:
            self._edit_rule(place, "add a condition", rule_edits.add_condition, wire.source)
        elif wire.target != OUTPUT and Memory(wire.target) not in view.creature.memories:
            self.refused.emit("An eye has no inputs, nor has a sense. Wire it to a rule, a memory or the output.")
        else:
            change = Action.REMEMBER if wire.port == TOP else Action.FORGET
            deed = (Action.PRESS, 0) if wire.target == OUTPUT else (change, wire.target)
            if (place := view.rule_at(wire.source)) is not None:
                self._edit_rule(place, "change a rule", rule_edits.set_action, *deed)
            else:
                self._edit_rules("add a rule", 0, rule_edits.add_rule, wire.source, *deed)

    def _move_gate(self, node: int, column: int) -> None:
        if not self._view.graph.of_rules:
            self.attempt("move a gate", edits.move_gate, node, column)

    def _nudge(self, node: int, across: int, down: int) -> None:
        sensor = self._view.input_at(node)
        if isinstance(sensor, Eye):
            self.move_eye(node, sensor.dx + across * EYE_STEP, sensor.dy - down * EYE_STEP)
        elif sensor:
            self._set_feeling(node, sensor.feeling, sensor.value - down)
        elif (place := self._view.rule_at(node)) is not None:
            self._move_rule(place, place + down)
        elif node != FOLD:
            self._move_gate(node, self._view.creature.columns[node] + across)

    def _set_detector(self, node: int, detector: Detector) -> None:
        self.attempt("change a detector", edits.set_detector, node, detector)

    def _set_feeling(self, node: int, feeling: Feeling, value: int = 0) -> None:
        self.attempt("change a sense", edits.set_feeling, node, feeling, value)

    def _toggle(self, item: Item) -> None:
        first = item.id if isinstance(item, Node) else item.source
        if first == FOLD:
            self.unfold_requested.emit()
        elif (place := self._view.rule_at(first)) is not None:
            self._edit_rule(place, "change a rule", rule_edits.reverse_action)
        elif isinstance(item, Node):
            sensor = self._view.input_at(first)
            if isinstance(sensor, Eye):
                self._set_detector(first, _after(sensor.detector, self._detectors))
            elif sensor:
                self._set_feeling(first, _after(sensor.feeling, self._feelings))
        elif (place := self._view.rule_at(item.target)) is not None:
            self._edit_rule(place, "invert a condition", rule_edits.invert_condition, first)
        else:
            self.attempt("invert a wire", edits.invert, real_wire(item))

    def _delete(self, item: Item) -> None:
        first = item.id if isinstance(item, Node) else item.source
        if first == FOLD:
            self.refused.emit("The fold only stands for the rest. Double-click it to see what is inside.")
        elif (place := self._view.rule_at(first)) is not None:
            self.delete_rule(place)
        elif isinstance(item, Node):
            self.attempt("delete a node", rule_edits.remove_keeping_rules, {first})
        elif (place := self._view.rule_at(item.target)) is not None:
            self._edit_rule(place, "delete a condition", rule_edits.remove_condition, first)
        else:
            self.attempt("delete a wire", edits.disconnect, real_wire(item))

    def _offer_menu(self, column: int, position: QPoint) -> None:
        menu, item, of_rules = self._popup, self._view.selected, self._view.graph.of_rules
        if isinstance(item, Node) and (place := self._view.rule_at(item.id)) is not None:
            self.offer_rule_menu(place, position)
            return
        self._clear_menu()
        if item and item[0] == FOLD:
            menu.addAction("See more\tEnter", self.unfold_requested.emit)
        elif item and item[0] != OUTPUT:
            self._offer_edits(item)
            menu.addAction(native_keys("Delete\tDel"), partial(self._delete, item))
        menu.addSeparator()
        menu.addActions(self.additions[:-1])
        if not of_rules:
            column = min(max(column, 1), GATE_COLUMNS)
            menu.addAction(f"Add a gate in column {column}", partial(self._add, column))
        menu.popup(position)

    def _offer_edits(self, item: Item) -> None:
        if isinstance(item, graph.Wire):
            self._popup.addAction("Invert\tEnter", partial(self._toggle, item))
            if not self._view.graph.of_rules:
                switch = partial(self.attempt, "switch an input", edits.switch_port, real_wire(item))
                self._popup.addAction(f"Move to the {PORTS[1 - item.port]} input", switch)
            return
        if item.kind is not NodeKind.MEMORY:
            self._popup.addAction("Wire to…\tW", self._view.start_wire)
        sensor = self._view.input_at(item.id)
        if isinstance(sensor, Eye):
            for detector in self._detectors:
                choose = partial(self._set_detector, item.id, detector)
                self._add_choice(f"Look for {LOOKS_FOR[detector]}", choose, detector == sensor.detector)
        elif sensor and sensor.feeling != Feeling.RECALL:
            for feeling in self._feelings:
                text = f"Feel whether {feeling_text(Sense(item.id, feeling))}"
                self._add_choice(text, partial(self._set_feeling, item.id, feeling), feeling == sensor.feeling)

    def _clear_menu(self) -> None:
        self._popup.clear()
        for submenu in self._popup.findChildren(QMenu):
            submenu.deleteLater()

    def _add_choice(self, text: str, choose: Callable[[], object], is_chosen: bool) -> None:
        choice = self._popup.addAction(text, lambda: choose())  # without the `checked` that Qt would pass
        choice.setCheckable(True)
        choice.setChecked(is_chosen)


def _after(current: Kind, choices: Sequence[Kind]) -> Kind:
    return next((each for each in choices if each > current), choices[0])
