"""GDE as an environment. One body or many go through the same kernel."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from levels.bundled import DEFAULT_LEVEL
from neurocade._arguments import PathName, number, shown, whole
from neurocade._gde_level import GdeLevel, as_level
from neurocade.gym._env import RENDER_MODES, Frame, GameEnv, Info, checked_action, checked_mode
from neurocade.gym._gde_frame import gde_frame
from sandbox.games.gde.batch.observation import FEELINGS, OBSERVATION_SIZE
from sandbox.games.gde.batch.stepping import BatchStep, BodyBatch, Flags
from sandbox.storage.errors import UserError

_METADATA = {"render_modes": RENDER_MODES, "render_fps": 60}
_MOST_ENVS = 100_000
_BUTTON = "0 to let go of the button or 1 to hold it"


class GdeEnv(GameEnv):
    """The one-button platformer, on a classic or Dash `level`: a GdeLevel, a file or a bundled level's name.

    A step is 1/60 s, and the action is 1 to hold the button or 0 to let go. The reward is the cells moved.
    The observation is 109 numbers: how near six kinds of thing are in each of 16 lanes, and 13 about the body.
    Only `repeat_action_probability`, the chance that the button stays as it was, brings in any luck.
    """

    metadata = _METADATA

    def __init__(
        self,
        level: GdeLevel | PathName = DEFAULT_LEVEL,
        repeat_action_probability: float = 0.0,
        render_mode: str | None = None,
    ) -> None:
        self.render_mode, self._batch = checked_mode(render_mode), _batch_of(level, 1, repeat_action_probability)
        self.observation_space, self.action_space = _observation_space(), spaces.Discrete(2)

    def _begin(self, seed: int | None) -> tuple[Any, Info]:
        if seed is not None or not self._batch.streams.any():
            self._batch.streams[0] = _stream_from(self.np_random)
        observation, _, _, info = _only(self._batch.restart(np.ones(1, bool)))
        return observation, info

    def _act(self, action: Any) -> tuple[Any, float, bool, Info]:
        return _only(self._batch.step(checked_action(action, (), 2, _BUTTON).reshape(1) == 1))

    def _draw(self) -> Frame:
        return gde_frame(self._batch.level, self._batch.bodies[0])


class GdeVectorEnv(VectorEnv[Any, Any, Any]):
    """Many of GdeEnv, in one compiled call a step. `autoreset_mode` says when an ended one starts again."""

    def __init__(
        self,
        num_envs: int,
        level: GdeLevel | PathName = DEFAULT_LEVEL,
        repeat_action_probability: float = 0.0,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = _METADATA | {"autoreset_mode": self.autoreset_mode}
        self.num_envs, self.render_mode = whole("num_envs", num_envs, 1, _MOST_ENVS), checked_mode(render_mode)
        self._batch, self._has_begun = _batch_of(level, self.num_envs, repeat_action_probability), False
        self.single_observation_space, self.single_action_space = _observation_space(), spaces.Discrete(2)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """As in Gymnasium's own: seeds count up from `seed`, and a "reset_mask" in `options` restarts only some."""
        count, streams = self.num_envs, self._batch.streams
        super().reset(seed=None if isinstance(seed, Iterable) else seed)  # which names a seed of the wrong type
        seeds = [None] * count if seed is None else range(seed, seed + count) if isinstance(seed, int) else seed
        chosen = np.array((options or {}).get("reset_mask", [True] * count))
        if chosen.dtype != bool:
            raise UserError(f"A reset_mask is True or False for each environment, not {shown(chosen)}.")
        if len(seeds) != count or chosen.shape != (count,):
            raise UserError(
                f"A list of seeds, or a reset_mask, has one element for each of the {count:,} environments."
            )
        for index in np.flatnonzero(chosen).tolist():
            if seeds[index] is not None or not streams[index]:
                streams[index] = _stream_from(seeding.np_random(seeds[index])[0])
        now, self._has_begun = self._batch.restart(chosen), True
        self._ended = now.ended
        return now.observations, _infos(now, chosen)

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], Flags, Flags, Info]:
        if not self._has_begun:
            raise ResetNeeded("No episode is under way. Call reset() first.")
        if self.autoreset_mode is AutoresetMode.DISABLED and self._ended.any():
            raise ResetNeeded('An episode has ended. Call reset(options={"reset_mask": terminated}) first.')
        count = self.num_envs
        now = self._batch.step(checked_action(actions, (count,), 2, f"{count:,} numbers, each {_BUTTON}") == 1)
        shown_now, finals = now, {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and now.ended.any():
            shown_now, finals = self._batch.restart(now.ended), _finals(now)
        self._ended = shown_now.ended.copy()
        infos = _infos(shown_now, np.ones(count, bool)) | finals
        return shown_now.observations, now.gains, now.ended, np.zeros(count, bool), infos

    def render(self) -> Any:
        return tuple(gde_frame(self._batch.level, body) for body in self._batch.bodies) if self.render_mode else None


def _batch_of(level: GdeLevel | PathName, count: int, stickiness: float) -> BodyBatch:
    return BodyBatch(as_level(level)._playable, count, number("repeat_action_probability", stickiness, 0, 1))


def _observation_space() -> spaces.Box:
    low = np.zeros(OBSERVATION_SIZE, np.float32)
    low[FEELINGS.index("rising") - len(FEELINGS)] = -1
    return spaces.Box(low, np.ones_like(low))


def _stream_from(generator: np.random.Generator) -> np.uint64:
    return np.uint64(generator.integers(1, 2**63))  # 0 stands for one that has had no seed yet


def _only(now: BatchStep) -> tuple[Any, float, bool, Info]:
    info = {"progress": float(now.progress[0]), "won": bool(now.won[0])}
    return now.observations[0], float(now.gains[0]), bool(now.ended[0]), info


def _infos(now: BatchStep, present: Flags) -> Info:
    """As Gymnasium gathers them: zero where an environment has nothing to say, and a mask that tells where it has."""
    infos = {"progress": now.progress * present, "won": now.won & present}
    return infos | {f"_{name}": present.copy() for name in infos}


def _finals(now: BatchStep) -> Info:
    """The last of each episode that has ended, for when the step itself shows the first of the next."""
    observations = np.full(len(now.ended), None, object)
    for index in np.flatnonzero(now.ended):
        observations[index] = now.observations[index]
    finals = {"final_obs": observations, "final_info": _infos(now, now.ended)}
    return finals | {f"_{name}": now.ended.copy() for name in finals}
