"""What the environments have in common."""

from abc import ABC, abstractmethod
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from neurocade._arguments import one_of, shown
from sandbox.storage.errors import UserError
from sandbox.training.settings import MAX_SEED

Frame = NDArray[np.uint8]
Info = dict[str, Any]

RENDER_MODES = ["rgb_array"]


def checked_mode(render_mode: str | None) -> str | None:
    return render_mode and one_of("render_mode", render_mode, RENDER_MODES)


def game_seed(generator: np.random.Generator, given: int | None) -> int:
    """A seed means what it means elsewhere in Neurocade. Later episodes draw theirs from it."""
    return given if given is not None and given <= MAX_SEED else int(generator.integers(MAX_SEED + 1))


class GameEnv(gymnasium.Env[Any, Any], ABC):
    """Every game ends by its own rules, so no episode is truncated."""

    _has_begun = _is_over = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        super().reset(seed=seed)
        self._has_begun, self._is_over = True, False
        return self._begin(seed)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        if self._is_over or not self._has_begun:
            raise ResetNeeded("No episode is under way. Call reset() first.")
        observation, reward, self._is_over, info = self._act(action)
        return observation, reward, self._is_over, False, info

    def render(self) -> Any:
        if not self._has_begun:
            raise ResetNeeded("There is nothing to draw yet. Call reset() first.")
        return self._draw() if self.render_mode else None

    @abstractmethod
    def _begin(self, seed: int | None) -> tuple[Any, Info]: ...

    @abstractmethod
    def _act(self, action: Any) -> tuple[Any, float, bool, Info]: ...

    @abstractmethod
    def _draw(self) -> Frame: ...


def checked_action(action: Any, shape: tuple[int, ...], count: int, meaning: str) -> NDArray[np.int64]:
    """Accepts whole numbers from 0 to `count` - 1, of any type. Compiled code would not notice another."""
    given = np.asarray(action)
    is_whole = given.dtype.kind in "biu" or (given.dtype.kind == "f" and np.isin(given, range(count)).all())
    if given.shape == shape and is_whole:
        whole = given.astype(np.int64)
        if whole.view(np.uint64).max() < count:  # read without its sign, a negative number is a huge one
            return whole
    raise UserError(f"An action is {meaning}, not {shown(action)}.")
