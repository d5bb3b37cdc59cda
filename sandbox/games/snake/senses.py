"""Works out the senses that `sense_table.py` names, for each of a snake's three moves.

The game keeps its blocked cells as rows of bits, once for each heading. Seen from a heading, a cell lies in a *lane*,
at a *place* along it. Higher places are ahead and lower lanes are to the left, so one code serves all four headings.
"""

from typing import Any

import numpy as np

from sandbox.games.snake import sense_table as table
from sandbox.games.snake.paths import sense_paths
from sandbox.games.snake.room import sense_room
from sandbox.games.snake.rules import LEFT, MARGIN, along, lane, neighbour
from sandbox.games.snake.sense_table import FOOD_SIGHT, GROUP_SIZES, SENSE_GROUPS
from sandbox.kernels.bits import trailing_zeros
from sandbox.kernels.decorators import Record, inner

_ABOUT_TURN = 2  # quarter turns


def group_bits(names: list[str]) -> int:
    """Packs the names of sense groups into the number that kernels take, with one bit for each group."""
    return sum(1 << group for group, name in enumerate(SENSE_GROUPS) if name in names)


@inner
def sense(game: Record, groups: int, senses: Any) -> None:
    """Fills one row of `senses` for each move: left, straight, right. Groups that are switched off leave no gap."""
    at = 0
    for move in range(3):
        at = _sense_nearby(game, groups, move + LEFT, senses[move])
    if groups >> table.FLOOD_FILL & 1:
        sense_room(game, senses, at)
        at += GROUP_SIZES[table.FLOOD_FILL]
    if groups >> table.PATHS & 1:
        sense_paths(game, senses, at)


@inner
def _sense_nearby(game: Record, groups: int, turn: int, out: Any) -> int:
    """Fills in the senses of one move that need no search, and returns how many there are."""
    heading = (game.heading + turn) & 3
    cell = neighbour(game.head, heading)
    row = lane(cell, heading)
    place = along(cell, heading)
    blocked_ahead = game.blocked[heading, row] >> place  # bit n is the cell n steps on
    apple_forward = along(game.apple, heading) - place
    apple_leftward = row - lane(game.apple, heading)
    to_edge_ahead = along(cell, heading + _ABOUT_TURN) - MARGIN
    to_left_edge = row - MARGIN
    per_side = np.float32(1) / np.float32(max(game.width, game.height))

    at = 0  # where the next group begins
    if groups >> table.SAFETY & 1:
        out[at + table.SAFE] = ~blocked_ahead & 1
        at += GROUP_SIZES[table.SAFETY]
    if groups >> table.FOOD_LINE & 1:
        out[at + table.FOOD_IN_LINE] = (apple_leftward == 0) & (apple_forward >= 0) & (apple_forward < FOOD_SIGHT)
        at += GROUP_SIZES[table.FOOD_LINE]
    if groups >> table.SURROUNDINGS & 1:
        blocked_left = game.blocked[heading, row - 1] >> place
        blocked_right = game.blocked[heading, row + 1] >> place
        to_right_edge = along(cell, heading + LEFT) - MARGIN
        out[at + table.BLOCK_AHEAD] = blocked_ahead >> 1 & 1
        out[at + table.BLOCK_LEFT] = blocked_left & 1
        out[at + table.BLOCK_RIGHT] = blocked_right & 1
        out[at + table.CORNER_LEFT] = blocked_left >> 1 & 1
        out[at + table.CORNER_RIGHT] = blocked_right >> 1 & 1
        out[at + table.FREE_RAY] = np.float32(trailing_zeros(blocked_ahead)) * per_side
        out[at + table.TURN] = turn
        out[at + table.ON_THE_EDGE] = (to_edge_ahead == 0) | (to_left_edge == 0) | (to_right_edge == 0)
        at += GROUP_SIZES[table.SURROUNDINGS]
    if groups >> table.FOOD & 1:
        out[at + table.FOOD_FORWARD] = np.float32(apple_forward) * per_side
        out[at + table.FOOD_LEFTWARD] = np.float32(apple_leftward) * per_side
        out[at + table.FOOD_DISTANCE] = np.float32(abs(apple_forward) + abs(apple_leftward)) * per_side
        out[at + table.CLOSER_TO_FOOD] = apple_forward >= 0
        out[at + table.EATS] = cell == game.apple
        at += GROUP_SIZES[table.FOOD]
    if groups >> table.BODY & 1:
        per_area = np.float32(1) / np.float32(game.width * game.height)
        out[at + table.CLOSER_TO_TAIL] = along(game.tail, heading) >= place
        out[at + table.LENGTH] = np.float32(game.length) * per_area
        out[at + table.HUNGER] = np.float32(game.hunger) * per_area
        at += GROUP_SIZES[table.BODY]
    if groups >> table.PARITY & 1:
        out[at + table.ODD_AHEAD] = 2 * (to_edge_ahead & 1) - 1
        out[at + table.ODD_LEFT] = 2 * (to_left_edge & 1) - 1
        at += GROUP_SIZES[table.PARITY]
    return at
