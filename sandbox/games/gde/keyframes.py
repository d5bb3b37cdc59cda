"""Keeps the runs of many creatures in little room: a few bodies of each, from which stepping gives all the others."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levels.model import START_X, Level, X, Y
from sandbox.games.gde.brain.genome import GENOME
from sandbox.games.gde.brain.kinds import brain_of
from sandbox.games.gde.brain.rule_genome import RULE_GENOME
from sandbox.games.gde.engines.graph_engine import Workspace, after, forget, new_workspace, next_move
from sandbox.games.gde.engines.packed_graph import START, PackedGraph, packed_graph_of
from sandbox.games.gde.engines.rule_engine import presses_of
from sandbox.games.gde.learners.records import whole
from sandbox.games.gde.rules.classic.physics import SPEED
from sandbox.games.gde.rules.classic.rule_set import BODY, stand
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import Bodies
from sandbox.games.gde.rules.trajectory import Trajectory, follow
from sandbox.games.gde.solver.state_graph import JUMP
from sandbox.kernels.decorators import kernel

_WIDEST_GAP = 64  # ticks
_REMEMBERED_SIGHTS = 1 << 11


class Keyframes(NamedTuple):
    bodies: Bodies  # by creature and tick. The button stays as it is from one to the next.
    spans: NDArray[np.int64]  # where each creature's bodies begin and end
    end_x: NDArray[np.int64]
    end_ticks: NDArray[np.int64]


def keyframes_of(level: Level, genomes: NDArray[Any]) -> Keyframes:
    """Uses a fast engine where one suits both the genomes and the rule set, and otherwise lets each brain play."""
    if are_quick_to_play(level, genomes.dtype):
        return _by_graph(level, genomes)
    if genomes.dtype == RULE_GENOME and rules_of(level).training:
        return _by_presses(level, genomes)
    return _thinned((brain_of(genome).play(level).trajectory for genome in genomes), range(len(genomes)))


def are_quick_to_play(level: Level, genome: np.dtype[Any]) -> bool:
    """Says whether a population of such genomes walks the level's graph, which takes no time that a person notices."""
    return rules_of(level).has_graph and genome == GENOME


def _by_presses(level: Level, genomes: NDArray[Any]) -> Keyframes:
    """Creatures that press alike share their keyframes."""
    distinct: dict[bytes, int] = {}
    runs = [distinct.setdefault(presses.tobytes(), len(distinct)) for presses in presses_of(level, genomes)]
    held = (np.frombuffer(presses, bool).repeat(rules_of(level).ticks_per_decision) for presses in distinct)
    return _thinned((follow(level, np.flatnonzero(ticks).tolist()) for ticks in held), runs)


def _thinned(trajectories: Iterable[Trajectory], runs: Sequence[int]) -> Keyframes:
    """Keeps a body wherever the button changes, and a few in between. `runs` says which trajectory is whose."""
    kept, ends = [], []
    for trajectory in trajectories:
        bodies = trajectory.bodies
        kept.append(whole(bodies)[(bodies["tick"] % _WIDEST_GAP == 0) | np.diff(bodies["held"], prepend=False)])
        ends.append((trajectory.end_x, trajectory.ticks))
    spans = _spans(np.cumsum([0, *map(len, kept)]))
    return Keyframes(np.concatenate(kept).view(bodies.dtype), spans[runs], *np.array(ends)[runs].T)


def _spans(starts: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.column_stack([starts[:-1], starts[1:]])


def _by_graph(level: Level, genomes: NDArray[Any]) -> Keyframes:
    graph = packed_graph_of((level,))
    workspace = new_workspace(graph, _REMEMBERED_SIGHTS)
    genomes = np.require(genomes, requirements=("C", "W"))
    starts = np.zeros(len(genomes) + 1, np.int64)
    end_x = np.zeros(len(genomes), np.int64)
    for room in (128 * len(genomes), None):  # a guess, then what the first pass found
        bodies = np.zeros(room or starts[-1], BODY)
        _walk(graph, genomes, workspace, bodies, starts, end_x)
        if starts[-1] <= len(bodies):
            break
    return Keyframes(bodies, _spans(starts), end_x, (end_x - START_X) // SPEED)


@kernel
def _walk(
    graph: PackedGraph,
    genomes: NDArray[Any],
    workspace: Workspace,
    bodies: Bodies,
    starts: NDArray[np.int64],
    end_x: NDArray[np.int64],
) -> None:
    """Keeps each landing and each take-off. It counts on when `bodies` is full."""
    count = 0
    for index in range(len(genomes)):
        forget(workspace)
        state = graph.levels[0, START]
        while state >= 0:
            move = next_move(graph, genomes[index], workspace, state, graph.stretch_ends)
            for held in range(1 + (move % 2 == JUMP)):
                if count < len(bodies):
                    place = graph.places[move // 2 if held else state]
                    stand(bodies[count], place[X], place[Y])
                    bodies[count].held = held
                count += 1
            state = after(graph, move)
        starts[index + 1] = count
        end_x[index] = -state
