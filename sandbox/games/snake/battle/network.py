"""The senses, and the network that scores each move by them. An exported snake holds this file's text: no numpy here.

Moves into a wall or a body are not offered, unless there is no other. Of the rest, the network's favourite is made.

Most senses come from races: the snake spreads from the cell of one move and its rivals from theirs, a step at a time,
and a cell belongs to whoever is there first. Bodies give way as their tails would. There is a race for each move and
each reply of the nearest rival. They run in batches, which the processor does side by side.
"""

import math

from sandbox.games.snake.battle.cells import (
    CELLS,
    FULL_HEALTH,
    OFF_BOARD,
    SIDE,
    UP,
    around,
    bit,
    distance,
    free_cells,
    nearest_rival,
    neighbour,
    segment,
    whole,
)
from sandbox.kernels.bits import count_ones
from sandbox.kernels.decorators import Record, inner, kernel

INPUTS = 28
HIDDEN = 8
BIAS_ROW, OUTPUT_ROW = INPUTS, INPUTS + 1  # of the weights, after a row for each sense
BATCH = 8
BATCHES_EACH = 2  # four moves by four replies, on the first turn
RACE_STEPS = 18
_NEAR_STEPS = 4


@inner
def _find_openings(board: Record, snakes: Record, colour: int) -> None:
    """For each step of a race, the cells of that step's colour that can be entered by then. It starts on `colour`."""
    for step in range(RACE_STEPS + 1):
        board.openings[step] = 0
    same, other = whole(colour), whole(1 - colour)
    for seat in range(len(snakes)):
        snake = snakes[seat]
        if snake.fate:
            continue
        same &= ~snake.solid[colour]
        other &= ~snake.solid[1 - colour]
        late = (snake.length + snake.head + colour) & 1  # then each cell is left on a step of the wrong colour
        for index in range(max(snake.length + late - RACE_STEPS, 0), snake.length - 1):
            board.openings[snake.length + late - index] |= bit(segment(snake, index))
    board.openings[0], board.openings[1] = same, other
    for step in range(2, RACE_STEPS + 1):
        board.openings[step] |= board.openings[step - 2]


