"""The flood-fill senses: the free cells that each move can still reach.

A step changes only two cells, so the last fill is brought up to date, unless the head may have cut it in two.
"""

from typing import Any

from sandbox.games.snake.rules import EAST, MARGIN, along, is_blocked, lane, neighbour
from sandbox.games.snake.sense_table import ROOM_LEFT, TAIL_REACHABLE
from sandbox.kernels.bits import count_ones, trailing_zeros
from sandbox.kernels.decorators import Record, inner, kernel


@inner
def sense_room(game: Record, senses: Any, at: int) -> None:
    """Fills in this group for all three moves, from place `at` of each row."""
    if game.flooded_at != game.moved:
        _follow_step(game)
    free_cells = game.free - game.length + 1
    for move in range(3):
        cell = neighbour(game.head, game.heading + move - 1)
        is_free = 1 - is_blocked(game, cell)
        is_in_last_fill = (game.room != 0) & _is_flooded(game, cell)
        if is_free and not is_in_last_fill:
            flood(game, cell)
        senses[move, at + ROOM_LEFT] = is_free * game.room / free_cells
        senses[move, at + TAIL_REACHABLE] = is_free & _is_flooded(game, game.tail)


@kernel
def flood(game: Record, cell: int) -> int:
    """Marks in `game.flooded` the free cells that are joined to `cell`, and counts them."""
    for row in range(game.height + 2 * MARGIN):
        game.flooded[row] = 0
    game.room = 0
    game.flooded_at = game.moved
    _flood_on(game, cell)
    return int(game.room)


@inner
def _follow_step(game: Record) -> None:
    """Takes the head out of the last fill and lets the tail in. A `room` of 0 marks a fill that cannot be used."""
    flooded, head, tail = game.flooded, game.head, game.tail
    is_last_step = game.room != 0 and game.flooded_at == game.moved - 1
    game.flooded_at = game.moved
    if not is_last_step or not _is_flooded(game, head):
        game.room = 0
        return
    flooded[lane(head, EAST)] ^= 1 << along(head, EAST)
    game.room -= 1
    if _may_be_cut(game, head):
        game.room = 0
    elif _touches(flooded, lane(tail, EAST), along(tail, EAST)):
        _flood_on(game, tail)


@inner
def _may_be_cut(game: Record, cell: int) -> bool:
    """Says whether the cell's flooded neighbours are not all joined by the corners between them."""
    row, shift = lane(cell, EAST), along(cell, EAST) - 1
    above, level, below = game.flooded[row - 1] >> shift, game.flooded[row] >> shift, game.flooded[row + 1] >> shift
    sides = (above >> 1 & 1) + (below >> 1 & 1) + count_ones(level & 0b101)
    joins = count_ones(level & above & 0b101 * (above >> 1 & 1)) + count_ones(level & below & 0b101 * (below >> 1 & 1))
    return bool(sides - joins > 1)


@inner
def _touches(rows: Any, row: int, place: int) -> bool:
    return bool((rows[row - 1] | rows[row + 1] | rows[row] << 1 | rows[row] >> 1) >> place & 1)


@inner
def _is_flooded(game: Record, cell: int) -> int:
    return int(game.flooded[lane(cell, EAST)] >> along(cell, EAST)) & 1


@inner
def _flood_on(game: Record, cell: int) -> None:
    """Adds the free cells that are joined to `cell`, a row at a time."""
    flooded, blocked = game.flooded, game.blocked[EAST]
    row = lane(cell, EAST)
    fresh = 1 << along(cell, EAST)
    waiting = 0
    while True:
        dry = ~(blocked[row] | flooded[row])
        fresh = _spread(fresh & dry, dry)
        flooded[row] |= fresh
        game.room += count_ones(fresh)
        waiting |= (fresh & ~(blocked[row - 1] | flooded[row - 1]) != 0) << row - 1
        waiting |= (fresh & ~(blocked[row + 1] | flooded[row + 1]) != 0) << row + 1
        if not waiting:
            return
        row = trailing_zeros(waiting)
        waiting &= waiting - 1
        fresh = flooded[row - 1] | flooded[row + 1]


@inner
def _spread(bits: int, free: int) -> int:
    """Widens `bits` to the whole stretches of `free` that they lie in."""
    upwards = ((free + bits) ^ free) & free  # the carry runs through a stretch
    for power in range(6):
        bits |= free & (bits >> (1 << power))
        free &= free >> (1 << power)
    return bits | upwards
