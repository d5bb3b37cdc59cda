"""GDE as an environment."""

import numpy as np

from levels.bundled import DEFAULT_LEVEL
from neurocade._arguments import PathName, number
from neurocade._gde_level import GdeLevel, as_level
from neurocade.gym._batched import BatchedEnv, BatchedVectorEnv, Facts
from neurocade.gym._env import RENDER_MODES, Frame
from neurocade.gym._gde_frame import gde_frame
from sandbox.games.gde.batch.environments import GdeEnvironments


class GdeEnv(BatchedEnv[GdeEnvironments]):
    """The one-button platformer, on a classic or Dash `level`: a GdeLevel, a file or a bundled level's name.

    A step is 1/60 s, and the action is 1 to hold the button or 0 to let go. The reward is the cells moved.
    The observation is 109 numbers: how near six kinds of thing are in each of 16 lanes, and 13 about the body.
    Only `repeat_action_probability`, the chance that the button stays as it was, brings in any luck.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 60}  # noqa: RUF012 (as Gymnasium declares it)
    _ACTIONS = "0 to let go of the button or 1 to hold it"
    _SEEDS_EACH_EPISODE = False

    def __init__(
        self,
        level: GdeLevel | PathName = DEFAULT_LEVEL,
        repeat_action_probability: float = 0.0,
        render_mode: str | None = None,
    ) -> None:
        self._level = as_level(level)._playable
        self._stickiness = number("repeat_action_probability", repeat_action_probability, 0, 1)
        super().__init__(render_mode)

    def _new_batch(self, count: int) -> GdeEnvironments:
        return GdeEnvironments([self._level], count, self._stickiness)

    def _batch_seed(self, generator: np.random.Generator, given: int | None) -> int:
        return int(generator.integers(1, 2**63))

    def _facts(self, batch: GdeEnvironments) -> Facts:
        facts: Facts = {"progress": batch.scores.copy(), "won": batch.won.copy()}
        if batch.has_doubts or batch.unknown.any():  # A run may also overtax the rules on any other level.
            facts["unknown"] = batch.unknown.copy()
        return facts

    def _frame(self, batch: GdeEnvironments, index: int) -> Frame:
        return gde_frame(self._level, batch.state_of(index))


class GdeVectorEnv(BatchedVectorEnv):
    """Many of GdeEnv, with its options. `autoreset_mode` says when an episode that has ended starts again."""

    _SINGLE = GdeEnv
