"""The two kinds of brain that a creature can be. An edit by hand can turn one into the other."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from editors.network.graph import Graph
from sandbox.games.gde.brain import genome as gate_genome
from sandbox.games.gde.brain.analysis.explanation import explain_by_gates, explain_by_rules
from sandbox.games.gde.brain.analysis.graphs import graph_of, reason_graph, rules_graph
from sandbox.games.gde.brain.analysis.rules import nearest_rule, own_rules
from sandbox.games.gde.brain.analysis.words import LOOKS_FOR, feeling_text, number, place, rule_text
from sandbox.games.gde.brain.creature import Creature, Rule
from sandbox.games.gde.brain.creature_brain import CreatureBrain
from sandbox.games.gde.brain.interface import Explanation, Portrait, Replay
from sandbox.games.gde.brain.playing import States
from sandbox.games.gde.brain.rule_genome import MAX_RULES, RULE_GENOME, creature_of_rules

_RULES_FOR_A_STEP = 4  # about as many as one more obstacle takes
_RULES_IN_A_PORTRAIT = 5


class GateNetwork(CreatureBrain):
    """Eyes and senses are wired through AND gates to the button."""

    GENOME = gate_genome.GENOME
    MOST_NODES_UNFOLDED = gate_genome.MAX_NODES

    @classmethod
    def decode(cls, genome: Any) -> CreatureBrain:
        return cls(Creature.of_network(genome))

    @classmethod
    def count_parts(cls, genomes: NDArray[Any]) -> NDArray[Any]:
        counts: NDArray[Any] = np.bitwise_count(genomes["eyes"] | genomes["gates"])
        return counts

    @classmethod
    def descends_from_hand_made(cls, genome: Any) -> bool:
        return bool(genome["column"][gate_genome.HAND_WIRED])

    def explain(self, run: Replay[Self], tick: int, opening: str) -> Explanation:
        return explain_by_gates(run, tick, opening)

    def graph(self, states: States) -> Graph:
        return reason_graph(self.creature, states) if self.is_big else graph_of(self.creature)

    def portrait(self) -> Portrait:
        return _portrait_of_gates(self.creature)


class RuleList(CreatureBrain):
    """The first of its rules that applies decides. It has at least one, and `rule_list.py` makes gates of them."""

    GENOME = RULE_GENOME
    PART = "rule"
    MOST_NODES_UNFOLDED = 36  # beyond this, rules read better than their gates

    @classmethod
    def decode(cls, genome: Any) -> CreatureBrain:
        creature = creature_of_rules(genome)
        return cls(creature) if creature.made_from else GateNetwork(creature)

    @classmethod
    def count_parts(cls, genomes: NDArray[Any]) -> NDArray[Any]:
        return genomes["count"]

    @classmethod
    def descends_from_hand_made(cls, genome: Any) -> bool:
        return bool(genome["hand_wired"])

    @property
    def rules(self) -> tuple[Rule, ...]:
        return own_rules(self.creature)

    @property
    def near_limit(self) -> str:
        return f"{MAX_RULES} rules" if len(self.creature.made_from) >= MAX_RULES - _RULES_FOR_A_STEP else ""

    def explain(self, run: Replay[Self], tick: int, opening: str) -> Explanation:
        return explain_by_rules(run, self.rules, tick, opening)

    def graph(self, states: States) -> Graph:
        if not self.is_big:
            return graph_of(self.creature)
        return rules_graph(self.creature, self.rules, [nearest_rule(self.rules, states)])

    def portrait(self) -> Portrait:
        if not self.is_big:
            return _portrait_of_gates(self.creature)
        first_few = range(min(len(self.rules), _RULES_IN_A_PORTRAIT))
        lines = (f"{number(at)}. {rule_text(self.creature, rule)}" for at, rule in enumerate(self.rules))
        return Portrait(rules_graph(self.creature, self.rules, first_few), text="\n".join(lines))


def as_brain(creature: Creature) -> CreatureBrain:
    """A creature is a list of rules for as long as its gates follow the rules that it was made from."""
    return RuleList(creature) if own_rules(creature) else GateNetwork(creature)


def _portrait_of_gates(creature: Creature) -> Portrait:
    eyes = (f"Eye {number(eye.id)}: {LOOKS_FOR[eye.detector]}, {place(eye)}" for eye in creature.eyes)
    senses = (f"Sense {number(sense.id)}: {feeling_text(sense)}" for sense in creature.senses)
    return Portrait(graph_of(creature), key=(*eyes, *senses))
