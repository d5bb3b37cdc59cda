"""The arrays that the battle kernels work in."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.snake.battle.cells import RING
from sandbox.games.snake.battle.network import HIDDEN, INPUTS, OUTPUT_ROW
from sandbox.games.snake.battle.races import BATCH, BATCHES_EACH, RACE_STEPS
from sandbox.kernels.decorators import Record

Genome = NDArray[np.float32]
GENES = (OUTPUT_ROW + 1) * HIDDEN

BOARD = np.dtype([("food", np.int64, 2), ("openings", np.int64, RACE_STEPS + 1), ("turn", np.int64)])
SNAKE = np.dtype(
    [
        *((name, np.int64) for name in ("fate", "health", "length", "head", "head_at", "move")),
        ("options", np.int64),  # the free cells beside its head
        ("solid", np.int64, 2),  # its body without the last segment, which moves away
        ("ring", np.int8, RING),
    ]
)
BRAIN = np.dtype(
    [
        ("weights", np.float64, GENES),
        ("senses", np.float64, INPUTS),
        ("hidden", np.float64, HIDDEN),
        ("first_race", np.int64, 5),  # of each move, and then the end of the last
    ]
)
_SIDES = "mine", "mine_before", "my_steps", "theirs", "theirs_before", "their_steps"
RACES = np.dtype([(name, np.int64, BATCH) for name in (*_SIDES, "loses_ties", "food_steps", "near")])


class Battle(NamedTuple):
    """One game, and the room to think about it."""

    board: Record
    snakes: NDArray[Any]
    brains: NDArray[Any]
    races: NDArray[Any]
    stream: NDArray[np.uint64]


def new_battle(snakes: int, brains: int) -> Battle:
    """Networks steer the first `brains` of the snakes."""
    thinking = np.zeros(brains, BRAIN), np.zeros(BATCHES_EACH * brains, RACES)
    return Battle(np.zeros(1, BOARD)[0], np.zeros(snakes, SNAKE), *thinking, np.zeros(1, np.uint64))
