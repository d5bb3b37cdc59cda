"""Snake as an environment."""

import numpy as np
from gymnasium import spaces

from neurocade._arguments import PathName, one_of
from neurocade._snake_maze import SnakeMaze, as_maze
from neurocade.gym._batched import BatchedEnv, BatchedVectorEnv, Facts
from neurocade.gym._env import RENDER_MODES, Frame, game_seed
from neurocade.gym._snake_frame import snake_frame
from sandbox.games.snake.environments import Senses, SnakeEnvironments, WholeBoard
from sandbox.games.snake.play import EXAM_ROUND
from sandbox.games.snake.settings import SnakeSettings


class SnakeEnv(BatchedEnv[SnakeEnvironments]):
    """Snake on an open board of 10 x 10, or in a `maze`: a SnakeMaze, a file or a bundled maze's name.

    A step is one move: 0 turns left, 1 goes straight and 2 turns right. An apple earns 1, and dying costs 1.
    The `observation` is "senses", 18 numbers for each of the three moves, or "board", four layers of cells: walls,
    body, head and apple. A snake starves after as many steps without an apple as the board has cells.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 12}  # noqa: RUF012 (as Gymnasium declares it)
    _ACTIONS = "0 to turn left, 1 to go straight or 2 to turn right"
    _SEEDS_EACH_EPISODE = True

    def __init__(
        self, maze: SnakeMaze | PathName | None = None, observation: str = "senses", render_mode: str | None = None
    ) -> None:
        self._maze = as_maze(SnakeMaze.empty(*SnakeSettings().board) if maze is None else maze)
        sees_board = one_of("observation", observation, ("senses", "board")) == "board"
        self._view = WholeBoard([self._maze]) if sees_board else Senses()
        super().__init__(render_mode)
        # A saved model opens only on the space that it learnt in, so these stay wider than each sense's own range.
        low, high = (0, 1) if sees_board else (-1, 2)
        self.observation_space = spaces.Box(low, high, self._view.shape, np.float32)

    def _new_batch(self, count: int) -> SnakeEnvironments:
        return SnakeEnvironments([self._maze], count, self._view, EXAM_ROUND)

    def _batch_seed(self, generator: np.random.Generator, given: int | None) -> int:
        return game_seed(generator, given)

    def _facts(self, batch: SnakeEnvironments) -> Facts:
        return {"apples": batch.scores.astype(np.int64), "won": batch.won.copy()}

    def _frame(self, batch: SnakeEnvironments, index: int) -> Frame:
        return snake_frame(self._maze, batch.games[index])


class SnakeVectorEnv(BatchedVectorEnv):
    """Many of SnakeEnv, with its options. `autoreset_mode` says when an episode that has ended starts again."""

    _SINGLE = SnakeEnv
