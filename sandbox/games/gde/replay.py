"""Runs to look at: one brain with all its states, or a whole population as ghosts."""

import functools
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levels.model import Level
from sandbox.games.gde.brain.interface import Brain, Replay
from sandbox.games.gde.brain.kinds import brain_of
from sandbox.games.gde.brain.rule_genome import RULE_GENOME
from sandbox.games.gde.engines.rule_engine import presses_of
from sandbox.games.gde.keyframes import Keyframes, are_quick_to_play
from sandbox.games.gde.playback import Playback
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import Bodies


@functools.lru_cache(maxsize=2)
def replay(level: Level, brain: Brain) -> Replay[Any]:
    return brain.play(level)


class Ghosts:
    """Many creatures on one level. Only keyframes are kept; the bodies between them are worked out when asked for."""

    def __init__(self, level: Level, genomes: NDArray[Any]) -> None:
        self.level = level
        is_quick = are_quick_to_play(level, genomes.dtype)
        self._runs = Keyframes(level, genomes) if is_quick else Playback(level, _presses(level, genomes))
        self.end_x = self._runs.end_x  # It is the progress of each, in px.
        self.end_ticks = self._runs.end_ticks

    def __len__(self) -> int:
        return len(self.end_x)

    @property
    def ticks(self) -> int:
        """Until the last has ended."""
        return int(self.end_ticks.max())

    def at(self, ticks: ArrayLike) -> tuple[Bodies, Bodies]:
        """Their bodies before and after a tick, which may be another for each. One whose run is over stays put."""
        return self._runs.at(np.full(len(self), ticks, np.int64))


def _presses(level: Level, genomes: NDArray[Any]) -> Iterable[NDArray[np.bool_]]:
    """Uses the fast engine where it suits both the genomes and the rule set, and otherwise lets each brain play."""
    rules = rules_of(level)
    if genomes.dtype == RULE_GENOME and rules.training:
        return presses_of(level, genomes)
    return (brain_of(genome).play(level).trajectory.bodies["held"][:: rules.ticks_per_decision] for genome in genomes)
