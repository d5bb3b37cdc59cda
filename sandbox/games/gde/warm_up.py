"""Runs each GDE kernel once, on a tiny level."""

import functools

import numpy as np

from levels.model import Kind, Level
from sandbox.games import WarmUpSteps
from sandbox.games.gde.creature import Creature
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.flight import Attempt
from sandbox.games.gde.replay import Ghosts, replay
from sandbox.games.gde.settings import GdeSettings
from sandbox.games.gde.solver import solve

_LEVEL = Level.of("warm-up", [(425, 0, Kind.SPIKE)])


@functools.cache
def _evolution() -> GdeEvolution:
    return GdeEvolution(GdeSettings.of(population=2), (_LEVEL,))


def _entries() -> np.ndarray:
    return np.zeros(1, GdeEvolution.entry)


STEPS: WarmUpSteps = [
    ("the physics", lambda: Attempt(_LEVEL).advance(True)),
    ("the solver", lambda: solve(_LEVEL)),
    ("the networks", lambda: replay(_LEVEL, Creature()).states),
    ("the ghosts", lambda: Ghosts(_LEVEL, Creature().genomes()).at(0)),
    ("the mutations", lambda: _evolution().evaluate(0, _evolution().ask(1))),
    ("selection", lambda: _evolution().tell(1, _entries())),
    ("the generation loop", lambda: _evolution().advance(2, _entries(), False)),
]
