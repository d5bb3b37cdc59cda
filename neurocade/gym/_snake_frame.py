"""A snake on its board."""

import numpy as np
from numpy.typing import NDArray

from levels.maze import DIRECTIONS, Maze
from neurocade.gym._sheet import Sheet, colour
from sandbox.games.polygons import CIRCLE, placed
from sandbox.games.snake.rules import Fate, body_of, places
from sandbox.kernels.decorators import Record

_LONGER_SIDE, _MARGIN = 400, 16


def snake_frame(maze: Maze, game: Record) -> NDArray[np.uint8]:
    side = _LONGER_SIDE // max(maze.size) // 2 * 2  # video needs even sizes
    sheet = Sheet(side * maze.width + 2 * _MARGIN, side * maze.height + 2 * _MARGIN)

    def middle(x: float, y: float) -> tuple[float, float]:
        return _MARGIN + side * (x + 0.5), _MARGIN + side * (y + 0.5)

    def cover(one: tuple[int, int], other: tuple[int, int], reach: float, ink: tuple[int, ...], radius: float) -> None:
        (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
        sheet.box(*middle(left - reach, top - reach), *middle(right + reach, bottom + reach), ink, side * radius)

    cover((0, 0), (maze.width - 1, maze.height - 1), 0.5 + 2 / side, colour("green", 0.5), 0.1)
    for place in np.ndindex(maze.size):
        cell = place[0], place[1]
        cover(cell, cell, 0.5, colour("blue", 0.45) if cell in maze.walls else colour("slate", sum(cell) % 2 / 2), 0)

    fate, body = Fate(game["fate"]), [(x, y) for x, y in body_of(game).tolist()]
    if fate != Fate.PERFECT:
        sheet.shape(placed(CIRCLE, middle(*places(game["apple"])), (0.66 * side, 0.66 * side)), colour("red"))
    tint = {Fate.ALIVE: "green", Fate.PERFECT: "gold"}.get(fate, "muted")
    for behind in range(len(body) - 1, 0, -1):
        cover(body[behind], body[behind - 1], 0.34, colour(tint, 0.9 - 0.5 * behind / len(body)), 0.3)
    cover(body[0], body[0], 0.42, colour(tint), 0.34)
    (x, y), (across, down) = body[0], DIRECTIONS[game["heading"]]
    for aside in (-0.18, 0.18):
        eye = middle(x + 0.14 * across + aside * down, y + 0.14 * down + aside * across)
        sheet.shape(placed(CIRCLE, eye, (0.17 * side, 0.17 * side)), colour("night"))
    return sheet.pixels()
