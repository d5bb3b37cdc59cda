"""Which maze each of a run's games is played on. An open board is a maze without walls."""

from collections.abc import Sequence

import numpy as np

from levels.bundled_mazes import find_maze
from levels.errors import LevelError
from levels.maze import Maze
from levels.maze_text import maze_text, parse_maze
from sandbox.games.snake.settings import SnakeSettings
from sandbox.training.description import LevelFiles


class MazeFiles(LevelFiles):
    is_optional = True

    def read(self, name: str, data: bytes) -> Maze:
        return parse_maze(data, name).renamed(name)

    def write(self, level: Maze) -> bytes:
        return maze_text(level).encode(errors="replace")

    def find(self, text: str) -> Maze:
        try:
            return find_maze(text)
        except LevelError as error:
            raise LevelError(f"Snake has no levels other than mazes. {error}") from error


class Boards:
    """The last `settings.held_out` mazes are held back, as long as that leaves one to train on."""

    def __init__(self, settings: SnakeSettings, levels: Sequence[Maze]) -> None:
        self.mazes = tuple(levels) or (Maze.open_board(*settings.board),)
        self._trained = max(len(self.mazes) - settings.held_out, 1)
        self.trained_on = self.mazes[: self._trained]
        self.held_back = self.mazes[self._trained :]

    @property
    def for_exam(self) -> tuple[Maze, ...]:
        return self.held_back or self.trained_on

    def in_training(self, generation: int, games: int) -> np.ndarray:
        """Returns the maze of each of a generation's games. The generations take them in turn."""
        return ((generation - 1) * games + np.arange(games)) % self._trained

    def in_test(self, games: int, scored: int) -> np.ndarray:
        """The first games give the score, on held-back mazes if there are any. Those never choose the champion."""
        picks = np.arange(games) % self._trained
        if self.held_back:
            picks[:scored] = self._trained + np.arange(games)[:scored] % len(self.held_back)
        return picks
