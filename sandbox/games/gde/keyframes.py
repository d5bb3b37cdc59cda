"""The runs of many networks on a classic level, as a few bodies of each from which stepping gives all the others."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levels.model import START_X, Level, X, Y
from sandbox.games.gde.brain.genome import GENOME
from sandbox.games.gde.engines.graph_engine import Workspace, after, forget, new_workspace, next_move
from sandbox.games.gde.engines.packed_graph import START, PackedGraph, packed_graph_of
from sandbox.games.gde.rules.classic.physics import FASTEST_FALL, SPEED, Terrain
from sandbox.games.gde.rules.classic.rule_set import BODY, CLASSIC_RULES, stand
from sandbox.games.gde.rules.lookup import rules_of
from sandbox.games.gde.rules.rule_set import DEAD, Bodies
from sandbox.games.gde.solver.state_graph import JUMP
from sandbox.kernels.bits import copy_record
from sandbox.kernels.decorators import kernel

_REMEMBERED_SIGHTS = 1 << 11
_LONGEST_BREAK = 64  # ticks, which is more than a fall takes to reach full speed
_FALL_A_TICK = -FASTEST_FALL // 10
_step = CLASSIC_RULES.step


def are_quick_to_play(level: Level, genome: np.dtype[Any]) -> bool:
    """Says whether a population of such genomes walks the level's graph, which takes no time that a person notices."""
    return rules_of(level).has_graph and genome == GENOME


class Keyframes:
    """It keeps each landing and each take-off. The button stays as it is from one to the next."""

    def __init__(self, level: Level, genomes: NDArray[Any]) -> None:
        self._finish = level.finish
        self._terrain = CLASSIC_RULES.terrain_of(level)
        graph = packed_graph_of((level,))
        workspace = new_workspace(graph, _REMEMBERED_SIGHTS)
        genomes = np.require(genomes, requirements=("C", "W"))
        self._starts = np.zeros(len(genomes) + 1, np.int64)  # of each creature's keyframes, followed by the end
        self.end_x = np.zeros(len(genomes), np.int64)
        for room in (128 * len(genomes), None):  # The first is a guess, and the second is what that pass found.
            self._bodies = np.zeros(room or self._starts[-1], BODY)
            _walk(graph, genomes, workspace, self._bodies, self._starts, self.end_x)
            if self._starts[-1] <= len(self._bodies):
                break
        self.end_ticks = (self.end_x - START_X) // SPEED

    def at(self, ticks: NDArray[np.int64]) -> tuple[Bodies, Bodies]:
        before, after = np.empty((2, len(ticks)), BODY)
        _pose(self._terrain, self._finish, self._bodies, self._starts, self.end_ticks, ticks, before, after)
        return before, after


@kernel
def _walk(
    graph: PackedGraph,
    genomes: NDArray[Any],
    workspace: Workspace,
    bodies: Bodies,
    starts: NDArray[np.int64],
    end_x: NDArray[np.int64],
) -> None:
    """It counts on when `bodies` is full."""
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


@kernel
def _pose(
    terrain: Terrain,
    finish: int,
    keyframes: Bodies,
    starts: NDArray[np.int64],
    end_ticks: NDArray[np.int64],
    ticks: NDArray[np.int64],
    before: Bodies,
    after: Bodies,
) -> None:
    for ghost in range(len(ticks)):
        low, high = starts[ghost] + 1, starts[ghost + 1]
        while low < high:
            middle = (low + high) >> 1
            if keyframes[middle].tick <= ticks[ghost]:
                low = middle + 1
            else:
                high = middle
        state = after[ghost : ghost + 1]
        body = state[0]
        copy_record(body, keyframes[low - 1])
        # A cube may slide for the whole level. Only the fall at the end of that needs stepping.
        ends = keyframes[low].tick if low < starts[ghost + 1] else end_ticks[ghost]
        slid = min(ticks[ghost], ends - _LONGEST_BREAK - max(body.y, 0) // _FALL_A_TICK) - body.tick
        if slid > 0 and not body.held:
            body.tick += slid
            body.x += slid * SPEED
        while body.tick <= ticks[ghost]:
            copy_record(before[ghost], body)
            if body.status >= DEAD:
                break
            _step(terrain, finish, state)
