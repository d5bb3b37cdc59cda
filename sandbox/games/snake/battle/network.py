"""The network that steers a battle snake: a scorer, with one hidden layer of ReLU units and one output.

It rates each move in turn, from that move's senses, and the best move is made. Moves into a wall or a body are not
offered, unless there is no other. The weights are rows of HIDDEN numbers: one for each sense, one of biases, and one
for the output.
"""

import math

from sandbox.games.snake.battle.cells import UP
from sandbox.games.snake.battle.races import can_move, enter_races, run_races, survey
from sandbox.games.snake.battle.senses import SENSES, sense_move
from sandbox.kernels.bits import count_ones
from sandbox.kernels.decorators import Record, inner, kernel

INPUTS = len(SENSES)
HIDDEN = 8
BIAS_ROW = INPUTS
OUTPUT_ROW = INPUTS + 1


@kernel
def choose_moves(board: Record, snakes: Record, brains: Record, races: Record) -> None:
    """Sets the `move` of each living snake that has a brain. Those snakes take the first seats."""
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
    survey(board, snakes, colour)
    count = 0
    for seat in range(len(brains)):
        if not snakes[seat].fate and _has_a_choice(snakes[seat]):
            count = enter_races(board, snakes, seat, brains[seat], races, count)
    run_races(board, races, count, colour)
    for seat in range(len(brains)):
        if not snakes[seat].fate and snakes[seat].head & 1 == colour:
            snakes[seat].move = _best_move(board, snakes, seat, brains[seat], races)


@inner
def _has_a_choice(snake: Record) -> bool:
    return bool(count_ones(snake.options) > 1)


@inner
def _best_move(board: Record, snakes: Record, seat: int, brain: Record, races: Record) -> int:
    """The first of equal moves wins. A snake with no move goes up, and dies."""
    best_move = UP
    best_score = -math.inf
    for move in range(4):
        if not can_move(snakes[seat], move):
            continue
        if not _has_a_choice(snakes[seat]):
            return move
        sense_move(board, snakes, seat, move, brain, races)
        score = _forward_pass(brain)
        if score > best_score:
            best_move = move
            best_score = score
    return best_move


@inner
def _forward_pass(brain: Record) -> float:
    """The sums keep this order, in double precision, so that an exported snake gets the very same score."""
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
