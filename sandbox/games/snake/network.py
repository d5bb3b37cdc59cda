"""The networks that choose a move. Nothing stands between their outputs and the game.

Each has at most one hidden layer, and there are three kinds:

- A *scorer* has ReLU units and one output. It is run three times, once on each move's senses, and the best score wins.
- *Three outputs* sees the senses of all three moves at once, through tanh units, and has one output for each move.
- *Two outputs* is Marc Kletz's. The first stands for straight on and the second for a turn. The one further from zero
  decides, and the second's sign says which way to turn.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.snake.rules import LEFT, RIGHT, STRAIGHT
from sandbox.games.snake.sense_table import MAX_SENSES
from sandbox.games.snake.senses import group_bits
from sandbox.games.snake.settings import MAX_HIDDEN, SnakeSettings
from sandbox.games.snake.vectors import WIDTH, add_scaled, load, rectified_dot
from sandbox.kernels.decorators import Record, inner, kernel

Genome = NDArray[np.float32]
"""A row of `hidden` weights for each input, one of biases and one for each output, then the outputs' biases.

Without hidden units, each output is a unit of its own, and the genome ends after the row of biases.
"""

SCORER, TWO_OUTPUTS, THREE_OUTPUTS = 1, 2, 3  # a kind of network is known by its number of outputs

BRAIN = np.dtype(
    [
        *((name, np.int64) for name in ("groups", "sense_count", "inputs", "hidden", "outputs", "rows")),
        ("weights", np.float32, (3 * MAX_SENSES + 1 + THREE_OUTPUTS, MAX_HIDDEN)),  # the genome's rows, zero-padded
        ("biases", np.float32, (THREE_OUTPUTS,)),
        ("senses", np.float32, (3, MAX_SENSES)),
        ("units", np.float32, (MAX_HIDDEN,)),
        ("scores", np.float32, (3,)),  # of left, straight and right
    ],
    align=True,
)


class Layers(NamedTuple):
    hidden_weights: Genome  # [input, unit]
    hidden_biases: Genome
    output_weights: Genome  # [output, unit]
    output_biases: Genome


def genome_size(settings: SnakeSettings) -> int:
    outputs = len(settings.outputs)
    if not settings.hidden:
        return (len(settings.inputs) + 1) * outputs
    # A scorer's bias would be added to all three moves alike, so it has none.
    return (len(settings.inputs) + 1 + outputs) * settings.hidden + (0 if outputs == SCORER else outputs)


def layers_of(settings: SnakeSettings, genome: Genome) -> Layers:
    inputs = len(settings.inputs)
    outputs = len(settings.outputs)
    if not settings.hidden:
        rows = genome.reshape(-1, outputs)
        return Layers(rows[:inputs], rows[inputs], np.eye(outputs, dtype=np.float32), np.zeros(outputs, np.float32))
    rows, biases = np.split(genome, [(inputs + 1 + outputs) * settings.hidden])
    rows = rows.reshape(-1, settings.hidden)
    return Layers(rows[:inputs], rows[inputs], rows[inputs + 1 :], biases if len(biases) else np.zeros(1, np.float32))


def new_brain(settings: SnakeSettings) -> Record:
    """Makes room for one network to think in. Each thread needs its own."""
    brain = np.zeros(1, BRAIN)[0]
    inputs = len(settings.inputs)
    outputs = len(settings.outputs)
    brain["groups"] = group_bits(settings.sense_groups)
    brain["sense_count"] = len(settings.senses)
    brain["inputs"] = inputs
    brain["hidden"] = settings.hidden or outputs
    brain["outputs"] = outputs
    brain["rows"] = inputs + 1 + (outputs if settings.hidden else 0)  # that come from the genome
    if not settings.hidden:
        brain["weights"][inputs + 1 : inputs + 1 + outputs, :outputs] = np.eye(outputs)
    return brain


@kernel
def take_genome(brain: Record, genome: Genome) -> None:
    rows = brain.rows
    for row in range(rows):
        for unit in range(brain.hidden):
            brain.weights[row, unit] = genome[row * brain.hidden + unit]
    for output in range(len(genome) - rows * brain.hidden):
        brain.biases[output] = genome[rows * brain.hidden + output]


@inner
def choose(brain: Record) -> int:
    """Returns the turn with the highest score, given `brain.senses`. Straight on wins a tie, and then left."""
    left, straight, right = _rate_each_move(brain) if brain.outputs == SCORER else _rate_all_moves(brain)
    brain.scores[0], brain.scores[1], brain.scores[2] = left, straight, right
    # This is arithmetic and not a branch, since the processor could not predict it.
    turns = straight < max(left, right)
    better_side = LEFT + (right > left) * (RIGHT - LEFT)
    return int(STRAIGHT + turns * better_side)


@inner
def _rate_each_move(brain: Record) -> tuple[Any, Any, Any]:
    """Runs the scorer on all three moves in one pass over its weights, WIDTH hidden units at a time."""
    weights = brain.weights
    senses = brain.senses
    bias_row = brain.inputs
    output_row = brain.inputs + 1
    left_score = straight_score = right_score = np.float32(0)
    for first in range(0, brain.hidden, WIDTH):
        left = straight = right = load(weights[bias_row], first)
        for index in range(brain.inputs):
            row = load(weights[index], first)
            left = add_scaled(left, row, senses[0, index])
            straight = add_scaled(straight, row, senses[1, index])
            right = add_scaled(right, row, senses[2, index])
        row = load(weights[output_row], first)
        left_score += rectified_dot(left, row)
        straight_score += rectified_dot(straight, row)
        right_score += rectified_dot(right, row)
    return left_score, straight_score, right_score


@inner
def _rate_all_moves(brain: Record) -> tuple[Any, Any, Any]:
    for unit in range(brain.hidden):
        total = brain.weights[brain.inputs, unit]
        for move in range(3):
            for index in range(brain.sense_count):
                total += brain.senses[move, index] * brain.weights[move * brain.sense_count + index, unit]
        brain.units[unit] = math.tanh(total)
    if brain.outputs == TWO_OUTPUTS:
        straight = _output(brain, 0)
        turn = _output(brain, 1)
        return -turn, abs(straight), turn
    return _output(brain, 0), _output(brain, 1), _output(brain, 2)


@inner
def _output(brain: Record, output: int) -> Any:
    total = brain.biases[output]
    for unit in range(brain.hidden):
        total += brain.units[unit] * brain.weights[brain.inputs + 1 + output, unit]
    return total
