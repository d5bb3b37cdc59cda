"""The game. Training, replays, exams and people all move a snake with `step`.

A cell is one number that holds its distance from each of the four walls, a byte each, and the board is kept as rows
of bits once for each heading. So whichever way a snake faces, "ahead" is the next bit and "left" the row before.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.maze import MAX_SIDE, Maze
from levels.maze import START_LENGTH as START_LENGTH
from sandbox.kernels.bits import trailing_zeros
from sandbox.kernels.decorators import Record, inner, kernel
from sandbox.training.streams import below, open_stream

EAST, SOUTH, WEST, NORTH = range(4)  # clockwise on screen: x grows eastwards and y southwards
LEFT, STRAIGHT, RIGHT = -1, 0, 1
MARGIN = 2  # cells of wall around the board, so that senses can look past a move into the wall
LANES = MAX_SIDE + 2 * MARGIN
RING = 2048  # a power of two above the longest snake
_PATH_WORDS = MAX_SIDE * (MAX_SIDE + 1) // 64 + 3
_NEVER = 2**62


class Fate(IntEnum):
    ALIVE = 0
    WALL = 1
    SELF = 2
    STARVED = 3
    STRAYED = 4  # in training only: see the setting `patience`
    PERFECT = 5


GAME = np.dtype(
    [
        *(
            (name, np.int64)
            for name in (
                "width",
                "height",
                "free",  # cells that are not walls
                "seed",
                "round",
                "number",
                "fate",
                "head",
                "tail",
                "heading",
                "apple",
                "length",
                "moved",  # steps survived
                "steps",  # with the fatal one
                "hunger",
                "starves_at",
                "closer",  # steps that brought the head closer to the apple
                "room",  # cells in `flooded`, or 0 if it is not known
                "flooded_at",  # the value of `moved` for which it holds
            )
        ),
        ("stream", np.uint64, (1,)),
        ("blocked", np.int64, (4, LANES)),  # walls and body, but never the tail, whose cell is free to enter
        ("flooded", np.int64, (LANES,)),  # the free cells that the last flood fill reached
        ("walls", np.int64, (MAX_SIDE,)),  # as in LAYOUT
        *((name, np.uint64, (_PATH_WORDS,)) for name in ("unvisited", "front")),  # scratch for the path senses
        *((name, np.int64, (3,)) for name in ("path_bits", "path_steps")),
        ("trail", np.uint32, (RING,)),  # the head's latest cells
    ],
    align=True,
)

LAYOUT = np.dtype(
    [
        *((name, np.int64) for name in ("width", "height", "free", "x", "y", "heading")),
        ("walls", np.int64, (MAX_SIDE,)),  # bit x of row y
    ]
)

Games = NDArray[Any]


@inner
def along(cell: int, heading: int) -> int:
    """Returns how far the cell is from the wall behind, plus MARGIN."""
    return (cell >> 8 * (heading & 3)) & 0xFF


@inner
def lane(cell: int, heading: int) -> int:
    """Returns how far the cell is from the wall on the left, plus MARGIN."""
    return along(cell, heading + 1)


@inner
def neighbour(cell: int, heading: int) -> int:
    return cell + (1 << 8 * (heading & 3)) - (1 << 8 * ((heading + 2) & 3))


@inner
def distance(cell: int, other: int) -> int:
    return abs(along(cell, EAST) - along(other, EAST)) + abs(along(cell, SOUTH) - along(other, SOUTH))


@inner
def is_blocked(game: Record, cell: int) -> int:
    return int(game.blocked[EAST, lane(cell, EAST)] >> along(cell, EAST)) & 1


@inner
def _is_wall(game: Record, cell: int) -> bool:
    """The cell must be on the board."""
    return bool(game.walls[along(cell, SOUTH) - MARGIN] >> (along(cell, EAST) - MARGIN) & 1)


@inner
def _cell_at(game: Record, x: int, y: int) -> int:
    east, south = game.width - 1 - x, game.height - 1 - y
    return int((x | y << 8 | east << 16 | south << 24) + MARGIN * 0x01010101)


@inner
def _flip(game: Record, cell: int) -> None:
    for heading in range(4):
        game.blocked[heading, lane(cell, heading)] ^= 1 << along(cell, heading)


@inner
def _drop_apple(game: Record) -> None:
    # Each apple has a stream of its own, so snakes on one seed find it in the same place whenever that is free.
    open_stream(game.stream, game.seed, game.round, game.number * RING + game.length)
    while True:
        game.apple = _cell_at(game, below(game.stream, game.width), below(game.stream, game.height))
        if not is_blocked(game, game.apple) and game.apple != game.tail:
            return


@inner
def start(game: Record, layout: Record, seed: int, round_: int, number: int, starves: bool) -> None:
    """The seed, the round and the number together name the game's apples."""
    width, height, game.free = layout.width, layout.height, layout.free
    game.width, game.height, game.seed, game.round, game.number = width, height, seed, round_, number
    game.fate, game.heading, game.length = Fate.ALIVE.value, layout.heading, START_LENGTH
    game.moved = game.steps = game.hunger = game.closer = game.room = 0
    game.starves_at = width * height if starves else _NEVER
    for heading in range(4):
        length, lanes = (height, width) if heading & 1 else (width, height)
        for each in range(lanes + 2 * MARGIN):
            inside = MARGIN <= each < lanes + MARGIN
            game.blocked[heading, each] = ~(((1 << length) - 1) << MARGIN) if inside else -1
    for y in range(height):
        walls = game.walls[y] = layout.walls[y]
        while walls:
            _flip(game, _cell_at(game, trailing_zeros(walls), y))
            walls &= walls - 1
    cell = game.head = _cell_at(game, layout.x, layout.y)
    for behind in range(START_LENGTH):
        game.tail = game.trail[-behind & (RING - 1)] = cell
        cell = neighbour(cell, game.heading + 2)
        if behind < START_LENGTH - 1:
            _flip(game, game.tail)
    _drop_apple(game)


