"""A population of rule lists that breeds in families."""

import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.model import DASH, Level
from sandbox.games.gde.brain.genome import EYE_REACH, FAR_REACH
from sandbox.games.gde.engines.rule_engine import RuleWorkspace, new_rule_workspace
from sandbox.games.gde.learners.records import BREEDING, RESCORING
from sandbox.games.gde.learners.rule_lists.fitting import FEW_LEVELS
from sandbox.games.gde.learners.rule_lists.memetic_algorithm import Brood, RuleMethod, raise_young
from sandbox.games.gde.learners.rule_lists.mutation import Equipment
from sandbox.games.gde.learners.rule_lists.population import RuleListBreeding
from sandbox.games.gde.settings import GdeSettings

_FAMILY = 25  # children
_TEST_COST, _COST_GROWTH = 55, 0.95  # px for each unit of the setting, times the levels past a few to this power


class RuleBreeding(RuleListBreeding):
    """A genetic algorithm on lists of rules."""

    def __init__(self, settings: GdeSettings, levels: tuple[Level, ...]) -> None:
        super().__init__(settings, levels)
        reach = FAR_REACH if settings.long_sight else EYE_REACH
        self._method = RuleMethod(
            settings.seed,
            float(settings.mutation_rate),
            settings.coached,
            settings.wired,
            settings.elitist,
            int(np.ceil(settings.wire_cost * _TEST_COST * max(self._trained - FEW_LEVELS, 0) ** _COST_GROWTH))
            or int(settings.wire_cost > 0),
            0,
            self._trained,
            _FAMILY if settings.elitist else 1,
            Equipment(reach, levels[0].rules == DASH, settings.memory),
        )
        self._brood = Brood(self.state["creatures"], self.state["survivors"], self._young, self._viable)
        self._threads = threading.local()

    @property
    def _workspace(self) -> RuleWorkspace:
        if not hasattr(self._threads, "workspace"):
            self._threads.workspace = new_rule_workspace(self._course)
        workspace: RuleWorkspace = self._threads.workspace
        return workspace

    def ask(self, generation: int) -> int:
        self._generation = generation
        _ = self._course  # before several threads want it at once
        size = self.settings.population
        return -(-(size // 2) // self._method.family) if self.state["status"]["phase"][0] == BREEDING else size

    def evaluate(self, first: int, last: int) -> None:
        generation = self._generation
        phase, stalled = (int(self.state["status"][name][0]) for name in ("phase", "stalled"))
        raise_young(self._method, self._course, self._brood, self._workspace, phase, generation, stalled, (first, last))

    def _examine(self, creature: NDArray[Any], generation: int) -> tuple[float, int]:
        unseen = self._method._replace(first_level=self._trained, levels=len(self.levels))
        exam = self._brood._replace(creatures=creature)
        raise_young(unseen, self._course, exam, self._workspace, RESCORING, generation, 0, (0, 1))
        return float(exam.young["marks"]["progress"][0]), int(exam.young["marks"]["wins"][0])
