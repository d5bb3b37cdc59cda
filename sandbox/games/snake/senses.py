"""What a snake senses of each move, taken at the cell that the move enters and facing the way it goes.

The order is that of `settings.SENSE_GROUPS`.
"""

from typing import Any

import numpy as np

from sandbox.games.snake.paths import sense_paths
from sandbox.games.snake.room import sense_room
from sandbox.games.snake.rules import MARGIN, along, lane, neighbour
from sandbox.games.snake.settings import FOOD_SIGHT, SENSE_GROUPS
from sandbox.kernels.bits import trailing_zeros
from sandbox.kernels.decorators import Record, inner

SAFETY, FOOD_LINE, SURROUNDINGS, FOOD, BODY, PARITY, FLOOD_FILL, PATHS = (
    1 << index for index in range(len(SENSE_GROUPS))
)
MAX_SENSES = sum(len(group.senses) for group in SENSE_GROUPS.values())


def group_bits(names: list[str]) -> int:
    return sum(1 << index for index, name in enumerate(SENSE_GROUPS) if name in names)


@inner
def sense(game: Record, groups: int, senses: Any) -> None:
    """Fills one row of `senses` for each move: left, straight, right."""
    at = 0
    for move in range(3):
        at = _sense_nearby(game, groups, move - 1, senses[move])
    if groups & FLOOD_FILL:
        sense_room(game, senses, at)
        at += 2
    if groups & PATHS:
        sense_paths(game, senses, at)


@inner
def _sense_nearby(game: Record, groups: int, turn: int, out: Any) -> int:
    heading = (game.heading + turn) & 3
    cell = neighbour(game.head, heading)
    row, place = lane(cell, heading), along(cell, heading)
    line = game.blocked[heading, row] >> place
    forward, leftward = along(game.apple, heading) - place, row - lane(game.apple, heading)
    to_wall_ahead, to_left_wall = along(cell, heading + 2) - MARGIN, row - MARGIN
    per_side = np.float32(1) / np.float32(max(game.width, game.height))
    at = 0
    if groups & SAFETY:
        out[at] = ~line & 1
        at += 1
    if groups & FOOD_LINE:
        out[at] = (leftward == 0) & (forward >= 0) & (forward < FOOD_SIGHT)
        at += 1
    if groups & SURROUNDINGS:
        left, right = game.blocked[heading, row - 1] >> place, game.blocked[heading, row + 1] >> place
        out[at] = line >> 1 & 1
        out[at + 1] = left & 1
        out[at + 2] = right & 1
        out[at + 3] = left >> 1 & 1
        out[at + 4] = right >> 1 & 1
        out[at + 5] = np.float32(trailing_zeros(line)) * per_side
        out[at + 6] = turn
        out[at + 7] = (to_wall_ahead == 0) | (to_left_wall == 0) | (along(cell, heading + 3) == MARGIN)
        at += 8
    if groups & FOOD:
        out[at] = np.float32(forward) * per_side
        out[at + 1] = np.float32(leftward) * per_side
        out[at + 2] = np.float32(abs(forward) + abs(leftward)) * per_side
        out[at + 3] = forward >= 0
        out[at + 4] = cell == game.apple
        at += 5
    if groups & BODY:
        per_area = np.float32(1) / np.float32(game.width * game.height)
        out[at] = along(game.tail, heading) >= place
        out[at + 1] = np.float32(game.length) * per_area
        out[at + 2] = np.float32(game.hunger) * per_area
        at += 3
    if groups & PARITY:
        out[at] = 2 * (to_wall_ahead & 1) - 1
        out[at + 1] = 2 * (to_left_wall & 1) - 1
        at += 2
    return at