@kernel
def step(game: Record, turn: int) -> None:
    """Moves a living snake."""
    game.steps += 1
    game.heading = (game.heading + turn) & 3
    cell = neighbour(game.head, game.heading)
    if is_blocked(game, cell):
        game.fate = (
            Fate.WALL.value if along(cell, game.heading + 2) < MARGIN or _is_wall(game, cell) else Fate.SELF.value
        )
        return
    game.closer += distance(cell, game.apple) < distance(game.head, game.apple)
    game.moved += 1
    game.head = game.trail[game.moved & (RING - 1)] = cell
    _flip(game, cell)
    if cell == game.apple:
        game.length += 1
        game.hunger = 0
        if game.length == game.free:
            game.fate = Fate.PERFECT.value
        else:
            _drop_apple(game)
        return
    game.tail = game.trail[(game.moved - game.length + 1) & (RING - 1)]
    _flip(game, game.tail)
    game.hunger += 1
    if game.hunger == game.starves_at:
        game.fate = Fate.STARVED.value


def new_games(count: int) -> Games:
    return np.zeros(count, GAME)


def layouts_of(mazes: Sequence[Maze]) -> NDArray[Any]:
    """Packs the mazes in the form that `start` takes."""
    rows = [
        (*maze.size, maze.free_count, *maze.head, maze.heading, maze.wall_rows + (0,) * (MAX_SIDE - maze.height))
        for maze in mazes
    ]
    return np.array(rows, LAYOUT)


def places(cells: Any) -> NDArray[np.int64]:
    """Returns the x and y of a cell or of an array of cells, along a new last axis."""
    return ((np.asarray(cells, np.int64)[..., None] >> (0, 8)) & 0xFF) - MARGIN


def body_of(game: Record, extra: int = 0) -> NDArray[np.int64]:
    """Returns the snake's places, head first, and then the `extra` ones that its tail left last."""
    return places(game["trail"][(game["moved"] - np.arange(game["length"] + extra)) % RING])
