"""What a rule set's generator offers."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass

from levels.errors import LevelError
from levels.model import Level
from sandbox.games.gde.rules.lookup import RULE_SETS


@dataclass(frozen=True)
class Generator:
    generate: Callable[[int, int, float, bool], Level]
    """(seed, length in cells, difficulty from 0 to 1, dead ends): makes a winnable level."""
    practice_level: Callable[[int], Level]
    """(seed): makes a level for a generalist. It has no dead ends, which could only be learnt by heart."""
    min_length: int
    max_length: int
    has_dead_ends: bool = False


def generated_rules() -> list[str]:
    """Names the rule sets that have a generator."""
    return [rules for rules, each in RULE_SETS.items() if each.generator]


def generator_for(rules: str) -> Generator:
    if not RULE_SETS[rules].generator:
        raise LevelError(f"There is no generator for {rules} levels.")
    generator: Generator = pkgutil.resolve_name(RULE_SETS[rules].generator)
    return generator
