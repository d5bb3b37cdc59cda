"""Rival families of each kind of brain. `rivalry.py` has what they share."""

import functools
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from levels.model import Level
from sandbox.games.gde.engines.rule_engine import RuleWorkspace, new_rule_workspace
from sandbox.games.gde.learners.families.children import make_children
from sandbox.games.gde.learners.families.choosing import choose_within_families, record_niches
from sandbox.games.gde.learners.families.rivalry import Rivalry
from sandbox.games.gde.learners.networks.learner import NetworkEvolution
from sandbox.games.gde.learners.records import Population
from sandbox.games.gde.learners.rule_lists.fitting import FEW_LEVELS
from sandbox.games.gde.learners.rule_lists.learner import MemeticAlgorithm
from sandbox.games.gde.learners.rule_lists.scoring import MORE_THAN_ALL_TESTS, RuleOptions
from sandbox.games.gde.settings import GdeSettings
from sandbox.training.contract import Entries

_Workspaces = defaultdict[int, RuleWorkspace]


class NetworkFamilies(Rivalry, NetworkEvolution):
    """Rival families of small networks, whose mutations are not aimed."""

    patience = 10  # An unaimed mutation helps far less often.

    def __init__(self, settings: GdeSettings, levels: tuple[Level, ...]) -> None:
        super().__init__(settings, levels)
        self._options = self._options._replace(families=True)


class RuleListFamilies(Rivalry, MemeticAlgorithm):
    """Rival families of lists of rules. Each child is one job."""

    def evaluate(self, first: int, last: int) -> None:
        families = self.rivals.families[:: 2 if self.is_breeding else 1][first:last]
        for family in np.unique(families).tolist():
            low, high = (first + np.searchsorted(families, [family, family + 1])).tolist()
            self._work(self._options, self.population, self.phase, (low, high), family)

    def tell(self, generation: int, entries: Entries) -> None:
        record_niches(self.rivals, self.population, self.offspring)
        super().tell(generation, entries)
        self.rivals.reaches[:] = self.reaches()
        choose_within_families(self.rivals, self.population, self.standings.merits)

    def reaches(self) -> NDArray[np.float64]:
        """On one level, a fall into the sky counts only up to where it began. A creature's worth has that cell."""
        if self.trained > 1:
            return super().reaches()
        cells = -(-self.population.creatures["marks"]["worth"] // MORE_THAN_ALL_TESTS)
        shares: NDArray[np.float64] = np.minimum(super().reaches(), (cells + 1) / self.rivals.cells)
        return shares

    def _work(
        self, options: RuleOptions, population: Population, phase: int, jobs: tuple[int, int], family: int = 0
    ) -> None:
        """A workspace saves most among relatives, so each family has its own while they are small enough."""
        workspace_of = self.per_thread(lambda: _Workspaces(functools.partial(new_rule_workspace, self.course)))
        workspace = workspace_of[family if len(self.levels) <= FEW_LEVELS else 0]
        make_children(
            options, self.course, population, self.offspring, workspace, self.rivals, phase, self._generation, jobs
        )
