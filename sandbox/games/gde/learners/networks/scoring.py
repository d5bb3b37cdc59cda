"""How a network is scored.

Distance alone hides what a network knows: one that dies at the first spike might manage all the rest. So in coached
scoring a network plays on after each fatal choice, as if it had chosen well, and the choice counts as one mistake,
which the window calls a slip. Its cost is its mistakes plus a price for each wire. Progress and wins still come from
its own unaided run.

Each level is solved beforehand into a `graph` of the places where the body can stand. A choice is fatal if the body
can then no longer get as far as it could before. A `blunder` is the place in that graph of one such mistake.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sandbox.games.gde.brain.genome import GENOME
from sandbox.games.gde.engines.graph_engine import NO_BLUNDER, Workspace, forget, play_coached, play_from
from sandbox.games.gde.engines.packed_graph import FINISH, START, PackedGraph
from sandbox.games.gde.learners.records import BREEDING, NO_PARENT, Population
from sandbox.kernels.decorators import Record, inner
from sandbox.training.streams import Stream, below, uniform

MISTAKE = 1 << 10  # Costs are whole numbers. This is the cost of one mistake on a level of normal weight.
NO_LIMIT = 1 << 40

_MARKS = [
    ("progress", np.float64),
    ("x", np.int64),
    ("wins", np.int64),
    ("mistakes", np.int64),  # It is only a lower bound for a child that had too many to survive.
    ("blunder", np.int64),  # a state of the graph at which it made one of them, or NO_BLUNDER
    ("born", np.int64),
    ("parent", np.int64),
]
NETWORK_CREATURE = np.dtype([("genome", GENOME), ("marks", _MARKS)])

_SLACK_ONE_IN = 20  # In a race, a child may lag by one mistake and by this share of what its rival has yet to lose.
_WHOLE_LEVEL = 1 << 36  # Shares of levels are added as whole numbers, so that their order does not change the sum.
_GROWTH_TIME = 128  # In this many generations, the weight of a lost level grows by the cost of a mistake and a wire.
_FADING_TIME = 256  # In this many generations, most of a level's extra weight fades.


class NetworkOptions(NamedTuple):
    """The settings of a run, in the form that kernels take."""

    seed: int
    mutation_rate: float
    coached: bool
    wired: bool
    elitist: bool
    families: bool
    wire_cost: int
    levels: int  # how many are trained on


class MistakeTable(NamedTuple):
    counts: NDArray[np.int32]  # [place in the population, level]
    weights: NDArray[np.int32]  # what a mistake costs on each level
    of_offspring: NDArray[np.int32]  # [child, level]


@inner
def score(
    options: NetworkOptions,
    graph: PackedGraph,
    population: Population,
    mistakes: MistakeTable,
    workspace: Workspace,
    child: Record,
    job: int,
    first_level: int,
    rival: int,
) -> bool:
    """Plays every training level, going round from `first_level`, and gives the child its marks.

    With a `rival` it is a race, which saves most of the time on many levels. A child that falls too far behind the
    rival is given up, and the result is then False.
    """
    marks = child.marks
    counts = mistakes.of_offspring[job]
    allowed = _most_mistakes_to_survive(options, population, child)
    lag = 0  # the child's cost so far, less the rival's
    to_come = 0  # the rival's cost on the levels that are still to be played
    if rival != NO_PARENT:
        lag = options.wire_cost * (child.genome.wires - population.creatures[rival].genome.wires)
        to_come = cost_of_mistakes(mistakes, rival)
    forget(workspace)
    marks.mistakes = marks.wins = covered = 0
    marks.blunder = NO_BLUNDER
    for turn in range(first_level, first_level + options.levels):
        level = turn if turn < options.levels else turn - options.levels
        mistakes_before = marks.mistakes
        if options.coached:
            x = play_coached(graph, child.genome, workspace, level, allowed, marks)
        else:
            x = play_from(graph, child.genome, workspace, graph.levels[level, START])
        counts[level] = marks.mistakes - mistakes_before
        if rival != NO_PARENT:
            lag += mistakes.weights[level] * (counts[level] - mistakes.counts[rival, level])
            to_come -= mistakes.weights[level] * mistakes.counts[rival, level]
            if lag > min(to_come, MISTAKE + to_come // _SLACK_ONE_IN):
                return False
        finish = graph.levels[level, FINISH]
        covered += min(x, finish) * _WHOLE_LEVEL // finish
        marks.wins += x >= finish
        if level == 0:
            marks.x = x
    marks.progress = covered / (options.levels * _WHOLE_LEVEL)
    return True


@inner
def _most_mistakes_to_survive(options: NetworkOptions, population: Population, child: Record) -> int:
    """On a single level, a child that costs more than the last survivor will be culled, so counting can stop there."""
    if not options.elitist or options.levels > 1 or population.status[0].phase != BREEDING:
        return NO_LIMIT
    last = population.creatures[population.survivors[-1]]
    return int(max(last.marks.mistakes + options.wire_cost * (last.genome.wires - child.genome.wires) // MISTAKE, 0))


@inner
def count_mistakes(
    graph: PackedGraph, genome: Record, workspace: Workspace, level: int, allowed: int, marks: Record
) -> int:
    """Plays one level until there are more than `allowed`. It overwrites the mistakes and the blunder in `marks`."""
    forget(workspace)
    marks.mistakes = 0
    marks.blunder = NO_BLUNDER
    play_coached(graph, genome, workspace, level, allowed, marks)
    return int(marks.mistakes)


@inner
def cost_of_mistakes(mistakes: MistakeTable, place: int) -> int:
    total = 0
    for level in range(len(mistakes.weights)):
        total += mistakes.counts[place, level] * mistakes.weights[level]
    return total


@inner
def draw_weak_level(mistakes: MistakeTable, place: int, stream: Stream) -> int:
    """Draws a level in proportion to what it costs this creature, or any level if none costs it anything."""
    total = cost_of_mistakes(mistakes, place)
    if not total:
        return below(stream, len(mistakes.weights))
    left = int(uniform(stream) * total)
    level = -1
    while left >= 0 and level + 1 < len(mistakes.weights):
        level += 1
        left -= mistakes.counts[place, level] * mistakes.weights[level]
    return level


@inner
def reweigh_levels(options: NetworkOptions, population: Population, mistakes: MistakeTable) -> None:
    """The levels that the first in rank keeps losing grow heavier, until a change that mends them pays for its wires.

    This is how the breakout method (Morris, 1993) leaves a local optimum.
    """
    growth = (MISTAKE + options.wire_cost) // _GROWTH_TIME
    for level in range(options.levels):
        extra = mistakes.weights[level] - MISTAKE if population.status[0].phase == BREEDING else 0
        is_lost = mistakes.counts[population.ranking[0], level] > 0
        mistakes.weights[level] = MISTAKE + extra * (_FADING_TIME - 1) // _FADING_TIME + is_lost * growth


@inner
def examine(options: NetworkOptions, graph: PackedGraph, workspace: Workspace, genome: Record) -> tuple[float, int]:
    """Returns a network's progress and its wins on the levels that are held out from training."""
    forget(workspace)
    covered = 0.0
    wins = 0
    for level in range(options.levels, len(graph.levels)):
        share = play_from(graph, genome, workspace, graph.levels[level, START]) / graph.levels[level, FINISH]
        covered += min(share, 1.0)
        wins += share >= 1
    return covered / max(len(graph.levels) - options.levels, 1), wins
