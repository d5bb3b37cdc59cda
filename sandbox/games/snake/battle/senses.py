"""What a battle snake is told about each move that it could make. All of it is engineered: worked out for the snake.

The table comes first, in the order of the network's inputs, and each constant is its sense's place there. Some senses
sum up the move's races for territory, and the rest describe the cell that it enters. The factors and offsets only bring
usual values to a size of about 1, where weights are easiest to learn.
"""

import math

from sandbox.games.snake.battle.cells import CELLS, FULL_HEALTH, SIDE, around, bit, distance, holds, neighbour
from sandbox.games.snake.battle.races import BATCH, RACE_STEPS, can_move, enter_races, run_races, survey
from sandbox.kernels.bits import count_ones
from sandbox.kernels.decorators import Record, inner, kernel
from sandbox.training.features import Feature

SENSES: list[Feature] = []


def _sense(name: str, meaning: str, low: float, high: float) -> int:
    SENSES.append(Feature(name, meaning, low, high))
    return len(SENSES) - 1


_REPLIES = "over the nearest rival's possible replies"
_MEAN = f"on average {_REPLIES}"
_WORST = f"at worst {_REPLIES}"

EATS = _sense("eats", "There is food on the cell.", 0, 1)
LONGER_HEAD = _sense("longer head", "A longer rival can enter the cell too.", 0, 3)
EQUAL_HEAD = _sense("equal head", "A rival of the same length can enter the cell too.", 0, 3)
SHORTER_HEAD = _sense("shorter head", "A shorter rival can enter the cell too.", 0, 1)
TERRITORY = _sense("territory", f"The cells that it would reach before any rival, {_MEAN}.", -2, 3)
LEAST_TERRITORY = _sense("least territory", f"The least of that territory {_REPLIES}.", -3, 2.5)
RIVALS_TERRITORY = _sense("rivals' territory", f"The cells that rivals would reach first, {_MEAN}.", -2, 3)
MOST_FOR_RIVALS = _sense("most for rivals", f"The most of the rivals' territory {_REPLIES}.", -3, 2.5)
TRAPPED = _sense("trapped", f"How soon its territory would run out, {_MEAN}.", 0, 2.2)
MAY_BE_TRAPPED = _sense("may be trapped", f"How soon its territory would run out, {_WORST}.", 0, 2.2)
RIVALS_TRAPPED = _sense("rivals trapped", f"How soon the rivals' territory would run out, {_MEAN}.", 0, 2.2)
RIVALS_SURELY_TRAPPED = _sense(
    "surely trapped", f"How soon the rivals' territory would run out, at the latest {_REPLIES}.", 0, 2.2
)
ELBOW_ROOM = _sense("elbow room", f"Its territory within four steps, {_WORST}.", -1, 2.2)
FOOD_NEAR = _sense("food near", "How near the nearest food in its territory is.", 0, 2.7)
OWN_FOOD = _sense("own food", "How much food lies in its territory.", 0, 5.5)
RIVALS_FOOD = _sense("rivals' food", "How much food lies in the rivals' territory.", 0, 5.5)
TAILS = _sense("tails", f"The cells of its territory that bodies have yet to leave, {_WORST}.", 0, 2.75)
EDGE = _sense("edge", "The cell is on the edge of the board.", 0, 1)
OFF_CENTRE = _sense("off centre", "How far the cell is from the centre.", -1, 1.5)
RIVAL_NEAR = _sense("rival near", "How near the cell is to the nearest rival's head.", -3.5, 1)
HUNGER = _sense("hunger", "How much health it has lost.", 0, 1)
LEAD = _sense("lead", "How much longer it is than its longest rival.", -1.5, 1.5)
LONGER = _sense("longer", "Whether it is longer or shorter than the nearest rival.", -1, 1)
CRAVING = _sense("craving", "The square of hunger, times the nearness of food.", 0, 5.4)
EXITS = _sense("exits", "How many ways lead on from the cell.", -1, 1)
CORNERED = _sense("cornered", "Rivals at least as long can reach all of those ways, or all but one.", 0, 2)
LENGTH = _sense("length", "Its own length.", -1, 1)
CATCHING_UP = _sense("catching up", "The nearness of food, unless it is two longer than every rival.", 0, 2.7)


@inner
def sense_move(board: Record, snakes: Record, seat: int, move: int, brain: Record, races: Record) -> None:
    """Fills `brain.senses` for one move that the snake can make. Its races must have been run."""
    head = snakes[seat].head
    _sense_races(board, races, brain.first_race[move], brain.first_race[move + 1], head & 1, brain)
    _sense_cell(board, snakes, seat, neighbour(head, move), brain)


@kernel
def sense_all_moves(board: Record, snakes: Record, seat: int, brain: Record, races: Record, senses: Record) -> int:
    """Fills a row of `senses` for each of a living snake's four moves, for a learner that scores them itself.

    It returns a bit for each move that enters neither a wall nor a body. The other rows are 0.
    """
    colour = snakes[seat].head & 1
    survey(board, snakes, colour)
    run_races(board, races, enter_races(board, snakes, seat, brain, races, 0), colour)
    possible = 0
    for move in range(4):
        is_possible = can_move(snakes[seat], move)
        if is_possible:
            sense_move(board, snakes, seat, move, brain, races)
            possible |= 1 << move
        for index in range(len(brain.senses)):
            senses[move, index] = brain.senses[index] if is_possible else 0.0
    return possible


