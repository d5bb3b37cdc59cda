"""The path senses: how far each move is from the apple and from the tail, going around walls and the body.

The breadth-first search keeps the board as one string of bits, a row after another with a blocked bit between them.
Each step outwards is then a few shifts of a few words.
"""

from typing import Any

import numpy as np

from sandbox.games.snake import sense_table as table
from sandbox.games.snake.rules import EAST, MARGIN, SOUTH, along, is_blocked, neighbour
from sandbox.kernels.decorators import Record, inner, kernel

_NO_PATH = -1


@inner
def sense_paths(game: Record, senses: Any, at: int) -> None:
    """Fills in this group for all three moves, from place `at` of each row."""
    per_crossing = np.float32(1) / np.float32(game.width + game.height)

    measure_paths(game, game.apple)
    shortest = _NO_PATH
    for steps in game.path_steps:
        if steps != _NO_PATH and (shortest == _NO_PATH or steps < shortest):
            shortest = steps
    for move in range(3):
        steps = game.path_steps[move]
        senses[move, at + table.FOOD_IN_REACH] = steps != _NO_PATH
        senses[move, at + table.PATH_TO_FOOD] = np.float32(max(steps, 0)) * per_crossing
        senses[move, at + table.BEST_FOR_FOOD] = steps != _NO_PATH and steps == shortest

    measure_paths(game, game.tail)
    longest = max(game.path_steps[0], game.path_steps[1], game.path_steps[2])
    for move in range(3):
        steps = game.path_steps[move]
        senses[move, at + table.TAIL_IN_REACH] = steps != _NO_PATH
        senses[move, at + table.PATH_TO_TAIL] = np.float32(max(steps, 0)) * per_crossing
        senses[move, at + table.FAR_FROM_TAIL] = steps != _NO_PATH and steps == longest

    exits = 0
    for heading in range(4):
        exits += 1 - is_blocked(game, neighbour(game.apple, heading))
    for move in range(3):
        senses[move, at + table.SPLITS_ROOM] = _splits(game, game.heading + move - 1)
        senses[move, at + table.FOOD_EXITS] = exits / 4


@inner
def _splits(game: Record, heading: int) -> bool:
    """Says whether the free cells around the one entered fall into more than one run."""
    cell = neighbour(game.head, heading)
    ahead = neighbour(cell, heading)
    runs = is_open_ahead = 1 - is_blocked(game, ahead)
    for side in range(heading - 1, heading + 2, 2):
        if not is_blocked(game, neighbour(cell, side)):
            runs += not is_open_ahead or is_blocked(game, neighbour(ahead, side)) == 1
    return runs > 1


@inner
def _bit_of(game: Record, cell: int) -> int:
    """Returns the cell's place in the string of bits. The first word stays empty, as does the one after the board."""
    return int(64 + (along(cell, SOUTH) - MARGIN) * (game.width + 1) + along(cell, EAST) - MARGIN)


@kernel
def measure_paths(game: Record, goal: int) -> None:
    """Fills `game.path_steps` with the steps from the cell that each move enters to `goal`."""
    unvisited, front, stride = game.unvisited, game.front, game.width + 1
    words = (game.height * stride + 63) // 64
    one, last, down, up = np.uint64(1), np.uint64(63), np.uint64(stride), np.uint64(64 - stride)
    for word in range(words + 2):
        unvisited[word] = front[word] = 0
    for y in range(game.height):
        row, bit = np.uint64(~game.blocked[EAST, y + MARGIN] >> MARGIN), 64 + y * stride
        unvisited[bit >> 6] |= row << np.uint64(bit & 63)
        unvisited[(bit >> 6) + 1] |= row >> one >> np.uint64(63 - (bit & 63))
    bit = _bit_of(game, goal)
    front[bit >> 6] = one << np.uint64(bit & 63)
    unvisited[bit >> 6] &= ~front[bit >> 6]
    sought = 0
    for move in range(3):
        cell = neighbour(game.head, game.heading + move - 1)
        game.path_steps[move] = _NO_PATH
        game.path_bits[move] = 0 if is_blocked(game, cell) else _bit_of(game, cell)
        sought += game.path_bits[move] != 0
    steps = 0
    while True:
        for move in range(3):
            bit = game.path_bits[move]
            if front[bit >> 6] >> np.uint64(bit & 63) & one:
                game.path_steps[move] = steps
                sought -= 1
        if not sought:
            return
        before = grown = np.uint64(0)
        for word in range(1, words + 1):
            here, after = front[word], front[word + 1]
            sideways = here << one | before >> last | here >> one | after << last
            fresh = (sideways | here << down | before >> up | here >> down | after << up) & unvisited[word]
            front[word], before = fresh, here
            unvisited[word] ^= fresh
            grown |= fresh
        if not grown:
            return
        steps += 1
