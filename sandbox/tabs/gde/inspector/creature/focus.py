"""Which part of a big brain is drawn as its run goes by."""

from time import monotonic

from editors.network.graph import Graph
from sandbox.games.gde.brain.analysis.firings import firings_in
from sandbox.games.gde.brain.analysis.graphs import graph_of, rules_graph
from sandbox.games.gde.brain.analysis.rules import nearest_rule, own_rules
from sandbox.games.gde.brain.choices import decision_tick
from sandbox.games.gde.brain.creature_brain import CreatureReplay
from sandbox.games.gde.brain.rule_list import NO_RULE

READING_SECONDS = 0.8  # the least that a part stays for while the replay plays
RULE_COUNTS = 1, 3, 6, 12, 24
MOST_DRAWN_NODES = 300  # more would be slow to lay out, and too small to read


class Focus:
    def __init__(self) -> None:
        self.unfolded = 0  # an index into RULE_COUNTS
        self.shows_gates = False
        self.graph = Graph()
        self.place: int | None = None  # of the rule in the middle of it
        self.is_folded = False
        self.since = 0  # the tick at which the graph was chosen
        self._run: CreatureReplay | None = None
        self._is_pinned = False
        self._seen: tuple[int, bool] | None = None  # the tick, and whether it played
        self._is_stale = True
        self._changed_at = 0.0

    def take(self, run: CreatureReplay, keeps_rule: bool) -> None:
        """With `keeps_rule`, as after an edit, the same rule stays until the tick changes."""
        self._run, self._is_stale, self._is_pinned = run, True, keeps_rule
        creature = run.brain.creature
        self.is_folded = run.brain.is_big and not (self.shows_gates and creature.node_count <= MOST_DRAWN_NODES)
        if not self.is_folded:
            self.graph, self.place = graph_of(creature), None

    def pin(self, place: int, tick: int) -> None:
        """Shows that rule, whether or not it decides, until the tick changes."""
        self.place, self._is_pinned, self._is_stale, self._seen = place, True, True, (tick, False)

    def unfold(self, steps: int) -> None:
        self.unfolded, self._is_stale = min(max(self.unfolded + steps, 0), len(RULE_COUNTS) - 1), True

    def follow(self, tick: int, plays: bool, is_pointed_at: bool) -> None:
        """A held replay shows just what decides. One that plays changes seldom, and never under the pointer."""
        run, now = self._run, monotonic()
        if run is None or not self.is_folded:
            return
        has_moved = self._seen is None or self._seen[0] != tick
        is_new, self._seen = self._seen != (tick, plays), (tick, plays)
        self._is_pinned &= not has_moved
        must_stay = (is_pointed_at and (plays or not has_moved)) or (plays and now < self._changed_at + READING_SECONDS)
        if self._is_stale or (is_new and not must_stay):
            graph = self._graph_at(run, decision_tick(run.trajectory, tick), plays)
            if graph != self.graph or self._is_stale:
                self.graph, self.since, self._changed_at = graph, tick, now
            self._is_stale = False

    def _graph_at(self, run: CreatureReplay, tick: int, plays: bool) -> Graph:
        if not (rules := own_rules(run.brain.creature)):
            self.place = None
            return run.brain.graph(run.states[tick])
        firings = firings_in(run)
        if plays and not self._is_stale and firings.deciding[tick] == NO_RULE:
            return self.graph
        if not self._is_pinned or self.place is None or self.place >= len(rules):
            self.place = nearest_rule(rules, run.states[tick])
        count = RULE_COUNTS[self.unfolded]
        places = list(dict.fromkeys([self.place, *firings.around(tick, count)]))[:count] if count > 1 else [self.place]
        return rules_graph(run.brain.creature, rules, places)
