"""Runs each GDE kernel once, on a tiny level."""

from typing import cast

import numpy as np

from levels.model import CELL, CLASSIC, DASH, Level
from sandbox.games import WarmUpSteps
from sandbox.games.gde.brain.interface import explain_tick
from sandbox.games.gde.brain.kinds import BLANK_GENOMES, brain_of
from sandbox.games.gde.evolution import GdeEvolution
from sandbox.games.gde.learners.population import PopulationLearner
from sandbox.games.gde.reader.brain import shipped_reader
from sandbox.games.gde.replay import Ghosts, replay
from sandbox.games.gde.rules.lookup import RULE_SETS
from sandbox.games.gde.rules.trajectory import Attempt
from sandbox.games.gde.settings import EVOLVE, GdeSettings
from sandbox.games.gde.solver.verdict import solve
from sandbox.training.learner import learner_for

_TINY_LEVELS = {name: rules.training.tiny_level for name, rules in RULE_SETS.items() if rules.training}
_LEVEL, _DASH_LEVEL = _TINY_LEVELS[CLASSIC], _TINY_LEVELS[DASH]
_evolve = GdeEvolution.load_kernels


def _evolve_with_ghosts(settings: GdeSettings, level: Level) -> None:
    _evolve(settings, (level,))
    genome = GdeEvolution(settings.changed(population=2), (level,)).entry["best"]
    Ghosts(level, np.zeros(1, genome))


def _load_parts_of_evolution() -> None:
    """At a first start, a second process does this, and so has them ready before the first one needs them."""
    learner = cast("type[PopulationLearner]", learner_for(GdeSettings(), (_LEVEL,)))
    learner.load_kernel_parts()


def _read(level: Level) -> None:
    explain_tick(shipped_reader().play(level), 0)


STEPS: WarmUpSteps = [
    ("evolution", lambda: _evolve(GdeSettings(), (_LEVEL,))),
    ("selection", _load_parts_of_evolution),
    ("the physics", lambda: Attempt(_LEVEL).advance(True)),
    ("the solver", lambda: solve(_LEVEL)),
    ("the networks", lambda: replay(_LEVEL, brain_of(BLANK_GENOMES[0]))),
    ("the ghosts", lambda: Ghosts(_LEVEL, BLANK_GENOMES).at(0)),
]
# Dash takes far longer to compile, and the first start does not wait for it.
LATER_STEPS: WarmUpSteps = [
    ("the Dash physics", lambda: Attempt(_DASH_LEVEL).advance(True)),
    ("the Dash solver", lambda: solve(_DASH_LEVEL)),
    ("Dash from the cursor", lambda: Attempt(_DASH_LEVEL, (CELL, 0))),
    ("Dash networks and ghosts", lambda: Ghosts(_DASH_LEVEL, BLANK_GENOMES).at(0)),
    ("Dash evolution", lambda: _evolve_with_ghosts(GdeSettings.of(EVOLVE), _DASH_LEVEL)),
    ("the sight reader in Dash", lambda: _read(_DASH_LEVEL)),
    ("the Dash coach", lambda: _evolve(GdeSettings(), (_DASH_LEVEL,))),
    ("evolution with memory", lambda: _evolve_with_ghosts(GdeSettings.of(EVOLVE, memory=True), _LEVEL)),
    ("the coach with memory", lambda: _evolve(GdeSettings(memory=True), (_LEVEL,))),
    ("the sight reader", lambda: _read(_LEVEL)),
    ("lessons", lambda: _evolve(GdeSettings(lessons=True), (_LEVEL,))),
    ("the general learners", lambda: _evolve(GdeSettings.of(learner="ppo"), (_LEVEL,))),
    ("the general learners in Dash", lambda: _evolve(GdeSettings.of(learner="ppo"), (_DASH_LEVEL,))),
    ("Dash lessons", lambda: _evolve(GdeSettings(lessons=True), (_DASH_LEVEL,))),
]
