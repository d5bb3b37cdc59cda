"""Keeps the network, the strip, the caption and the eyes in the level at the tick on screen."""

from typing import cast

from PySide6.QtCore import QObject, Signal

from editors.network.graph import Graph, Node, Spotlight, around
from sandbox.games.gde.brain.analysis.difference import Change
from sandbox.games.gde.brain.analysis.firings import firings_in
from sandbox.games.gde.brain.analysis.graphs import drawn_wire, input_node
from sandbox.games.gde.brain.analysis.words import number, rule_text
from sandbox.games.gde.brain.choices import decision_tick
from sandbox.games.gde.brain.creature import Creature
from sandbox.games.gde.brain.creature_brain import CreatureBrain, CreatureReplay
from sandbox.games.gde.brain.genome import EYE_COLUMN, OUTPUT
from sandbox.games.gde.brain.interface import explain_tick
from sandbox.tabs.gde.inspector.caption import Caption
from sandbox.tabs.gde.inspector.creature.commands import CreatureCommands
from sandbox.tabs.gde.inspector.creature.details import Details
from sandbox.tabs.gde.inspector.creature.focus import Focus
from sandbox.tabs.gde.inspector.creature.tracks import node_tracks, summary_tracks
from sandbox.tabs.gde.inspector.creature.view import CreatureView
from sandbox.tabs.gde.inspector.strip import StateStrip
from sandbox.tabs.gde.line_up import LineUp
from sandbox.tabs.gde.state import GdeState

_HOW_TO_EDIT = "Drag from node to node to wire them, and right-click for more."
_HOW_TO_UNFOLD = "The part that decides. Double-click the fold to see more."


def creature_run(line_up: LineUp) -> CreatureReplay | None:
    """Returns the replay on screen, unless it is that of another kind of brain."""
    scene = line_up.scene
    return cast(CreatureReplay, scene.run) if scene and isinstance(scene.brain, CreatureBrain) else None


