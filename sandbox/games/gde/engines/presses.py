"""Finds the button at every decision, for each creature of a population."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.model import Level
from sandbox.games.gde.brain.kinds import brain_of
from sandbox.games.gde.brain.rule_genome import RULE_GENOME
from sandbox.games.gde.engines.rule_engine import presses_of
from sandbox.games.gde.rules.lookup import rules_of


def presses_in(level: Level, genomes: NDArray[Any]) -> Iterable[NDArray[np.bool_]]:
    """Uses the fast engine where it suits both the genomes and the rule set, and otherwise lets each brain play."""
    rules = rules_of(level)
    if genomes.dtype == RULE_GENOME and rules.training:
        return presses_of(level, genomes)
    return (brain_of(genome).play(level).trajectory.bodies["held"][:: rules.ticks_per_decision] for genome in genomes)