@inner
def _sense_races(board: Record, races: Record, first: int, last: int, colour: int, brain: Record) -> None:
    """Sums up the races of one move, one for each reply, as averages and as worst cases."""
    my_cells = their_cells = my_steps = their_steps = my_food = their_food = 0  # totals
    my_fewest_cells = my_fewest_steps = fewest_near = fewest_tails = CELLS
    their_most_cells = their_most_steps = 0
    food_nearness = 0.0
    food = board.food[colour]
    food_before = board.food[1 - colour]
    for race in range(first, last):
        batch = races[race // BATCH]
        lane = race % BATCH

        mine, mine_before = batch.mine[lane], batch.mine_before[lane]
        my_size = count_ones(mine) + count_ones(mine_before)
        my_cells += my_size
        my_fewest_cells = min(my_fewest_cells, my_size)
        my_steps += batch.my_steps[lane]
        my_fewest_steps = min(my_fewest_steps, batch.my_steps[lane])
        my_food += count_ones(mine & food) + count_ones(mine_before & food_before)
        under_bodies = count_ones(mine & ~board.openings[0]) + count_ones(mine_before & ~board.openings[1])
        fewest_tails = min(fewest_tails, under_bodies)
        fewest_near = min(fewest_near, batch.near[lane])
        food_nearness += 4 / (2 + batch.food_steps[lane])

        theirs, theirs_before = batch.theirs[lane], batch.theirs_before[lane]
        their_size = count_ones(theirs) + count_ones(theirs_before)
        their_cells += their_size
        their_most_cells = max(their_most_cells, their_size)
        their_steps += batch.their_steps[lane]
        their_most_steps = max(their_most_steps, batch.their_steps[lane])
        their_food += count_ones(theirs & food) + count_ones(theirs_before & food_before)

    per_race = 1 / (last - first)
    senses = brain.senses
    senses[TERRITORY] = my_cells * per_race * 0.04 - 2
    senses[LEAST_TERRITORY] = math.sqrt(my_fewest_cells) * 0.5 - 3
    senses[RIVALS_TERRITORY] = their_cells * per_race * 0.04 - 2
    senses[MOST_FOR_RIVALS] = math.sqrt(their_most_cells) * 0.5 - 3
    senses[TRAPPED] = (RACE_STEPS - my_steps * per_race) * 0.125
    senses[MAY_BE_TRAPPED] = (RACE_STEPS - my_fewest_steps) * 0.125
    senses[RIVALS_TRAPPED] = (RACE_STEPS - their_steps * per_race) * 0.125
    senses[RIVALS_SURELY_TRAPPED] = (RACE_STEPS - their_most_steps) * 0.125
    senses[ELBOW_ROOM] = fewest_near * 0.125 - 1
    senses[FOOD_NEAR] = food_nearness * per_race * 2
    senses[OWN_FOOD] = math.sqrt(my_food * per_race) * 0.5
    senses[RIVALS_FOOD] = math.sqrt(their_food * per_race) * 0.5
    senses[TAILS] = math.sqrt(fewest_tails) * 0.25


@inner
def _sense_cell(board: Record, snakes: Record, seat: int, cell: int, brain: Record) -> None:
    """Describes the cell that a move enters. It builds on FOOD_NEAR, so the races are sensed first."""
    snake = snakes[seat]
    meets_longer = meets_equal = meets_shorter = 0
    longest_rival = nearest_length = 0
    nearest_distance = CELLS
    threatened = 0  # the cells that a rival at least as long can enter next
    for other in range(len(snakes)):
        rival = snakes[other]
        if other == seat or rival.fate:
            continue
        meets = int(rival.options & bit(cell) != 0)
        meets_longer |= meets & int(rival.length > snake.length)
        meets_equal |= meets & int(rival.length == snake.length)
        meets_shorter |= meets & int(rival.length < snake.length)
        threatened |= rival.options if rival.length >= snake.length else 0
        longest_rival = max(longest_rival, rival.length)
        if distance(cell, rival.head) < nearest_distance:
            nearest_distance = distance(cell, rival.head)
            nearest_length = rival.length

    x_from_centre = abs(cell % SIDE - SIDE // 2)
    y_from_centre = abs(cell // SIDE - SIDE // 2)
    hunger = (FULL_HEALTH - snake.health) * 0.01
    colour = cell & 1
    exits = around(bit(cell), colour) & board.openings[2]  # the move is step 1, and the one after it step 2
    safe_exits = count_ones(exits & ~around(threatened & ~bit(cell), colour))

    senses = brain.senses
    senses[EATS] = int(holds(board.food, cell))
    senses[LONGER_HEAD] = 3 * meets_longer
    senses[EQUAL_HEAD] = 3 * meets_equal
    senses[SHORTER_HEAD] = meets_shorter
    senses[EDGE] = int(max(x_from_centre, y_from_centre) == SIDE // 2)
    senses[OFF_CENTRE] = (x_from_centre + y_from_centre) * 0.25 - 1
    senses[RIVAL_NEAR] = 1 - min(nearest_distance, 2 * SIDE) * 0.2
    senses[HUNGER] = hunger
    senses[LEAD] = min(max(snake.length - longest_rival, -6), 6) * 0.25
    senses[LONGER] = min(max(snake.length - nearest_length, -1), 1)
    senses[CRAVING] = hunger * hunger * senses[FOOD_NEAR] * 2
    senses[EXITS] = count_ones(exits) * 0.5 - 1
    senses[CORNERED] = 2 * int(safe_exits == 0) + 0.5 * int(safe_exits == 1)
    senses[LENGTH] = min(snake.length, 40) * 0.05 - 1
    senses[CATCHING_UP] = senses[FOOD_NEAR] * int(snake.length < longest_rival + 2)
