"""Snake as an environment."""

from typing import Any

import numpy as np
from gymnasium import spaces

from neurocade._arguments import PathName, one_of
from neurocade._snake_maze import SnakeMaze, as_maze
from neurocade.gym._env import RENDER_MODES, Frame, GameEnv, Info, checked_action, checked_mode
from neurocade.gym._snake_frame import snake_frame
from sandbox.games.snake.observation import LAYERS, PLAIN_SENSES, board_layers, plain_senses
from sandbox.games.snake.play import EXAM_ROUND, Round, start_game
from sandbox.games.snake.rules import LEFT, START_LENGTH, Fate, new_games, step
from sandbox.games.snake.settings import MOVES, SnakeSettings


class SnakeEnv(GameEnv):
    """Snake on an open board of 10 x 10, or in a `maze`: a SnakeMaze, a file or a bundled maze's name.

    A step is one move: 0 turns left, 1 goes straight and 2 turns right. An apple earns 1, and dying costs 1.
    The `observation` is "senses", 18 numbers for each of the three moves, or "board", four layers of cells: walls,
    body, head and apple. A snake starves after as many steps without an apple as the board has cells.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 12}  # noqa: RUF012 (as Gymnasium declares it)

    def __init__(
        self, maze: SnakeMaze | PathName | None = None, observation: str = "senses", render_mode: str | None = None
    ) -> None:
        self._maze = as_maze(SnakeMaze.empty(*SnakeSettings().board) if maze is None else maze)
        self._sees_board = one_of("observation", observation, ("senses", "board")) == "board"
        self.render_mode, self._games = checked_mode(render_mode), new_games(1)
        self.action_space = spaces.Discrete(len(MOVES))
        self.observation_space = (
            spaces.Box(0, 1, (len(LAYERS), self._maze.height, self._maze.width), np.float32)
            if self._sees_board
            else spaces.Box(-1, 2, (len(MOVES) * len(PLAIN_SENSES),), np.float32)
        )

    def _begin(self, seed: int | None) -> tuple[Any, Info]:
        start_game(self._games[0], Round.on([self._maze], self._game_seed(seed), EXAM_ROUND), 0, True)
        return self._observation(), self._info()

    def _act(self, action: Any) -> tuple[Any, float, bool, Info]:
        turn = LEFT + int(checked_action(action, (), len(MOVES), "0 to turn left, 1 to go straight or 2 to turn right"))
        game = self._games[0]
        length = game["length"]
        step(game, turn)
        fate = Fate(game["fate"])
        reward = float(game["length"] - length) if fate in (Fate.ALIVE, Fate.PERFECT) else -1.0
        return self._observation(), reward, fate != Fate.ALIVE, self._info()

    def _draw(self) -> Frame:
        return snake_frame(self._maze, self._games[0])

    def _observation(self) -> Any:
        return board_layers(self._games[0], self._maze) if self._sees_board else plain_senses(self._games[0])

    def _info(self) -> Info:
        game = self._games[0]
        return {"apples": int(game["length"]) - START_LENGTH, "won": int(game["fate"]) == Fate.PERFECT}
