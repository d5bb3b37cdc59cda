"""Finds a level's rule set."""

from levels.model import CLASSIC, DASH, Level
from sandbox.games.gde.rules.classic.rule_set import CLASSIC_RULES
from sandbox.games.gde.rules.dash.rule_set import DASH_RULES
from sandbox.games.gde.rules.doubts import Doubts
from sandbox.games.gde.rules.rule_set import RuleSet

RULE_SETS = {CLASSIC: CLASSIC_RULES, DASH: DASH_RULES}


def rules_of(level: Level) -> RuleSet:
    return RULE_SETS[level.rules]


def doubts_of(level: Level) -> Doubts | None:
    return rules_of(level).doubts_of(level)