@inner
def _enter_races(board: Record, snakes: Record, seat: int, brain: Record, races: Record, count: int) -> int:
    """Adds one snake's races to the `count` so far, and returns the new count."""
    snake, rival = snakes[seat], nearest_rival(snakes, seat)
    colour = snake.head & 1
    food, bystanders, replies, rival_length = board.food[1 - colour], 0, 0, 0
    for other in range(len(snakes)):
        if other == rival:
            replies, rival_length = snakes[other].options, snakes[other].length
        elif other != seat and not snakes[other].fate:
            bystanders |= snakes[other].options
    for move in range(4):
        brain.first_race[move] = count
        cell = neighbour(snake.head, move)
        if cell == OFF_BOARD or not snake.options & bit(cell):
            continue
        start = bit(cell)
        waiting = replies & ~start  # a meeting of heads is a sense of its own
        while True:
            reply = waiting & -waiting
            batch, lane = races[count // BATCH], count % BATCH
            batch.mine[lane], batch.theirs[lane] = start, reply | (bystanders & ~start)
            is_longer = snake.length + (start & food != 0) > rival_length + (reply & food != 0)
            batch.loses_ties[lane] = 0 if is_longer else -1
            count += 1
            waiting ^= reply
            if not waiting:
                break
    brain.first_race[4] = count
    return count


@inner
def _race(board: Record, batch: Record, colour: int) -> None:
    """`mine` and `theirs` hold the cells of the latest step's colour, and the two `_before` those of the other."""
    food = board.food[1 - colour]
    for lane in range(BATCH):
        batch.mine_before[lane] = batch.theirs_before[lane] = 0
        batch.my_steps[lane] = batch.their_steps[lane] = 1
        batch.food_steps[lane] = 1 if batch.mine[lane] & food else CELLS
    for step in range(2, RACE_STEPS + 1):
        last = (colour + step - 1) & 1
        openings, food, needed = board.openings[step], board.food[1 - last], (step + 1) >> 1
        for lane in range(BATCH):
            mine, theirs = batch.mine_before[lane], batch.theirs_before[lane]
            my_steps, their_steps = batch.my_steps[lane], batch.their_steps[lane]
            free = openings & ~(mine | theirs)
            my_gain = around(batch.mine[lane], last) & free & -int(my_steps == step - 1)
            their_gain = around(batch.theirs[lane], last) & free & -int(their_steps == step - 1)
            my_gain &= ~(their_gain & batch.loses_ties[lane])
            mine |= my_gain
            theirs |= their_gain & ~my_gain
            batch.mine_before[lane], batch.theirs_before[lane] = batch.mine[lane], batch.theirs[lane]
            batch.mine[lane], batch.theirs[lane] = mine, theirs
            # A side that has fewer cells than it has taken steps is trapped, and spreads no further.
            batch.my_steps[lane] = my_steps + (int(my_steps == step - 1) & int(count_ones(mine) >= needed))
            batch.their_steps[lane] = their_steps + (int(their_steps == step - 1) & int(count_ones(theirs) >= needed))
            batch.food_steps[lane] = min(batch.food_steps[lane], step if my_gain & food else CELLS)
        if step == _NEAR_STEPS:
            for lane in range(BATCH):
                batch.near[lane] = count_ones(batch.mine[lane]) + count_ones(batch.mine_before[lane])


@inner
def _sense_races(board: Record, races: Record, first: int, last: int, colour: int, brain: Record) -> None:
    """RACE_STEPS is even, so a race ends on the heads' colour."""
    own = others = lasts = others_last = own_food = others_food = most = latest = 0
    least = soonest = near = tails = CELLS
    nearness = 0.0
    food, other_food = board.food[colour], board.food[1 - colour]
    for race in range(first, last):
        batch, lane = races[race // BATCH], race % BATCH
        mine, mine_before = batch.mine[lane], batch.mine_before[lane]
        theirs, theirs_before = batch.theirs[lane], batch.theirs_before[lane]
        size, their_size = count_ones(mine) + count_ones(mine_before), count_ones(theirs) + count_ones(theirs_before)
        own, least = own + size, min(least, size)
        others, most = others + their_size, max(most, their_size)
        lasts, soonest = lasts + batch.my_steps[lane], min(soonest, batch.my_steps[lane])
        others_last, latest = others_last + batch.their_steps[lane], max(latest, batch.their_steps[lane])
        own_food += count_ones(mine & food) + count_ones(mine_before & other_food)
        others_food += count_ones(theirs & food) + count_ones(theirs_before & other_food)
        tails = min(tails, count_ones(mine & ~board.openings[0]) + count_ones(mine_before & ~board.openings[1]))
        near = min(near, batch.near[lane])
        nearness += 4 / (2 + batch.food_steps[lane])
    each = 1 / (last - first)
    brain.senses[4] = own * each * 0.04 - 2
    brain.senses[5] = math.sqrt(least) * 0.5 - 3
    brain.senses[6] = others * each * 0.04 - 2
    brain.senses[7] = math.sqrt(most) * 0.5 - 3
    brain.senses[8] = (RACE_STEPS - lasts * each) * 0.125
    brain.senses[9] = (RACE_STEPS - soonest) * 0.125
    brain.senses[10] = (RACE_STEPS - others_last * each) * 0.125
    brain.senses[11] = (RACE_STEPS - latest) * 0.125
    brain.senses[12] = near * 0.125 - 1
    brain.senses[13] = nearness * each * 2
    brain.senses[14] = math.sqrt(own_food * each) * 0.5
    brain.senses[15] = math.sqrt(others_food * each) * 0.5
    brain.senses[16] = math.sqrt(tails) * 0.25


@inner
def _sense_cell(board: Record, snakes: Record, seat: int, cell: int, brain: Record) -> None:
    snake = snakes[seat]
    longer = equal = shorter = longest = nearest_length = 0
    apart, contested, colour = CELLS, 0, cell & 1
    for other in range(len(snakes)):
        rival = snakes[other]
        if other != seat and not rival.fate:
            meets = int(rival.options & bit(cell) != 0)
            longer |= meets & int(rival.length > snake.length)
            equal |= meets & int(rival.length == snake.length)
            shorter |= meets & int(rival.length < snake.length)
            contested |= rival.options if rival.length >= snake.length else 0
            longest = max(longest, rival.length)
            if distance(cell, rival.head) < apart:
                apart, nearest_length = distance(cell, rival.head), rival.length
    across, up = abs(cell % SIDE - SIDE // 2), abs(cell // SIDE - SIDE // 2)
    hunger = (FULL_HEALTH - snake.health) * 0.01
    brain.senses[0] = int(board.food[cell & 1] & bit(cell) != 0)
    brain.senses[1] = 3 * longer
    brain.senses[2] = 3 * equal
    brain.senses[3] = shorter
    brain.senses[17] = int(max(across, up) == SIDE // 2)
    brain.senses[18] = (across + up) * 0.25 - 1
    brain.senses[19] = 1 - min(apart, 2 * SIDE) * 0.2
    brain.senses[20] = hunger
    brain.senses[21] = min(max(snake.length - longest, -6), 6) * 0.25
    brain.senses[22] = min(max(snake.length - nearest_length, -1), 1)
    brain.senses[23] = hunger * hunger * brain.senses[13] * 2
    exits = around(bit(cell), colour) & board.openings[2]
    safe_exits = count_ones(exits & ~around(contested & ~bit(cell), colour))
    brain.senses[24] = count_ones(exits) * 0.5 - 1
    brain.senses[25] = 2 * int(safe_exits == 0) + 0.5 * int(safe_exits == 1)
    brain.senses[26] = min(snake.length, 40) * 0.05 - 1
    brain.senses[27] = brain.senses[13] * int(snake.length < longest + 2)


@inner
def _score(brain: Record) -> float:
    """Always in this order and in double precision, so that an exported snake gets the very same sums."""
    for unit in range(HIDDEN):
        brain.hidden[unit] = brain.weights[BIAS_ROW * HIDDEN + unit]
    for sense in range(INPUTS):
        value = brain.senses[sense]
        for unit in range(HIDDEN):
            brain.hidden[unit] += value * brain.weights[sense * HIDDEN + unit]
    score = 0.0
    for unit in range(HIDDEN):
        score += max(brain.hidden[unit], 0.0) * brain.weights[OUTPUT_ROW * HIDDEN + unit]
    return score


@kernel
def choose_moves(board: Record, snakes: Record, brains: Record, races: Record) -> None:
    """Sets the `move` of each living snake that has a brain. They take the first seats."""
    colours = 0
    for seat in range(len(brains)):
        if not snakes[seat].fate:
            colours |= 1 << (snakes[seat].head & 1)
    for colour in range(2):
        if colours >> colour & 1:
            _choose_moves_from(colour, board, snakes, brains, races)


@inner
def _choose_moves_from(colour: int, board: Record, snakes: Record, brains: Record, races: Record) -> None:
    """Chooses for the snakes whose heads are on `colour`. Under the standard rules, that is all of them."""
    count = 0
    free = free_cells(snakes, 1 - colour)
    for seat in range(len(snakes)):
        head = snakes[seat].head
        # A head on the other colour can never meet these. It joins the races from where it stands.
        snakes[seat].options = around(bit(head), colour) & free if head & 1 == colour else bit(head)
    _find_openings(board, snakes, colour)
    for seat in range(len(brains)):
        if not snakes[seat].fate and count_ones(snakes[seat].options) > 1:
            count = _enter_races(board, snakes, seat, brains[seat], races, count)
    for batch in range((count + BATCH - 1) // BATCH):
        _race(board, races[batch], colour)
    for seat in range(len(brains)):
        snake, brain, best = snakes[seat], brains[seat], -math.inf
        if snake.fate or snake.head & 1 != colour:
            continue
        snake.move = UP
        for move in range(4):
            cell, score = neighbour(snake.head, move), 0.0
            if cell == OFF_BOARD or not snake.options & bit(cell):
                continue
            if count_ones(snake.options) > 1:
                _sense_races(board, races, brain.first_race[move], brain.first_race[move + 1], colour, brain)
                _sense_cell(board, snakes, seat, cell, brain)
                score = _score(brain)
            if score > best:
                snake.move, best = move, score