class RunPresenter(QObject):
    run_taken = Signal()

    def __init__(
        self,
        state: GdeState,
        commands: CreatureCommands,
        view: CreatureView,
        strip: StateStrip,
        caption: Caption,
        details: Details,
    ) -> None:
        super().__init__(view)
        self._state, self._commands = state, commands
        self._view, self._strip, self._caption, self._details = view, strip, caption, details
        self.focus = Focus()
        self.run: CreatureReplay | None = None  # taken only once it can be seen
        self._is_edited = False
        self._tick = 0
        self._message: tuple[str, str] | None = None  # a text and its role, until something else happens
        self._introduction = ""  # to the explanation of this tick
        self._change: Change | None = None
        self._tracked: object = None  # what the strip's rows were made from
        self._is_refreshing = False
        view.touched.connect(self._touch)
        view.pointed.connect(self.refresh)
        strip.pointed.connect(view.point_at)
        details.change_chosen.connect(self._light_change)
        details.rules.chosen.connect(self._go_to_rule)
        commands.more.triggered.connect(self.unfold)
        commands.fewer.triggered.connect(self._fold)
        commands.gates.toggled.connect(self._show_gates)
        state.ticked.connect(self._show_tick)
        state.handle_hovered.connect(self._show_hovered_eye)

    def show_creature(self, creature: Creature | None, is_edited: bool) -> None:
        self.run = self._message = self._change = None
        self._view.creature, self._is_edited, self._introduction = creature or Creature(), is_edited, ""
        if creature is None:
            self.focus.is_folded = False
            self._view.set_graph(Graph())
            self._strip.show_run(None, [])

    def put_away(self) -> None:
        """The strip is made afresh when the panel is next seen."""
        self._tracked = None

    def say(self, text: str | None, role: str = "") -> None:
        self._message = None if text is None else (text, role)
        self.refresh()

    def introduce(self, text: str) -> None:
        self._introduction = f"{text} "
        self.refresh()

    def show_rule(self, place: int) -> None:
        self.focus.pin(place, self._tick)
        self.refresh()

    def unfold(self) -> None:
        if self.focus.graph.of_rules:
            self.focus.unfold(1)
            self.refresh()
        elif self._commands.gates.isEnabled():
            self._commands.gates.setChecked(True)
        else:
            self.say("It has too many gates to draw. The Formula page has them all, and Simplify leaves fewer.")

    def refresh(self) -> None:
        if self._is_refreshing or not self._caption.isVisible():
            return
        self._is_refreshing = True  # a new graph moves the pointer to another node, which asks for a refresh
        try:
            self._take_run()
            if self.run:
                self._show_run(self.run)
            self._show_words()
        finally:
            self._is_refreshing = False

    def _take_run(self) -> None:
        if self.run is None and (run := creature_run(self._state.line_up)):
            self.run = run
            self.focus.take(self.run, keeps_rule=self._is_edited)
            self.run_taken.emit()

    def _show_run(self, run: CreatureReplay) -> None:
        view, focus, plays = self._view, self.focus, self._state.playback.plays
        focus.follow(self._tick, plays, view.underMouse() and view.hovered is not None)
        view.set_graph(focus.graph)
        view.set_values(run.brain.node_values(view.graph, run.states_at(self._tick)))
        selected = view.selected if focus.is_folded and isinstance(view.selected, Node) else None
        if (tracked := (run, focus.is_folded, focus.place, selected, focus.unfolded)) != self._tracked:
            self._tracked = tracked
            tracks = (
                summary_tracks(run, focus.place, selected) if focus.is_folded else node_tracks(run, view.graph.nodes)
            )
            self._strip.show_run(run, tracks)
            self._commands.offer_unfolding(focus, run.brain)
        self._details.show_tick(run, decision_tick(run.trajectory, self._tick), not plays)

    def _show_words(self) -> None:
        view, is_folded, is_asked = self._view, self.focus.is_folded, self._commands.why.isChecked()
        said, spotlight = ("" if not self.run else _HOW_TO_UNFOLD if is_folded else _HOW_TO_EDIT, "hint"), None
        if self.run and (is_asked or ((self._tick or self._introduction) and not self._state.playback.plays)):
            stays_with_graph = is_folded and self._state.playback.plays  # or the words would flicker
            text, lit_parts = explain_tick(self.run, self.focus.since if stays_with_graph else self._tick)
            said = self._introduction + text, ""
            spotlight = lit_parts if is_asked else None
        if change := self._change:
            spotlight = Spotlight(change.nodes, frozenset([drawn_wire(change.wire)] if change.wire else []))
        if hovered := view.hovered:
            said = view.describe(hovered), ""
        # A caption that grew on hover would move the node from under the pointer.
        self._caption.say(*(self._message or said), most_lines=1 if hovered and not self._message else 4)
        view.set_spotlight(self._among_rules(spotlight) if view.graph.of_rules else spotlight)
        self._strip.show_tick(self._tick, self._state.length)
        lit = around(view.graph, hovered).nodes if hovered else spotlight.nodes if spotlight else frozenset()
        self._strip.emphasise(view.selected.id if isinstance(view.selected, Node) else None, lit)
        drawn_inputs = frozenset(node.id for node in view.graph.nodes if is_folded and node.column == EYE_COLUMN)
        self._state.light(lit or drawn_inputs)

    def _among_rules(self, spotlight: Spotlight | None) -> Spotlight | None:
        """One rule alone needs none."""
        if spotlight is None or not self.focus.unfolded:
            return None
        nodes = spotlight.nodes | {OUTPUT}
        return Spotlight(nodes, frozenset(wire for wire in self._view.graph.wires if nodes.issuperset(wire[:2])))

    def _show_tick(self) -> None:
        if int(self._state.tick) != self._tick:
            self._introduction = ""
            if not self._state.playback.plays:
                self._message = None
        self._tick = int(self._state.tick)
        self.refresh()

    def _show_hovered_eye(self) -> None:
        eye = None if self._state.hovered_handle is None else self._view.input_at(self._state.hovered_handle)
        drawn = (node for node in self._view.graph.nodes if eye and node.id == eye.id)
        self._view.point_at(next(drawn, input_node(eye) if eye else None))

    def _touch(self) -> None:
        """A folded network stops too, or the part being edited would go away."""
        self._message = None
        self._state.hold()
        if self.focus.is_folded:
            if self.focus.place is not None:
                self.focus.pin(self.focus.place, self._tick)
            self._state.seek(self._state.tick)

    def _fold(self) -> None:
        self.focus.unfold(-1)
        self.refresh()

    def _show_gates(self, shows: bool) -> None:
        self.focus.shows_gates, self.run = shows, None
        self.refresh()

    def _go_to_rule(self, place: int, tick: int | None) -> None:
        self._state.hold()
        self._state.seek(self._state.tick if tick is None else tick)
        rule = firings_in(self.run).rules[place : place + 1] if self.run else ()
        self._message = (f"Rule {number(place)} never fires in this run.", "") if tick is None else None
        if tick is not None and rule and not rule[0].action.is_for_button:  # the explanation would be of the button
            self._message = f"Rule {number(place)} fires here. {rule_text(self._view.creature, rule[0])}", ""
        self.show_rule(place)

    def _light_change(self, change: Change | None) -> None:
        self._change = change
        if change:
            self._state.hold()
        if change and change.rule is not None and self.run:
            starts = firings_in(self.run).starts(change.rule)
            self._go_to_rule(change.rule, int(starts[0]) if len(starts) else None)
        self.refresh()
