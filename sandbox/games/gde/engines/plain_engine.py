"""Scores a population by playing each brain tick by tick. It needs no fast engine, so it suits any rule set."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.model import Level
from sandbox.games.gde.brain.kinds import brain_of


def score(level: Level, genomes: NDArray[Any]) -> NDArray[np.int64]:
    """Returns the x at which each one's run ends."""
    return np.array([brain_of(genome).play(level).trajectory.end_x for genome in genomes], np.int64)
