"""Cells and sets of cells on the 11 x 11 board.

A cell is 11y + x, and y points up. Its colour, as on a chessboard, is its lowest bit. A set holds cells of one colour
as the bits of one number. Every step changes colour, so a flood fill needs only one number for each step.
"""

from sandbox.kernels.decorators import Record, inner

SIDE = 11
CELLS = SIDE * SIDE
MOVES = ("up", "down", "left", "right")
UP, DOWN, LEFT, RIGHT = range(4)
OFF_BOARD = -1
RING = 128  # a body is kept in a ring of this many cells
FULL_HEALTH = 100

_EVEN, _ODD = (sum(1 << (c >> 1) for c in range(colour, CELLS, 2)) for colour in (0, 1))
_EVEN_LEFT, _ODD_LEFT = (sum(1 << (c >> 1) for c in range(colour, CELLS, 2) if c % SIDE == 0) for colour in (0, 1))
_EVEN_RIGHT, _ODD_RIGHT = _EVEN_LEFT << 5, _ODD_LEFT << 5


@inner
def bit(cell: int) -> int:
    return 1 << (cell >> 1)


@inner
def holds(cells: Record, cell: int) -> bool:
    """`cells` is a pair of sets, one for each colour."""
    return bool(cells[cell & 1] & bit(cell))


@inner
def whole(colour: int) -> int:
    return _ODD if colour else _EVEN


@inner
def around(cells: int, colour: int) -> int:
    """Returns the neighbours of cells of that colour. It may set bits beyond the board."""
    to_right = (cells & ~(_ODD_RIGHT if colour else _EVEN_RIGHT)) << colour
    to_left = (cells & ~(_ODD_LEFT if colour else _EVEN_LEFT)) >> (1 - colour)
    return to_right | to_left | cells << (5 + colour) | cells >> (6 - colour)


@inner
def neighbour(cell: int, move: int) -> int:
    if move == UP:
        return cell + SIDE if cell < CELLS - SIDE else OFF_BOARD
    if move == DOWN:
        return cell - SIDE if cell >= SIDE else OFF_BOARD
    if move == LEFT:
        return cell - 1 if cell % SIDE > 0 else OFF_BOARD
    return cell + 1 if cell % SIDE < SIDE - 1 else OFF_BOARD


@inner
def distance(one: int, other: int) -> int:
    return abs(one % SIDE - other % SIDE) + abs(one // SIDE - other // SIDE)


@inner
def segment(snake: Record, index: int) -> int:
    """Returns the cell of one segment of the body. The head is segment 0."""
    cell: int = snake.ring[(snake.head_at - index) & (RING - 1)] + 0
    return cell


@inner
def free_cells(snakes: Record, colour: int) -> int:
    """Returns the cells of that colour that no body will be on after the next move."""
    free = whole(colour)
    for seat in range(len(snakes)):
        if not snakes[seat].fate:
            free &= ~snakes[seat].solid[colour]
    return free


@inner
def nearest_rival(snakes: Record, seat: int) -> int:
    """Returns the seat of the rival whose head is nearest, or -1 if there is no rival."""
    nearest = -1
    least = CELLS
    for other in range(len(snakes)):
        if other != seat and not snakes[other].fate:
            apart = distance(snakes[seat].head, snakes[other].head)
            if apart < least:
                nearest = other
                least = apart
    return nearest
