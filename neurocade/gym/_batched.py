"""Gymnasium's two forms of environment, single and vector, over any game's batch of environments."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from neurocade._arguments import shown, whole
from neurocade.gym._env import Frame, GameEnv, Info, checked_action, checked_mode
from sandbox.storage.errors import UserError
from sandbox.training.environments import Environments, Indices, Observations, Rewards

Batch = TypeVar("Batch", bound=Environments)
Flags = NDArray[np.bool_]
Facts = dict[str, NDArray[Any]]

_MOST_ENVS = 100_000


class BatchedEnv(GameEnv, Generic[Batch]):
    """A batch of one. A game's subclass says how its batches are made, seeded, told of and drawn."""

    _ACTIONS: ClassVar[str]
    """The actions in words, for when another is given."""
    _SEEDS_EACH_EPISODE: ClassVar[bool]
    """Whether each episode draws a seed of its own, and not only the first."""

    observation_space: spaces.Box

    def __init__(self, render_mode: str | None) -> None:
        self.render_mode = checked_mode(render_mode)
        self._batch = self._new_batch(1)
        self._has_seed = False
        self.action_space = spaces.Discrete(len(self._batch.actions))
        self.observation_space = spaces.Box(self._batch.observation.low, self._batch.observation.high)

    @abstractmethod
    def _new_batch(self, count: int) -> Batch: ...

    @abstractmethod
    def _batch_seed(self, generator: np.random.Generator, given: int | None) -> int:
        """Returns the batch's seed, for an environment with that generator that was reset with the seed `given`."""

    @abstractmethod
    def _facts(self, batch: Batch) -> Facts:
        """Returns the `info` of every environment, in new arrays."""

    @abstractmethod
    def _frame(self, batch: Batch, index: int) -> Frame: ...

    def _begin(self, seed: int | None) -> tuple[Any, Info]:
        if seed is not None or self._SEEDS_EACH_EPISODE or not self._has_seed:
            self._batch.reset(self._batch.everyone, np.array([self._batch_seed(self.np_random, seed)]))
        else:
            self._batch.reset(self._batch.everyone)
        self._has_seed = True
        return self._observation(), self._info()

    def _act(self, action: Any) -> tuple[Any, float, bool, Info]:
        batch = self._batch
        rewards = batch.step(checked_action(action, (), len(batch.actions), self._ACTIONS).reshape(1))
        return self._observation(), rewards.item(), batch.ended.item(), self._info()

    def _draw(self) -> Frame:
        return self._frame(self._batch, 0)

    def _observation(self) -> Observations:
        return self._batch.observe().reshape(self.observation_space.shape)

    def _info(self) -> Info:
        return {name: values.item() for name, values in self._facts(self._batch).items()}


class BatchedVectorEnv(VectorEnv[Any, Any, Any]):
    """Gives what Gymnasium's SyncVectorEnv would, but steps every environment in one compiled call."""

    _SINGLE: ClassVar[type[BatchedEnv[Any]]]

    def __init__(
        self, num_envs: int, *, autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP, **options: Any
    ) -> None:
        self.num_envs = whole("num_envs", num_envs, 1, _MOST_ENVS)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self._game = game = self._SINGLE(**options)
        self.metadata = game.metadata | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = game.render_mode
        self.single_observation_space = game.observation_space
        self.single_action_space = game.action_space
        self.observation_space = batch_space(game.observation_space, self.num_envs)
        self.action_space = batch_space(game.action_space, self.num_envs)
        self._batch: Environments = game._new_batch(self.num_envs)
        self._actions = f"{self.num_envs:,} numbers, each {game._ACTIONS}"
        self._generators: dict[int, np.random.Generator] = {}  # each environment's own, from the first reset on

    def reset(self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """As in Gymnasium's own, seeds count up from `seed`, and a "reset_mask" in `options` restarts only some."""
        count = self.num_envs
        super().reset(seed=None if isinstance(seed, Iterable) else seed)  # which names a seed of the wrong type
        seeds = [None] * count if seed is None else range(seed, seed + count) if isinstance(seed, int) else seed
        chosen = np.array((options or {}).get("reset_mask", [True] * count))
        if chosen.dtype != bool:
            raise UserError(f"A reset_mask is True or False for each environment, not {shown(chosen)}.")
        if len(seeds) != count or chosen.shape != (count,):
            raise UserError(
                f"A list of seeds, or a reset_mask, has one element for each of the {count:,} environments."
            )
        # The first reset seeds every environment. A later one seeds only those that it gives a seed.
        which = np.flatnonzero(chosen) if self._generators else self._batch.everyone
        given = {index: seeds[index] for index in which.tolist() if seeds[index] is not None or not self._generators}
        self._generators |= {index: seeding.np_random(each)[0] for index, each in given.items()}
        self._seed(given)
        self._restart(np.setdiff1d(which, list(given)))
        return self._observations(), _masked(self._game._facts(self._batch), chosen)

    def step(self, actions: Any) -> tuple[Any, Rewards, Flags, Flags, Info]:
        batch = self._batch
        if not self._generators:
            raise ResetNeeded("No episode is under way. Call reset() first.")
        (were_over,) = batch.ended.nonzero()
        if self.autoreset_mode is AutoresetMode.DISABLED and len(were_over):
            raise ResetNeeded('An episode has ended. Call reset(options={"reset_mask": terminated}) first.')
        rewards = batch.step(checked_action(actions, (batch.count,), len(batch.actions), self._actions))
        self._restart(were_over)
        ended = batch.ended.copy()
        infos: Info = {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and ended.any():
            infos = self._finals(ended)
            self._restart(np.flatnonzero(ended))
        truncated = np.zeros(batch.count, bool)
        for name, values in self._game._facts(batch).items():
            infos[name] = values
            infos[f"_{name}"] = ~truncated  # every environment has it
        return self._observations(), rewards, ended, truncated, infos

    def render(self) -> Any:
        if not self.render_mode:
            return None
        return tuple(self._game._frame(self._batch, index) for index in range(self.num_envs))

    def _seed(self, given: dict[int, int | None]) -> None:
        """Those environments begin episodes with new seeds."""
        seeds = [self._game._batch_seed(self._generators[index], seed) for index, seed in given.items()]
        self._batch.reset(np.array(list(given), np.int64), np.array(seeds, np.int64))

    def _restart(self, which: Indices) -> None:
        """Those environments begin their next episodes."""
        if len(which) and self._game._SEEDS_EACH_EPISODE:
            self._seed(dict.fromkeys(which.tolist()))
        elif len(which):
            self._batch.reset(which)

    def _observations(self) -> Observations:
        return self._batch.observe().reshape(self.num_envs, *self._game.observation_space.shape)

    def _finals(self, ended: Flags) -> Info:
        """Keeps the last of each episode that has ended, since the step itself will show the first of the next."""
        last = np.full(self.num_envs, None, object)
        for index, observation in zip(np.flatnonzero(ended), self._observations()[ended], strict=True):
            last[index] = observation
        facts = _masked(self._game._facts(self._batch), ended)
        return {"final_obs": last, "_final_obs": ended.copy(), "final_info": facts, "_final_info": ended.copy()}


def _masked(facts: Facts, present: Flags) -> Info:
    """Gathers facts as Gymnasium does: zero where an environment has nothing to say, and a mask of the others."""
    return {name: values * present for name, values in facts.items()} | {f"_{name}": present.copy() for name in facts}
