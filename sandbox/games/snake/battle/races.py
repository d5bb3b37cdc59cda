"""Races for territory, which tell a battle snake how much room a move would leave it.

A race is a flood fill from all heads at once, a step at a time, in which a cell belongs to whoever gets there first:
a Voronoi partition of the board. A tie goes to the snake only if it is longer than its nearest rival. Bodies give way
as their tails would. There is one race for each of the snake's moves and each reply of that rival.

Every step changes colour, as on a chessboard, so each side's territory is two sets of cells: `mine` or `theirs` on the
latest step's colour, and `mine_before` or `theirs_before` on the other. Races run in batches, one in each lane of the
processor's vectors, so their loop has no branches. It uses masks instead: `-int(condition)` has every bit set or none.
"""

from sandbox.games.snake.battle.cells import (
    CELLS,
    OFF_BOARD,
    around,
    bit,
    free_cells,
    nearest_rival,
    neighbour,
    segment,
    whole,
)
from sandbox.kernels.bits import count_ones
from sandbox.kernels.decorators import Record, inner

BATCH = 8
BATCHES_EACH = 2  # for each snake, which has four moves and four replies on the first turn
RACE_STEPS = 18  # even, so that a race ends on the colour that it began on
NEAR_STEPS = 4
_NEVER = CELLS  # more steps than any race has
_ALL_CELLS = -1


@inner
def survey(board: Record, snakes: Record, colour: int) -> None:
    """Finds each snake's `options` and the board's `openings`, for races from heads on `colour`."""
    free = free_cells(snakes, 1 - colour)
    for seat in range(len(snakes)):
        head = snakes[seat].head
        # Only other rule sets put a head on the other colour. It can meet none of these, and races from where it is.
        snakes[seat].options = around(bit(head), colour) & free if head & 1 == colour else bit(head)
    _find_openings(board, snakes, colour)


@inner
def can_move(snake: Record, move: int) -> bool:
    """Says whether the move enters neither a wall nor a body. It needs a `survey` first."""
    cell = neighbour(snake.head, move)
    return bool(cell != OFF_BOARD and snake.options & bit(cell) != 0)


@inner
def _find_openings(board: Record, snakes: Record, colour: int) -> None:
    """Sets `board.openings[step]` to the cells of that step's colour that are free by then."""
    for step in range(RACE_STEPS + 1):
        board.openings[step] = 0
    free_on_even_steps = whole(colour)
    free_on_odd_steps = whole(1 - colour)
    for seat in range(len(snakes)):
        snake = snakes[seat]
        if snake.fate:
            continue
        free_on_even_steps &= ~snake.solid[colour]
        free_on_odd_steps &= ~snake.solid[1 - colour]
        # A cell that a tail leaves on a step of the other colour can be entered only one step later.
        delay = (snake.length + snake.head + colour) & 1
        head_leaves_at = snake.length + delay
        for index in range(max(head_leaves_at - RACE_STEPS, 0), snake.length - 1):
            board.openings[head_leaves_at - index] |= bit(segment(snake, index))
    board.openings[0] = free_on_even_steps
    board.openings[1] = free_on_odd_steps
    for step in range(2, RACE_STEPS + 1):
        board.openings[step] |= board.openings[step - 2]


@inner
def enter_races(board: Record, snakes: Record, seat: int, brain: Record, races: Record, count: int) -> int:
    """Adds one snake's races to the `count` so far, and returns the new count.

    The races of a move run from `brain.first_race[move]` up to the first race of the next move.
    """
    snake = snakes[seat]
    rival = nearest_rival(snakes, seat)
    food = board.food[1 - (snake.head & 1)]
    replies = rival_length = 0
    bystanders = 0  # the other rivals, who are taken to go every way at once
    for other in range(len(snakes)):
        if other == rival:
            replies = snakes[other].options
            rival_length = snakes[other].length
        elif other != seat and not snakes[other].fate:
            bystanders |= snakes[other].options

    for move in range(4):
        brain.first_race[move] = count
        if not can_move(snake, move):
            continue
        start = bit(neighbour(snake.head, move))
        untried = replies & ~start  # a meeting of heads is a sense of its own
        while True:  # a rival without a reply still makes one race
            reply = untried & -untried  # the lowest bit
            is_longer = snake.length + (start & food != 0) > rival_length + (reply & food != 0)
            batch = races[count // BATCH]
            lane = count % BATCH
            batch.mine[lane] = start
            batch.theirs[lane] = reply | (bystanders & ~start)
            batch.loses_ties[lane] = 0 if is_longer else _ALL_CELLS
            count += 1
            untried ^= reply
            if not untried:
                break
    brain.first_race[4] = count
    return count


@inner
def run_races(board: Record, races: Record, count: int, colour: int) -> None:
    for batch in range((count + BATCH - 1) // BATCH):
        _run_batch(board, races[batch], colour)


@inner
def _run_batch(board: Record, batch: Record, colour: int) -> None:
    """The moves themselves are step 1. `my_steps` and `their_steps` count how long each side lasts."""
    food = board.food[1 - colour]
    for lane in range(BATCH):
        batch.mine_before[lane] = batch.theirs_before[lane] = 0
        batch.my_steps[lane] = batch.their_steps[lane] = 1
        batch.food_steps[lane] = 1 if batch.mine[lane] & food else _NEVER

    for step in range(2, RACE_STEPS + 1):
        from_colour = (colour + step - 1) & 1
        openings = board.openings[step]
        food = board.food[1 - from_colour]
        # A snake needs a cell for every step, half of them of this colour. A side with fewer is trapped, and stops.
        cells_needed = (step + 1) >> 1
        for lane in range(BATCH):
            mine = batch.mine_before[lane]
            theirs = batch.theirs_before[lane]
            i_go_on = int(batch.my_steps[lane] == step - 1)
            they_go_on = int(batch.their_steps[lane] == step - 1)

            free = openings & ~(mine | theirs)
            my_gain = around(batch.mine[lane], from_colour) & free & -i_go_on
            their_gain = around(batch.theirs[lane], from_colour) & free & -they_go_on
            my_gain &= ~(their_gain & batch.loses_ties[lane])
            mine |= my_gain
            theirs |= their_gain & ~my_gain

            batch.mine_before[lane] = batch.mine[lane]
            batch.theirs_before[lane] = batch.theirs[lane]
            batch.mine[lane] = mine
            batch.theirs[lane] = theirs
            batch.my_steps[lane] += i_go_on & int(count_ones(mine) >= cells_needed)
            batch.their_steps[lane] += they_go_on & int(count_ones(theirs) >= cells_needed)
            batch.food_steps[lane] = min(batch.food_steps[lane], step if my_gain & food else _NEVER)
        if step == NEAR_STEPS:
            for lane in range(BATCH):
                batch.near[lane] = count_ones(batch.mine[lane]) + count_ones(batch.mine_before[lane])
