"""What many rule lists do on one level, for ghosts."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.model import Level
from sandbox.games.gde.engines.course import course_of
from sandbox.games.gde.engines.rule_engine import new_rule_workspace
from sandbox.games.gde.learners.population import whole
from sandbox.games.gde.learners.records import RESCORING
from sandbox.games.gde.learners.rule_lists.memetic_algorithm import RULE_CREATURE, Brood, RuleMethod, raise_young


def presses_of(level: Level, genomes: NDArray[Any]) -> Iterator[NDArray[np.bool_]]:
    """For each, the button at each of its decisions. It is quickest when relatives stand together."""
    course, creatures = course_of((level,)), np.zeros(1, RULE_CREATURE)
    workspace = new_rule_workspace(course, visited=2)
    brood = Brood(creatures, np.zeros(1, np.int32), creatures.copy(), np.zeros(1, bool))
    for genome in whole(genomes):
        whole(creatures["genome"])[0] = genome
        raise_young(RuleMethod(), course, brood, workspace, RESCORING, 0, 0, (0, 1))
        yield workspace.views["button"][: workspace.traces["length"][0]].copy()
