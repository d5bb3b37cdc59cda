"""A level as a graph. The button matters only on the ground, so its states are the grounded (tick, y) that can be
reached, each with a slide and a jump successor."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from levels.model import CELL, KIND, MAX_Y, START_X, Level
from sandbox.games.gde.rules.classic.physics import CARRIES, HITBOXES, SPEED, Terrain, move, terrain_of, x_at
from sandbox.games.gde.rules.rule_set import AIRBORNE, GROUNDED
from sandbox.kernels.decorators import inner, kernel

SLIDE, JUMP = 0, 1
_NONE = -1


class StateGraph(NamedTuple):
    """States are in order of tick, and state 0 is the start."""

    tick: NDArray[np.int32]
    y: NDArray[np.int32]
    successor: NDArray[np.int32]  # [state, SLIDE or JUMP]: a state, or minus the x at which the run ends
    reach: NDArray[np.int32]  # the furthest x that can be reached from a state

    def x_of(self, states: ArrayLike) -> NDArray[np.int64]:
        xs: NDArray[np.int64] = START_X + SPEED * self.tick[np.asarray(states)].astype(np.int64)
        return xs


class _Arrivals(NamedTuple):
    """Moves that wait for the tick at which they land, as linked lists. A move is 2 * state + choice."""

    first: NDArray[np.int32]  # by tick
    following: NDArray[np.int32]  # by move
    height: NDArray[np.int32]  # by move
    state_at_height: NDArray[np.int32]  # the latest one


@functools.lru_cache(maxsize=8)
def graph_of(level: Level) -> StateGraph:
    ticks = level.finish // SPEED + 1
    most = ticks + 2 * CELL // SPEED * int(HITBOXES[:, CARRIES].take(level.obstacles[:, KIND]).sum())
    room = StateGraph(*(np.empty(shape, np.int32) for shape in (most, most, (most, 2), most)))
    following, height = np.empty((2, 2 * most), np.int32)
    arrivals = _Arrivals(np.full(ticks, _NONE, np.int32), following, height, np.zeros(MAX_Y + CELL + 1, np.int32))
    count = _explore(terrain_of(level), level.finish, room, arrivals)
    return StateGraph(*(column[:count].copy() for column in room))


@inner
def reach_after(graph: StateGraph, state: int, choice: int) -> int:
    successor = int(graph.successor[state, choice])
    return -successor if successor < 0 else int(graph.reach[successor])


@inner
def slides_on(graph: StateGraph, state: int) -> bool:
    """Whether not jumping leaves the cube standing one tick later."""
    successor = graph.successor[state, SLIDE]
    return bool(successor >= 0 and graph.tick[successor] == graph.tick[state] + 1)


@kernel
def _explore(terrain: Terrain, finish: int, graph: StateGraph, arrivals: _Arrivals) -> int:
    graph.tick[0], graph.y[0] = 0, 0
    count, expanded = 1, 0
    for tick in range(len(arrivals.first)):
        landing = arrivals.first[tick]
        while landing != _NONE:
            y = arrivals.height[landing]
            if graph.tick[arrivals.state_at_height[y]] != tick:
                graph.tick[count], graph.y[count] = tick, y
                arrivals.state_at_height[y] = count
                count += 1
            graph.successor[landing // 2, landing % 2] = arrivals.state_at_height[y]
            landing = arrivals.following[landing]
        for leaving in range(2 * expanded, 2 * count):
            x, y, v, status = x_at(tick), int(np.int64(graph.y[leaving // 2])), 0, GROUNDED
            while status == AIRBORNE or x == x_at(tick):
                x, y, v, status = move(terrain, finish, x, y, v, status, leaving % 2 == JUMP)
            graph.successor[leaving // 2, leaving % 2] = -x
            if status == GROUNDED:
                lands = (x - START_X) // SPEED
                arrivals.following[leaving], arrivals.height[leaving] = arrivals.first[lands], y
                arrivals.first[lands] = leaving
        expanded = count
    for state in range(count - 1, -1, -1):
        graph.reach[state] = max(reach_after(graph, state, SLIDE), reach_after(graph, state, JUMP))
    return count
