"""Runs each GDE kernel once, on a tiny level."""

from levels.model import CLASSIC, DASH
from sandbox.games import WarmUpSteps
from sandbox.games.gde.brain.kinds import BLANK_GENOMES, brain_of
from sandbox.games.gde.evolution import TINY_LEVELS, GdeEvolution
from sandbox.games.gde.replay import Ghosts, replay
from sandbox.games.gde.rules.trajectory import Attempt
from sandbox.games.gde.settings import GdeSettings
from sandbox.games.gde.solver.verdict import solve

_LEVEL, _DASH_LEVEL = TINY_LEVELS[CLASSIC], TINY_LEVELS[DASH]
_evolve = GdeEvolution.load_kernels

STEPS: WarmUpSteps = [
    ("evolution", lambda: _evolve(GdeSettings(), (_LEVEL,))),
    ("the physics", lambda: Attempt(_LEVEL).advance(True)),
    ("the solver", lambda: solve(_LEVEL)),
    ("the networks", lambda: replay(_LEVEL, brain_of(BLANK_GENOMES[0]))),
    ("the ghosts", lambda: Ghosts(_LEVEL, BLANK_GENOMES).at(0)),
    ("the Dash physics", lambda: Attempt(_DASH_LEVEL).advance(True)),
    ("the Dash solver", lambda: solve(_DASH_LEVEL)),
    ("Dash networks and ghosts", lambda: Ghosts(_DASH_LEVEL, BLANK_GENOMES).at(0)),
]
LATER_STEPS: WarmUpSteps = [
    ("Dash evolution", lambda: _evolve(GdeSettings(), (_DASH_LEVEL,))),
    ("evolution with memory", lambda: _evolve(GdeSettings(memory=True), (_LEVEL,))),
    ("lessons", lambda: _evolve(GdeSettings(lessons=True), (_LEVEL,))),
    ("Dash lessons", lambda: _evolve(GdeSettings(lessons=True), (_DASH_LEVEL,))),
]
