"""What an outside learner sees of a game. The app never uses this kernel, so it is in no warm-up."""

import numpy as np
from numpy.typing import NDArray

from levels.maze import Maze
from sandbox.games.snake.rules import body_of, places
from sandbox.games.snake.senses import group_bits, sense
from sandbox.games.snake.settings import MOVES, SENSE_GROUPS
from sandbox.kernels.decorators import Record, kernel

_PLAIN_GROUPS = [name for name, group in SENSE_GROUPS.items() if not group.engineered]
_PLAIN_BITS = group_bits(_PLAIN_GROUPS)
PLAIN_SENSES = tuple(each for name in _PLAIN_GROUPS for each in SENSE_GROUPS[name].senses)
LAYERS = ("walls", "body", "head", "apple")


def plain_senses(game: Record) -> NDArray[np.float32]:
    """PLAIN_SENSES for each move in turn."""
    senses = np.zeros((len(MOVES), len(PLAIN_SENSES)), np.float32)
    _sense(game, _PLAIN_BITS, senses)
    return senses.ravel()


def board_layers(game: Record, maze: Maze) -> NDArray[np.float32]:
    """[layer, y, x]. The body fades from 1 at the head towards the tail."""
    layers, body = np.zeros((len(LAYERS), maze.height, maze.width), np.float32), body_of(game)
    layers[0] = np.array(maze.wall_rows)[:, None] >> np.arange(maze.width) & 1
    layers[1, body[:, 1], body[:, 0]] = np.arange(len(body), 0, -1) / len(body)
    layers[2, body[0, 1], body[0, 0]] = 1
    x, y = places(game["apple"])
    layers[3, y, x] = len(body) < maze.free_count
    return layers


@kernel
def _sense(game: Record, groups: int, senses: NDArray[np.float32]) -> None:
    sense(game, groups, senses)
