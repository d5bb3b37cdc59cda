"""A snake's network in the network view's terms."""

import numpy as np
from numpy.typing import NDArray

from editors.network.graph import Decision, Graph, dense_graph
from sandbox.games.snake.network import Genome, layers_of
from sandbox.games.snake.sense_table import SENSE_GROUPS
from sandbox.games.snake.settings import MOVES, SnakeSettings
from sandbox.tabs.snake.scene import Sensed


def group_of_input(settings: SnakeSettings, index: int) -> str:
    groups = [name for name in settings.sense_groups for _ in SENSE_GROUPS[name].senses]
    return groups[index % len(groups)]


def graph_of(settings: SnakeSettings, genome: Genome) -> Graph:
    layers = layers_of(settings, genome)
    options = [settings.declared()[group_of_input(settings, index)].option for index in range(len(settings.inputs))]
    tips = [f"{name}\n{each.label}: {each.help}" for name, each in zip(settings.inputs, options, strict=True)]
    weights = [layers.hidden_weights.T, layers.output_weights] if settings.hidden else [layers.hidden_weights.T]
    return dense_graph(settings.inputs, weights, settings.outputs, tips)


def activity_of(sensed: Sensed | None) -> tuple[NDArray[np.float32] | None, Decision | None]:
    """Returns the value of each node, and the move that they come to. A snake whose game is over has neither."""
    if sensed is None:
        return None, None
    thought = sensed.thought
    move = MOVES[thought.turn + 1]
    if sensed.settings.network == "scorer":
        # The picture is of the pass that rated the chosen move, so the other two passes give only their scores.
        rejected = [f"{name} {score:+.2f}" for name, score in zip(MOVES, thought.scores, strict=True) if name != move]
        return thought.activations, Decision(0, move, "\n".join(["rejected:", *rejected]))
    if sensed.settings.network == "two":
        return thought.activations, Decision(abs(thought.turn), move, "furthest from\n0 decides")
    return thought.activations, Decision(thought.turn + 1, move)
