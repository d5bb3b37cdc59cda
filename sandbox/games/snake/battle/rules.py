"""Battlesnake's standard rules. docs/reference/battle-rules.md states them."""

from sandbox.games.snake.battle.cells import (
    CELLS,
    FULL_HEALTH,
    OFF_BOARD,
    RING,
    SIDE,
    UP,
    around,
    bit,
    free_cells,
    holds,
    neighbour,
    segment,
)
from sandbox.kernels.bits import count_ones, trailing_zeros
from sandbox.kernels.decorators import Record, inner, kernel
from sandbox.training.streams import Stream, below

ALIVE, STARVED, HIT_WALL, HIT_BODY, LOST_HEAD_ON = range(5)  # a snake's fate
DRAW = -1
MAX_TURNS = 5000  # ours: a game that gets this far is a draw
START_LENGTH = 3
FOOD_PERCENT = 14
_CENTRE = CELLS // 2
_CORNERS, _SIDES = (12, 20, 100, 108), (16, 56, 64, 104)  # one cell in from the edge


@inner
def _any_of(cells: int, stream: Stream) -> int:
    """Returns the place of a random one of the bits that are set."""
    for _ in range(below(stream, count_ones(cells))):
        cells &= cells - 1
    return trailing_zeros(cells)


@inner
def _first_food(cell: int) -> int:
    """Returns the cells diagonally beside a start that lie on the edge, but in no corner."""
    cells = 0
    for corner in range(4):
        x, y = cell % SIDE + 2 * (corner & 1) - 1, cell // SIDE + (corner & 2) - 1
        if (x % (SIDE - 1) == 0) != (y % (SIDE - 1) == 0):
            cells |= bit(SIDE * y + x)
    return cells


@kernel
def start(board: Record, snakes: Record, stream: Stream) -> None:
    spots, unused = _CORNERS if below(stream, 2) else _SIDES, 0b1111
    board.turn, board.food[0], board.food[1] = 0, bit(_CENTRE), 0
    for seat in range(len(snakes)):
        snake, spot = snakes[seat], _any_of(unused, stream)
        unused ^= 1 << spot
        snake.fate, snake.health, snake.length, snake.move = ALIVE, FULL_HEALTH, START_LENGTH, UP
        snake.head, snake.head_at = spots[spot], START_LENGTH - 1
        snake.solid[0], snake.solid[1] = bit(snake.head), 0
        for index in range(START_LENGTH):
            snake.ring[index] = snake.head
        board.food[0] |= 1 << _any_of(_first_food(snake.head), stream)


@inner
def slither(snake: Record, cell: int, eats: bool) -> None:
    """Leaves `solid` as the body behind the new head, until `settle`."""
    snake.head, snake.head_at = cell, (snake.head_at + 1) & (RING - 1)
    snake.ring[snake.head_at] = cell
    snake.health -= 1
    if eats:
        snake.ring[(snake.head_at - snake.length) & (RING - 1)] = segment(snake, snake.length - 1)
        snake.health, snake.length = FULL_HEALTH, snake.length + 1


@inner
def settle(snake: Record) -> None:
    tail = segment(snake, snake.length - 1)
    if tail != segment(snake, snake.length - 2):
        snake.solid[tail & 1] &= ~bit(tail)
    snake.solid[snake.head & 1] |= bit(snake.head)


@inner
def _crash(snakes: Record, seat: int, moved: int) -> int:
    """`moved` has a bit for each snake that neither starved nor left the board."""
    snake, fate = snakes[seat], ALIVE
    for other in range(len(snakes)):
        if moved >> other & 1:
            if holds(snakes[other].solid, snake.head):
                return HIT_BODY
            if other != seat and snakes[other].head == snake.head and snakes[other].length >= snake.length:
                fate = LOST_HEAD_ON
    return fate


@inner
def _room_for_food(board: Record, snakes: Record, colour: int) -> int:
    """Food never appears beside a head."""
    room: int = free_cells(snakes, colour) & ~board.food[colour]
    for seat in range(len(snakes)):
        snake = snakes[seat]
        tail = segment(snake, snake.length - 1)
        if not snake.fate and tail & 1 == colour:
            room &= ~bit(tail)
        if not snake.fate and snake.head & 1 != colour:
            room &= ~around(bit(snake.head), 1 - colour)
    return room


@inner
def _add_food(board: Record, snakes: Record, stream: Stream) -> None:
    even, odd = _room_for_food(board, snakes, 0), _room_for_food(board, snakes, 1)
    if even | odd:
        colour = int(below(stream, count_ones(even) + count_ones(odd)) < count_ones(odd))
        board.food[colour] |= 1 << _any_of(odd if colour else even, stream)


@kernel
def step(board: Record, snakes: Record, stream: Stream) -> bool:
    """Every living snake makes its `move`. Returns whether the game goes on."""
    moved = living = 0
    for seat in range(len(snakes)):
        snake = snakes[seat]
        if snake.fate:
            continue
        cell = neighbour(snake.head, snake.move)
        if cell == OFF_BOARD:
            snake.fate = HIT_WALL
            continue
        slither(snake, cell, holds(board.food, cell))
        if snake.health > 0:
            moved |= 1 << seat
        else:
            snake.fate = STARVED
    for seat in range(len(snakes)):
        if moved >> seat & 1:
            snakes[seat].fate = _crash(snakes, seat, moved)
            board.food[snakes[seat].head & 1] &= ~bit(snakes[seat].head)
    for seat in range(len(snakes)):
        if not snakes[seat].fate:
            settle(snakes[seat])
            living += 1
    if not board.food[0] | board.food[1] or below(stream, 100) < FOOD_PERCENT:
        _add_food(board, snakes, stream)
    board.turn += 1
    return bool(living > 1 and board.turn < MAX_TURNS)


@kernel
def winner(snakes: Record) -> int:
    """Returns the seat of the only snake left, or DRAW."""
    found, living = DRAW, 0
    for seat in range(len(snakes)):
        if not snakes[seat].fate:
            found, living = seat, living + 1
    return found if living == 1 else DRAW
