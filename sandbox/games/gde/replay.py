"""Runs to look at: one brain with all its states, or a whole population as ghosts."""

import functools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levels.model import Level
from sandbox.games.gde.brain.interface import Brain, Replay
from sandbox.games.gde.engines.presses import presses_in
from sandbox.games.gde.keyframes import Keyframes, are_quick_to_play
from sandbox.games.gde.playback import SteppedGhosts
from sandbox.games.gde.rules.rule_set import Bodies


@functools.lru_cache(maxsize=2)
def replay(level: Level, brain: Brain) -> Replay[Any]:
    return brain.play(level)


class Ghosts:
    """Many creatures on one level. Only keyframes are kept; the bodies between them are worked out when asked for."""

    def __init__(self, level: Level, genomes: NDArray[Any]) -> None:
        self.level = level
        is_quick = are_quick_to_play(level, genomes.dtype)
        self._runs = Keyframes(level, genomes) if is_quick else SteppedGhosts(level, presses_in(level, genomes))
        self.end_x = self._runs.end_x  # It is the progress of each, in px.
        self.end_ticks = self._runs.end_ticks

    def __len__(self) -> int:
        return len(self.end_x)

    @property
    def ticks(self) -> int:
        """Until the last has ended."""
        return int(self.end_ticks.max())

    def thin_out(self) -> None:
        """It saves memory, for ghosts that will mostly be played forwards."""
        if isinstance(self._runs, SteppedGhosts):
            self._runs.thin_out()

    def at(self, ticks: ArrayLike) -> tuple[Bodies, Bodies]:
        """Their bodies before and after a tick, which may be another for each. One whose run is over stays put."""
        return self._runs.at(np.full(len(self), ticks, np.int64))
