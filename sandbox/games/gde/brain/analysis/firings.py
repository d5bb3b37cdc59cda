"""Where in a run each rule fires, and which moment of the run says most about the creature."""

import functools
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.brain.analysis.circuit import Circuit, recalled_by
from sandbox.games.gde.brain.analysis.rules import own_rules, rules_of_creature
from sandbox.games.gde.brain.choices import Flags, Ticks, choosing, press_ticks
from sandbox.games.gde.brain.creature import Action, Rule
from sandbox.games.gde.brain.creature_brain import CreatureReplay
from sandbox.games.gde.brain.genome import OUTPUT
from sandbox.games.gde.brain.rule_list import NO_RULE
from sandbox.games.gde.rules.lookup import rules_of


class Firings:
    """A rule about the button fires where it decides a choice, and one about a memory wherever it holds."""

    def __init__(self, run: CreatureReplay) -> None:
        self.run = run
        self._have_gates = bool(own_rules(run.brain.creature))
        self._step = rules_of(run.level).ticks_per_decision
        self._is_choice = choosing(run.trajectory, self._step)

    @functools.cached_property
    def rules(self) -> tuple[Rule, ...]:
        return rules_of_creature(self.run.brain.creature) or ()

    @functools.cached_property
    def deciding(self) -> NDArray[np.intp]:
        """Each tick has the place of the rule that decides its choice, or NO_RULE."""
        places = np.full(len(self._decisions), NO_RULE)
        for place in reversed(range(len(self.rules))):
            if self.rules[place].action.is_for_button:
                places[self._holds(self.rules[place])] = place
        return np.where(self._is_choice, self._by_tick(places), NO_RULE)

    def fires(self, place: int) -> Flags:
        """Says for each tick whether that rule fires."""
        rule = self.rules[place]
        fires: Flags = self.deciding == place if rule.action.is_for_button else self._by_tick(self._holds(rule))
        return fires

    def starts(self, place: int) -> Ticks:
        return _starts(self.fires(place))

    def around(self, tick: int, count: int) -> list[int]:
        """Picks so many rules: those that decide nearest to that tick, and then any others."""
        changes = np.flatnonzero(np.diff(self.deciding, prepend=NO_RULE))
        nearest = self.deciding[changes[np.argsort(abs(changes - tick), kind="stable")]].tolist()
        return [place for place in dict.fromkeys([*nearest, *range(len(self.rules))]) if place != NO_RULE][:count]

    def vetoes(self) -> Ticks:
        """Finds where a rule that lets go starts to overrule one that would press."""
        pressing = [self._holds(rule) for rule in self.rules if rule.action == Action.PRESS]
        would_press = self._by_tick(np.logical_or.reduce([np.zeros(len(self._decisions), bool), *pressing]))
        return _starts(would_press & self._is_choice & ~self.run.states[:, OUTPUT])

    @property
    def _decisions(self) -> Flags:
        return self.run.states[:: self._step]

    def _holds(self, rule: Rule) -> Flags:
        states = self._decisions
        if self._have_gates:
            return states[:, rule.gate]
        holds: Flags = np.logical_and.reduce([states[:, node] == on for node, on in rule.conditions])
        return holds

    def _by_tick(self, by_decision: NDArray[Any]) -> NDArray[Any]:
        return np.repeat(by_decision, self._step)[: len(self.run.states)]


def _starts(on: Flags) -> Ticks:
    return np.flatnonzero(np.diff(on.view(np.int8), prepend=np.int8(0)) > 0)


@functools.lru_cache(maxsize=2)  # the run on show, and the one that is being made ready
def firings_in(run: CreatureReplay) -> Firings:
    return Firings(run)


def telling_moment(run: CreatureReplay) -> int | None:
    """Finds the choice with the most particular reason. A run without a press has none.

    That is a press, or a refusal to press, that needs a memory. Failing that it is the press whose reason is rarest,
    then the one that asks most, then the last.
    """
    creature = run.brain.creature
    firings = firings_in(run)
    sensors = [] if firings.rules else Circuit(creature).sensors

    def reason(tick: int) -> frozenset[int]:
        if firings.rules:
            return frozenset(node for node, _ in firings.rules[firings.deciding[tick]].conditions)
        return frozenset(node for node in sensors if run.states[tick, node])

    reasons = {tick: reason(tick) for tick in press_ticks(run.trajectory).tolist()}
    if creature.memories:
        reasons |= {tick: reason(tick) for tick in firings.vetoes().tolist() if recalled_by(creature, reason(tick))}
    counts = Counter(reasons.values())

    def worth(tick: int) -> tuple[bool, int, int, int]:
        return bool(recalled_by(creature, reasons[tick])), -counts[reasons[tick]], len(reasons[tick]), tick

    return max(reasons, key=worth, default=None)
